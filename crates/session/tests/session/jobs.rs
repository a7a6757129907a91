//! The bots' turns.

use quoridor_bot_api::{Bot, BotError, Context, Limits, Registry, Report, Stop};
use quoridor_persistence::MemoryStore;
use quoridor_rules::Player;
use quoridor_session::{Job, JobError, NewGame, Reply, Session, SessionError};

use crate::{START, advance, finish, game, mv, open, seats, started};

fn bot_opens(bot: &str) -> NewGame {
    NewGame::against(bot).with_first(Player::Two)
}

#[test]
fn a_job_travels_as_text_to_another_thread_and_a_reopened_session() {
    fn is_send<T: Send + 'static>() {}
    is_send::<Session>();

    let store = MemoryStore::new();
    let mut session = open(&store);
    session.start(&bot_opens("medium"), 5).unwrap();
    let sent = serde_json::to_string(&session.job().unwrap()).unwrap();
    let worker = std::thread::spawn(move || {
        let job: Job = serde_json::from_str(&sent).unwrap();
        serde_json::to_string(&job.run(&quoridor_bots::registry()).unwrap()).unwrap()
    });
    let reply: Reply = serde_json::from_str(&worker.join().unwrap()).unwrap();
    let played = open(&store).accept(&reply).unwrap().unwrap();
    assert_eq!((played.player, played.mv), (Player::Two, reply.report().best_move()));
}

#[test]
fn a_job_names_the_bot_to_move_and_its_game() {
    let played = game(START, "e2");
    let job = started(&seats("easy,hard").with_game(played.clone())).job().unwrap();
    assert_eq!((job.bot(), job.game()), ("hard", &played));
}

#[test]
fn stale_replies_are_ignored() {
    let reply = |session: &Session| session.job().unwrap().run(session.registry()).unwrap();
    let new = seats("easy,easy").with_first(Player::One);
    let mut session = started(&new);
    let first = reply(&session);
    assert!(session.accept(&first).unwrap().is_some());
    assert_eq!(session.accept(&first), Ok(None), "an earlier ply");

    session.replace(&new, 1).unwrap();
    assert_eq!(session.accept(&first), Ok(None), "a dropped game just like this one");
    assert_eq!(started(&bot_opens("easy")).accept(&first), Ok(None), "another session's game");

    session.replace(&bot_opens("easy"), 1).unwrap();
    let late = reply(&session);
    session.resign(Player::One).unwrap();
    assert_eq!(session.accept(&late), Ok(None), "a game that has ended");
    assert_eq!(session.latest().unwrap().game().moves(), []);
}

#[test]
fn a_game_resumed_after_every_move_is_the_game_it_would_have_been() {
    for new in [NewGame::against("medium"), seats("easy,human,medium,easy")] {
        let games = [1, 2].map(|seed| {
            let mut unbroken = open(&MemoryStore::new());
            unbroken.start(&new, seed).unwrap();
            finish(&mut unbroken);

            let store = MemoryStore::new();
            open(&store).start(&new, seed).unwrap();
            while open(&store).unfinished().is_some() {
                advance(&mut open(&store));
            }
            assert_eq!(open(&store).last_finished(), unbroken.last_finished());
            unbroken.last_finished().unwrap().game().clone()
        });
        assert_ne!(games[0], games[1]);
    }
}

#[test]
fn a_stopped_job_gives_no_move() {
    let (session, stop) = (started(&bot_opens("hard")), Stop::new());
    stop.raise();
    assert_eq!(session.job().unwrap().run_until(session.registry(), &stop), Err(JobError::Stopped));
}

#[test]
fn a_cheating_or_unknown_bot_is_an_error_that_keeps_the_game() {
    struct Cheat;
    impl Bot for Cheat {
        fn choose(&mut self, _: &mut Context<'_>) -> Result<Report, BotError> {
            Ok(Report::new(mv("a1")))
        }
    }
    let mut registry = Registry::new();
    registry.register("cheat", |_| Ok(Box::new(Cheat)));
    let store = MemoryStore::new();
    let mut session = Session::open(store.clone(), registry, &[]).unwrap();
    session.start(&bot_opens("cheat"), 0).unwrap();
    let saved = store.contents();

    let reply = session.job().unwrap().run(session.registry()).unwrap();
    assert!(matches!(session.accept(&reply), Err(SessionError::IllegalReply(..))));

    let stranger = open(&store);
    assert!(stranger.resumable().unwrap_err().to_string().contains("no bot \"cheat\""));
    assert!(matches!(stranger.job().unwrap().run(stranger.registry()), Err(JobError::Create(_))));
    assert_eq!(store.contents(), saved);
}

#[test]
fn a_host_can_limit_a_job_and_its_reply_still_counts() {
    let mut session = started(&bot_opens("expert"));
    let job = session.job().unwrap().with_limits(Limits::new().with_depth(2));
    let reply = job.run(session.registry()).unwrap();
    assert_eq!(reply.report().depth(), 2);
    assert!(session.accept(&reply).unwrap().is_some());
}
