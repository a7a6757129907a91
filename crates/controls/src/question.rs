//! Dialogs: the questions that guard what cannot be undone, and lists to read.

use quoridor_rules::{Game, Player};
use quoridor_session::{NewGame, PastGame, Seat, Session, Table};

use crate::effect::{Effect, Topic};
use crate::{Action, Button, Dialog, Key, KeyHelp, words};

const KEPT: &str = "Your rating and statistics stay.";

#[derive(Debug)]
pub(crate) struct Question {
    title: String,
    text: String,
    keys: Vec<KeyHelp>,
    lines: Vec<String>,
    answers: Vec<Answer>,
    focus: usize,
}

#[derive(Debug)]
struct Answer {
    label: String,
    key: Key,
    effect: Effect,
}

impl Question {
    /// The dialog about that topic, if it still makes sense.
    pub(crate) fn about(topic: Topic, session: &Session) -> Option<Self> {
        Some(match topic {
            Topic::Resign(player) => Self::resign(session.unfinished()?, player),
            Topic::Reset => {
                let text = "The wins and losses of every level go back to zero. Your rating stays.";
                Self::yes_or_no(
                    "Reset the statistics?",
                    text,
                    ["Reset", "Keep them"],
                    Effect::Reset,
                )
            }
            Topic::Quit => {
                let text = "What is not saved will be lost.";
                Self::yes_or_no("Quit without saving?", text, ["Quit", "Stay"], Effect::Quit)
            }
            Topic::PlayOn(game) => Self::play_on(&game, session.levels()),
            Topic::Delete { game, date, all } => Self::delete(game, date, all),
            Topic::DeleteAll(all) => {
                let text = format!("{} will be gone for good. {KEPT}", words::count(all, "game"));
                let answers = ["Delete all", "Keep them"];
                Self::yes_or_no("Delete all past games?", &text, answers, Effect::DeleteAllGames)
            }
            Topic::List(title, lines) => {
                Self { lines, ..Self::new(&title, "", vec![Answer::closing("Close", Key::Escape)]) }
            }
        })
    }

    pub(crate) fn drop_game(saved: &Table, new: NewGame) -> Self {
        let (text, answers) = (words::dropping(saved), ["Drop it", "Keep it"]);
        Self::yes_or_no("Drop the saved game?", &text, answers, Effect::Replace(new))
    }

    fn resign(table: &Table, player: Player) -> Self {
        let colour = table.colour(player);
        let text = if table.counts_for().is_some() || table.rival_elo().is_some() {
            format!("{colour} gives up, and it counts as a loss.")
        } else {
            format!("{colour} gives up, and the game ends.")
        };
        Self::yes_or_no("Resign?", &text, ["Resign", "Play on"], Effect::Resign(player))
    }

    fn delete(game: PastGame, date: Option<String>, all: usize) -> Self {
        let moves = words::count(game.table().game().moves().len(), "move");
        let facts: Vec<_> = [words::result(&game), moves].into_iter().chain(date).collect();
        let text = format!("{}. {KEPT}", facts.join(", "));
        let effect = Effect::DeleteGame(game);
        let mut question =
            Self::yes_or_no("Delete this game?", &text, ["Delete", "Keep it"], effect);
        if all > 1 {
            let effect = Effect::Ask(Topic::DeleteAll(all));
            question.answers.push(Answer {
                label: "All games".into(),
                key: Key::Char('l'),
                effect,
            });
        }
        question
    }

    /// Against whom to go on from `game`. The person takes the pawn that is to move.
    fn play_on<'a>(game: &Game, levels: impl Iterator<Item = &'a str>) -> Self {
        let position = game.position();
        let opponents = levels.map(|level| Seat::Bot(level.to_owned())).chain([Seat::Human]);
        let answer = |(opponent, digit): (Seat, char)| {
            let seat = |p| if p == position.turn() { Seat::Human } else { opponent.clone() };
            let new = NewGame::new(position.players().map(seat)).with_game(game.clone());
            let effect = Effect::Start(new.without_statistics());
            Answer { label: words::seat(&opponent), key: Key::Char(digit), effect }
        };
        let mut answers: Vec<_> = opponents.zip('1'..).map(answer).collect();
        answers.push(Answer::closing("Cancel", Key::Escape));
        let text = "You take the pawn that is to move, which against a bot becomes Blue. \
                    The game does not count in the statistics.";
        Self::new("Play on from here, against whom?", text, answers)
    }

    pub(crate) fn keys(keys: Vec<KeyHelp>) -> Self {
        Self { keys, ..Self::new("Keys", "", vec![Answer::closing("Close", Key::Escape)]) }
    }

    /// Whether the action is left to the frontend, to scroll a list by.
    pub(crate) fn scrolls_by(&self, action: Action) -> bool {
        !self.lines.is_empty() && matches!(action, Action::Up | Action::Down)
    }

    /// The focus is on no, so that a stray Enter destroys nothing.
    fn yes_or_no(title: &str, text: &str, [yes, no]: [&str; 2], effect: Effect) -> Self {
        let yes = Answer { label: yes.to_owned(), key: Key::Char('y'), effect };
        Self { focus: 1, ..Self::new(title, text, vec![yes, Answer::closing(no, Key::Char('n'))]) }
    }

    fn new(title: &str, text: &str, answers: Vec<Answer>) -> Self {
        Self {
            title: title.to_owned(),
            text: text.to_owned(),
            keys: Vec::new(),
            lines: Vec::new(),
            answers,
            focus: 0,
        }
    }

    /// What follows, once the action answers the question.
    pub(crate) fn act(&mut self, action: Action) -> Option<Effect> {
        let count = self.answers.len();
        match action {
            Action::Left | Action::Up => self.focus = (self.focus + count - 1) % count,
            Action::Right | Action::Down => self.focus = (self.focus + 1) % count,
            Action::Focus(index) if index < count => self.focus = index,
            Action::Choose(index) if index < count => {
                return Some(self.answers.swap_remove(index).effect);
            }
            Action::Confirm => return self.act(Action::Choose(self.focus)),
            Action::Back | Action::Keys => return Some(Effect::Nothing),
            _ => {}
        }
        None
    }

    pub(crate) fn dialog(&self) -> Dialog {
        let button = |(index, answer): (usize, &Answer)| {
            let button = Button::new(&answer.label, Action::Choose(index));
            button.key(answer.key).selected(index == self.focus)
        };
        Dialog {
            title: self.title.clone(),
            text: self.text.clone(),
            keys: self.keys.clone(),
            lines: self.lines.clone(),
            answers: self.answers.iter().enumerate().map(button).collect(),
        }
    }

    pub(crate) fn speech(&self) -> [String; 2] {
        [format!("{} {}", self.title, self.text), format!("{}.", self.answers[self.focus].label)]
    }
}

impl Answer {
    fn closing(label: &str, key: Key) -> Self {
        Self { label: label.to_owned(), key, effect: Effect::Nothing }
    }
}
