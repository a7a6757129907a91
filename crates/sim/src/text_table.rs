//! Tables for people: aligned in a terminal, and valid Markdown as they stand.

use std::fmt;

use quoridor_text::printable;
use unicode_width::UnicodeWidthStr;

/// Rows of text under a header. The first column is aligned left, the others right.
pub(crate) struct TextTable {
    pub(crate) header: Vec<String>,
    pub(crate) rows: Vec<Vec<String>>,
}

impl TextTable {
    pub(crate) fn new(header: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { header: header.into_iter().map(|cell| cell.to_string()).collect(), rows: Vec::new() }
    }
}

impl fmt::Display for TextTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clean = |row: &Vec<String>| -> Vec<String> {
            row.iter().map(|cell| printable(cell).replace('|', "\\|")).collect()
        };
        let mut rows: Vec<_> = [&self.header].into_iter().chain(&self.rows).map(clean).collect();
        let widths: Vec<usize> = (0..self.header.len())
            .map(|column| rows.iter().map(|row| row[column].width()).fold(3, usize::max))
            .collect();
        let rule = |(column, width): (usize, &usize)| {
            "-".repeat(width - 1) + if column == 0 { "-" } else { ":" }
        };
        rows.insert(1, widths.iter().enumerate().map(rule).collect());
        for row in rows {
            let padding = |column: usize| " ".repeat(widths[column] - row[column].width());
            write!(f, "| {}{} |", row[0], padding(0))?;
            for (column, cell) in row.iter().enumerate().skip(1) {
                write!(f, " {}{cell} |", padding(column))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

/// A share from 0 to 1 as a percentage: `0.5` as `50.0 %`.
pub(crate) fn percent(share: f64) -> String {
    format!("{:.1} %", 100.0 * share)
}

/// `1234567` as `1,234,567`.
pub(crate) fn with_commas(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_aligned_and_stay_text() {
        let mut table = TextTable::new(["bot", "wins"]);
        table.rows.push(vec!["a|b\n[2".into(), with_commas(1_002_030)]);
        let expected = "| bot      |      wins |\n\
                        | -------- | --------: |\n\
                        | a\\|b\\n[2 | 1,002,030 |\n";
        assert_eq!(table.to_string(), expected);
    }

    #[test]
    fn a_cell_is_as_wide_as_a_terminal_draws_it() {
        let mut table = TextTable::new(["小明"]);
        table.rows.push(vec!["Zoe\u{308}".into()]);
        assert_eq!(table.to_string(), "| 小明 |\n| ---- |\n| Zoe\u{308}  |\n");
    }
}
