//! The view of a game on a server.

use quoridor_online::{State, Status, Stop};
use quoridor_rules::{Game, Player};
use quoridor_session::{Ending, Outcome, Session, Table};

use super::{OnlineScreen, now, own_name};
use crate::entry::MoveEntry;
use crate::facing::Facing;
use crate::game::turn_buttons;
use crate::view::{Scene, clock};
use crate::{Action, Activity, Button, Key, KeyHelp, Mode, Note, Screen, Stage, Tone, words};

impl OnlineScreen {
    pub(crate) const KEYS: &[(&str, &str)] = &[
        ("Arrows, W A S D", "choose a square, or move the wall"),
        ("Enter, Space", "accept; move the pawn, or place the wall"),
        ("M, R", "switch between Move and Wall; rotate"),
        (":", "type a move, such as e2 or e3h"),
        ("L, N", "copy the link; change your name"),
        ("X", "abort, or resign once each has moved"),
        ("K, E", "claim the game; end one that repeats"),
        ("N, V, R", "after the game: rematch, view, review"),
        ("Esc", "back to Move, then to the start screen"),
    ];

    pub(crate) fn scene(&self, session: &Session) -> Scene {
        let known = self.client.state().zip(self.client.table());
        let mut scene = match known.filter(|_| self.client.failure().is_none()) {
            Some((state, table)) => self.game_scene(state, table, session),
            None => self.empty_scene(session),
        };
        let trouble = self
            .client
            .trouble(now(session))
            .map(|why| format!("not connected: {why}. Trying again"));
        let warnings = trouble.iter().chain(&self.save_error);
        scene
            .notes
            .splice(0..0, warnings.map(|text| Note::new(Tone::Warning, words::sentence(text))));
        scene.commands.push(Button::new("Menu", Action::Menu).key(Key::Escape));
        if self.mode() == Mode::Wall {
            scene.unbind_escape();
        }
        scene
    }

    /// Before the server has answered, or if it has no such game.
    fn empty_scene(&self, session: &Session) -> Scene {
        let game = Game::default();
        let facing = Facing::upright(game.start());
        let mut stage = Stage::new(&game, &game, &facing.colour_names(game.start()), facing);
        "Play a friend".clone_into(&mut stage.title);
        let failure = self.client.failure();
        (stage.status, stage.activity) = match failure {
            Some(_) => ("No game".to_owned(), Activity::Stopped),
            None => ("Connecting".to_owned(), Activity::Invitation(None)),
        };
        if failure.is_some() && self.ticket(session).is_some() {
            stage.buttons.push(Button::new("Forget it", Action::Delete).letter('x'));
        }
        let notes =
            failure.map(|why| Note::new(Tone::Refusal, words::sentence(why))).into_iter().collect();
        Scene {
            notes,
            speech: vec![format!("{}.", stage.status)],
            ..Scene::new(Screen::Game(stage))
        }
    }

    fn game_scene(&self, state: &State, table: &Table, session: &Session) -> Scene {
        let (game, viewpoint) = (table.game(), self.client.viewpoint());
        let names: Vec<_> = game
            .start()
            .players()
            .map(|player| words::name(table.name(player).unwrap_or("Free")))
            .collect();
        let mut stage = Stage::new(game, game, &names, Facing::new(game.start(), viewpoint));
        stage.title = words::friends(table, self.client.player());
        let time_left = |player| self.client.time_left(player, now(session));
        let warnings = stage.add_clocks(table, viewpoint, self.client.running_clock(), time_left);
        if state.status != Status::Playing {
            stage.sides.iter_mut().for_each(|side| side.active = false);
        }
        let mut scene = match state.status {
            Status::Waiting => self.invitation(stage, state, table, session),
            Status::Playing => self.in_progress(stage, state, table, session),
            Status::Finished | Status::Aborted => self.ended(stage, state, table, session),
        };
        let last_move =
            game.last_move().map(|(mover, mv)| words::played(viewpoint.colour(mover), mv));
        let status = scene.screen_status();
        scene.speech.splice(0..0, last_move.into_iter().chain(status));
        scene.speech.extend(warnings);
        scene
    }

    fn invitation(
        &self,
        mut stage: Stage,
        state: &State,
        table: &Table,
        session: &Session,
    ) -> Scene {
        let rename = Button::new("Name", Action::Rename).letter('n');
        let terms = terms(table);
        let (text, keys) = if self.client.seat().is_some() {
            stage.status = match table.seats().len() - state.names.len() {
                1 if table.seats().len() == 2 => "Waiting for your friend".to_owned(),
                missing => format!("Waiting for {missing} more"),
            };
            stage.activity = Activity::Invitation(self.client.link().map(ToString::to_string));
            let copy = Button::new("Copy link", Action::CopyLink).letter('l').selected(true);
            stage.buttons = vec![copy, rename, Button::new("Abort", Action::Abort).letter('x')];
            (
                format!("Send the link to whoever is to play. {terms}"),
                [("L", "copy link"), ("X", "abort")],
            )
        } else {
            stage.status = format!("{} invites you", self.name(table, Player::One));
            stage.activity = Activity::Invitation(None);
            let accept = Button::new("Accept", Action::Accept).key(Key::Enter).selected(true);
            stage.buttons = vec![rename, accept.enabled(self.may_accept())];
            let own = words::name(own_name(session, false).as_str());
            (format!("{terms} You will be called {own}."), [("Enter", "accept"), ("Esc", "leave")])
        };
        let keys = KeyHelp::list(&[keys[0], ("N", "your name"), keys[1]]);
        Scene { notes: vec![Note::new(Tone::News, text)], keys, ..Scene::new(Screen::Game(stage)) }
    }

    fn in_progress(
        &self,
        mut stage: Stage,
        state: &State,
        table: &Table,
        session: &Session,
    ) -> Scene {
        let (own, mover) = (self.client.player(), table.position().turn());
        stage.status = match self.client.unconfirmed_move() {
            Some(mv) => format!("Sending {mv}"),
            None if own == Some(mover) => "Your turn".to_owned(),
            None => format!("{}'s turn", self.name(table, mover)),
        };
        let entry = self.entry.as_ref();
        let mut notes = Vec::from_iter(entry.and_then(|entry| entry.show(&mut stage)));
        let mut commands = Vec::new();
        if own.is_none() {
            notes.push(Note::new(Tone::Tip, "You are watching."));
        } else {
            stage.buttons = turn_buttons(entry, self.mode(), table, self.client.viewpoint());
            let may_claim = self.client.may_claim(now(session));
            notes.extend(self.absence(state, table, may_claim, session));
            commands.extend(may_claim.then(|| Button::new("Claim", Action::Claim).letter('k')));
            let has_agreed = state.offers.iter().any(|&player| Some(player) == own);
            notes.extend(state.repeats.then(|| self.repetition(state, table, has_agreed)));
            commands.extend(
                (state.repeats && !has_agreed)
                    .then(|| Button::new("End it", Action::Agree).letter('e')),
            );
            let (label, action) = if table.has_begun() {
                ("Resign", Action::Resign)
            } else {
                ("Abort", Action::Abort)
            };
            commands.extend([
                Button::new("Type", Action::Type).letter(':'),
                Button::new(label, action).letter('x'),
                Button::new("Name", Action::Rename).letter('n'),
            ]);
        }
        if table.time_control().is_some() && !table.has_begun() {
            notes.push(Note::new(Tone::Tip, words::CLOCKS_WAIT));
        }
        commands.push(Button::new("Copy link", Action::CopyLink).letter('l'));
        let keys = entry.map(MoveEntry::keys).unwrap_or_default();
        let speech = entry.and_then(MoveEntry::speech).into_iter().collect();
        Scene { screen: Screen::Game(stage), notes, commands, keys, speech }
    }

    /// Who is away. It names no time, which would be read out every second.
    fn absence(
        &self,
        state: &State,
        table: &Table,
        may_claim: bool,
        session: &Session,
    ) -> Option<Note> {
        let away = self.away(session)?;
        let then = match table.time_control() {
            _ if may_claim => " You can claim the game.",
            _ if !table.has_begun() || state.turn != Some(away) => "",
            Some(_) => " After a minute you can claim the game.",
            None => " The game waits; after three days you can claim it.",
        };
        Some(Note::new(Tone::News, format!("{} is away.{then}", self.name(table, away))))
    }

    fn repetition(&self, state: &State, table: &Table, has_agreed: bool) -> Note {
        let text = match state.offers.first() {
            _ if has_agreed => "You have offered to end the game without a result.".to_owned(),
            Some(&player) => {
                format!("{} offers to end the game without a result.", self.name(table, player))
            }
            None => "The game repeats. If all agree, it ends without a result.".to_owned(),
        };
        Note::new(Tone::News, text)
    }

    fn ended(&self, mut stage: Stage, state: &State, table: &Table, session: &Session) -> Scene {
        let own = self.client.player();
        let text = if let Some(outcome) = table.outcome() {
            stage.declare_winner(self.client.viewpoint().colour(outcome.winner));
            stage.is_lost = own.is_some_and(|own| own != outcome.winner);
            stage.status = format!("{} won", self.call(table, outcome.winner));
            self.ending(table, outcome)
        } else {
            (stage.status, stage.activity) = ("No result".to_owned(), Activity::Stopped);
            match state.stop {
                Some(Stop::Abort(player)) => {
                    format!("{} aborted the game.", self.call(table, player))
                }
                Some(Stop::Agreement) => {
                    "The game only repeated, and all agreed to end it.".to_owned()
                }
                Some(Stop::Length) => "The game has grown too long.".to_owned(),
                Some(Stop::Expiry) | None => "The game has expired.".to_owned(),
            }
        };
        let mut notes = vec![Note::new(Tone::News, text)];
        let has_asked = state.offers.iter().any(|&player| Some(player) == own);
        if state.rematch.is_some() {
            stage.buttons.push(Button::new("Next game", Action::Next).letter('n').selected(true));
        } else if own.is_some() && state.names.len() == table.seats().len() {
            stage.buttons.push(
                Button::new("Rematch", Action::PlayAgain)
                    .letter('n')
                    .selected(!has_asked)
                    .enabled(!has_asked),
            );
            let text = match (self.away(session), state.offers.first()) {
                (Some(away), _) => Some(format!("{} is away.", self.name(table, away))),
                _ if has_asked => Some("You have asked for a rematch.".to_owned()),
                (_, asker) => {
                    asker.map(|&it| format!("{} asks for a rematch.", self.name(table, it)))
                }
            };
            notes.extend(text.map(|text| Note::new(Tone::News, text)));
        }
        if !state.moves.is_empty() {
            stage.buttons.push(Button::new("View game", Action::Replay).letter('v'));
            stage.buttons.extend(
                (table.seats().len() == 2)
                    .then(|| Button::new("Review", Action::Review).letter('r')),
            );
        }
        let keys =
            stage.buttons.iter().filter(|it| it.enabled).filter_map(KeyHelp::of_button).collect();
        Scene { notes, keys, ..Scene::new(Screen::Game(stage)) }
    }

    fn ending(&self, table: &Table, outcome: Outcome) -> String {
        let (player, deed) = match outcome.ending {
            Ending::Resignation(player) => (player, "resigned"),
            Ending::Timeout(player) => (player, "ran out of time"),
            Ending::Abandonment(player) => (player, "left the game"),
            _ => (outcome.winner, "got home first"),
        };
        let why = if player != outcome.winner && table.seats().len() > 2 {
            " Whoever is nearest home has won."
        } else {
            ""
        };
        format!("{} {deed}.{why}", self.call(table, player))
    }

    /// A player's name, short enough to begin a heading, and with the colour if another has it too.
    pub(super) fn name(&self, table: &Table, player: Player) -> String {
        let short = |player| table.name(player).map(words::short_name);
        let name = short(player).unwrap_or_default();
        if table.position().players().any(|other| other != player && short(other) == short(player))
        {
            return format!("{name} ({})", self.client.viewpoint().colour(player));
        }
        name
    }

    /// `You`, or the player's name.
    fn call(&self, table: &Table, player: Player) -> String {
        if self.client.player() == Some(player) {
            "You".to_owned()
        } else {
            self.name(table, player)
        }
    }
}

/// What kind of game it is, as a sentence.
fn terms(table: &Table) -> String {
    let start = table.game().start();
    let walls = words::count(start.walls_left(Player::One).into(), "wall");
    let clock = table
        .time_control()
        .map_or("no clock".to_owned(), |it| format!("clock {}", clock::describe(it)));
    format!("{0}×{0}, {walls} each, {clock}.", start.size())
}
