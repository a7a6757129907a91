//! Adding games to those of a profile, without adding any twice.
//!
//! Two games are *the same* if their moves and winners match, and no tag that both have differs.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::PastGame;
use super::tags::{Tags, mix};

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
        if let Some(index) = same
            && let Some(addition) = self.merge(index, &game)
        {
            return (addition, &self.games[index]);
        }
        let (game, index) = (self.with_free_key(game), self.games.len());
        self.games.push(game);
        self.tags.push(Tags::default());
        self.index(index, tags);
        (Addition::New, &self.games[index])
    }

    /// Merges in the games of another profile, and gives those that are not here, without keeping them.
    /// They are different games, however alike they look, so no two of them are taken for the same one.
    ///
    /// It goes through them twice, and so never holds them all.
    pub(crate) fn merge_distinct<Games: Iterator<Item = PastGame>>(
        &mut self,
        games: impl Fn() -> Games,
    ) -> impl Iterator<Item = PastGame> {
        let mut taken = HashSet::new();
        // A game that is here with just the same tags must not lose its match to one with fewer.
        let is_merged: Vec<_> = games().map(|game| self.take(&game, &mut taken, true)).collect();
        games().zip(is_merged).filter_map(move |(game, is_merged)| {
            let is_new = !is_merged && !self.take(&game, &mut taken, false);
            is_new.then(|| self.with_free_key(game))
        })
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

    /// Merges the game into a same one that is not yet `taken`, and says whether there is one.
    fn take(&mut self, game: &PastGame, taken: &mut HashSet<usize>, needs_all_tags: bool) -> bool {
        let play = game.digest_of_play();
        // Reading the tags is most of the work.
        if !self.unread.contains_key(&play) && !self.by_play.contains_key(&play) {
            return false;
        }
        let tags = Tags::of(game);
        let same = self.same_games(game, &tags).find(|index| !taken.contains(index));
        let same = same.filter(|&index| !needs_all_tags || self.tags[index] == tags);
        same.is_some_and(|index| self.merge(index, game).is_some() && taken.insert(index))
    }

    /// Merges the game into the one at that index, unless together they pass a limit.
    fn merge(&mut self, index: usize, game: &PastGame) -> Option<Addition> {
        let merged = self.games[index].merged(game)?;
        if merged == self.games[index] {
            return Some(Addition::Known);
        }
        self.games[index] = merged;
        self.index(index, Tags::of(&self.games[index]));
        if index < self.first_new {
            self.changed.insert(index);
        }
        Some(Addition::Updated)
    }

    fn with_free_key(&mut self, mut game: PastGame) -> PastGame {
        while !self.keys.insert(game.key) {
            game.key = mix(game.key, self.keys.len() as u64);
        }
        game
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
