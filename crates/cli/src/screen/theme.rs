//! What the terminal can show, and the colours for it.
//!
//! Text keeps the terminal's own colours, with accents of middling brightness. The board paints its
//! own ground. So the same theme reads on light and dark backgrounds without asking which it has.

use quoridor_controls::Colour;
use ratatui::style::{Color, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ColorDepth {
    Mono,
    Ansi16,
    Ansi256,
    True,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Theme {
    pub(super) depth: ColorDepth,
    pub(super) unicode: bool,
}

/// One colour: as `0xRRGGBB`, among 256, and among 16.
#[derive(Clone, Copy)]
pub(super) struct Shade(u32, u8, Color);

pub(super) const GROOVE: Shade = Shade(0x16_1920, 234, Color::Reset);
pub(super) const SQUARE: Shade = Shade(0x38_3e4c, 238, Color::Reset);
pub(super) const CURSOR: Shade = Shade(0x62_6c84, 242, Color::Reset);
pub(super) const WALL: Shade = Shade(0xec_d6a4, 223, Color::Reset);
pub(super) const BRIGHT: Shade = Shade(0xf2_f4f8, 255, Color::Reset);
pub(super) const MARK: Shade = Shade(0x2f_b5a8, 37, Color::Reset);
pub(super) const RED: Shade = Shade(0xe5_3e46, 196, Color::Red);
const GREY: Shade = Shade(0x80_8692, 244, Color::Reset);
const GOLD: Shade = Shade(0xb0_8628, 136, Color::Reset);

/// A player's colours: for text, for pieces on the board, and for the goal row.
const fn shades(colour: Colour) -> [Shade; 3] {
    let (ansi, [text, piece, goal]) = match colour {
        Colour::Blue => (Color::LightBlue, [(0x3a_8ceb, 33), (0x5c_b0ff, 75), (0x27_4a78, 24)]),
        Colour::Orange => (Color::Yellow, [(0xd9_730d, 166), (0xff_9a3c, 208), (0x74_4a28, 94)]),
        Colour::Green => (Color::Green, [(0x2e_a05a, 28), (0x5a_d68a, 78), (0x27_5c42, 22)]),
        Colour::Purple => (Color::Magenta, [(0xa5_69e6, 135), (0xc7_96ff, 177), (0x54_3a7c, 54)]),
    };
    [Shade(text.0, text.1, ansi), Shade(piece.0, piece.1, ansi), Shade(goal.0, goal.1, ansi)]
}

impl Theme {
    pub(super) fn from_environment() -> Self {
        let variable = |name: &str| std::env::var(name).unwrap_or_default();
        let term = variable("TERM");
        // The Linux console's font lacks most of our shapes.
        let unicode = crate::output::has_unicode() && term != "linux";
        Self {
            depth: ColorDepth::of(&term, &variable("COLORTERM"), &variable("NO_COLOR")),
            unicode,
        }
    }

    /// Whether the board is painted in solid colours, rather than drawn in lines.
    pub(super) fn is_solid(self) -> bool {
        self.unicode && self.depth >= ColorDepth::Ansi256
    }

    pub(super) fn color(self, Shade(rgb, indexed, ansi): Shade) -> Color {
        match self.depth {
            ColorDepth::Mono => Color::Reset,
            ColorDepth::Ansi16 => ansi,
            ColorDepth::Ansi256 => Color::Indexed(indexed),
            ColorDepth::True => Color::from_u32(rgb),
        }
    }

    /// Text in a player's colour.
    pub(super) fn ink(self, colour: Colour) -> Style {
        Style::new().fg(self.color(shades(colour)[0]))
    }

    /// A player's colour on the board.
    pub(super) fn piece(self, colour: Colour) -> Color {
        let [text, piece, _] = shades(colour);
        self.color(if self.is_solid() { piece } else { text })
    }

    /// The colour of a player's goal squares.
    pub(super) fn goal(self, colour: Colour) -> Color {
        self.color(shades(colour)[2])
    }

    /// A bar of the review's graph: the first player's share, on a ground that is the second's.
    pub(super) fn bar(self, [first, second]: [Colour; 2], is_current: bool) -> Style {
        match (self.is_solid(), is_current) {
            (true, true) => self.on(BRIGHT, CURSOR),
            (true, false) => Style::new().fg(self.piece(first)).bg(self.goal(second)),
            (false, true) => Style::new(),
            (false, false) => self.ink(first),
        }
    }

    pub(super) fn faint(self) -> Style {
        let style = Style::new().fg(self.color(GREY));
        if self.depth < ColorDepth::Ansi256 { style.dim() } else { style }
    }

    pub(super) fn accent(self) -> Style {
        Style::new().fg(self.color(GOLD)).bold()
    }

    pub(super) fn alarm(self) -> Style {
        Style::new().fg(self.color(RED)).bold()
    }

    /// What is chosen or has the focus.
    pub(super) fn selected(self) -> Style {
        if self.is_solid() { self.on(GROOVE, WALL).bold() } else { Style::new().reversed().bold() }
    }

    pub(super) fn on(self, foreground: Shade, background: Shade) -> Style {
        Style::new().fg(self.color(foreground)).bg(self.color(background))
    }

    /// The shape that tells a player's pawn from the others.
    pub(super) fn emblem(self, colour: Colour) -> char {
        let emblems =
            if self.unicode { ['●', '◆', '▲', '■'] } else { ['B', 'O', 'G', 'P'] };
        emblems[colour as usize]
    }

    /// A player's emblem in outline, which marks the square that the pawn has left.
    pub(super) fn footprint(self, colour: Colour) -> char {
        let footprints =
            if self.unicode { ['○', '◇', '△', '□'] } else { ['b', 'o', 'g', 'p'] };
        footprints[colour as usize]
    }
}

impl ColorDepth {
    fn of(term: &str, colorterm: &str, no_color: &str) -> Self {
        let named = |names: &[&str]| names.iter().any(|name| term.contains(name));
        if !no_color.is_empty() || term.starts_with("vt") || term.ends_with("-mono") {
            Self::Mono
        } else if matches!(colorterm, "truecolor" | "24bit")
            || named(&["direct", "kitty", "alacritty", "ghostty", "wezterm", "foot"])
            || (cfg!(windows) && term.is_empty())
        {
            Self::True
        } else if named(&["256"]) {
            Self::Ansi256
        } else {
            Self::Ansi16
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_depth_follows_the_environment() {
        assert_eq!(ColorDepth::of("xterm-256color", "truecolor", ""), ColorDepth::True);
        assert_eq!(ColorDepth::of("xterm-256color", "truecolor", "1"), ColorDepth::Mono);
        assert_eq!(ColorDepth::of("tmux-256color", "", ""), ColorDepth::Ansi256);
        assert_eq!(ColorDepth::of("xterm", "", ""), ColorDepth::Ansi16);
        assert_eq!(ColorDepth::of("vt100", "", ""), ColorDepth::Mono);
    }

    /// The contrast ratio of WCAG 2.
    fn contrast(a: u32, b: u32) -> f64 {
        let luminance = |rgb: u32| {
            let channel =
                |shift: u32| ((f64::from(rgb >> shift & 255) / 255.0 + 0.055) / 1.055).powf(2.4);
            0.2126 * channel(16) + 0.7152 * channel(8) + 0.0722 * channel(0) + 0.05
        };
        (luminance(a) / luminance(b)).max(luminance(b) / luminance(a))
    }

    #[test]
    fn text_reads_on_light_and_dark_and_pieces_on_their_squares() {
        let players = [Colour::Blue, Colour::Orange, Colour::Green, Colour::Purple].map(shades);
        for Shade(text, ..) in players.map(|[text, ..]| text).into_iter().chain([GREY, GOLD, RED]) {
            assert!(contrast(text, 0xff_ffff).min(contrast(text, 0x1e_1e1e)) >= 3.0, "{text:06x}");
        }
        for [_, Shade(piece, ..), _] in players {
            for Shade(ground, ..) in players.map(|[.., goal]| goal).into_iter().chain([SQUARE]) {
                assert!(contrast(piece, ground) >= 3.0, "{piece:06x} on {ground:06x}");
            }
        }
    }
}
