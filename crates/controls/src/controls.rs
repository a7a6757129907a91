use std::time::{Duration, SystemTime};

use quoridor_online::{Client, GameLink, Invitation, Server};
use quoridor_persistence::SaveError;
use quoridor_puzzles::Theme;
use quoridor_records::{Link, ReadError, Record};
use quoridor_rules::Game;
use quoridor_session::{Analysis, NewGame, PastGame, Session, Table, Viewpoint};

use crate::dates::TimeZone;
use crate::effect::{Destination, Effect};
use crate::kept::Kept;
use crate::screen_state::ScreenState;
use crate::state::State;
use crate::viewer::{Viewer, open};
use crate::{
    Bookmark, Call, Cue, Input, Network, Note, Request, Task, Tone, View, vocabulary, words,
};

/// The state of all screens, over one [`Session`]. The [crate's page](crate) plays a whole game.
///
/// ```
/// use quoridor_controls::{Controls, Input, Key};
/// use quoridor_session::Session;
///
/// let session = Session::in_memory(quoridor_bots::registry(), &["easy"]);
/// let mut controls = Controls::new(session, 7);
///
/// controls.handle(Input::Key(Key::Enter)); // takes the menu's first item
/// assert!(controls.session().unfinished().is_some());
/// ```
#[derive(Debug)]
pub struct Controls {
    state: State,
    view: View,
    /// The sentences that describe the view. Only changes to them are announced.
    speech: Vec<String>,
    cue: Option<Cue>,
    saves_at_once: bool,
}

impl Controls {
    /// The most games of one file that the viewer holds: 1000.
    pub const MAX_GAMES: usize = open::MAX_GAMES;

    /// Opens the start screen. The first game started gets `seed`, and later games get seeds that
    /// follow from it. A damaged save is repaired, and the view says so.
    pub fn new(mut session: Session, seed: u64) -> Self {
        session.set_autosave(false);
        let state = State::new(session, seed);
        let (view, speech) = state.view();
        Self { state, view, speech, cue: None, saves_at_once: true }
    }

    /// Offers [`Action::Quit`](crate::Action::Quit): for a frontend that can end itself.
    #[must_use]
    pub fn with_quit(mut self) -> Self {
        self.state.frontend.can_quit = true;
        self.refreshed()
    }

    /// Hides the pawn's cursor until a key is used: for a frontend that most people tap or click. In
    /// any frontend, a tap or a click hides it again.
    #[must_use]
    pub fn with_hidden_cursor(mut self) -> Self {
        self.state.cursor.is_hidden = true;
        self.refreshed()
    }

    /// Has the rules tell of dragging: for a frontend that sends [`Input::Drag`].
    #[must_use]
    pub fn with_dragging(mut self) -> Self {
        self.state.frontend.can_drag = true;
        self
    }

    /// For a slow store: [`handle`](Self::handle) leaves a change unsaved, so that the
    /// frontend can draw first and then call [`save`](Self::save).
    #[must_use]
    pub fn with_deferred_saving(self) -> Self {
        Self { saves_at_once: false, ..self }
    }

    /// For a session whose store keeps nothing. The view says so, with that reason.
    #[must_use]
    pub fn without_saving(mut self, reason: &str) -> Self {
        self.state.frontend.why_not_saving = Some(reason.to_owned());
        self.refreshed()
    }

    /// Opens the viewer on the games of a [`Reader`](quoridor_records::Reader).
    #[must_use]
    pub fn with_records(
        mut self,
        games: impl IntoIterator<Item = Result<Record, ReadError>>,
    ) -> Self {
        let effect = self.state.show_opened(open::records(games));
        self.with_effect(effect)
    }

    /// Starts that game, after a question if it would drop the saved one.
    #[must_use]
    pub fn with_new_game(self, new: NewGame) -> Self {
        self.with_effect(Effect::Start(new))
    }

    /// Opens the analysis board after the moves of that game.
    #[must_use]
    pub fn with_analysis(self, game: &Game) -> Self {
        self.with_effect(Effect::Open(Destination::analysis(game.clone())))
    }

    /// Opens the analysis board on a record, whose main line can then change too.
    #[must_use]
    pub fn with_record_as_analysis(mut self, record: Record) -> Self {
        let effect = self.state.show_opened(Ok(open::Opened::Games(Viewer::of_analysis(record))));
        self.with_effect(effect)
    }

    /// Opens one of the session's [analyses](Session::analyses).
    #[must_use]
    pub fn with_kept_analysis(self, analysis: Analysis) -> Self {
        self.with_effect(Effect::Open(Destination::Kept(Kept::Analysis(analysis))))
    }

    /// Opens one of the session's [past games](Session::past_games).
    #[must_use]
    pub fn with_past_game(mut self, game: PastGame) -> Self {
        self.state.switch_to(ScreenState::Viewer(Viewer::of_past_game(game)));
        self.refreshed()
    }

    /// Notes the file that the viewer's analysis came from, or that its record has just been saved
    /// in. From then on, saving [replaces](Request::SaveFile) that file.
    pub fn saved_as(&mut self, file: &str) {
        if let ScreenState::Viewer(viewer) = &mut self.state.screen {
            viewer.set_file(file);
        }
    }

    /// Opens the puzzle that waits, or else one near the person's level. With a theme, it and those
    /// after it have that theme. [`Input::Link`] opens a given one.
    #[must_use]
    pub fn with_puzzle(self, theme: Option<Theme>) -> Self {
        self.with_effect(Effect::ChooseTheme(theme))
    }

    /// Offers to export and import games, and backups: for a frontend that carries out every
    /// [request](Self::take_request).
    #[must_use]
    pub fn with_files(mut self) -> Self {
        self.state.frontend.has_files = true;
        self.refreshed()
    }

    /// Offers games on servers: for a frontend that makes the [calls](Self::calls) and sends
    /// [ticks](Self::next_tick), and whose session has [a clock](Session::with_clock).
    #[must_use]
    pub fn with_network(mut self, network: Network) -> Self {
        self.state.frontend.network = Some(network);
        self.refreshed()
    }

    /// Opens a new game on that server.
    #[must_use]
    pub fn with_invitation(mut self, server: Server, invitation: &Invitation) -> Self {
        let effect = self.state.invite(server, invitation);
        self.with_effect(effect)
    }

    /// Opens a game on a server: at the person's seat, as an invitation, or to watch.
    #[must_use]
    pub fn with_online_game(self, link: GameLink) -> Self {
        self.with_effect(Effect::Open(Destination::Online(link)))
    }

    /// Shows dates in a time zone, given as the seconds by which it is ahead of UTC at a time. The
    /// default is UTC.
    #[must_use]
    pub fn with_time_zone(mut self, offset_at: fn(SystemTime) -> i32) -> Self {
        self.state.frontend.time_zone = TimeZone(offset_at);
        self
    }

    /// What the last input asks of the frontend, if anything. Call this after each input.
    pub fn take_request(&mut self) -> Option<Request> {
        self.state.request.take()
    }

    /// What the last input has brought about that is worth a sound, if anything.
    pub fn take_cue(&mut self) -> Option<Cue> {
        self.cue.take()
    }

    /// Shows a note from the frontend until the next input, such as where a file was saved.
    pub fn tell(&mut self, tone: Tone, text: &str) {
        self.state.feedback = Some(Note::new(tone, quoridor_text::printable(text)));
        self.refresh();
    }

    /// Takes an input, and says whether it meant anything. A key that did not is the frontend's to
    /// use, as for scrolling.
    pub fn handle(&mut self, input: Input) -> bool {
        self.save();
        let effect = self.state.dispatch(input, &self.view);
        self.state.has_refused = false;
        let was_handled = self.state.apply(effect);
        self.state.keep_changes();
        self.state.settle();
        if !matches!(self.state.screen, ScreenState::Game(_)) {
            self.state.session.release();
        }
        let before = self.refresh();
        let refusal = self.state.has_refused.then_some(Cue::Refusal);
        self.cue = refusal.or_else(|| Cue::between(&before, &self.view));
        if self.saves_at_once {
            self.save();
        }
        was_handled
    }

    /// With [deferred saving](Self::with_deferred_saving), saves what the last input changed, and
    /// says whether that has changed the view in turn. No change waits past the next input.
    pub fn save(&mut self) -> bool {
        let session = &self.state.session;
        let had_trouble = session.save_error().is_some() || session.past_games_error().is_some();
        let has_conflict = matches!(session.save_error(), Some(SaveError::Conflict));
        if !session.has_pending_changes() && !has_conflict {
            return false;
        }
        if self.state.save() && !had_trouble {
            return false;
        }
        self.refresh() != self.view
    }

    /// Whether ending the program now would lose something: a game that is not being saved, or a
    /// change that the store has refused.
    pub fn has_unsaved_work(&self) -> bool {
        self.state.has_unsaved_work()
    }

    /// What to draw.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The words that can be [typed](Input::Typed) now, besides moves and those of a menu's items.
    pub fn words(&self) -> Vec<String> {
        vocabulary::offered(&self.view)
    }

    /// The work that should be running now. Bots wait while a dialog or the manual hides the game.
    pub fn task(&self) -> Option<Task> {
        self.state.task()
    }

    /// How long it is until the next [`Input::Tick`] is due, if any is. Ask after each input.
    pub fn next_tick(&self) -> Option<Duration> {
        self.state.next_tick()
    }

    /// The HTTP calls that should be under way. Hand back what comes of them as [`Input::Answer`].
    pub fn calls(&self) -> Vec<Call> {
        self.online().or(self.state.rounds.client()).map(Client::calls).unwrap_or_default()
    }

    /// The game on a server that is on the screen, to look at.
    pub fn online(&self) -> Option<&Client> {
        let ScreenState::Online(online) = &self.state.screen else { return None };
        Some(online.client())
    }

    /// The game on a server that is on the screen, or else the session's latest, and who looks at it.
    pub fn table(&self) -> Option<(&Table, Viewpoint)> {
        match self.online() {
            Some(client) => client.table().map(|table| (table, client.viewpoint())),
            None => self.state.session.latest().map(|table| (table, Viewpoint::local(table))),
        }
    }

    /// Whether the person has asked to quit.
    pub fn has_quit(&self) -> bool {
        self.state.has_quit
    }

    /// The game in the viewer, or else the session's latest, as a record to copy or save.
    pub fn record(&self) -> Option<String> {
        match &self.state.screen {
            ScreenState::Viewer(viewer) => Some(viewer.record().to_string()),
            ScreenState::SetUp(_) | ScreenState::Exercise(_) => {
                self.shown().map(|(game, viewpoint)| viewpoint.mark(Record::new(game)).to_string())
            }
            ScreenState::Online(online) => online.client().record().map(|it| it.to_string()),
            _ => self.state.session.latest().map(|table| table.to_record().to_string()),
        }
    }

    /// The game as far as the board shows it, or else the session's latest, and from which side.
    pub fn shown(&self) -> Option<(Game, Viewpoint)> {
        Some(match &self.state.screen {
            ScreenState::Viewer(viewer) => (viewer.shown(), viewer.facing().viewpoint()),
            ScreenState::SetUp(editor) => {
                (Game::new(*editor.position()), editor.facing().viewpoint())
            }
            ScreenState::Exercise(exercise) => (exercise.shown(), exercise.facing().viewpoint()),
            _ => self.table().map(|(table, viewpoint)| (table.game().clone(), viewpoint))?,
        })
    }

    /// The game in the viewer, or else the session's latest, as text to put after the `#` of a URL.
    /// It has every move, the result and the players' colours, and opens at the move on the board.
    /// A puzzle's link opens that puzzle, and that of a game on a server that game.
    pub fn share_link(&self) -> Option<String> {
        let link = match &self.state.screen {
            ScreenState::Viewer(viewer) => viewer.link(),
            ScreenState::Online(online) => return online.client().link().map(GameLink::fragment),
            ScreenState::Exercise(exercise) if exercise.link().is_some() => return exercise.link(),
            ScreenState::SetUp(_) | ScreenState::Exercise(_) => {
                let (game, viewpoint) = self.shown()?;
                Link::new(game).with_turned(viewpoint.is_turned())
            }
            _ => Viewer::of_table(self.state.session.latest()?).link(),
        };
        Some(link.to_string())
    }

    /// A sentence that says what the [link](Self::share_link) lacks of the [record](Self::record), if
    /// it lacks anything that a person would miss. Show it beside the link.
    pub fn link_omissions(&self) -> Option<String> {
        let ScreenState::Viewer(viewer) = &self.state.screen else { return None };
        viewer.link_omissions()
    }

    /// What is open now, to [`restore`](Self::restore) after a reload.
    pub fn bookmark(&self) -> Bookmark {
        self.state.bookmark()
    }

    /// Opens again what was open when the bookmark was taken. It changes nothing in the save.
    pub fn restore(&mut self, bookmark: Bookmark) {
        self.state.restore(bookmark);
        self.state.settle();
        self.refresh();
    }

    /// The session, to look at.
    pub fn session(&self) -> &Session {
        &self.state.session
    }

    /// Whether the session's store keeps anything. See [`without_saving`](Self::without_saving).
    pub fn is_saving(&self) -> bool {
        self.state.frontend.why_not_saving.is_none()
    }

    /// Tries once more to save whatever the store has refused, and gives the session with autosave on.
    ///
    /// # Errors
    /// If anything is still not saved. The text says what is lost, and why.
    pub fn close(mut self) -> Result<Session, String> {
        self.state.session.set_game_open(false);
        self.save();
        let mut session = self.state.session;
        session.set_autosave(true);
        if session.save_error().is_some() || !session.unsaved_games().is_empty() {
            let _ = session.save();
        }
        let games = words::unsaved_games(&session);
        match session.save_error().or(session.past_games_error().filter(|_| games.is_some())) {
            Some(why) => {
                let lost = games.as_deref().unwrap_or("the latest changes");
                Err(format!("{lost} could not be saved: {why}"))
            }
            None => Ok(session),
        }
    }

    fn with_effect(mut self, effect: Effect) -> Self {
        self.state.apply(effect);
        self.refreshed()
    }

    /// Rebuilds the view and announces all of it, as for a first view.
    fn refreshed(mut self) -> Self {
        self.state.settle();
        self.speech.clear();
        self.refresh();
        self
    }

    /// Rebuilds the view, and announces the sentences that the last one did not have. Gives that
    /// last one.
    fn refresh(&mut self) -> View {
        let (mut view, speech) = self.state.view();
        let news: Vec<_> = speech.iter().filter(|s| !self.speech.contains(s)).cloned().collect();
        view.announcement =
            if news.is_empty() { self.view.announcement.clone() } else { news.join(" ") };
        self.speech = speech;
        std::mem::replace(&mut self.view, view)
    }
}
