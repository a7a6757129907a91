use super::{Section, figure, paragraph, section};

/// The title of the section to which a screen adds how it places a wall.
pub(super) const WALLS: &str = "Walls";

/// The rules and the notation, for someone who has never played.
///
/// ```
/// assert_eq!(quoridor_controls::rules()[0].title, "The aim");
/// ```
pub fn rules() -> Vec<Section> {
    vec![aim(), stepping(), walls(), jumping(), variants()]
}

fn aim() -> Section {
    section(
        "The aim",
        [
            paragraph(
                "Quoridor, a game by Mirko Marchesi, is a race. Your pawn starts in the middle of \
                 one side, and you win by being the first to reach any square on the side across \
                 from it. On your turn you either move your pawn or put up a wall to make someone \
                 else's way longer. A move cannot be taken back, and no game is drawn.",
            ),
            paragraph(
                "A square is named by its column's letter and its row's number. On the usual \
                 board of 9 by 9 the pawns start on e1 and e9. The diagrams here use smaller ones.",
            ),
        ],
    )
}

fn stepping() -> Section {
    section(
        "Moving the pawn",
        [
            paragraph(
                "A pawn goes one square forwards, backwards or sideways, but not through a wall. \
                 The move is written as the square it lands on.",
            ),
            figure("/ / c2 c5 / 5 5 / 1 / 5", "c1 b2 d2 c3", "Blue can go to c3, b2, d2 or c1."),
        ],
    )
}

fn walls() -> Section {
    section(
        WALLS,
        [
            paragraph(
                "A wall, also called a fence, lies between the squares and is two squares long. It \
                 must not stick out of the board, overlap another wall or cross one.",
            ),
            paragraph(
                "Nobody may be shut in: a wall is allowed only if every pawn, yours too, still has \
                 some way to its goal. Other pawns do not count as being in the way.",
            ),
            paragraph(
                "Once placed, a wall never moves, and it stops every pawn alike. On the usual \
                 board, two players start with ten walls each.",
            ),
            paragraph(
                "Four squares touch the middle of a wall. To write the wall, take the one nearest \
                 a1 and add h for horizontal or v for vertical. Typing that places it.",
            ),
            figure(
                "a3 / d2 / c1 c5 / 4 4 / 1 / 5",
                "a3h d2v",
                "The wall a3h lies above a3 and b3. The wall d2v stands right of d2 and d3.",
            ),
        ],
    )
}

fn jumping() -> Section {
    section(
        "Jumping",
        [
            paragraph(
                "When another pawn is right next to yours, with no wall between you, you may hop \
                 over it to the square behind.",
            ),
            figure("/ / c2 c3 / 5 5 / 1 / 5", "c4", "Blue can jump over Orange to c4."),
            paragraph(
                "If a wall, the edge or a third pawn rules that square out, and only then, you may \
                 land to the left or right of the pawn instead, provided that square is empty and \
                 not walled off from it.",
            ),
            figure(
                "c3 / / c2 c3 / 5 4 / 1 / 5",
                "b3 d3",
                "With a wall behind Orange, Blue can jump to b3 or d3.",
            ),
        ],
    )
}

fn variants() -> Section {
    section(
        "Four players and other boards",
        [
            paragraph(
                "Four players start on the four sides and take turns clockwise. Whoever has no \
                 move at all must pass. The game ends when the first pawn arrives. It also ends \
                 when someone resigns: of the others, the one with the fewest steps to go is the \
                 winner, or on a tie the one whose turn would come first.",
            ),
            paragraph(
                "The same rules hold on smaller boards, with fewer walls. On boards of 9, 7, 5 and \
                 3 squares a side, two players start with 10, 8, 5 and 2 walls each, and four \
                 players with 5, 4, 2 and 1. You can also choose another number.",
            ),
        ],
    )
}
