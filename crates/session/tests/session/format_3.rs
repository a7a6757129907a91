//! The home and the backup in `fixtures/saves/format-3`, which every version must open.
