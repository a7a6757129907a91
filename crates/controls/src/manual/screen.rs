//! The rules and the guide, a section to a page.

use quoridor_rules::Move;

use super::{Block, Figure, Section, guide, rules};
use crate::effect::Effect;
use crate::view::Scene;
use crate::{Action, Board, Button, Chapter, Key, Page, Passage, Screen, ShapeKind};

/// The title of the section to which a screen adds how it places a wall.
const WALLS: &str = "Walls";
const WALLS_BY_HAND: &str = "To place one here, drag it from your rack, or press Wall and then its \
    place. Rotate turns it, and Confirm places it. By keys: M, arrows, R, Enter.";

const WALLS_BY_KEYS: &str = "To place one here, press M, move it with the arrows, turn it with R, and \
    press Enter. With a mouse, click between two squares, and then Confirm.";

/// The manual, open at one page.
#[derive(Debug)]
pub(crate) struct Manual {
    pages: Vec<(&'static str, Section)>,
    open: usize,
}

impl Manual {
    /// The manual at that page, counted from 0, or at its last.
    pub(crate) fn at_page(page: usize) -> Self {
        let rules = rules().into_iter().map(|section| ("Rules", section));
        let guide = guide().into_iter().map(|section| ("Guide", section));
        let pages: Vec<_> = rules.chain(guide).collect();
        Self { open: page.min(pages.len() - 1), pages }
    }

    pub(crate) fn page(&self) -> usize {
        self.open
    }

    pub(crate) fn act(&mut self, action: Action) -> Effect {
        let page = match action {
            Action::Left => self.open.saturating_sub(1),
            Action::Right | Action::Confirm => self.open + 1,
            Action::Choose(page) => page,
            _ => return Effect::Ignored,
        };
        self.open = page.min(self.pages.len() - 1);
        Effect::Handled
    }

    pub(crate) fn show(&self, can_drag: bool, scene: &mut Scene) -> Screen {
        let (chapter, section) = &self.pages[self.open];
        let mut passages: Vec<_> = section.blocks.iter().map(passage).collect();
        if section.title == WALLS {
            let text = if can_drag { WALLS_BY_HAND } else { WALLS_BY_KEYS };
            passages.insert(1, Passage { text: text.to_owned(), board: None });
        }
        let is_last = self.open + 1 == self.pages.len();
        scene.commands = vec![
            Button::new("Previous", Action::Left).key(Key::Left).enabled(self.open > 0),
            Button::new("Next", Action::Right).key(Key::Right).enabled(!is_last),
            Button::new("Back", Action::Back).key(Key::Escape),
        ];
        scene.speech = vec![format!("{chapter}: {}.", section.title)];
        let (chapter, title) = ((*chapter).into(), section.title.clone());
        Screen::Manual(Page { chapter, title, passages, contents: self.contents() })
    }

    fn contents(&self) -> Vec<Chapter> {
        let mut contents: Vec<Chapter> = Vec::new();
        for (index, &(chapter, ref section)) in self.pages.iter().enumerate() {
            let link =
                Button::new(&section.title, Action::Choose(index)).selected(index == self.open);
            match contents.last_mut() {
                Some(last) if last.title == chapter => last.pages.push(link),
                _ => contents.push(Chapter { title: chapter.into(), pages: vec![link] }),
            }
        }
        contents
    }
}

fn passage(block: &Block) -> Passage {
    match block {
        Block::Paragraph(text) => Passage { text: text.clone(), board: None },
        Block::Figure(figure) => {
            Passage { text: figure.caption.clone(), board: Some(board(figure)) }
        }
    }
}

fn board(figure: &Figure) -> Board {
    let (mut board, mover) = (Board::upright(&figure.position), figure.position.turn());
    for &mark in &figure.marks {
        match mark {
            Move::Pawn(square) => board.mark_squares(ShapeKind::Dot, &[square], mover),
            Move::Wall(wall) => board.mark_wall(ShapeKind::MarkedWall, wall, None),
            Move::Pass => {}
        }
    }
    board
}
