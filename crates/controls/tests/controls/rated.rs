//! Rated games.

use quoridor_controls::{Input, Screen};
use quoridor_persistence::MemoryStore;

use crate::Ui;

#[test]
fn a_rated_game_moves_the_rating_and_the_next_rival_follows_it() {
    let store = MemoryStore::new();
    let mut ui = Ui::full(&store);
    assert_eq!(ui.item("Rated game").detail, "your rating 700?");
    assert_eq!(ui.choose("Rated game").stage().sides[1].name, "Rival 700");
    let rating = ui.keys("xy").0.session().rating().value();
    assert!(
        rating < 600 && ui.notes().ends_with(&format!("goes from 700 to {rating}.")),
        "{}",
        ui.notes()
    );
    assert_eq!(ui.keys("n").stage().sides[1].name, format!("Rival {}", (rating + 5) / 10 * 10));

    let mut ui = Ui::full(&store);
    let Screen::Menu(menu) = &ui.choose("Rating").0.view().screen else { panic!("no menu") };
    let curve = &menu.curves[0];
    assert_eq!([&curve.value, &curve.results], [&format!("{rating}?"), "0 won, 1 lost"]);
    assert_eq!(curve.dates, ["17 Mar 2030"; 2]);
    assert_eq!(
        (&curve.points[..], &curve.ticks[..]),
        (&[700, rating][..], &[400, 500, 600, 700, 800][..])
    );
}

#[test]
fn dropping_a_rated_game_is_a_loss_and_the_question_says_so() {
    let mut ui = Ui::full(&MemoryStore::new());
    ui.choose("Rated game").keys("~").choose("Two people");
    assert!(ui.0.view().dialog.as_ref().unwrap().text.contains("It will count as a loss"));
    assert_eq!(ui.keys("n").0.session().rating().games(), 0);
    assert_eq!(ui.keys("\ny").0.session().rating().games(), 1);
    assert!(ui.notes().starts_with("Your rating goes from 700 to 482."), "{}", ui.notes());
    assert!(
        ui.keys("~")
            .choose("Past games")
            .choose("Lost against Rival 700")
            .notes()
            .ends_with("Blue dropped the game.")
    );
}

#[test]
fn a_custom_game_and_play_on_have_the_rival_at_any_strength_without_a_rating() {
    let store = MemoryStore::new();
    let mut ui = Ui::full(&store);
    ui.choose("Custom game").keys("↓↓↓←←");
    assert_eq!([ui.item("Player 2").detail, ui.item("Strength").detail], ["Rival", "700"]);
    assert_eq!(
        ui.send(Input::Typed("strength 2350".into())).choose("Strength").item("Strength").detail,
        "2400"
    );
    assert_eq!(ui.keys("→→").choose("Start").stage().sides[1].name, "Rival 500");
    assert_eq!(ui.keys("xy").0.session().rating().games(), 0);
    assert_eq!(Ui::full(&store).choose("Custom game").item("Strength").detail, "500");

    ui.send(Input::Link("e2e8".into())).typed("e3").keys("p").typed("rival stronger").keys("\n\n-");
    assert_eq!(ui.typed("play").stage().sides[1].name, "Rival 900");
}

#[test]
fn past_games_are_narrowed_by_opponent_and_result_and_keep_their_numbers() {
    let mut ui = Ui::full(&MemoryStore::new());
    for opponent in ["Against Easy", "Rated game", "Against Easy"] {
        ui.choose(opponent).keys("xy~");
        crate::wait(60);
    }
    let numbers = |ui: &mut Ui| ui.items().into_iter().map(|item| item.word).collect::<String>();
    assert_eq!(ui.choose("Past games").items()[0].thumbnail.as_ref().unwrap().pawns.len(), 2);
    assert_eq!(
        [numbers(ui.keys("o")), numbers(ui.keys("r")), numbers(ui.keys("r"))],
        ["31", "", "31"]
    );
    assert!(ui.typed("2").notes().starts_with("There is no number"));
    assert_eq!(ui.keys("x").0.view().dialog.as_ref().unwrap().answers.len(), 2);
    assert_eq!([numbers(ui.keys("y")), numbers(ui.keys("o"))], ["1", "2"]);
}

#[test]
fn two_like_games_of_one_second_each_show_their_own_change() {
    let mut ui = Ui::full(&MemoryStore::new());
    ui.choose("Rated game").keys("xynxynxynxy~").choose("Past games");
    let changes = ui.items().into_iter().map(|it| it.change.unwrap().parse::<i32>());
    assert_eq!(
        700 + changes.map(Result::unwrap).sum::<i32>(),
        ui.0.session().rating().value() as i32
    );
}
