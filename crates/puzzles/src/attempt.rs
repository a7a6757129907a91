use quoridor_bot_api::{Proven, Report};
use quoridor_rules::{Game, IllegalMove, Move, Position};

use crate::Puzzle;

/// A person's way through one [`Puzzle`].
///
/// While the person follows the solution, the replies come from it. Any other move is judged by a
/// bot that gives proofs: search the [question](Self::question), and pass the report to
/// [`answer`](Self::answer). In a proved puzzle, any later move that still wins is right.
///
/// ```
/// # use quoridor_bot_api::{Context, Random};
/// # use quoridor_puzzles::{Attempt, Progress};
/// # use quoridor_rules::Game;
/// let puzzle = &quoridor_puzzles::all()[0];
/// let moves = puzzle.position().legal_moves();
/// let wrong = moves.iter().find(|&mv| mv != puzzle.solution()[0]).expect("there is a choice");
/// let mut attempt = Attempt::new(puzzle);
/// attempt.play(wrong)?;
///
/// let game = Game::new(*attempt.question().expect("the move is not the solution's"));
/// let mut bot = quoridor_bots::registry().create("expert:nodes=10000,hash=1")?;
/// attempt.answer(&bot.choose(&mut Context::new(&game, &mut Random::new(0)))?);
/// assert!(matches!(attempt.progress(), Progress::Refuted(_)));
///
/// attempt.take_back();
/// assert_eq!(attempt.progress(), &Progress::Solving);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Attempt {
    puzzle: Puzzle,
    game: Game,
    progress: Progress,
}

/// Where an [`Attempt`] stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// The solver is to move, and all moves so far were right.
    Solving,
    /// The solver's last move waits for an [answer](Attempt::answer).
    Asking,
    /// The solver's last move is wrong. This is how the other side replies, with the moves
    /// expected after that.
    Refuted(Vec<Move>),
    /// The bot could not prove that the solver's last move wins, nor that it does not.
    Unproved,
    /// The solver has made as many winning moves as the solution has, or can just walk home.
    Solved,
}

impl Attempt {
    /// An attempt that has not begun.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: puzzle.clone(),
            game: Game::new(puzzle.position),
            progress: Progress::Solving,
        }
    }

    /// The puzzle that is being attempted.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The moves so far, of both sides.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Where the attempt stands.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Plays the solver's move, and the reply if the solution has it. This does nothing unless the
    /// attempt is [`Solving`](Progress::Solving).
    ///
    /// # Errors
    /// If the move is illegal. That is no wrong try, and changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if self.progress != Progress::Solving {
            return Ok(());
        }
        self.game.play(mv)?;
        self.progress = match self.puzzle.solution.strip_prefix(self.game.moves()) {
            Some([]) => Progress::Solved,
            Some([reply, ..]) => {
                self.game.play(*reply)?;
                Progress::Solving
            }
            None if self.is_plainly_won() => Progress::Solved,
            None => Progress::Asking,
        };
        Ok(())
    }

    /// The position that a bot has to judge, with the other side to move. There is one only while
    /// the attempt is [`Asking`](Progress::Asking).
    pub fn question(&self) -> Option<&Position> {
        (self.progress == Progress::Asking).then(|| self.game.position())
    }

    /// Takes a bot's report on the [question](Self::question), and plays its move if the solver has
    /// further to go. A report whose move is illegal there is ignored.
    pub fn answer(&mut self, report: &Report) {
        let reply = report.best_move();
        if self.question().is_none_or(|position| position.check(reply).is_err()) {
            return;
        }
        let plies = self.game.moves().len();
        self.progress = match report.proven() {
            Some(Proven::Loss) if plies >= self.puzzle.solution.len() => Progress::Solved,
            Some(Proven::Loss) => {
                let _ = self.game.play(reply);
                Progress::Solving
            }
            // All other moves were found wrong when the puzzle was made.
            None if plies > 1 && self.puzzle.is_proved => Progress::Unproved,
            _ => Progress::Refuted(report.line().collect()),
        };
    }

    /// Takes back a move that was refuted or not proved, or that still waits for its answer.
    pub fn take_back(&mut self) {
        if !matches!(self.progress, Progress::Solving | Progress::Solved) {
            self.game = self.game.truncated(self.game.moves().len() - 1);
            self.progress = Progress::Solving;
        }
    }

    fn is_plainly_won(&self) -> bool {
        let position = self.game.position();
        let solver = self.puzzle.position.turn();
        position.winner() == Some(solver) || position.sure_win(solver).is_some()
    }
}
