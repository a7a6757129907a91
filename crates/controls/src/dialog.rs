//! Dialogs: the questions that guard what cannot be undone, and lists to read.

use quoridor_puzzles::Theme;
use quoridor_rules::{Game, Player};
use quoridor_session::{NewGame, Seat, Session, Table, Viewpoint};

use crate::effect::{Destination, DialogKind, Effect};
use crate::exercise::Pick;
use crate::list::Kept;
use crate::start::STRENGTH_STEP;
use crate::{Action, Button, Dialog, Key, KeyHelp, words};

const RATING_STAYS: &str = "Your rating and statistics stay.";

/// An open dialog.
#[derive(Debug)]
pub(crate) struct DialogState {
    title: String,
    text: String,
    keys: Vec<KeyHelp>,
    lines: Vec<String>,
    answers: Vec<DialogButton>,
    focus: usize,
}

/// An answer to a dialog, and what choosing it does.
#[derive(Debug)]
struct DialogButton {
    label: String,
    key: Key,
    effect: Effect,
}

impl DialogState {
    /// A dialog of that kind, if it still makes sense.
    pub(crate) fn of_kind(kind: DialogKind, session: &Session) -> Option<Self> {
        Some(match kind {
            DialogKind::Resign(viewpoint) => Self::resign(session.unfinished()?, viewpoint)?,
            DialogKind::ResignOnline => {
                let text = "You give up, and the game ends.";
                Self::yes_or_no("Resign?", text, ["Resign", "Play on"], Effect::ResignOnline)
            }
            DialogKind::Forget(link) => {
                let text =
                    "This device gives up its seat for good. The game on the server does not end.";
                Self::yes_or_no(
                    "Forget this game?",
                    text,
                    ["Forget", "Keep it"],
                    Effect::Forget(link),
                )
            }
            DialogKind::ResetStatistics => {
                let text = "The wins and losses of every level go back to zero. Your rating stays.";
                let answers = ["Reset", "Keep them"];
                Self::yes_or_no("Reset the statistics?", text, answers, Effect::ResetStatistics)
            }
            DialogKind::Quit => {
                let text = "What is not saved will be lost.";
                Self::yes_or_no("Quit without saving?", text, ["Quit", "Stay"], Effect::Quit)
            }
            DialogKind::PlayOn(game) => Self::play_on(&game, session),
            DialogKind::Strength { game, elo, focus } => {
                Self { focus, ..Self::strength(&game, elo, session)? }
            }
            DialogKind::Theme => Self::theme(),
            DialogKind::Repair => {
                let text = "What cannot be read is no longer looked for, and its remains are kept \
                            aside. Restoring a backup can bring it back.";
                Self::yes_or_no(
                    "Give up what is lost?",
                    text,
                    ["Repair", "Not now"],
                    Effect::Repair,
                )
            }
            DialogKind::Restore(file) => {
                let text = "Its games, results and analyses join those here. Nothing is removed.";
                let answers = ["Restore", "Cancel"];
                Self::yes_or_no("Restore this backup?", text, answers, Effect::Restore(file))
            }
            DialogKind::WhoseGames { file, rated, summary, lines } => {
                let rated = words::count(rated, "rated game");
                let text =
                    format!("{summary} If they are yours, {rated} will count towards your rating.");
                let answers = ["They are mine", "Only to look at"];
                let effect = Effect::CountAsOwn(file);
                Self {
                    lines,
                    ..Self::yes_or_no("Are these your own games?", &text, answers, effect)
                }
            }
            DialogKind::Delete { item, description, total } => {
                Self::delete(item, &description, total)
            }
            DialogKind::DeleteAll(total) => {
                let text = format!(
                    "{} will be gone for good. {RATING_STAYS}",
                    words::count(total, "game")
                );
                let answers = ["Delete all", "Keep them"];
                Self::yes_or_no("Delete all past games?", &text, answers, Effect::DeleteAllGames)
            }
            DialogKind::List(title, lines) => Self {
                lines,
                ..Self::new(&title, "", vec![DialogButton::closing("Close", Key::Escape)])
            },
        })
    }

    pub(crate) fn drop_game(saved: &Table, new: NewGame) -> Self {
        let text = words::dropping(saved);
        let answers = ["Drop it", "Keep it"];
        Self::yes_or_no("Drop the saved game?", &text, answers, Effect::Replace(new))
    }

    /// With several people at the device, each has an answer. The first is the one to move next.
    fn resign(table: &Table, viewpoint: Viewpoint) -> Option<Self> {
        let people: Vec<Player> = viewpoint.players(table).collect();
        let (&first, others) = people.split_first()?;
        let colour = viewpoint.colour(first);
        let text = match others {
            [_, ..] => "Whoever gives up loses, and the game ends.".to_owned(),
            [] if table.counts_for().is_some() || table.rival_elo().is_some() => {
                format!("{colour} gives up, and it counts as a loss.")
            }
            [] => format!("{colour} gives up, and the game ends."),
        };
        let label = |player| format!("{} resigns", viewpoint.colour(player));
        let yes = if others.is_empty() { "Resign".to_owned() } else { label(first) };
        let mut question =
            Self::yes_or_no("Resign?", &text, [&yes, "Play on"], Effect::Resign(first));
        for &player in others {
            let initial = viewpoint.colour(player).name().chars().next()?.to_ascii_lowercase();
            let (label, key, effect) = (label(player), Key::Char(initial), Effect::Resign(player));
            question.answers.insert(question.focus, DialogButton { label, key, effect });
            question.focus += 1;
        }
        Some(question)
    }

    fn delete(item: Kept, description: &str, total: usize) -> Self {
        let answers = ["Delete", "Keep it"];
        if let Kept::Analysis(_) = item {
            let text = format!("{description}.");
            return Self::yes_or_no("Delete this analysis?", &text, answers, Effect::Delete(item));
        }
        let text = format!("{description}. {RATING_STAYS}");
        let mut question =
            Self::yes_or_no("Delete this game?", &text, answers, Effect::Delete(item));
        if total > 1 {
            let effect = Effect::OpenDialog(DialogKind::DeleteAll(total));
            question.answers.push(DialogButton {
                label: "All games".into(),
                key: Key::Char('l'),
                effect,
            });
        }
        question
    }

    /// Asks against whom to go on from `game`. The person takes the pawn that is to move.
    fn play_on(game: &Game, session: &Session) -> Self {
        let levels = session.levels().map(|level| Seat::Bot(level.to_owned()));
        let seats = levels.chain([Seat::Human]).map(|it| (words::seat(&it), going_on(game, &it)));
        let rival = session.rival_elo().map(|elo| {
            let question = DialogKind::Strength { game: Box::new(game.clone()), elo, focus: 2 };
            ("Rival".to_owned(), Effect::OpenDialog(question))
        });
        let mut answers = numbered(seats.chain(rival));
        answers.push(DialogButton::closing("Cancel", Key::Escape));
        let text = "You take the pawn that is to move, which against a bot becomes Blue. \
                    The game does not count in the statistics.";
        Self::new("Play on from here, against whom?", text, answers)
    }

    fn strength(game: &Game, elo: u32, session: &Session) -> Option<Self> {
        let (rival, elo) = session.rival_seat(elo)?;
        let answer = |label: &str, key, effect| DialogButton { label: label.into(), key, effect };
        let change = |elo, focus| {
            Effect::OpenDialog(DialogKind::Strength { game: Box::new(game.clone()), elo, focus })
        };
        let answers = vec![
            answer("Weaker", Key::Char('-'), change(elo.saturating_sub(STRENGTH_STEP), 0)),
            answer("Stronger", Key::Char('+'), change(elo + STRENGTH_STEP, 1)),
            answer("Play", Key::Char('p'), going_on(game, &rival)),
            DialogButton::closing("Cancel", Key::Escape),
        ];
        let text = format!("{}. The game is not rated.", words::seat(&rival));
        Some(Self::new("How strong a rival?", &text, answers))
    }

    fn theme() -> Self {
        let themes = [None].into_iter().chain(Theme::ALL.iter().copied().map(Some));
        let mut answers = numbered(themes.map(|theme| {
            let label = words::capitalised(theme.map_or("mixed", Theme::name));
            (label, Effect::Open(Destination::Exercise(Pick::Waiting(theme))))
        }));
        answers.push(DialogButton::closing("Cancel", Key::Escape));
        let text = "Block holds the other pawn up, and Guard protects your own route. Jump, Wait and \
                    Detour are about the pawn.";
        Self::new("Which puzzles?", text, answers)
    }

    pub(crate) fn keys(keys: Vec<KeyHelp>) -> Self {
        Self { keys, ..Self::new("Keys", "", vec![DialogButton::closing("Close", Key::Escape)]) }
    }

    /// Whether the action is left to the frontend, to scroll a list by.
    pub(crate) fn scrolls_by(&self, action: Action) -> bool {
        !self.lines.is_empty() && matches!(action, Action::Up | Action::Down)
    }

    /// A question with two answers. The focus is on no, so that a stray Enter destroys nothing.
    fn yes_or_no(title: &str, text: &str, [yes, no]: [&str; 2], effect: Effect) -> Self {
        let yes = DialogButton { label: yes.to_owned(), key: Key::Char('y'), effect };
        Self {
            focus: 1,
            ..Self::new(title, text, vec![yes, DialogButton::closing(no, Key::Char('n'))])
        }
    }

    fn new(title: &str, text: &str, answers: Vec<DialogButton>) -> Self {
        Self {
            title: title.to_owned(),
            text: text.to_owned(),
            keys: Vec::new(),
            lines: Vec::new(),
            answers,
            focus: 0,
        }
    }

    /// Moves the focus and gives `None`, or else gives the effect with which the dialog closes.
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
            Action::Back | Action::Keys => return Some(Effect::Handled),
            _ => {}
        }
        None
    }

    pub(crate) fn view(&self) -> Dialog {
        let button = |(index, answer): (usize, &DialogButton)| {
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

/// Starts a game from there, in which the person takes the pawn that is to move.
fn going_on(game: &Game, opponent: &Seat) -> Effect {
    let position = game.position();
    let seat = |player| if player == position.turn() { Seat::Human } else { opponent.clone() };
    let new = NewGame::new(position.players().map(seat)).with_game(game.clone());
    Effect::Start(new.without_statistics())
}

/// Answers with the keys 1, 2 and so on.
fn numbered(answers: impl Iterator<Item = (String, Effect)>) -> Vec<DialogButton> {
    let answer = |((label, effect), digit)| DialogButton { label, key: Key::Char(digit), effect };
    answers.zip('1'..).map(answer).collect()
}

impl DialogButton {
    fn closing(label: &str, key: Key) -> Self {
        Self { label: label.to_owned(), key, effect: Effect::Handled }
    }
}
