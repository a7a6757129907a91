//! What a review says, as sentences.

use quoridor_review::{Finding, Review};
use quoridor_rules::{Move, Player};

use crate::ReviewPanel;
use crate::facing::Facing;
use crate::words::{self, moves};

/// The most moves of a refutation that are told.
const REFUTATION_PLIES: usize = 4;

/// The player's chance of winning after that many plies, in percent.
pub(super) fn chance(review: &Review, plies: usize, player: Player) -> Option<u8> {
    review.chance(plies, player).map(words::percent)
}

pub(super) fn summary(review: &Review, facing: Facing) -> String {
    if !review.is_finished() {
        return format!("{} is reviewing the game.", bot(review));
    }
    match (review.turning_point(), review.findings()) {
        (Some(turn), _) => {
            let colour = facing.colour(turn.player());
            let round = turn.ply().div_ceil(2);
            format!("The game turned in round {round}, {colour}'s {}.", turn.played())
        }
        (None, []) => format!("{} finds no mistake.", bot(review)),
        (None, _) => "No single move decided the game.".to_owned(),
    }
}

/// The accuracies that are known: `Accuracy: Blue 81%, Orange 93%.`
pub(super) fn accuracy(panel: &ReviewPanel) -> Option<String> {
    let sides = panel.colours.iter().zip(panel.accuracy);
    let known: Vec<_> =
        sides.filter_map(|(colour, it)| Some(format!("{colour} {}%", it?))).collect();
    (!known.is_empty()).then(|| format!("Accuracy: {}.", known.join(", ")))
}

/// Who is ahead after that many plies, and by how much.
pub(super) fn standing(review: &Review, plies: usize, facing: Facing) -> Option<String> {
    let first = chance(review, plies, Player::One)?;
    let leader = facing.colour(if first > 50 { Player::One } else { Player::Two });
    Some(match first.max(100 - first) {
        50 => "The chances are even.".to_owned(),
        100 => format!("With best play {leader} is sure to win."),
        chance => format!("{leader}'s chances are {chance}%."),
    })
}

/// How bad a move is, what was better unless that `is_withheld`, and what it allows.
pub(super) fn mistake(
    review: &Review,
    finding: &Finding,
    is_withheld: bool,
    facing: Facing,
) -> Vec<String> {
    let player = finding.player();
    let before = chance(review, finding.ply() - 1, player).unwrap_or(0);
    let after = chance(review, finding.ply(), player).unwrap_or(0);
    let fall = format!("{}'s chances fall from {before}% to {after}%", facing.colour(player));
    let mut sentences = vec![
        format!("{} is {}. {fall}.", finding.played(), words::verdict(finding.verdict())),
        match finding.better_line() {
            _ if is_withheld => "Try again, or see the better line.".to_owned(),
            [better, rest @ ..] if !rest.is_empty() => {
                format!("Better is {better}, then {}.", moves(rest))
            }
            _ => format!("Better is {}.", finding.better_move()),
        },
    ];
    if let refutation @ [_, ..] = finding.refutation() {
        let told = &refutation[..refutation.len().min(REFUTATION_PLIES)];
        sentences.push(format!("{} allows {}.", finding.played(), moves(told)));
    }
    sentences
}

/// The better line, with brackets around the last of the `steps` that are on the board.
pub(super) fn better_line(finding: &Finding, steps: usize) -> Vec<String> {
    let written = |(mv, step): (&Move, usize)| {
        if step == steps { format!("[{mv}]") } else { mv.to_string() }
    };
    let line: Vec<_> = finding.better_line().iter().zip(1..).map(written).collect();
    vec![format!("In place of {}: {}.", finding.played(), line.join(" "))]
}

fn bot(review: &Review) -> String {
    words::capitalised(&words::name(review.bot()))
}
