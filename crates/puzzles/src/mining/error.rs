/// An error says why a bot could not be made or asked, or why a puzzle is unsound.
pub(super) type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
