//! The rules, through the public interface.

mod against_plain;
mod cases;
mod plain;
mod races;
mod symmetry;
