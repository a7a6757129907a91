//! The moves that are known in a position: from the opening tree, by name, and from one's own games.

use std::collections::HashMap;

use quoridor_bot_api::Report;
use quoridor_openings::{key, look_up};
use quoridor_records::opening_name;
use quoridor_rules::{Game, Move, Setup, ZobristKey};
use quoridor_session::Session;

use crate::words;

/// So many of the person's last games count, for so many plies each.
const MAX_GAMES: usize = 1000;
const MAX_PLIES: usize = 30;

/// A position and the one after a move. Mirror images are one, as are both openers.
type Edge = (ZobristKey, ZobristKey);

/// The person's wins and losses after each move: where they played it, and where they faced it.
#[derive(Clone, Debug)]
pub(super) struct OwnGames(HashMap<Edge, [[u32; 2]; 2]>);

#[derive(Clone, Debug)]
pub(super) struct KnownMove {
    /// The move, with the tree's score if it has one.
    pub(super) line: Report,
    pub(super) remarks: Vec<String>,
}

impl OwnGames {
    pub(super) fn read(session: &mut Session) -> Self {
        let mut results = HashMap::<Edge, [[u32; 2]; 2]>::new();
        let games = session.past_games().items;
        let own = games.iter().rev().filter_map(|past| {
            past.table().game().start().setup().filter(|&setup| Setup::is_standard(setup))?;
            Some((past.table().game(), past.person()?, past.table().outcome()?.winner))
        });
        for (game, person, winner) in own.take(MAX_GAMES) {
            let mut edges: Vec<_> = (game.positions().zip(game.moves()).take(MAX_PLIES))
                .map(|(before, &mv)| {
                    ((key(&before), key(&before.after(mv))), before.turn() != person)
                })
                .collect();
            // A game that repeats a move counts once.
            edges.sort_unstable_by_key(|&((from, to), is_faced)| (from.get(), to.get(), is_faced));
            edges.dedup();
            for (edge, is_faced) in edges {
                results.entry(edge).or_default()[usize::from(is_faced)]
                    [usize::from(winner != person)] += 1;
            }
        }
        Self(results)
    }

    /// The known moves after that game, the best first. Of two mirror images it lists one.
    pub(super) fn known_moves(&self, game: &Game) -> Vec<KnownMove> {
        let position = game.position();
        if position.size() != Setup::STANDARD.size() || position.players().count() != 2 {
            return Vec::new();
        }
        let tree = look_up(position);
        let in_tree = tree.iter().flat_map(|best| std::iter::once(best).chain(best.alternatives()));
        let in_tree = in_tree.map(|line| (line.best_move(), line.score()));
        let others = position.legal_moves().iter().map(|mv| (mv, None));
        let (mut known, mut listed) = (Vec::new(), Vec::new());
        for (mv, score) in in_tree.chain(others) {
            let after = position.after(mv);
            let remarks = self.remarks(game, mv);
            if (score.is_some() || !remarks.is_empty()) && !listed.contains(&key(&after)) {
                listed.push(key(&after));
                let score = score.or_else(|| Some(-look_up(&after)?.score()?));
                let line = score.into_iter().fold(Report::new(mv), Report::with_score);
                known.push(KnownMove { line, remarks });
            }
        }
        known.sort_by_key(|it| std::cmp::Reverse(it.line.score()));
        known
    }

    fn remarks(&self, game: &Game, mv: Move) -> Vec<String> {
        let mut after = game.clone();
        let _ = after.play(mv);
        let name = opening_name(&after).filter(|&name| Some(name) != opening_name(game));
        let results =
            self.0.get(&(key(game.position()), key(after.position()))).into_iter().flatten();
        let own = results.zip(["played", "faced"]).filter(|(counts, _)| **counts != [0, 0]);
        let own = own.map(|([won, lost], verb)| format!("{verb}: {won} won, {lost} lost"));
        name.map(words::capitalised).into_iter().chain(own).collect()
    }
}
