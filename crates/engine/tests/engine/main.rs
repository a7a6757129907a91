//! The Expert, through the public interface.

mod fortresses;
mod judgement;
mod limits;
mod proofs;
mod snapshots;
mod solver;
