//! A link among the words of a record.

use quoridor_rules::Move;

use super::tag::Tag;
use super::tokens::TokenKind;
use crate::outcome::{Outcome, score};
use crate::read::error::Reason;
use crate::{Link, Notation};

/// The tags, the moves and the result that a link stands for.
pub(super) fn tokens_of(link: Result<Link, Reason>, line: u64) -> Vec<TokenKind> {
    let link = match link {
        Ok(link) => link,
        Err(why) => {
            return vec![TokenKind::Tag(Box::new(Err(why))), TokenKind::Outcome(Outcome::Open)];
        }
    };
    let game = link.game();
    let tag = |name, value: String| TokenKind::Tag(Box::new(Ok(Tag::new(line, name, &value))));
    let mut tokens = vec![
        tag("Position", game.start().to_string()),
        tag("Size", game.start().size().get().to_string()),
        tag("Notation", Notation::Modern.to_string()),
    ];
    tokens.extend(link.resigned().map(|player| tag("Termination", format!("{player} resigned"))));
    tokens.extend(moves_of(&link));
    tokens.extend(Outcome::parse(&score(game, link.winner())).map(TokenKind::Outcome));
    tokens
}

pub(super) fn moves_of(link: &Link) -> impl Iterator<Item = TokenKind> {
    link.game().moves().iter().map(|&mv| TokenKind::Move(mv.into()))
}

/// Whether a link may as well be a round in the middle of a game, with a space left out.
pub(super) fn may_be_round(link: &Link) -> bool {
    matches!(link.game().moves(), [Move::Wall(_), _])
}
