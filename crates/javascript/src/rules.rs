//! Positions and moves. A list of moves passes as their indices.

use quoridor_learning::Error;
use quoridor_records::{Link, read_move};
use quoridor_rules::{Diagram, Move, Player, Position, Setup, ZobristKey};
use quoridor_text::excerpt;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Result, game, parse, reason};

/// The most characters of a move that an error quotes.
const QUOTED_CHARS: usize = 40;

#[wasm_bindgen]
pub fn start(size: f64, players: f64, walls: Option<f64>, first: f64) -> Result<String> {
    let walls = walls.map(|walls| walls as i64);
    let setup = Setup::from_numbers(size as i64, players as i64, walls, first as i64);
    Ok(Position::start(setup.map_err(reason)?).to_string())
}

/// The position's notation as we write it.
#[wasm_bindgen]
pub fn normalize(position: &str) -> Result<String> {
    Ok(parse(&position.to_ascii_lowercase())?.to_string())
}

/// The name of a legal move as we write it.
#[wasm_bindgen(js_name = normalizeMove)]
pub fn normalize_move(position: &str, mv: &str) -> Result<String> {
    Ok(legal_move(&parse(position)?, mv)?.to_string())
}

#[wasm_bindgen]
pub fn play(position: &str, mv: &str) -> Result<String> {
    let position = parse(position)?;
    Ok(position.after(legal_move(&position, mv)?).to_string())
}

#[wasm_bindgen(js_name = isLegal)]
pub fn is_legal(position: &str, mv: &str) -> Result<bool> {
    Ok(read_move(mv, &parse(position)?).is_ok())
}

/// The name of each move, by its index.
#[wasm_bindgen(js_name = moveNames)]
pub fn move_names() -> String {
    let names: Vec<_> = (0..).map_while(Move::from_index).map(|mv| mv.to_string()).collect();
    names.join(" ")
}

#[wasm_bindgen(js_name = legalMoves)]
pub fn legal_moves(position: &str) -> Result<Vec<u8>> {
    Ok(indices(parse(position)?.legal_moves()))
}

#[wasm_bindgen(js_name = shortestMoves)]
pub fn shortest_moves(position: &str) -> Result<Vec<u8>> {
    Ok(indices(parse(position)?.shortest_steps()))
}

#[wasm_bindgen]
pub fn pawns(position: &str) -> Result<Vec<u8>> {
    let position = parse(position)?;
    Ok(indices(position.players().map(|player| position.pawn(player))))
}

#[wasm_bindgen]
pub fn walls(position: &str) -> Result<Vec<u8>> {
    Ok(indices(parse(position)?.walls()))
}

#[wasm_bindgen(js_name = wallsLeft)]
pub fn walls_left(position: &str) -> Result<Vec<u8>> {
    let position = parse(position)?;
    Ok(position.players().map(|player| position.walls_left(player)).collect())
}

#[wasm_bindgen]
pub fn steps(position: &str) -> Result<Vec<u8>> {
    let position = parse(position)?;
    Ok(position.players().map(|player| position.steps_to_go(player)).collect())
}

#[wasm_bindgen]
pub fn size(position: &str) -> Result<u8> {
    Ok(parse(position)?.size().get())
}

#[wasm_bindgen]
pub fn turn(position: &str) -> Result<u8> {
    Ok(parse(position)?.turn().number())
}

#[wasm_bindgen]
pub fn winner(position: &str) -> Result<Option<u8>> {
    Ok(parse(position)?.winner().map(Player::number))
}

#[wasm_bindgen]
pub fn key(position: &str) -> Result<u64> {
    Ok(ZobristKey::of(&parse(position)?).get())
}

#[wasm_bindgen]
pub fn mirrored(position: &str) -> Result<String> {
    Ok(parse(position)?.mirrored().ok_or_else(|| reason(Error::NoMirror))?.to_string())
}

#[wasm_bindgen]
pub fn diagram(position: &str) -> Result<String> {
    Ok(Diagram::new(&parse(position)?).to_string())
}

#[wasm_bindgen]
pub fn svg(position: &str) -> Result<String> {
    Ok(Diagram::new(&parse(position)?).to_svg())
}

#[wasm_bindgen]
pub fn link(start: &str, moves: &str) -> Result<String> {
    Ok(Link::new(game(start, moves)?).to_string())
}

pub(crate) fn legal_move(position: &Position, text: &str) -> Result<Move> {
    let refusal = |why| format!("\"{}\" cannot be played: {why}", excerpt(text, QUOTED_CHARS));
    read_move(text, position).map_err(refusal)
}

fn indices(moves: impl IntoIterator<Item: Into<Move>>) -> Vec<u8> {
    moves.into_iter().map(|mv| mv.into().index() as u8).collect()
}
