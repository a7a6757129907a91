//! The view of a game on a server.

use quoridor_online::{State, Status, Stop};
use quoridor_rules::{Game, Player};
use quoridor_session::{Ending, Outcome, Session, Table};

use super::{OnlineScreen, now, own_name};
use crate::facing::Facing;
use crate::view::{Scene, clock};
use crate::{Action, Activity, Button, Key, KeyHelp, Note, Screen, Stage, Tone, words};

/// What the server has said, and its game.
type Known<'a> = (&'a State, &'a Table);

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

    pub(crate) fn show(&self, session: &Session, scene: &mut Scene) -> Screen {
        if let Some(why) = self.client.trouble(now(session)) {
            let text = format!("not connected: {why}. Trying again");
            scene.note(Tone::Warning, words::sentence(text));
        }
        if let Some(why) = &self.save_error {
            scene.note(Tone::Warning, words::sentence(why));
        }
        let known = self.client.state().zip(self.client.table());
        let stage = match known.filter(|_| self.client.failure().is_none()) {
            Some(known) => self.game_stage(known, session, scene),
            None => self.empty_stage(session, scene),
        };
        scene.offer_menu(self.mode());
        Screen::Game(stage)
    }

    /// Before the server has answered, or if it has no such game.
    fn empty_stage(&self, session: &Session, scene: &mut Scene) -> Stage {
        let game = Game::default();
        let mut stage = Stage::new("Play a friend", &game, Facing::upright(game.start()));
        (stage.status, stage.activity) = ("Connecting".to_owned(), Activity::Invitation(None));
        if let Some(why) = self.client.failure() {
            (stage.status, stage.activity) = ("No game".to_owned(), Activity::Stopped);
            scene.note(Tone::Refusal, words::sentence(why));
            let forget = Button::new("Forget it", Action::Delete).letter('x');
            stage.buttons.extend(self.ticket(session).map(|_| forget));
        }
        scene.speech = stage.speech(&game);
        stage
    }

    fn game_stage(&self, known: Known, session: &Session, scene: &mut Scene) -> Stage {
        let (state, table) = known;
        let (game, viewpoint) = (table.game(), self.client.viewpoint());
        let title = words::friends(table, self.client.player());
        let names = game.start().players().map(|it| words::name(table.name(it).unwrap_or("Free")));
        let facing = Facing::new(game.start(), viewpoint);
        let mut stage = Stage::new(&title, game, facing).with_names(names);
        let time_left = |player| self.client.time_left(player, now(session));
        let warnings = stage.add_clocks(table, viewpoint, self.client.running_clock(), time_left);
        if state.status != Status::Playing {
            stage.sides.iter_mut().for_each(|side| side.active = false);
        }
        match state.status {
            Status::Waiting => self.invitation(known, session, &mut stage, scene),
            Status::Playing => self.in_progress(known, session, &mut stage, scene),
            Status::Finished | Status::Aborted => self.ended(known, session, &mut stage, scene),
        }
        scene.speech = [stage.speech(game), warnings].concat();
        stage
    }

    fn invitation(&self, known: Known, session: &Session, stage: &mut Stage, scene: &mut Scene) {
        let (state, table) = known;
        let rename = Button::new("Name", Action::Rename).letter('n');
        let terms = terms(table);
        let [first, last] = if self.client.seat().is_some() {
            stage.status = match table.seats().len() - state.names.len() {
                1 if table.seats().len() == 2 => "Waiting for your friend".to_owned(),
                missing => format!("Waiting for {missing} more"),
            };
            stage.activity = Activity::Invitation(self.client.link().map(ToString::to_string));
            let copy = Button::new("Copy link", Action::CopyLink).letter('l').selected(true);
            stage.buttons = vec![copy, rename, Button::new("Abort", Action::Abort).letter('x')];
            scene.note(Tone::News, format!("Send the link to whoever is to play. {terms}"));
            [("L", "copy link"), ("X", "abort")]
        } else {
            stage.status = format!("{} invites you", self.name(table, Player::One));
            stage.activity = Activity::Invitation(None);
            let accept = Button::new("Accept", Action::Accept).key(Key::Enter).selected(true);
            stage.buttons = vec![rename, accept.enabled(self.may_accept())];
            let own = words::name(own_name(session, false).as_str());
            scene.note(Tone::News, format!("{terms} You will be called {own}."));
            [("Enter", "accept"), ("Esc", "leave")]
        };
        scene.keys = KeyHelp::list(&[first, ("N", "your name"), last]);
    }

    fn in_progress(&self, known: Known, session: &Session, stage: &mut Stage, scene: &mut Scene) {
        let (state, table) = known;
        let (own, mover) = (self.client.player(), table.position().turn());
        stage.status = match self.client.unconfirmed_move() {
            Some(mv) => format!("Sending {mv}"),
            None if own == Some(mover) => "Your turn".to_owned(),
            None => format!("{}'s turn", self.name(table, mover)),
        };
        if let Some(own) = own {
            self.turn.show(table, self.client.viewpoint(), stage, scene);
            scene.notes.extend(self.absence(known, session));
            if self.client.may_claim(now(session)) {
                scene.commands.push(Button::new("Claim", Action::Claim).letter('k'));
            }
            if state.repeats && state.offers.contains(&own) {
                scene.note(Tone::News, "You have offered to end the game without a result.");
            } else if state.repeats {
                scene.note(Tone::News, self.repetition(known));
                scene.commands.push(Button::new("End it", Action::Agree).letter('e'));
            }
            let give_up = if table.has_begun() {
                Button::new("Resign", Action::Resign)
            } else {
                Button::new("Abort", Action::Abort)
            };
            scene.commands.extend([
                Button::new("Type", Action::Type).letter(':'),
                give_up.letter('x'),
                Button::new("Name", Action::Rename).letter('n'),
            ]);
        } else {
            scene.note(Tone::Tip, "You are watching.");
        }
        if table.time_control().is_some() && !table.has_begun() {
            scene.note(Tone::Tip, words::CLOCKS_WAIT);
        }
        scene.commands.push(Button::new("Copy link", Action::CopyLink).letter('l'));
    }

    /// Who is away. It names no time, which would be read out every second.
    fn absence(&self, (state, table): Known, session: &Session) -> Option<Note> {
        let away = self.away(session)?;
        let then = match table.time_control() {
            _ if self.client.may_claim(now(session)) => " You can claim the game.",
            _ if !table.has_begun() || state.turn != Some(away) => "",
            Some(_) => " After a minute you can claim the game.",
            None => " The game waits; after three days you can claim it.",
        };
        Some(Note::new(Tone::News, format!("{} is away.{then}", self.name(table, away))))
    }

    fn repetition(&self, (state, table): Known) -> String {
        match state.offers.first().map(|&player| self.name(table, player)) {
            Some(name) => format!("{name} offers to end the game without a result."),
            None => "The game repeats. If all agree, it ends without a result.".to_owned(),
        }
    }

    fn ended(&self, known: Known, session: &Session, stage: &mut Stage, scene: &mut Scene) {
        let (state, table) = known;
        let own = self.client.player();
        let text = if let Some(outcome) = table.outcome() {
            stage.declare_winner(outcome.winner);
            stage.is_lost = own.is_some_and(|own| own != outcome.winner);
            stage.status = format!("{} won", self.call(table, outcome.winner));
            self.ending(table, outcome)
        } else {
            (stage.status, stage.activity) = ("No result".to_owned(), Activity::Stopped);
            match state.stop {
                Some(Stop::Abort(by)) => format!("{} aborted the game.", self.call(table, by)),
                Some(Stop::Agreement) => "The game only repeated, and all agreed to end it.".into(),
                Some(Stop::Length) => "The game has grown too long.".into(),
                Some(Stop::Expiry) | None => "The game has expired.".into(),
            }
        };
        scene.note(Tone::News, text);
        if state.rematch.is_some() {
            stage.buttons.push(Button::new("Next game", Action::Next).letter('n').selected(true));
        } else if let Some(own) = own.filter(|_| state.names.len() == table.seats().len()) {
            let has_asked = state.offers.contains(&own);
            let rematch = Button::new("Rematch", Action::PlayAgain).letter('n');
            stage.buttons.push(rematch.selected(!has_asked).enabled(!has_asked));
            if let Some(away) = self.away(session) {
                scene.note(Tone::News, format!("{} is away.", self.name(table, away)));
            } else if has_asked {
                scene.note(Tone::News, "You have asked for a rematch.");
            } else if let Some(&asker) = state.offers.first() {
                scene.note(Tone::News, format!("{} asks for a rematch.", self.name(table, asker)));
            }
        }
        if !state.moves.is_empty() {
            stage.offer_viewer();
        }
        scene.keys = KeyHelp::of_buttons(&stage.buttons);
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
