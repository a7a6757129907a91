//! A finished frame, for a terminal without Unicode.

use ratatui::buffer::Buffer;

const REPLACEMENTS: &[(&str, char)] = &[
    ("─", '-'),
    ("│▌", '|'),
    ("╭╮╰╯┬┴├┤┼┏┓┗┛", '+'),
    ("█", '#'),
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
        let replacement = REPLACEMENTS.iter().find(|(glyphs, _)| glyphs.contains(cell.symbol()));
        cell.set_char(replacement.map_or('?', |&(_, ascii)| ascii));
    }
}
