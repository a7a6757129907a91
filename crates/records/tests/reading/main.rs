//! Files in each format, and the games that they must give.

mod books;
mod encodings;
mod json;
mod links;
mod side_lines;
mod support;
mod tables;
mod text;
