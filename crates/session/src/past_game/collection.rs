//! Adding games to those of a profile, without adding any twice.
//!
//! Two games are *the same* if their moves and winners match, and no tag that both have differs.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::PastGame;
use crate::digest::digest;
use crate::game::is_derived_tag;

/// A profile's games, and those that are being added to them.
pub(crate) struct Collection {
    games: Vec<PastGame>,
    /// The games before this index were there at the start.
    first_new: usize,
    /// Those of them that have gained something.
    changed: BTreeSet<usize>,
    keys: HashSet<u64>,
    /// The games whose tags have not been needed yet, by a digest of their play.
    unread: HashMap<u64, Vec<usize>>,
    /// Each game's tags, once it has left `unread`.
    tags: Vec<Tags>,
    /// Games by a digest of their play and all their tags. Many games may share their moves, so
    /// those with the same names of tags are looked up here and not compared one by one.
    by_tags: HashMap<u64, Vec<usize>>,
    /// Games by a digest of their play, and then by the names of their tags.
    by_play: HashMap<u64, Vec<(u64, Vec<usize>)>>,
}

/// What adding a game came to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Addition {
    New,
    /// The game was there, and has gained tags or notes.
    Updated,
    Known,
}

/// The digests of each tag's name and value, in order.
#[derive(Clone, Default)]
pub(super) struct Tags(Box<[(u64, u64)]>);

impl Tags {
    pub(super) fn of(game: &PastGame) -> Self {
        let record = game.to_record();
        let given = record.tags().filter(|(name, _)| !is_derived_tag(name));
        let mut tags: Box<[_]> =
            given.map(|(name, value)| (digest(name.to_lowercase()), digest(value))).collect();
        tags.sort_unstable();
        Self(tags)
    }

    fn digest_of_names(&self) -> u64 {
        self.0.iter().fold(0, |all, &(name, _)| mix(all, name))
    }

    fn digest_with(&self, play: u64) -> u64 {
        self.0.iter().fold(play, |all, &(name, value)| mix(mix(all, name), value))
    }

    pub(super) fn agree(&self, other: &Self) -> bool {
        self.0.iter().all(|ours| other.0.iter().all(|it| it.0 != ours.0 || it.1 == ours.1))
    }
}

/// Combines two digests into one.
fn mix(first: u64, second: u64) -> u64 {
    (first.rotate_left(5) ^ second).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl Collection {
    pub(crate) fn new(games: Vec<PastGame>) -> Self {
        let mut unread = HashMap::<_, Vec<_>>::new();
        for (index, game) in games.iter().enumerate() {
            unread.entry(game.digest_of_play()).or_default().push(index);
        }
        Self {
            first_new: games.len(),
            changed: BTreeSet::new(),
            keys: games.iter().map(|game| game.key).collect(),
            unread,
            tags: vec![Tags::default(); games.len()],
            by_tags: HashMap::new(),
            by_play: HashMap::new(),
            games,
        }
    }

    /// Adds a game or, if it is there, what is new about it. Gives the game as it is kept.
    pub(crate) fn add(&mut self, mut game: PastGame) -> (Addition, &PastGame) {
        let tags = Tags::of(&game);
        if game.table.id.is_none() {
            game.key = tags.digest_with(game.key);
        }
        let same = self.same_games(&game, &tags).next();
        let (addition, index) = self.put(game, tags, same);
        (addition, &self.games[index])
    }

    /// Adds the games of another profile. Those are different games, however alike they look, so no
    /// two of them are taken for the same one here.
    pub(crate) fn add_distinct(&mut self, games: Vec<PastGame>) {
        let mut taken = HashSet::new();
        let mut rest = Vec::new();
        // A game that is here with just the same tags must not lose its match to one with fewer.
        for game in games {
            let tags = Tags::of(&game);
            let same = self.same_games(&game, &tags).find(|index| !taken.contains(index));
            if same.is_some_and(|index| self.tags[index].0 == tags.0) {
                taken.insert(self.put(game, tags, same).1);
            } else {
                rest.push((game, tags));
            }
        }
        for (game, tags) in rest {
            let same = self.same_games(&game, &tags).find(|index| !taken.contains(index));
            taken.insert(self.put(game, tags, same).1);
        }
    }

    /// All the games.
    pub(crate) fn games(&self) -> &[PastGame] {
        &self.games
    }

    /// The games that were not there at the start.
    pub(crate) fn new_games(&self) -> &[PastGame] {
        &self.games[self.first_new..]
    }

    /// The games that were there, and have gained something.
    pub(crate) fn changed_games(&self) -> impl ExactSizeIterator<Item = &PastGame> {
        self.changed.iter().map(|&index| &self.games[index])
    }

    /// The indices of the games that are the same as this one, those with just its tags first.
    fn same_games(&mut self, game: &PastGame, tags: &Tags) -> impl Iterator<Item = usize> {
        let play = game.digest_of_play();
        for index in self.unread.remove(&play).unwrap_or_default() {
            self.index(index, Tags::of(&self.games[index]));
        }
        let names = tags.digest_of_names();
        let others = self.by_play.get(&play).into_iter().flatten().filter(move |it| it.0 != names);
        let equal = self.by_tags.get(&tags.digest_with(play));
        let candidates = equal.into_iter().chain(others.map(|(_, games)| games)).flatten();
        candidates.copied().filter(|&index| self.tags[index].agree(tags))
    }

    /// Merges the game into the `same` one, or else adds it. Gives the index at which it is.
    fn put(&mut self, mut game: PastGame, tags: Tags, same: Option<usize>) -> (Addition, usize) {
        if let Some(index) = same
            && let Some(merged) = self.games[index].merged(&game)
        {
            if merged == self.games[index] {
                return (Addition::Known, index);
            }
            self.games[index] = merged;
            self.index(index, Tags::of(&self.games[index]));
            if index < self.first_new {
                self.changed.insert(index);
            }
            return (Addition::Updated, index);
        }
        while !self.keys.insert(game.key) {
            game.key = mix(game.key, self.games.len() as u64);
        }
        let index = self.games.len();
        self.games.push(game);
        self.tags.push(Tags::default());
        self.index(index, tags);
        (Addition::New, index)
    }

    fn index(&mut self, index: usize, tags: Tags) {
        let play = self.games[index].digest_of_play();
        let names = tags.digest_of_names();
        self.by_tags.entry(tags.digest_with(play)).or_default().push(index);
        let groups = self.by_play.entry(play).or_insert_with(|| Vec::with_capacity(1));
        match groups.iter_mut().find(|group| group.0 == names) {
            Some((_, games)) => games.push(index),
            None => groups.push((names, vec![index])),
        }
        self.tags[index] = tags;
    }
}
