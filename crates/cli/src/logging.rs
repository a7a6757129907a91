//! `tracing`, when `RUST_LOG` asks for it.

use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::FmtSpan;
use tracing_subscriber::prelude::*;

use crate::output;

pub(crate) fn to_stderr() {
    let Some(filter) = filter() else { return };
    let layer = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_span_events(FmtSpan::CLOSE)
        .log_internal_errors(false);
    tracing_subscriber::registry().with(layer).with(filter).init();
}

fn filter() -> Option<Targets> {
    let text = std::env::var("RUST_LOG").ok().filter(|text| !text.is_empty())?;
    text.parse().map_err(|why| output::warning(format_args!("RUST_LOG is ignored: {why}"))).ok()
}
