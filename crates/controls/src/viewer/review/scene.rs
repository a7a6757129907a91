//! The review's share of the viewer's view.

use quoridor_review::Finding;
use quoridor_rules::{Move, Player, PlayerCount};

use super::{Study, words};
use crate::facing::Facing;
use crate::view::Scene;
use crate::viewer::Viewer;
use crate::{
    Action, Button, Colour, FenceKind, GraphPoint, KeyHelp, Mark, Note, ReviewPanel, Screen, Stage,
    Tone,
};

impl Viewer {
    /// Adds the review, or the offer of one, to the viewer's scene.
    pub(in crate::viewer) fn with_review(&self, mut scene: Scene) -> Scene {
        let (Some(study), Screen::Viewer(stage)) = (self.study(), &mut scene.screen) else {
            let is_for_two = self.record().game().start().player_count() == PlayerCount::Two;
            scene.commands.insert(0, toggle("Review").enabled(is_for_two));
            return scene;
        };
        let panel = self.panel(study);
        let entries = stage.rounds.iter_mut().flat_map(|round| &mut round.entries);
        for (entry, point) in entries.zip(&panel.graph[1..]) {
            (entry.mark, entry.current) = (point.mark.clone(), point.current);
        }
        match (self.finding(), study.line) {
            (Some(finding), None) => suggest(finding, stage, self.facing()),
            (Some(finding), Some(steps)) => show_line(finding, steps, stage),
            (None, _) => {}
        }
        scene.speech.push(panel.summary.clone());
        scene.speech.extend(panel.comment.iter().cloned());
        stage.review = Some(panel);

        let trouble = study.breakdown.iter().map(crate::words::sentence);
        scene.notes.splice(0..0, trouble.map(|why| Note::new(Tone::Refusal, why)));
        if study.line.is_some() {
            // Escape leaves the line before it leaves the viewer.
            let menu = scene.commands.iter_mut().filter(|button| button.action == Action::Menu);
            menu.for_each(|button| button.key = None);
            scene.keys.push(KeyHelp::new("Esc", "back to the game"));
        }
        scene.commands.splice(0..0, self.review_commands(study));
        scene
    }

    fn panel(&self, study: &Study) -> ReviewPanel {
        let (review, facing, game) = (&study.review, self.facing(), self.record().game());
        let is_first_blue = facing.colour(Player::One) == Colour::Blue;
        let players =
            if is_first_blue { [Player::One, Player::Two] } else { [Player::Two, Player::One] };
        let point = |ply| GraphPoint {
            chance: words::percent(review, ply, players[0]),
            mark: None,
            current: ply == self.ply,
            action: Action::GoTo(ply),
        };
        let mut graph: Vec<_> = (0..=game.moves().len()).map(point).collect();
        for finding in review.findings() {
            graph[finding.ply()].mark = Some(mark(finding, facing));
        }
        let is_over = self.ply == game.moves().len() && game.position().winner().is_some();
        let comment = match (self.finding(), study.line) {
            (Some(finding), Some(steps)) => words::better_line(finding, steps),
            (Some(finding), None) => words::verdict(review, finding, facing),
            (None, _) if is_over => Vec::new(),
            (None, _) => words::standing(review, self.ply, facing).into_iter().collect(),
        };
        ReviewPanel {
            progress: (!review.is_finished()).then(|| (100.0 * review.progress()) as u8),
            summary: words::summary(review, facing),
            graph,
            colours: players.map(|player| facing.colour(player)),
            comment,
        }
    }

    /// The jumps go round from the last mistake to the first, and the other way.
    fn review_commands(&self, study: &Study) -> Vec<Button> {
        if study.breakdown.is_some() {
            return vec![toggle("Try again")];
        }
        if !study.review.is_finished() {
            return vec![toggle("Stop review")];
        }
        let findings = study.review.findings();
        let next = findings.iter().find(|finding| finding.ply() > self.ply).or(findings.first());
        let earlier = findings.iter().rfind(|finding| finding.ply() < self.ply).or(findings.last());
        let jump = |label, to: Option<&Finding>| {
            let ply = to.map_or(self.ply, Finding::ply);
            Button::new(label, Action::GoTo(ply)).enabled(ply != self.ply)
        };
        let line = Button::new("Better line", Action::BetterLine).selected(study.line.is_some());
        vec![
            jump("Next mistake", next).letter('n'),
            line.letter('l').enabled(self.finding().is_some()),
            jump("Mistake before", earlier).letter('b'),
            jump("Turning point", study.review.turning_point()).letter('t'),
            toggle("Review").selected(true),
        ]
    }

    fn facing(&self) -> Facing {
        self.exhibits[self.index].facing
    }
}

fn toggle(label: &str) -> Button {
    Button::new(label, Action::Review).letter('r')
}

fn mark(finding: &Finding, facing: Facing) -> Mark {
    Mark {
        verdict: finding.verdict(),
        symbol: finding.verdict().symbol().into(),
        colour: facing.colour(finding.player()),
        turning_point: finding.is_turning_point(),
    }
}

/// Shows the better move beside the one that was made.
fn suggest(finding: &Finding, stage: &mut Stage, facing: Facing) {
    let colour = Some(facing.colour(finding.player()));
    match finding.better_move() {
        Move::Pawn(square) => {
            let tile = stage.board.tile_mut(square, facing);
            (tile.dot, tile.cursor) = (colour, true);
        }
        Move::Wall(wall) => stage.board.add_fence(wall, FenceKind::Preview, colour, facing),
        Move::Pass => {}
    }
}

/// Says that the board has left the game, and lets the buttons follow the line.
fn show_line(finding: &Finding, steps: usize, stage: &mut Stage) {
    let length = finding.better_line().len();
    stage.status = format!("Better line, {steps} of {length}");
    for button in &mut stage.buttons {
        button.enabled = button.action != Action::Right || steps < length;
    }
}
