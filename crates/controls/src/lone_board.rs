//! The game's board by itself, for a program that keeps the game and runs any bot on its own.

use quoridor_rules::{Game, Move, Player};
use quoridor_session::Viewpoint;

use crate::cursor::Cursor;
use crate::effect::Effect;
use crate::entry::{MoveEntry, idle_buttons};
use crate::facing::Facing;
use crate::view::Scene;
use crate::{Action, Input, Mode, Note, Screen, Stage, Tone, View, vocabulary, words};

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
        let cursor = Cursor { is_hidden: true };
        Self { game, facing, against: None, entry, cursor, refusal: None }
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
            Effect::Play(mv) => return Taken::Move(mv),
            Effect::Ignored => return Taken::Ignored,
            Effect::Refuse(why) => self.refusal = Some(why),
            _ => {}
        }
        Taken::Handled
    }

    /// What to draw. Its screen is always a game.
    pub fn view(&self) -> View {
        let game = &self.game;
        let (mut stage, mut scene) = (Stage::new("", game, self.facing), Scene::default());
        if let Some((person, opponent)) = &self.against {
            let name = |player| if player == *person { "You".to_owned() } else { opponent.clone() };
            stage = stage.with_names(game.start().players().map(name));
        }
        stage.buttons = idle_buttons(None, false);
        let about_entry = self.entry.as_ref().and_then(|entry| entry.show(&mut stage, &mut scene));
        match (game.position().winner(), &self.against) {
            (Some(winner), against) => {
                stage.declare_winner(winner);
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
        let refusal = self.refusal.as_ref().map(|why| Note::new(Tone::Refusal, why));
        let notes = Vec::from_iter(refusal.or(about_entry));
        scene.speech = stage.speech(game);
        scene.speech.extend(notes.iter().map(|note| note.text.clone()));
        self.cursor.show(&mut stage, &mut scene);
        let (screen, announcement) = (Screen::Game(stage), scene.speech.join(" "));
        View { screen, notes, commands: vec![], keys: vec![], dialog: None, announcement }
    }
}
