//! What `<quoridor-board>` shows, and what it makes of taps and keys.

use quoridor_controls::{Action, Input, Key, LoneBoard, Piece, Point, Spot, Taken};
use serde::Deserialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Result, game, json, reason};

/// The inputs that a board takes. Reading all of [`Input`] would double the module.
#[derive(Deserialize)]
enum BoardInput {
    Key(Key),
    Action(Action),
    Tap(Point),
    TapSquare(Spot),
    TapCrossing(Spot),
    Hover(Option<Point>),
    Drag(Piece, Point),
    Drop(Piece, Option<Point>),
}

#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct Board(LoneBoard);

#[wasm_bindgen]
impl Board {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[expect(clippy::needless_pass_by_value, reason = "the bindings take no `Option<&str>`")]
    pub fn show(
        &mut self,
        start: &str,
        moves: &str,
        player: &str,
        opponent: Option<String>,
    ) -> Result<()> {
        let game = game(start, moves)?;
        let seated = game.start().players().find(|it| it.number().to_string() == player);
        let player = seated
            .ok_or(format!("player is a number from 1 to {}", game.start().player_count()))?;
        self.0.show(game, player, opponent.as_deref());
        Ok(())
    }

    pub fn tell(&mut self, trouble: &str) {
        self.0.tell(trouble);
    }

    /// The move that the input completes, an empty text if it completes none, or nothing if it is ignored.
    pub fn handle(&mut self, input: &str) -> Result<Option<String>> {
        let input = match serde_json::from_str(input).map_err(reason)? {
            BoardInput::Key(key) => Input::Key(key),
            BoardInput::Action(action) => Input::Action(action),
            BoardInput::Tap(point) => Input::Tap(point),
            BoardInput::TapSquare(spot) => Input::TapSquare(spot),
            BoardInput::TapCrossing(spot) => Input::TapCrossing(spot),
            BoardInput::Hover(point) => Input::Hover(point),
            BoardInput::Drag(piece, point) => Input::Drag(piece, point),
            BoardInput::Drop(piece, point) => Input::Drop(piece, point),
        };
        Ok(match self.0.handle(&input) {
            Taken::Ignored => None,
            Taken::Handled => Some(String::new()),
            Taken::Move(mv) => Some(mv.to_string()),
        })
    }

    pub fn view(&self) -> Result<String> {
        json(&self.0.view())
    }
}
