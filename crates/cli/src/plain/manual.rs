//! Wrapped text: the rules, the guide and longer messages.

use std::io::{IsTerminal, stdout};

use quoridor_controls::{Block, Section};

use super::Board;
use super::style::{STRONG, paint};
use crate::failure::Result;
use crate::output;

const WIDTH: usize = 78;

pub(super) fn print(sections: &[Section]) -> Result<()> {
    for section in sections {
        output::line(format_args!("\n{}", paint(STRONG, section.title.to_uppercase())))?;
        for block in &section.blocks {
            output::line("")?;
            match block {
                Block::Paragraph(text) => paragraph(text)?,
                Block::Figure(figure) => {
                    output::line(Board::of_figure(figure))?;
                    let lines = textwrap::fill(&figure.caption, WIDTH - 2);
                    output::line(textwrap::indent(&lines, "  "))?;
                }
            }
        }
    }
    output::line("")
}

/// Prints text wrapped on a terminal, and on one line for a script.
pub(crate) fn message(text: &str) -> Result<()> {
    let text = text.replace('×', "x");
    if stdout().is_terminal() { paragraph(&text) } else { output::line(text) }
}

pub(super) fn paragraph(text: &str) -> Result<()> {
    output::line(fill(text))
}

pub(super) fn fill(text: &str) -> String {
    textwrap::fill(text, WIDTH)
}
