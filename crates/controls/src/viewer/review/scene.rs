//! The review's share of the viewer's view.

use quoridor_review::Finding;
use quoridor_rules::Player;

use super::{Place, Study, words};
use crate::facing::Facing;
use crate::view::Scene;
use crate::viewer::Viewer;
use crate::{Action, Button, GraphPoint, KeyHelp, Mark, Note, ReviewPanel, Screen, Stage, Tone};

impl Viewer {
    /// Marks the bad moves in the move list, also while the analysis board hides the review.
    pub(in crate::viewer) fn mark_mistakes(&self, stage: &mut Stage) {
        let viewed = self.viewed();
        let Some(study) = viewed.study.as_ref().filter(|study| study.is_open) else { return };
        for finding in study.review.findings() {
            let index = finding.ply() - 1;
            stage.rounds[index / 2].entries[index % 2].mark = Some(mark(finding, viewed.facing));
        }
    }

    /// Adds the review to the viewer's scene, if it is open.
    pub(in crate::viewer) fn add_review(&self, scene: &mut Scene) {
        let (Some(study), Screen::Viewer(stage)) = (self.study(), &mut scene.screen) else {
            return;
        };
        let (place, facing) = (study.place(&self.shown()), self.viewed().facing);
        match (place.finding, place.better_steps) {
            (Some(finding), Some(steps)) => {
                stage.status = format!("Better line, {steps} of {}", finding.better_line().len());
            }
            (Some(finding), None) if place.is_in_game => {
                let before = study.game.truncated(finding.ply() - 1);
                stage.board.suggest(finding.better_move(), before.position(), None, facing);
            }
            _ => {}
        }
        let panel = panel(study, &place, facing);
        scene.speech.push(panel.summary.clone());
        scene.speech.extend(words::accuracy(&panel));
        scene.speech.extend(panel.comment.iter().cloned());
        stage.review = Some(panel);

        let trouble = study.breakdown.iter().map(crate::words::sentence);
        scene.notes.splice(0..0, trouble.map(|why| Note::new(Tone::Refusal, why)));
        if place.better_steps.is_some() {
            scene.give_up_escape();
            scene.keys.push(KeyHelp::new("Esc", "back to the game"));
        }
        scene.commands.splice(0..0, self.review_commands(study, &place));
    }

    /// The jumps go round from the last mistake to the first, and the other way.
    fn review_commands(&self, study: &Study, place: &Place<'_>) -> Vec<Button> {
        let toggle = |label| Button::new(label, Action::Review).letter('r');
        if study.breakdown.is_some() {
            return vec![toggle("Try again")];
        }
        if !study.review.is_finished() {
            return vec![toggle("Stop review")];
        }
        let findings = study.review.findings();
        let next = findings.iter().find(|finding| finding.ply() > place.ply).or(findings.first());
        let earlier =
            findings.iter().rfind(|finding| finding.ply() < place.ply).or(findings.last());
        let jump = |label, to: Option<&Finding>| {
            let ply = to.map_or(place.ply, Finding::ply);
            Button::new(label, Action::GoTo(ply)).enabled(ply != place.ply)
        };
        let is_in_line = place.better_steps.is_some();
        let has_line = is_in_line || (place.is_in_game && place.finding.is_some());
        let has_mistakes = !self.own_mistakes(study).is_empty();
        vec![
            jump("Next mistake", next).letter('n'),
            Button::new("Better line", Action::BetterLine)
                .letter('l')
                .selected(is_in_line)
                .enabled(has_line),
            Button::new("Try again", Action::TryMistakes).letter('m').enabled(has_mistakes),
            jump("Mistake before", earlier).letter('b'),
            jump("Turning point", study.review.turning_point()).letter('t'),
            toggle("Review").selected(true),
        ]
    }
}

fn panel(study: &Study, place: &Place<'_>, facing: Facing) -> ReviewPanel {
    let (review, game) = (&study.review, &study.game);
    let players =
        if facing.is_turned() { [Player::Two, Player::One] } else { [Player::One, Player::Two] };
    let point = |ply| GraphPoint {
        chance: words::percent(review, ply, players[0]),
        mark: None,
        current: ply == place.ply,
        action: Action::GoTo(ply),
    };
    let mut graph: Vec<_> = (0..=game.moves().len()).map(point).collect();
    for finding in review.findings() {
        graph[finding.ply()].mark = Some(mark(finding, facing));
    }
    let is_over = place.ply == game.moves().len() && game.position().winner().is_some();
    let comment = match (place.finding, place.better_steps) {
        (Some(finding), Some(steps)) => words::better_line(finding, steps),
        _ if !place.is_in_game => Vec::new(),
        (Some(finding), None) => words::verdict(review, finding, facing),
        (None, _) if is_over => Vec::new(),
        (None, _) => words::standing(review, place.ply, facing).into_iter().collect(),
    };
    ReviewPanel {
        progress: (!review.is_finished()).then(|| (100.0 * review.progress()) as u8),
        summary: words::summary(review, facing),
        graph,
        colours: players.map(|player| facing.colour(player)),
        comment,
        accuracy: players.map(|player| review.accuracy(player).map(crate::words::percent)),
    }
}

fn mark(finding: &Finding, facing: Facing) -> Mark {
    Mark {
        verdict: finding.verdict(),
        symbol: finding.verdict().symbol().into(),
        colour: facing.colour(finding.player()),
        turning_point: finding.is_turning_point(),
    }
}
