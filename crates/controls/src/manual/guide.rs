use super::{Section, figure, paragraph, section};

/// A short guide to playing well, for someone who knows the [`rules`](crate::rules).
///
/// ```
/// use quoridor_controls::{Block, guide};
///
/// for block in guide().iter().flat_map(|section| &section.blocks) {
///     match block {
///         Block::Paragraph(text) => println!("{text}"),
///         Block::Figure(figure) => println!("{}: {}", figure.position, figure.caption),
///         _ => {}
///     }
/// }
/// ```
pub fn guide() -> Vec<Section> {
    vec![counting(), price(), saving(), corridors(), face_to_face(), openings()]
}

fn counting() -> Section {
    section(
        "Count the steps",
        [
            paragraph(
                "Mirko Marchesi's Quoridor is won by counting. How close a pawn looks to its goal \
                 means little; what matters is its steps to go, the length of its shortest way \
                 round the walls (or fences, as some call them). Hints do the counting for you.",
            ),
            figure(
                "a4c4 / / b4 e3 / 4 4 / 1 / 5",
                "c4 d4 e4 e5",
                "Blue is one row from home but has 4 steps to go. Orange has 2.",
            ),
            paragraph(
                "If you have fewer steps to go, run. If you have more, running loses, and you need \
                 a wall. When the counts are level, whoever has the turn is ahead, unless the \
                 pawns will meet: a jump gains a step, and can turn a close race.",
            ),
        ],
    )
}

fn price() -> Section {
    section(
        "Make each wall pay",
        [
            paragraph(
                "Placing a wall uses the turn in which you could have taken a step. A detour of \
                 one step only earns that back; the profit starts at two. Put walls in the other \
                 pawn's path, where an edge or an earlier wall leaves just the long way round.",
            ),
            figure(
                "a3 / / d2 a4 / 4 5 / 2 / 5",
                "a3h",
                "Against the edge, a3h takes Orange from 3 steps to 5.",
            ),
        ],
    )
}

fn saving() -> Section {
    section(
        "Keep some walls",
        [paragraph(
            "On an empty board a wall is a small nuisance. Later the same wall can send a pawn all \
             the way back. Once you have none left you can only run, and your opponent builds in \
             peace. The Hard bot sees three moves ahead and no further: let it spend its walls, \
             keep yours, and strike late.",
        )],
    )
}

fn corridors() -> Section {
    section(
        "Mind the corridors",
        [
            paragraph(
                "Before you walk into a corridor, ask what happens if its far end is closed. And \
                 before you place a wall, count your own steps again: it blocks you as well.",
            ),
            paragraph(
                "The rule against shutting in can work for you. When only one way is left to your \
                 pawn, nobody may close it, so it can be worth walling off your own detours.",
            ),
            figure(
                "a2 / b3 / a3 d4 / 3 5 / 2 / 5",
                "a2h",
                "Blue has closed the way back with a2h, so Orange may not play a4h.",
            ),
        ],
    )
}

fn face_to_face() -> Section {
    section(
        "Do not offer a jump",
        [
            paragraph(
                "A jump covers two steps in one turn, and it goes to the pawn that did not close \
                 the gap. When one square is left between you, think about a wall or a side-step.",
            ),
            figure(
                "/ / c3 c4 / 5 5 / 2 / 5",
                "c2",
                "Blue has just stepped up to c3, and Orange jumps to c2.",
            ),
        ],
    )
}

fn openings() -> Section {
    section(
        "Two openings",
        [
            paragraph(
                "Both have one idea: have a single way home, while the opponent has two. Let the \
                 other pawn commit to one of them, then close it.",
            ),
            figure(
                "c6f6 / / e1 e8 / 8 10 / 2",
                "c6h f6h",
                "The Reed opening: c6h and f6h, as the first two moves, leave a narrow gap in the \
                 middle of the opponent's half.",
            ),
            figure(
                "/ e1 / e4 e6 / 9 10 / 2",
                "e1v",
                "The Shiller opening: after three steps each, a vertical wall on your own first \
                 rows, such as e1v, splits the opponent's goal in two.",
            ),
        ],
    )
}
