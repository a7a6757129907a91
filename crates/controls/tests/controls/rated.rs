//! Rated games.

use quoridor_controls::Screen;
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
    let curve = menu.curve.as_ref().unwrap();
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
    assert!(
        ui.keys("~")
            .choose("Past games")
            .choose("Lost against Rival 700")
            .notes()
            .ends_with("Blue dropped the game.")
    );
}
