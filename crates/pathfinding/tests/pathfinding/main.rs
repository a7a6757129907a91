//! Grids, mazes and sets, each checked against something plainer.

mod mazes;
mod names;
mod sets;
mod slots;
