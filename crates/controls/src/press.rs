//! Tells the presses that a person meant from the second half of a double tap.

use std::mem::{Discriminant, discriminant};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Activity, Mode, Screen, Tone, View};

/// The least time in which a person can react to a new screen. The taps of a double tap
/// are 90 to 250 ms apart.
const REACTION_TIME: Duration = Duration::from_millis(300);

/// A press that could make a move or answer a question, for a [`PressFilter`] to judge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "unstable-typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Press {
    /// A finger or a mouse button went down at that place of the window. The unit is how far the
    /// two taps of a double tap may lie apart: about 28 CSS pixels, or a cell and a half.
    Pointer {
        /// From the left.
        x: f32,
        /// From the top.
        y: f32,
    },
    /// Enter or Space went down.
    Enter,
}

/// Keeps a press from acting on something that the person has not seen.
///
/// The game has no undo, and the second tap of a double tap lands on whatever the first has put under
/// the finger. So a frontend tells the filter of every view that it [shows](Self::show), and asks it
/// whether to [accept](Self::accept) each press before making an [`Input`](crate::Input) of it.
/// These presses are dropped, if they come within 0.3 s:
///
/// - One in the same place as the last, after which the screen or the dialog has changed.
/// - Enter after an Enter that has placed a wall, which would step the next person's pawn.
/// - A tap after a bot has ended the game.
/// - Enter after a refusal, as of an arrow towards a wall.
///
/// Any other press is accepted however soon it comes. Times count from any one moment.
///
/// ```
/// # use std::time::Duration;
/// # use quoridor_controls::{Controls, Input, Key, Press, PressFilter};
/// # let session = quoridor_session::Session::in_memory(quoridor_bots::registry(), &["easy"]);
/// let mut controls = Controls::new(session, 7);
/// let mut filter = PressFilter::new(controls.view());
///
/// assert!(filter.accept(Press::Enter, Duration::ZERO));
/// controls.handle(Input::Key(Key::Enter)); // starts a game
/// filter.show(controls.view(), Duration::from_millis(5));
///
/// assert!(!filter.accept(Press::Enter, Duration::from_millis(120)));
/// assert!(filter.accept(Press::Enter, Duration::from_millis(900)));
/// ```
#[derive(Clone, Debug)]
pub struct PressFilter {
    shown: Shown,
    /// The frontend's own dialog that lies over the view.
    overlay: Option<String>,
    last: Option<LastPress>,
    /// When a bot ended the game.
    ended_at: Option<Duration>,
    /// When the refusal that is on the screen appeared.
    refused_at: Option<Duration>,
}

#[derive(Clone, Debug)]
struct LastPress {
    press: Press,
    time: Duration,
    /// What the person saw when pressing.
    shown: Shown,
    overlay: Option<String>,
}

/// The parts of a view that decide what a press means.
#[derive(Clone, Debug)]
struct Shown {
    layout: Layout,
    /// The mode, if a person is to move.
    mode: Option<Mode>,
    refusal: Option<String>,
}

/// What decides where the buttons are. Two views with equal layouts have them in the same places.
#[derive(Clone, Debug, PartialEq)]
struct Layout {
    screen: Discriminant<Screen>,
    menu: Option<String>,
    dialog: Option<String>,
    game: Option<Phase>,
    has_review: bool,
    /// The mode of the analysis board, whose buttons change with it.
    analysis: Option<Mode>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Invitation,
    Playing,
    Typing,
    Over,
}

impl PressFilter {
    /// A filter for a frontend that opens on that view.
    pub fn new(view: &View) -> Self {
        Self { shown: Shown::of(view), overlay: None, last: None, ended_at: None, refused_at: None }
    }

    /// Notes that this view is on the screen from `time` on.
    pub fn show(&mut self, view: &View, time: Duration) {
        let shown = Shown::of(view);
        if self.shown.is_bots_turn() && shown.layout.game == Some(Phase::Over) {
            self.ended_at = Some(time);
        }
        if shown.refusal != self.shown.refusal {
            self.refused_at = shown.refusal.is_some().then_some(time);
        }
        self.shown = shown;
    }

    /// Notes which of the frontend's own dialogs lies over the view, by any name, or that none does.
    pub fn show_overlay(&mut self, name: Option<&str>) {
        self.overlay = name.map(str::to_owned);
    }

    /// Says whether a press that was made at `time` may act. Ask once for each press.
    pub fn accept(&mut self, press: Press, time: Duration) -> bool {
        let is_recent = |earlier: Duration| time.saturating_sub(earlier) < REACTION_TIME;
        if let Some(mut last) = self.last.take()
            && is_recent(last.time)
            && last.press.is_near(press)
            && self.has_changed_since(&last)
        {
            // The time is renewed, so that the third tap of a triple tap is dropped too.
            last.time = time;
            self.last = Some(last);
            return false;
        }
        let surprised_at = match press {
            Press::Pointer { .. } => self.ended_at,
            Press::Enter => self.refused_at.filter(|_| self.shown.is_persons_turn()),
        };
        if surprised_at.is_some_and(is_recent) {
            return false;
        }
        let (shown, overlay) = (self.shown.clone(), self.overlay.clone());
        self.last = Some(LastPress { press, time, shown, overlay });
        true
    }

    /// Whether repeating the last press would now do something different.
    fn has_changed_since(&self, last: &LastPress) -> bool {
        let has_placed_wall =
            (last.shown.mode, self.shown.mode) == (Some(Mode::Wall), Some(Mode::Move));
        last.shown.layout != self.shown.layout
            || last.overlay != self.overlay
            || (last.press == Press::Enter && has_placed_wall)
    }
}

impl Press {
    fn is_near(self, other: Self) -> bool {
        match (self, other) {
            (Self::Pointer { x, y }, Self::Pointer { x: other_x, y: other_y }) => {
                (x - other_x).hypot(y - other_y) <= 1.0
            }
            _ => self == other,
        }
    }
}

impl Shown {
    fn of(view: &View) -> Self {
        let mut layout = Layout {
            screen: discriminant(&view.screen),
            menu: None,
            dialog: view.dialog.as_ref().map(|dialog| dialog.title.clone()),
            game: None,
            has_review: false,
            analysis: None,
        };
        let mut mode = None;
        match &view.screen {
            Screen::Menu(menu) => layout.menu = Some(menu.title.clone()),
            Screen::Game(stage) if stage.is_over || stage.activity == Activity::Stopped => {
                layout.game = Some(Phase::Over);
            }
            Screen::Game(stage) if matches!(stage.activity, Activity::Invitation(_)) => {
                layout.game =
                    Some(if stage.typed.is_some() { Phase::Typing } else { Phase::Invitation });
            }
            Screen::Game(stage) => {
                let is_typing = stage.typed.is_some();
                layout.game = Some(if is_typing { Phase::Typing } else { Phase::Playing });
                mode = stage.mode;
            }
            Screen::Viewer(stage) => {
                layout.has_review = stage.review().is_some();
                layout.analysis = stage.mode.filter(|_| stage.analysis().is_some());
            }
            Screen::Manual(_) => {}
        }
        let refusal = view.notes.iter().find(|note| note.tone == Tone::Refusal);
        Self { layout, mode, refusal: refusal.map(|note| note.text.clone()) }
    }

    fn is_persons_turn(&self) -> bool {
        self.is_playing() && self.mode.is_some()
    }

    fn is_bots_turn(&self) -> bool {
        self.is_playing() && self.mode.is_none()
    }

    fn is_playing(&self) -> bool {
        self.layout.game == Some(Phase::Playing) && self.layout.dialog.is_none()
    }
}
