//! A game's review for `replay`: made in place, and printed as text.

mod text;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use quoridor_records::Record;
use quoridor_review::{Review, ReviewError};

pub(crate) use self::text::text;
use crate::bot::Bots;

/// Has the analyst review the game. Only a terminal gets to see the progress bar.
pub(crate) fn run(record: &Record, bots: &Bots) -> Result<Review, ReviewError> {
    let mut review =
        Review::new(record.game(), bots.analyst())?.with_opening_plies(record.opening_plies());
    let style = ProgressStyle::with_template("Reviewing [{bar:40}] {percent}%");
    let bar = ProgressBar::new(100)
        .with_style(style.expect("the template is valid").progress_chars("=> "))
        .with_finish(ProgressFinish::AndClear);
    while let Some(job) = review.job() {
        bar.set_position((100.0 * review.progress()) as u64);
        review.accept(&job.run(bots.registry())?);
    }
    Ok(review)
}
