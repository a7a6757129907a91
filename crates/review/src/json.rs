//! A review as the JSON of `quoridor replay --review --json`.

use quoridor_rules::{Move, Player};
use serde::{Serialize, Serializer};

use crate::{Finding, Review, Verdict};

/// What the review has found so far, as the field `review` of `quoridor replay --review --json`.
impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Json::new(self).serialize(serializer)
    }
}

#[derive(Serialize)]
struct Json<'a> {
    bot: &'a str,
    chances: Vec<f64>,
    findings: Vec<FindingJson<'a>>,
    turning_point: Option<usize>,
    accuracy: [Option<f64>; 2],
}

#[derive(Serialize)]
struct FindingJson<'a> {
    ply: usize,
    player: u8,
    r#move: Move,
    verdict: Verdict,
    better: Move,
    line: &'a [Move],
    refutation: &'a [Move],
}

impl<'a> Json<'a> {
    fn new(review: &'a Review) -> Self {
        let chances = (0..).map_while(|plies| review.chance(plies, Player::One));
        let finding = |finding: &'a Finding| FindingJson {
            ply: finding.ply(),
            player: finding.player().number(),
            r#move: finding.played(),
            verdict: finding.verdict(),
            better: finding.better_move(),
            line: finding.better_line(),
            refutation: finding.refutation(),
        };
        Self {
            bot: review.bot(),
            chances: chances.map(rounded).collect(),
            findings: review.findings().iter().map(finding).collect(),
            turning_point: review.turning_point().map(Finding::ply),
            accuracy: [Player::One, Player::Two].map(|player| review.accuracy(player).map(rounded)),
        }
    }
}

fn rounded(share: f64) -> f64 {
    (1000.0 * share).round() / 1000.0
}
