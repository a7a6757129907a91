//! The review's share of the viewer's view.

use quoridor_review::Finding;
use quoridor_rules::PlayerCount;

use super::{Location, ReviewState, commentary};
use crate::facing::Facing;
use crate::view::Scene;
use crate::viewer::Viewer;
use crate::{
    Action, Activity, Button, GraphPoint, KeyHelp, Mark, Note, ReviewPanel, Stage, Tone, words,
};

impl Viewer {
    /// Marks the bad moves in the move list, also while the analysis board hides the review.
    pub(in crate::viewer) fn mark_mistakes(&self, stage: &mut Stage) {
        let viewed = self.viewed();
        let Some(state) = viewed.review_state.as_ref().filter(|state| state.is_open) else {
            return;
        };
        for finding in state.review.findings() {
            let index = finding.ply() - 1;
            stage.rounds[index / 2].entries[index % 2].mark = Some(mark(finding, viewed.facing));
        }
    }

    /// Adds the review to the viewer's scene, if it is open.
    pub(in crate::viewer) fn add_review(&self, stage: &mut Stage, scene: &mut Scene) {
        let Some(state) = self.shown_review() else { return };
        let location = state.location(&self.shown());
        let facing = self.viewed().facing;
        let is_withheld = location.finding.is_some_and(|it| self.is_withheld(state, it));
        match (location.finding, location.better_steps) {
            (Some(finding), Some(steps)) => {
                stage.status = format!("Better line, {steps} of {}", finding.better_line().len());
            }
            (Some(finding), None) if location.is_in_game && !is_withheld => {
                let before = state.game.truncated(finding.ply() - 1);
                stage.board.suggest(finding.better_move(), before.position(), None);
            }
            _ => {}
        }
        let panel = panel(state, &location, is_withheld, facing);
        scene.speech.push(panel.summary.clone());
        scene.speech.extend(commentary::accuracy(&panel));
        scene.speech.extend(panel.comment.iter().cloned());
        stage.activity = Activity::Review(panel);

        if let Some(why) = &state.bot_error {
            scene.notes.insert(0, Note::new(Tone::Refusal, words::sentence(why)));
        }
        if location.better_steps.is_some() {
            scene.unbind_escape();
            scene.keys.push(KeyHelp::new("Esc", "back to the game"));
        }
        scene.commands.splice(0..0, self.review_commands(state, &location));
    }

    /// The review's buttons. Those that jump between mistakes wrap around at either end.
    fn review_commands(&self, state: &ReviewState, location: &Location<'_>) -> Vec<Button> {
        let toggle = |label| Button::new(label, Action::Review).letter('r');
        if state.bot_error.is_some() {
            return vec![toggle("Try again")];
        }
        if !state.review.is_finished() {
            return vec![toggle("Stop review")];
        }
        let findings = state.review.findings();
        let next =
            findings.iter().find(|finding| finding.ply() > location.ply).or(findings.first());
        let earlier =
            findings.iter().rfind(|finding| finding.ply() < location.ply).or(findings.last());
        let jump = |label, to: Option<&Finding>| {
            let ply = to.map_or(location.ply, Finding::ply);
            Button::new(label, Action::GoTo(ply)).enabled(ply != location.ply)
        };
        let is_in_line = location.better_steps.is_some();
        let has_line = is_in_line || (location.is_in_game && location.finding.is_some());
        let has_mistakes = !self.own_mistakes(state).is_empty();
        vec![
            jump("Next mistake", next).letter('n'),
            Button::new("Try again", Action::TryMistakes).letter('m').enabled(has_mistakes),
            Button::new("Better line", Action::BetterLine)
                .letter('l')
                .selected(is_in_line)
                .enabled(has_line),
            jump("Mistake before", earlier).letter('b'),
            jump("Turning point", state.review.turning_point()).letter('t'),
            toggle("Review").selected(true),
        ]
    }
}

fn panel(
    state: &ReviewState,
    location: &Location<'_>,
    is_withheld: bool,
    facing: Facing,
) -> ReviewPanel {
    let ReviewState { review, game, .. } = state;
    let players = [facing.blue(), facing.blue().next(PlayerCount::Two)];
    let point = |ply| GraphPoint {
        chance: commentary::chance(review, ply, players[0]),
        mark: None,
        current: ply == location.ply,
        action: Action::GoTo(ply),
    };
    let mut graph: Vec<_> = (0..=game.moves().len()).map(point).collect();
    for finding in review.findings() {
        graph[finding.ply()].mark = Some(mark(finding, facing));
    }
    let is_over = location.ply == game.moves().len() && game.position().winner().is_some();
    let comment = match (location.finding, location.better_steps) {
        (Some(finding), Some(steps)) => commentary::better_line(finding, steps),
        _ if !location.is_in_game => Vec::new(),
        (Some(finding), None) => commentary::mistake(review, finding, is_withheld, facing),
        (None, _) if is_over => Vec::new(),
        (None, _) => commentary::standing(review, location.ply, facing).into_iter().collect(),
    };
    ReviewPanel {
        progress: (!review.is_finished()).then(|| (100.0 * review.progress()) as u8),
        summary: commentary::summary(review, facing),
        graph,
        colours: players.map(|player| facing.colour(player)),
        comment,
        accuracy: players.map(|player| review.accuracy(player).map(words::percent)),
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
