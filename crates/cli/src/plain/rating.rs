//! The rating and its curve.

use quoridor_controls::wording;
use quoridor_session::Session;

use super::manual;
use crate::failure::Result;
use crate::{graph, output};

const WIDTH: usize = 72;
const HEIGHT: usize = 8;

pub(crate) fn print_rating(session: &Session) -> Result<()> {
    wording::ratings(session).iter().try_for_each(|sentence| manual::message(sentence))?;
    if session.rating().games() == 0 {
        return Ok(());
    }
    let curve = wording::curve(session.rating());
    manual::message(&curve.description)?;
    let has_blocks = output::is_unicode_terminal();
    graph::rating(&curve, WIDTH, HEIGHT).into_iter().try_for_each(|(label, bars)| {
        let bars = if has_blocks { bars } else { bars.chars().map(graph::ascii).collect() };
        output::line(format!("{label}{bars}").trim_end())
    })
}
