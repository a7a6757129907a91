//! A finished frame, for a terminal without Unicode.

use ratatui::buffer::Buffer;

use crate::graph;

const REPLACEMENTS: &[(&str, char)] = &[
    ("─", '-'),
    ("│▌", '|'),
    ("╭╮╰╯┬┴├┤┼┏┓┗┛", '+'),
    ("═", '='),
    ("║", 'H'),
    ("▒", '%'),
    ("╌╎", ':'),
    ("╳×", 'x'),
    ("░·", '.'),
    ("•●", '*'),
    ("←◂", '<'),
    ("→▸", '>'),
    ("↑", '^'),
    ("↓", 'v'),
];

pub(super) fn convert(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        let mut all = REPLACEMENTS.iter().chain(&graph::ASCII);
        let replacement = all.find(|(glyphs, _)| glyphs.contains(cell.symbol()));
        cell.set_char(replacement.map_or('?', |&(_, ascii)| ascii));
    }
}
