//! Any sequence of inputs: no panic, no illegal move, no move for the wrong seat.

use proptest::prelude::*;
use proptest::sample::select;
use quoridor_controls::{Action, Done, Input, Key, Mode, Point, Screen, Spot};
use quoridor_session::{Seat, Table};

use crate::{START, Ui, game};

#[derive(Clone, Debug)]
enum Step {
    Send(Input),
    /// Runs the task, if there is one, and hands back its result.
    Think,
    /// Hands back an earlier result.
    Echo(usize),
}

fn action() -> impl Strategy<Value = Action> {
    use Action::*;
    let plain = vec![
        Confirm,
        Back,
        Resume,
        SetMode(Mode::Move),
        SetMode(Mode::Wall),
        Rotate,
        PlaceWall,
        Type,
        Hints,
        Resign,
        Finish,
        Retry,
        PlayAgain,
        Replay,
        Review,
        BetterLine,
        PlayOn,
        Menu,
        Manual,
        Keys,
        Quit,
        Details,
        Analyse,
        RemoveMove,
        PromoteLine,
        SetUp,
        NextPawn,
        NextTurn,
        NextSize,
        Clear,
        TryMistakes,
        Solution,
        Next,
        Export,
        Import,
        Delete,
        Undo,
        Rename,
        Backup,
        Restore,
        Repair,
        Invite,
        Accept,
        CopyLink,
        Abort,
        Claim,
        Agree,
        Openings,
        Flip,
        Comment,
        Theme,
        NextOpponent,
        NextResult,
    ];
    let numbered: Vec<fn(usize) -> Action> =
        vec![Choose, Focus, Less, More, GoTo, ShowGame, GoToSideLine, |n| {
            PlaySuggestion(n % 4, n / 4)
        }];
    let number = prop_oneof![9 => 0..16usize, 1 => Just(usize::MAX)];
    prop_oneof![select(plain), (select(numbered), number).prop_map(|(make, n)| make(n))]
}

pub(crate) fn input() -> impl Strategy<Value = Input> {
    use Key::*;
    let keys = select(vec![Up, Down, Left, Right, Enter, Escape, Backspace, Home, End, PageDown]);
    let letters = select("wasd mmrRhfxynvplbteouzk+-123:?eé".chars().collect::<Vec<_>>());
    let axis = || prop_oneof![9 => -1.0..10.0f32, 1 => proptest::num::f32::ANY];
    let point = || (axis(), axis()).prop_map(|(x, y)| Point::new(x, y));
    let index = || prop_oneof![9 => 0..10u8, 1 => any::<u8>()];
    let spot = || (index(), index()).prop_map(|(column, row)| Spot::new(column, row));
    let text = || "[a-j][0-9][hv]?|finish|pass|e2 e8 e3h|\\PC{0,30}";
    prop_oneof![
        10 => Just(Input::Key(Enter)),
        10 => keys.prop_map(Input::Key),
        10 => letters.prop_map(|c| Input::Key(Char(c))),
        6 => action().prop_map(Input::Action),
        4 => point().prop_map(Input::Tap),
        3 => proptest::option::of(point()).prop_map(Input::Hover),
        2 => spot().prop_map(Input::TapSquare),
        2 => spot().prop_map(Input::TapCrossing),
        2 => text().prop_map(Input::Typed),
        1 => prop_oneof![text().prop_map(Input::Paste), text().prop_map(Input::Link), Just(Input::Refresh), Just(Input::Tick), any::<bool>().prop_map(Input::Hidden)],
    ]
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![12 => input().prop_map(Step::Send), 3 => Just(Step::Think), 1 => (0..9usize).prop_map(Step::Echo)]
}

const TABLES: &[(&str, &str)] = &[
    ("human,easy", START),
    ("medium,human", "/ / c1 c5 / 1 1 / 1 / 5"),
    ("human,human", "/ / b1 b3 / 2 2 / 2 / 3"),
    ("human,easy,human,random", "/ / b1 a2 b3 c2 / 1 1 1 1 / 2 / 3"),
];

fn check(before: &Table, after: &Table, from_bot: bool, was_asked: bool) {
    let (old, new) = (before.game().moves(), after.game().moves());
    if before.seed() != after.seed() {
        assert!(before.outcome().is_some() || was_asked, "a game was dropped without a question");
    } else if old != new {
        assert_eq!(new[..new.len() - 1], *old);
        assert_eq!(before.position().check(new[old.len()]), Ok(()));
        assert_eq!(*before.seat(before.turn().unwrap()) != Seat::Human, from_bot);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_input_breaks_a_game(table in select(TABLES), steps in proptest::collection::vec(step(), 0..200)) {
        let mut session = crate::session(&quoridor_persistence::MemoryStore::new());
        session.start(&crate::seats(table.0).with_game(game(table.1, "")), 0).unwrap();
        let mut ui = Ui(quoridor_controls::Controls::new(session, 1));
        ui.act(Action::Resume);
        let mut results: Vec<Done> = Vec::new();
        for step in steps {
            let input = match step {
                Step::Send(input) => Some(input),
                Step::Echo(index) => results.get(index).cloned().map(Input::Done),
                Step::Think => ui.0.task().map(|task| {
                    results.push(task.run(ui.0.session().registry()));
                    Input::Done(results[results.len() - 1].clone())
                }),
            };
            let Some(input) = input else { continue };
            let Some(before) = ui.0.session().latest().cloned() else { break };
            let from_bot = matches!(input, Input::Done(_));
            let was_asked = ui.question() == Some("Drop the saved game?");
            ui.send(input);
            // The last game is gone only if it was deleted from the past games.
            match ui.0.session().latest() {
                Some(after) => check(&before, after, from_bot, was_asked),
                None => prop_assert!(before.outcome().is_some()),
            }
            if let Screen::Menu(_) = ui.0.view().screen {
                let items = ui.items();
                prop_assert_eq!(items.iter().filter(|item| item.focused).count(), items.len().min(1));
            }
        }
    }
}

/// The screens that the game does not lead to in a few steps, each as the link or the keys that open it.
const ELSEWHERE: &[(&str, &str)] =
    &[("e2e8e3", "e"), ("e2e8e3", "eo"), ("..a3-e2.1-0.1.5_a4e1", "r"), ("", "↓↓↓↓\n")];

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_input_breaks_a_board_for_study(
        (link, keys) in select(ELSEWHERE),
        steps in proptest::collection::vec(step(), 0..200),
    ) {
        let mut ui = Ui::new();
        ui.send(Input::Link(link.into())).keys(keys).run_bots();
        for step in steps {
            match (step, ui.0.task()) {
                (Step::Send(input), _) => _ = ui.send(input),
                (_, Some(task)) => _ = ui.send(Input::Done(task.run(ui.0.session().registry()))),
                (_, None) => ui.0.restore(ui.0.bookmark()),
            }
            prop_assert!(!ui.notes().contains("cannot be shown again"));
            if let Some(link) = ui.0.share_link().filter(|link| !link.starts_with("puzzle=")) {
                prop_assert!(link.parse::<quoridor_records::Link>().is_ok(), "{}", link);
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 50, failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_input_deletes_a_past_game_unasked(
        inputs in proptest::collection::vec(
            prop_oneof![6 => input(), 1 => Just(Input::Action(Action::Delete))],
            0..60,
        ),
    ) {
        let store = quoridor_persistence::MemoryStore::new();
        let stored_games = || crate::session(&store).past_games().items.len();
        let mut ui = Ui::open(&store);
        ui.choose("Past games").send(Input::Paste("1. e2 1-0\n\n1. d1 1-0\n\n1. f1 0-1".into()));
        let mut before = stored_games();
        prop_assert_eq!(before, 3);
        for input in inputs {
            let was_asked = ui.question().is_some_and(|title| title.starts_with("Delete"));
            ui.send(input);
            let after = stored_games();
            prop_assert!(after >= before || was_asked);
            before = after;
        }
    }
}
