//! Actions and observations, for running a model that was trained in Python.

use quoridor_learning::Encoding;
use quoridor_rules::Position;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::rules::legal_move;
use crate::{Result, parse, reason};

fn with_encoding(position: &str) -> Result<(Position, Encoding)> {
    let position = parse(position)?;
    Ok((position, Encoding::new(position.size(), position.player_count())))
}

#[wasm_bindgen]
pub fn observation(position: &str, has_distances: bool) -> Result<Vec<f32>> {
    let (position, encoding) = with_encoding(position)?;
    encoding.with_distances(has_distances).observation(&position, position.turn()).map_err(reason)
}

#[wasm_bindgen]
pub fn mask(position: &str) -> Result<Vec<u8>> {
    let (position, encoding) = with_encoding(position)?;
    Ok(encoding.mask(&position).map_err(reason)?.into_iter().map(u8::from).collect())
}

#[wasm_bindgen(js_name = actionOf)]
pub fn action_of(position: &str, mv: &str) -> Result<usize> {
    let (position, encoding) = with_encoding(position)?;
    encoding.action_of(&position, legal_move(&position, mv)?).map_err(reason)
}

#[wasm_bindgen(js_name = moveOf)]
pub fn move_of(position: &str, action: f64) -> Result<String> {
    let (position, encoding) = with_encoding(position)?;
    let action = usize::try_from(action as i64).unwrap_or(usize::MAX);
    Ok(encoding.move_of(&position, action).map_err(reason)?.to_string())
}
