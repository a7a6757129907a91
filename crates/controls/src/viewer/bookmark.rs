//! The viewer as plain data, and back.

use quoridor_records::{ReadOptions, Reader};
use quoridor_rules::Player;
use serde::{Deserialize, Serialize};

use super::open::Omissions;
use super::review::{Study, StudyBookmark};
use super::{Exhibit, Viewer};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ViewerBookmark {
    games: Vec<GameBookmark>,
    index: usize,
    ply: usize,
    omissions: Omissions,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct GameBookmark {
    record: String,
    title: String,
    names: Vec<String>,
    ending: Option<String>,
    resigned: Option<u8>,
    doubts: Vec<String>,
    study: Option<StudyBookmark>,
}

impl Viewer {
    pub(crate) fn bookmark(&self) -> ViewerBookmark {
        ViewerBookmark {
            games: self.exhibits.iter().map(Exhibit::bookmark).collect(),
            index: self.index,
            ply: self.ply,
            omissions: self.omissions.clone(),
        }
    }

    /// Gives `None` if the bookmark makes no sense.
    pub(crate) fn restore(bookmark: ViewerBookmark) -> Option<Self> {
        let ViewerBookmark { games, index, ply, omissions } = bookmark;
        let exhibits: Vec<_> = games.into_iter().map(Exhibit::restore).collect::<Option<_>>()?;
        let plies = exhibits.get(index)?.record.game().moves().len();
        (ply <= plies).then_some(Self { exhibits, index, ply, omissions })
    }
}

impl Exhibit {
    fn bookmark(&self) -> GameBookmark {
        GameBookmark {
            record: self.record.to_string(),
            title: self.title.clone(),
            names: self.names.clone(),
            ending: self.ending.clone(),
            resigned: self.resigned.map(Player::number),
            doubts: self.doubts.clone(),
            study: self.study.as_ref().map(Study::bookmark),
        }
    }

    fn restore(bookmark: GameBookmark) -> Option<Self> {
        let record = Reader::new(bookmark.record.as_bytes(), ReadOptions::new()).next()?.ok()?;
        if bookmark.names.len() != record.game().start().player_count().get() {
            return None;
        }
        Some(Self {
            title: bookmark.title,
            names: bookmark.names,
            ending: bookmark.ending,
            resigned: bookmark.resigned.and_then(Player::from_number),
            doubts: bookmark.doubts,
            study: bookmark.study.and_then(|study| Study::restore(study, record.game())),
            ..Self::new(record)
        })
    }
}
