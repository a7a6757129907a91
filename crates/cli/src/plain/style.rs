//! Colours and glyphs. Whatever a colour shows, a shape or a word shows too.

use std::fmt::Display;

use anstyle::{Ansi256Color, Style};
use quoridor_session::Colour;

pub(super) const STRONG: Style = Style::new().bold();
pub(super) const FAINT: Style = Style::new().dimmed();

/// Shades of middling brightness, to be read on dark and light backgrounds alike.
fn shade(colour: Colour) -> Ansi256Color {
    Ansi256Color(match colour {
        Colour::Blue => 33,
        Colour::Orange => 208,
        Colour::Green => 35,
        Colour::Purple => 135,
    })
}

pub(super) fn ink(colour: Colour) -> Style {
    shade(colour).on_default()
}

/// Black on the colour.
pub(super) fn pawn_style(colour: Colour) -> Style {
    Ansi256Color(16).on(shade(colour)).bold()
}

pub(super) fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// The colour's name, in that colour.
pub(crate) fn coloured_name(colour: Colour) -> String {
    paint(ink(colour).bold(), colour)
}

/// The characters of a board. Pairs are horizontal, then vertical.
pub(super) struct Glyphs {
    pub(super) square: char,
    pub(super) goal: char,
    pub(super) dot: char,
    pub(super) wall: [char; 2],
    pub(super) marked_wall: [char; 2],
}

impl Glyphs {
    const ASCII: Self =
        Self { square: '.', goal: ':', dot: '*', wall: ['-', '|'], marked_wall: ['=', '#'] };
    const UNICODE: Self =
        Self {
            square: '·', goal: '□', dot: '●', wall: ['━', '┃'], marked_wall: ['═', '║']
        };

    /// Line drawing on a terminal that is known to have it, and ASCII everywhere else.
    pub(super) fn for_stdout() -> Self {
        if crate::output::is_unicode_terminal() { Self::UNICODE } else { Self::ASCII }
    }
}
