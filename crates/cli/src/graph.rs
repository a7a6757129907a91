//! The shapes of the graphs of winning chances and of a rating, in columns of block characters.

use std::ops::Range;

use quoridor_controls::Curve;

use crate::output;

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// The width of a [`label`].
pub(crate) const LABEL_WIDTH: usize = 4;

const RATING_LABEL_WIDTH: usize = 5;

/// The most columns of one game in a rating's curve.
const MAX_RATING_STRETCH: usize = 6;

/// The points that each column stands for: several share a column, or one has several.
pub(crate) fn columns(points: usize, width: usize) -> impl Iterator<Item = Range<usize>> {
    (0..width).map(move |column| {
        let first = column * points / width;
        first..((column + 1) * points / width).max(first + 1)
    })
}

/// The character on `line`, counted from the top, of the bar for a chance in percent. Only 0 gives
/// an empty bar, and only 100 a full one.
pub(crate) fn cell(chance: u8, line: usize, height: usize) -> char {
    let full = 8 * height;
    let eighths = match chance {
        0 => 0,
        100.. => full,
        _ => ((usize::from(chance) * full + 50) / 100).clamp(1, full - 1),
    };
    EIGHTHS[eighths.saturating_sub(8 * (height - 1 - line)).min(8)]
}

/// The axis label of that line. The height should be odd, so that 50 has a line of its own.
pub(crate) fn label(line: usize, height: usize) -> &'static str {
    match line {
        0 => "100 ",
        _ if line == height / 2 => " 50 ",
        _ if line == height - 1 => "  0 ",
        _ => "    ",
    }
}

/// A rating's curve within that size: for each line from the top, its label and its bars.
pub(crate) fn rating(curve: &Curve, width: usize, height: usize) -> Vec<(String, String)> {
    let steps = curve.ticks.len() - 1;
    let low = curve.ticks[0];
    let high = curve.ticks[steps];
    let lines_per_step = (height / steps).max(1);
    let height = lines_per_step * steps;
    let share =
        |points: Range<usize>| (100 * (curve.points[points.end - 1] - low) / (high - low)) as u8;
    let width =
        width.saturating_sub(RATING_LABEL_WIDTH).min(MAX_RATING_STRETCH * curve.points.len());
    let shares: Vec<_> = columns(curve.points.len(), width).map(share).collect();
    let line = |line: usize| {
        // A label stands beside the line whose bottom edge has its value.
        let below = height - 1 - line;
        let label = if below.is_multiple_of(lines_per_step) {
            curve.ticks[below / lines_per_step].to_string()
        } else {
            String::new()
        };
        (format!("{label:>4} "), shares.iter().map(|&share| cell(share, line, height)).collect())
    };
    (0..height).map(line).collect()
}

/// The line under a rating's curve, if its days are known.
pub(crate) fn dates(curve: &Curve) -> Option<String> {
    let dates = match &curve.dates {
        [_, last] if last.is_empty() => return None,
        [first, last] if first.is_empty() => format!("until {last}"),
        [first, last] if first == last => last.clone(),
        [first, last] => format!("{first} to {last}"),
    };
    Some(format!("{:RATING_LABEL_WIDTH$}{dates}", ""))
}

/// The characters of a [`cell`] that each ASCII one stands for, on a terminal without Unicode.
pub(crate) const ASCII: [(&str, char); 3] = [("▁▂", '_'), ("▃▄▅", '='), ("▆▇█", '#')];

/// A line of a graph as standard output can show it.
pub(crate) fn for_stdout(line: &str) -> String {
    let ascii = |c| ASCII.iter().find(|(blocks, _)| blocks.contains(c)).map_or(c, |it| it.1);
    let line = line.trim_end();
    if output::is_unicode_terminal() { line.to_owned() } else { line.chars().map(ascii).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_point_has_a_column() {
        assert_eq!(columns(5, 2).collect::<Vec<_>>(), [0..2, 2..5]);
        assert_eq!(columns(2, 4).collect::<Vec<_>>(), [0..1, 0..1, 1..2, 1..2]);
    }

    #[test]
    fn only_certainty_empties_or_fills_a_bar() {
        let bar = |chance| (0..3).map(|line| cell(chance, line, 3)).collect::<String>();
        assert_eq!([0, 1, 50, 99, 100].map(bar), ["   ", "  ▁", " ▄█", "▇██", "███"]);
    }
}
