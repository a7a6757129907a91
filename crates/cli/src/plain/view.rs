//! The controls' view as lines of text.

use quoridor_controls::{
    Action, Activity, Button, Controls, Curve, Field, Item, ItemKind, Menu, Screen, Side, Stage,
    Suggestion,
};
use quoridor_online::Client;
use quoridor_rules::Direction;
use quoridor_session::{Session, Table, Viewpoint};
use quoridor_text::printable;

use super::style::{STRONG, paint};
use super::{Board, coloured_name, manual};
use crate::graph;

const CURVE_WIDTH: usize = 72;
const CURVE_HEIGHT: usize = 8;

const MOVES_HELP: &str = "  e2       move the pawn to that square; dots show where it can go
  e3h      place a wall between rows 3 and 4, along columns e and f
  e3v      place a wall between columns e and f, along rows 3 and 4
  moves    list every legal move
  board    draw the board again
  record   print the game
";

const ANALYSIS_HELP: &str = "  undo     step back; another move then starts a side line
  remove   delete this move and all after it
  revert   take back the last change
";

const SET_UP_HELP: &str = "  e2       put the pawn that is picked up on any square
  e3h      place or remove that wall
  next     pick up the next pawn
  turn     give the move to the next player
  fewer    take a wall from that pawn's hand; more walls gives one
  done     analyse this position
";

const GENERAL_HELP: &str = "  rules    how to play
  guide    how to play well
  quit     leave; a saved game can be resumed";

pub(super) fn offers(buttons: &[Button], action: Action) -> bool {
    buttons.iter().any(|button| button.action == action)
}

/// The main part of the view.
pub(super) fn screen(controls: &Controls) -> String {
    let lines = match &controls.view().screen {
        Screen::Menu(menu) => menu_lines(menu, controls.session()),
        Screen::Game(stage) | Screen::Viewer(stage) => stage_lines(stage, controls),
        _ => Vec::new(),
    };
    lines.join("\n")
}

/// The line after which the person types.
pub(super) fn question(controls: &Controls) -> String {
    let view = controls.view();
    let words = || controls.words().join(", ");
    match view.stage() {
        _ if view.dialog.is_some() => format!("Type one of: {}.", words()),
        None => manual::fill(&format!("Type what stands on the left, or: {}, help.", words())),
        Some(stage) if stage.field == Field::Name => "Type the name.".to_owned(),
        Some(stage) if stage.field == Field::Comment => {
            "Type the comment, or nothing to remove it.".to_owned()
        }
        Some(stage) if stage.activity == Activity::SetUp => {
            "Type a square for the pawn, a wall, done or help.".to_owned()
        }
        Some(stage) if stage.mode.is_some() => format!("{} to move", coloured_name(stage.colour)),
        Some(stage) if controls.online().is_some_and(Client::is_sending) => {
            format!("{}.", stage.status)
        }
        Some(stage) if controls.online().is_some() => {
            manual::fill(&format!("{}. You can type: {}.", stage.status, words()))
        }
        Some(_) => manual::fill(&format!("Type one of: {}.", words())),
    }
}

/// What the clocks show, if there are any.
pub(super) fn clocks(stage: &Stage) -> Option<String> {
    let show = |side: &Side| {
        let clock = side.clock.as_ref()?;
        Some(format!("{} {}{}", side.colour, clock.text, if clock.is_low { " (low)" } else { "" }))
    };
    let clocks: Vec<_> = stage.sides.iter().filter_map(show).collect();
    (!clocks.is_empty()).then(|| format!("Clocks: {}", clocks.join(", ")))
}

/// All that can be typed on this screen.
pub(super) fn help(controls: &Controls) -> String {
    let view = controls.view();
    let mut text = "Type one of these and press Enter:\n".to_owned();
    match &view.screen {
        Screen::Menu(menu) if menu.is_list => {
            text += "  3        open that one\n  delete 3 delete it\n";
        }
        Screen::Menu(menu) => {
            let items = menu.groups.iter().flatten();
            let items = items.filter(|it| !matches!(it.kind, ItemKind::Rules | ItemKind::Guide));
            text.extend(items.map(|item| item_line(item, controls.session()) + "\n"));
        }
        Screen::Viewer(stage) if stage.activity == Activity::SetUp => text += SET_UP_HELP,
        Screen::Viewer(stage) if stage.analysis().is_some() => {
            text.extend([MOVES_HELP, ANALYSIS_HELP]);
        }
        _ => text += MOVES_HELP,
    }
    let mut words = controls.words();
    words.retain(|word| word != "quit");
    let others = if words.is_empty() {
        String::new()
    } else {
        format!("\n{}", manual::fill(&format!("Here also: {}.", words.join(", "))))
    };
    format!("{text}{GENERAL_HELP}{others}")
}

/// The legal moves on the board.
pub(super) fn moves(controls: &Controls) -> String {
    let (game, _) = controls.shown().unwrap_or_default();
    game.position().legal_moves().iter().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}

/// Who runs where, for the start of a game.
pub(super) fn introduction(table: &Table, viewpoint: Viewpoint) -> String {
    let name = |player| coloured_name(viewpoint.colour(player));
    let position = table.position();
    let size = position.size().get();
    let mut lines = Vec::new();
    for player in position.players() {
        let goal = match position.goal_side(player) {
            Direction::North => format!("row {size}"),
            Direction::South => "row 1".to_owned(),
            Direction::East => format!("column {}", char::from(b'a' + size - 1)),
            Direction::West => "column a".to_owned(),
        };
        let seat = printable(
            &table.name(player).map_or_else(|| table.seat(player).to_string(), Into::into),
        );
        lines.push(format!("{} ({seat}) runs to {goal}.", name(player)));
    }
    if let Some((player, mv)) = table.game().last_move() {
        lines.push(format!("The last move was {mv}, by {}.", name(player)));
    }
    if viewpoint.players(table).next().is_some() {
        lines.push("Type a square (b2), a wall (b2h, b2v), help or quit.".to_owned());
    }
    lines.join("\n")
}

/// A rating's curve in words and as a graph. Before the first game there is nothing to show.
pub(crate) fn curve(curve: &Curve) -> Vec<String> {
    if curve.points.len() < 2 {
        return Vec::new();
    }
    let rows = graph::rating(curve, CURVE_WIDTH, CURVE_HEIGHT).into_iter();
    let rows = rows.map(|(label, bars)| graph::for_stdout(&format!("{label}{bars}")));
    let heading = format!("{}: {} ({})", curve.title, curve.value, curve.results);
    [heading, curve.description.clone()]
        .into_iter()
        .chain(rows)
        .chain(graph::dates(curve))
        .collect()
}

fn menu_lines(menu: &Menu, session: &Session) -> Vec<String> {
    let mut lines = vec![paint(STRONG, menu.title.to_uppercase()), String::new()];
    lines.extend(menu.curves.iter().flat_map(curve));
    for group in &menu.groups {
        lines.extend(group.iter().map(|item| item_line(item, session)));
        lines.push(String::new());
    }
    lines
}

fn item_line(item: &Item, session: &Session) -> String {
    let mut parts = vec![item.label.as_str()];
    let summary = session.level(&item.word).map_or("", |level| level.summary());
    if !summary.is_empty() {
        parts.extend([", which ", summary]);
    }
    if !item.detail.is_empty() {
        parts.extend([": ", &item.detail]);
    }
    parts.extend(item.aside.iter().chain(&item.change).flat_map(|aside| [", ", aside]));
    let word = paint(STRONG, format_args!("{:8}", printable(&item.word)));
    format!("  {word} {}", printable(&parts.concat()).replace('×', "x"))
}

fn stage_lines(stage: &Stage, controls: &Controls) -> Vec<String> {
    let (game, viewpoint) = controls.shown().unwrap_or_default();
    let has_hints = controls.session().hints() && controls.online().is_none();
    let board = Board::of_view(&game, viewpoint, stage.board.is_turned, has_hints);
    let is_others_turn =
        controls.online().is_some_and(|it| it.state().and_then(|it| it.turn) != it.player());
    let board = if stage.is_over || is_others_turn { board.at_rest() } else { board };
    let mut lines = vec![stage.title.clone(), String::new(), board.to_string()];
    match &stage.activity {
        Activity::Game | Activity::Stopped => lines = vec![board.to_string()],
        Activity::Invitation(link) => {
            lines.truncate(1);
            lines.extend(link.iter().map(|link| format!("Link: {link}")));
        }
        Activity::Exercise => {
            lines[0] = format!("{}. {}", stage.title, stage.sides[0].name);
            lines.extend(stage.is_over.then(|| format!("{}.", stage.status)));
        }
        Activity::Review(review) => {
            lines.extend(
                [&review.summary].into_iter().chain(&review.comment).map(|it| manual::fill(it)),
            );
        }
        Activity::Analysis(analysis) => {
            let chance = analysis.blue_chance.map(|it| format!(", Blue {it}%")).unwrap_or_default();
            let end = if analysis.suggestions.is_empty() { '.' } else { ':' };
            lines.push(format!("{}{chance}{end}", analysis.summary));
            let line = |it: &Suggestion| {
                format!("  {:4} {:>5}  {}", it.button.label, it.chance_text, sequel(it))
            };
            lines.extend(analysis.suggestions.iter().map(|it| line(it).trim_end().to_owned()));
        }
        _ => {}
    }
    lines
}

/// What stands after a suggested move and its chance.
fn sequel(suggestion: &Suggestion) -> String {
    let moves: Vec<_> = suggestion.continuation.iter().map(|it| it.label.as_str()).collect();
    moves.join(" ") + &suggestion.remarks.join("; ")
}
