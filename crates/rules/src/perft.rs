use crate::Position;

/// Counts the sequences of `depth` legal moves, on one thread and without a hash table. A game that
/// ends sooner counts for nothing. The last ply is counted, not played.
///
/// ```
/// # use quoridor_rules::{Position, perft};
/// assert_eq!(perft(&Position::default(), 2), 16_677);
/// ```
pub fn perft(position: &Position, depth: u8) -> u64 {
    let moves = position.legal_moves();
    match depth {
        0 => 1,
        1 => moves.len() as u64,
        2 => {
            let mut count = 0;
            for mv in moves {
                let mut next = *position;
                next.play_unchecked(mv);
                count += next.legal_moves().len() as u64;
            }
            count
        }
        _ => moves.iter().map(|mv| perft(&position.after(mv), depth - 1)).sum(),
    }
}
