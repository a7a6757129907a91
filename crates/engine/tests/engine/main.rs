//! The Expert, through the public interface.

mod limits;
mod proofs;
