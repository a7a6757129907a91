//! Going on from the viewer's position: against whom, and how strong a rival.

use quoridor_rules::Game;
use quoridor_session::{NewGame, Seat, Session};

use crate::cycle::STRENGTH_STEP;
use crate::effect::Effect;
use crate::question::Question;
use crate::words;

pub(super) fn ask_for_opponent(game: &Game, session: &Session) -> Effect {
    let levels = session.levels().map(|level| Seat::Bot(level.to_owned()));
    let seats = levels.chain([Seat::Human]).map(|it| (words::seat(&it), going_on(game, &it)));
    let rival = session.rival_elo().map(|elo| ("Rival".to_owned(), strength(game, elo, 2)));
    let text = "You take the pawn that is to move, which against a bot becomes Blue. \
                The game does not count in the statistics.";
    let question = Question::new("Play on from here, against whom?", text);
    Effect::Ask(question.numbered(seats.chain(rival)).or_escape("Cancel"))
}

pub(crate) fn ask_for_strength(game: &Game, elo: u32, focus: usize, session: &Session) -> Effect {
    let Some((rival, elo)) = session.rival_seat(elo) else { return Effect::Handled };
    let text = format!("{}. The game is not rated.", words::seat(&rival));
    let question = Question::new("How strong a rival?", &text)
        .answer("Weaker", '-', strength(game, elo.saturating_sub(STRENGTH_STEP), 0))
        .answer("Stronger", '+', strength(game, elo + STRENGTH_STEP, 1))
        .answer("Play", 'p', going_on(game, &rival));
    Effect::Ask(question.or_escape("Cancel").with_focus(focus))
}

fn strength(game: &Game, elo: u32, focus: usize) -> Effect {
    Effect::AskStrength { game: game.clone(), elo, focus }
}

/// Starts a game from there, in which the person takes the pawn that is to move.
fn going_on(game: &Game, opponent: &Seat) -> Effect {
    let position = game.position();
    let seat = |player| if player == position.turn() { Seat::Human } else { opponent.clone() };
    let new = NewGame::new(position.players().map(seat)).with_game(game.clone());
    Effect::Start(new.without_statistics())
}
