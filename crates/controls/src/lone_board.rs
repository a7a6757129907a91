//! The game's board by itself, for a program that keeps the game and runs any bot on its own.

use quoridor_rules::{Game, Move, Player};
use quoridor_session::Viewpoint;

use crate::cursor::Cursor;
use crate::effect::Effect;
use crate::entry::{Entered, MoveEntry, mode_buttons};
use crate::facing::Facing;
use crate::view::Scene;
use crate::{Action, Button, Input, Mode, Note, Screen, Stage, Tone, View, vocabulary, words};

/// A board that takes a move by taps, drags or keys, as that of [`Controls`](crate::Controls) does. It
/// needs no session, and plays no move itself.
///
/// ```
/// use quoridor_controls::{Input, LoneBoard, Spot, Taken};
/// use quoridor_rules::{Game, Player};
///
/// let mut board = LoneBoard::default();
/// board.show(Game::default(), Player::One, Some("Easy"));
/// assert_eq!(board.view().stage().unwrap().status, "Your turn");
/// assert_eq!(board.handle(&Input::TapSquare(Spot::new(4, 7))), Taken::Move("e2".parse()?));
/// # Ok::<(), quoridor_rules::ParseError>(())
/// ```
#[derive(Debug)]
pub struct LoneBoard {
    game: Game,
    facing: Facing,
    /// The one person, and what all the others are called. Without them, people move for all.
    against: Option<(Player, String)>,
    entry: Option<MoveEntry>,
    cursor: Cursor,
    refusal: Option<String>,
}

/// What a [`LoneBoard`] has made of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Taken {
    /// Nothing, so the frontend may use it.
    Ignored,
    /// The view may have changed.
    Handled,
    /// A legal move. Play it, and [show](LoneBoard::show) the game again.
    Move(Move),
}

impl Default for LoneBoard {
    /// The standard start, for two people.
    fn default() -> Self {
        let game = Game::default();
        let facing = Facing::upright(game.start());
        let entry = MoveEntry::new(*game.start(), facing);
        Self {
            game,
            facing,
            against: None,
            entry,
            cursor: Cursor { is_hidden: true },
            refusal: None,
        }
    }
}

impl LoneBoard {
    /// Shows a game from that player's side. With the name of an opponent, it takes only that player's
    /// moves.
    pub fn show(&mut self, game: Game, player: Player, opponent: Option<&str>) {
        self.facing = Facing::new(game.start(), Viewpoint::of_player(game.start(), player));
        self.against = opponent.map(|name| (player, words::capitalised(&words::name(name))));
        let may_move = opponent.is_none() || game.position().turn() == player;
        self.entry = MoveEntry::new(*game.position(), self.facing).filter(|_| may_move);
        (self.game, self.refusal) = (game, None);
    }

    /// Says what has gone wrong, such as a bot, until the next game is shown or input is made.
    pub fn tell(&mut self, trouble: &str) {
        self.refusal = Some(words::sentence(trouble));
    }

    /// Takes a key, an action of the view, or anything that a pointer does on the board.
    pub fn handle(&mut self, input: &Input) -> Taken {
        let view = self.view();
        if self.cursor.follow_input_device(input, &view) {
            return Taken::Handled;
        }
        let Some(entry) = &mut self.entry else { return Taken::Ignored };
        let entered = match *input {
            Input::Key(key) => match vocabulary::action_for_key(key, &view) {
                Some(Action::Back) if entry.mode() == Mode::Move => return Taken::Ignored,
                Some(action) => entry.act(action),
                None => return Taken::Ignored,
            },
            Input::Action(action) => entry.act(action),
            _ => entry.handle_pointer(input),
        };
        self.refusal.take_if(|_| !matches!(input, Input::Hover(_)));
        match entered {
            Entered::Move(mv) => return Taken::Move(mv),
            Entered::Other(Effect::Ignored) => return Taken::Ignored,
            Entered::Other(Effect::Refuse(why)) => self.refusal = Some(why),
            Entered::Other(_) => {}
        }
        Taken::Handled
    }

    /// What to draw. Its screen is always a game.
    pub fn view(&self) -> View {
        let (game, facing) = (&self.game, self.facing);
        let name = |player| match &self.against {
            Some((person, _)) if *person == player => "You".to_owned(),
            Some((_, opponent)) => opponent.clone(),
            None => facing.colour(player).to_string(),
        };
        let mut stage =
            Stage::new(game, game, &game.start().players().map(name).collect::<Vec<_>>(), facing);
        stage.buttons = self.entry.as_ref().map_or_else(
            || {
                [
                    mode_buttons(None, false),
                    vec![Button::new("Confirm", Action::Confirm).enabled(false)],
                ]
                .concat()
            },
            MoveEntry::buttons,
        );
        let about_entry = self.entry.as_ref().and_then(|entry| entry.show(&mut stage));
        match (game.position().winner(), &self.against) {
            (Some(winner), against) => {
                stage.declare_winner(facing.colour(winner));
                if let Some((person, _)) = against {
                    stage.tell_result(*person == winner);
                }
            }
            (None, Some(_)) if self.entry.is_some() => "Your turn".clone_into(&mut stage.status),
            (None, Some(_)) if self.refusal.is_none() => {
                stage.status = format!("{} is thinking", stage.colour);
            }
            (None, _) => {}
        }
        let notes = Vec::from_iter(
            self.refusal.as_ref().map(|why| Note::new(Tone::Refusal, why)).or(about_entry),
        );
        let mut speech =
            Vec::from_iter(game.last_move().map(|(by, mv)| words::played(facing.colour(by), mv)));
        speech.push(format!("{}.", stage.status));
        speech.extend(self.entry.as_ref().and_then(MoveEntry::speech));
        speech.extend(notes.iter().map(|note| note.text.clone()));
        let mut scene = Scene { speech, ..Scene::new(Screen::Game(stage)) };
        self.cursor.show(&mut scene);
        let (commands, keys, dialog) = Default::default();
        View {
            screen: scene.screen,
            notes,
            commands,
            keys,
            dialog,
            announcement: scene.speech.join(" "),
        }
    }
}
