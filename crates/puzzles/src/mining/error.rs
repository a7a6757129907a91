use std::error::Error;

/// Why a bot could not be made or asked, or why a puzzle is unsound.
pub type MiningError = Box<dyn Error + Send + Sync>;
