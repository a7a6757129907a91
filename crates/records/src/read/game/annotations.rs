//! Builds the tree of a game from its main line, its comments and the text of its side lines.

use quoridor_rules::{Game, Position};

use super::numbering::{Mark, Number};
use super::tokens::{Annotation, TokenKind, not_a_move};
use super::words::Words;
use crate::read::error::{ReadError, Reason};
use crate::read::lines::line_breaks;
use crate::spelling::Spelled;
use crate::{GameTree, NodeId, Notation};

/// A node of the line that is being read, with the position there.
#[derive(Clone, Copy)]
struct Place {
    node: NodeId,
    position: Position,
    plies: usize,
}

/// A line that is being read: the main line, or a side line that has not closed yet.
#[derive(Default)]
struct OpenLine {
    /// The last places, as far back as a side line may branch. Empty until a side line's first move.
    recent: Vec<Place>,
    /// The number before the next move.
    number: Option<Number>,
    /// The comments on the last move. Those before a side line's first move go with that move.
    comments: Vec<String>,
}

pub(super) struct TreeBuilder {
    tree: GameTree,
    notation: Notation,
    /// Whether the main line numbers its rounds from 1, so that side lines can be held to that.
    counts_rounds: bool,
    /// The main line, and each side line within the one before it.
    lines: Vec<OpenLine>,
}

impl TreeBuilder {
    pub(super) fn new(start: &Position, notation: Notation, counts_rounds: bool) -> Self {
        let tree = GameTree::new(&Game::new(*start));
        let root = Place { node: tree.root(), position: *start, plies: 0 };
        let main_line = OpenLine { recent: vec![root], ..OpenLine::default() };
        Self { tree, notation, counts_rounds, lines: vec![main_line] }
    }

    /// The tree of those moves. Each annotation comes with the number of moves before it.
    pub(super) fn build(
        mut self,
        moves: &[Spelled],
        annotations: &[(usize, Annotation)],
        first_line: u64,
    ) -> Result<GameTree, ReadError> {
        let mut annotations = annotations.iter().peekable();
        for plies in 0..=moves.len() {
            while let Some((_, annotation)) = annotations.next_if(|(after, _)| *after == plies) {
                self.annotate(annotation, plies.max(1))?;
            }
            if let Some(&spelled) = moves.get(plies) {
                self.play(spelled).map_err(|reason| reason.at_ply(first_line, plies + 1))?;
            }
        }
        self.store_comments();
        Ok(self.tree)
    }

    /// Adds to the last move of the innermost line. An error names that ply of the main line.
    fn annotate(&mut self, annotation: &Annotation, ply: usize) -> Result<(), ReadError> {
        match (annotation, self.line().recent.last().copied()) {
            (Annotation::SideLine { text, line }, _) => self.add_side_line(text, *line, ply)?,
            (Annotation::Sign(sign), Some(Place { node, plies: 1.., .. })) => {
                self.tree.add_sign(node, sign);
            }
            (Annotation::Comment(text) | Annotation::Sign(text), _) => self.add_comment(text),
        }
        Ok(())
    }

    /// Reads a side line and those within it.
    fn add_side_line(&mut self, text: &str, mut line: u64, ply: usize) -> Result<(), ReadError> {
        let mut rest = text;
        while !rest.is_empty() {
            let length = match rest.as_bytes()[0] {
                b'(' | b')' => 1,
                b'{' => rest.find('}').map_or(rest.len(), |end| end + 1),
                _ => rest.find(['(', ')', '{']).unwrap_or(rest.len()),
            };
            let (part, after) = rest.split_at(length);
            match part.as_bytes()[0] {
                b'(' => self.lines.push(OpenLine::default()),
                b')' => {
                    self.store_comments();
                    self.lines.pop();
                }
                b'{' => self.add_comment(part.trim_matches(['{', '}'])),
                _ => {
                    let Words { leading, tokens, .. } = Words::of(part, line);
                    leading.iter().try_for_each(|each| self.annotate(each, ply))?;
                    for token in tokens {
                        self.add_token(token.kind).map_err(|reason| match reason {
                            Reason::EarlySideLine | Reason::Tree(_) => {
                                reason.at_ply(token.line, ply)
                            }
                            _ => Reason::InSideLine(Box::new(reason)).at_ply(token.line, ply),
                        })?;
                        token.annotations.iter().try_for_each(|each| self.annotate(each, ply))?;
                    }
                }
            }
            line += line_breaks(part);
            rest = after;
        }
        Ok(())
    }

    fn add_token(&mut self, kind: TokenKind) -> Result<(), Reason> {
        match kind {
            TokenKind::Move(spelled) => return self.play(spelled),
            TokenKind::Word(word) => return Err(not_a_move(&word)),
            TokenKind::Unclosed(reason) => return Err(*reason),
            TokenKind::Tag(_) => return Err(Reason::LateTag),
            TokenKind::Number(number) => self.line().number = Some(number),
            TokenKind::Outcome(_) | TokenKind::ListEnd => {}
        }
        Ok(())
    }

    fn line(&mut self) -> &mut OpenLine {
        self.lines.last_mut().expect("the main line stays open")
    }

    fn add_comment(&mut self, text: &str) {
        self.line().comments.push(text.to_owned());
    }

    /// Gives the comments that have come to the last move.
    fn store_comments(&mut self) {
        let line = self.line();
        if let Some(&Place { node, .. }) = line.recent.last()
            && !line.comments.is_empty()
        {
            let text = std::mem::take(&mut line.comments).join(" ");
            self.tree.set_comment(node, &text);
        }
    }

    fn play(&mut self, spelled: Spelled) -> Result<(), Reason> {
        self.store_comments();
        let players = self.tree.start().player_count().get();
        let number = self.line().number.take().filter(|_| self.counts_rounds);
        if self.line().recent.is_empty() {
            let branch = self.branch(number, players).ok_or(Reason::EarlySideLine)?;
            self.line().recent.push(branch);
        }
        let from = *self.line().recent.last().expect("the line has a place by now");
        if let Some(number) = number
            && number.value as usize != from.plies / players + 1
        {
            return Err(Reason::OutOfStep(number.value));
        }
        let mv = spelled.resolve(&from.position, self.notation);
        let mv = mv.map_err(|why| Reason::Refused(spelled, why))?;
        let node = self.tree.add_legal(from.node, mv).map_err(Reason::Tree)?;

        let recent = &mut self.line().recent;
        recent.push(Place { node, position: from.position.after(mv), plies: from.plies + 1 });
        if recent.len() > players + 1 {
            recent.remove(0);
        }
        Ok(())
    }

    /// Where the newest side line starts: before the last move of the line around it, or before
    /// that move's round if its number says so, as in `2. e3 e7 (2. d2h)`.
    fn branch(&self, number: Option<Number>, players: usize) -> Option<Place> {
        let outer = self.lines.iter().rev().nth(1)?;
        let (_, earlier) = outer.recent.split_last()?;
        let names_round = number.is_some_and(|number| number.mark != Mark::Ellipsis);
        let round_start = earlier.iter().rfind(|place| names_round && place.plies % players == 0);
        round_start.or(earlier.last()).copied()
    }
}
