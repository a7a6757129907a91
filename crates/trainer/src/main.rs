//! Teaches the Expert's network by self-play: play, train, test against the best, keep if better.

mod batch;
mod fit;
mod folder;
mod model;
mod record;
mod selfplay;
mod sparse;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context as _, Result};
use clap::builder::RangedU64ValueParser;
use clap::{Parser, value_parser};
use quoridor_bot_api::{Limits, Random, Registry};
use quoridor_engine::training::{self, Network};
use quoridor_sim::Simulation;

use crate::folder::Folder;
use crate::model::Model;
use crate::record::Corpus;

/// Games are saved in parts of this many.
const PART: u64 = 1000;

/// One game in this many is kept out of training, to measure on.
const HOLD_OUT: usize = 40;

/// Trains the Expert's network. Run it again with the same folder to go on.
#[derive(Parser)]
#[command(name = "cargo xtask train")]
struct Options {
    /// Where games, models and the best weights (weights.bin) are kept
    #[arg(long, default_value = "target/train")]
    dir: PathBuf,
    /// Stop after the generation with this number
    #[arg(long, default_value_t = 10)]
    generations: u32,
    /// Thousands of games played in each generation
    #[arg(long, default_value_t = 5, value_parser = value_parser!(u64).range(1..=1000))]
    kilogames: u64,
    /// Nodes a move, in self-play and in the test
    #[arg(long, default_value_t = 1000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Train on about this many of the newest games
    #[arg(long, default_value_t = 30_000, value_parser = count())]
    window: usize,
    /// Positions shown to the network in each generation
    #[arg(long, default_value_t = 1_500_000, value_parser = count())]
    lessons: usize,
    /// The learning rate at the start of each generation
    #[arg(long, default_value_t = 0.003, value_parser = rate)]
    rate: f64,
    /// Games in the test against the best weights so far
    #[arg(long, default_value_t = 300, value_parser = value_parser!(u64).range(2..))]
    test_games: u64,
    /// The seed of all draws
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..)
}

fn rate(text: &str) -> Result<f64, &'static str> {
    let rate = text.parse::<f64>().ok().filter(|&rate| 0.0 < rate && rate <= 1.0);
    rate.ok_or("a rate is above 0 and at most 1")
}

fn main() -> Result<()> {
    let options = Options::parse();
    let folder = Folder::open(&options.dir)?;
    for number in (1..=options.generations).filter(|&number| !folder.result(number).exists()) {
        let champion = folder::read_network(&folder.champion())?;
        let seed = Random::stream(options.seed, number.into()).next_u64();
        Generation { options: &options, folder: &folder, number, seed, champion }.run()?;
    }
    println!("The best weights are in {}", folder.champion().display());
    Ok(())
}

struct Generation<'a> {
    options: &'a Options,
    folder: &'a Folder,
    number: u32,
    seed: u64,
    /// The best network so far. Until there is one, the written evaluation plays.
    champion: Option<Arc<Network>>,
}

impl Generation<'_> {
    fn run(&self) -> Result<()> {
        self.play()?;
        let weights = self.train()?.export()?;
        let (better, summary) = self.test(folder::network(&weights)?)?;
        if better {
            folder::write(&self.folder.champion(), &weights)?;
        }
        let line = format!("{summary}: {}\n", if better { "kept" } else { "not kept" });
        print!("generation {}: {line}", self.number);
        folder::write(&self.folder.result(self.number), line.as_bytes())
    }

    fn play(&self) -> Result<()> {
        for part in 0..self.options.kilogames {
            let (path, numbers) =
                (self.folder.games(self.number, part), part * PART..(part + 1) * PART);
            if !path.exists() {
                let games =
                    selfplay::play(self.champion.as_ref(), self.options.nodes, self.seed, numbers)?;
                folder::write_games(&path, &games)?;
                eprintln!("generation {}: {} games", self.number, (part + 1) * PART);
            }
        }
        Ok(())
    }

    /// Goes on from the last generation's model, whether or not that was kept.
    fn train(&self) -> Result<Model> {
        let mut random = Random::stream(self.seed, u64::MAX);
        let model = Model::new(&mut random)?;
        let [last, own] = [self.number - 1, self.number].map(|number| self.folder.model(number));
        if let Some(path) = [&own, &last].into_iter().find(|path| path.exists()) {
            model.load(path).with_context(|| format!("cannot read {}", path.display()))?;
        }
        if own.exists() {
            return Ok(model);
        }
        let games = self.folder.newest_games(self.number, self.options.window)?;
        let (mut held_out, mut taught) = (Vec::new(), Vec::new());
        for (index, game) in games.into_iter().enumerate() {
            if index % HOLD_OUT == 0 { &mut held_out } else { &mut taught }.push(game);
        }
        let (held_out, taught) = (Corpus::new(held_out), Corpus::new(taught));
        fit::fit(&model, &taught, self.options.lessons, self.options.rate, &mut random)?;
        let (seen, unseen) = (fit::measure(&model, &taught)?, fit::measure(&model, &held_out)?);
        eprintln!(
            "generation {}: {} positions; {seen}; held out {unseen}",
            self.number,
            taught.positions()
        );
        folder::replace(&own, |draft| model.save(draft))?;
        Ok(model)
    }

    /// Whether the challenger scores more than half against the champion, and the result in words.
    fn test(&self, challenger: Arc<Network>) -> Result<(bool, String)> {
        let (mut registry, limits) =
            (Registry::new(), Limits::new().with_nodes(self.options.nodes));
        for (name, network) in
            [("challenger", Some(challenger)), ("champion", self.champion.clone())]
        {
            registry.register(name, move |_| {
                Ok(Box::new(training::expert(network.clone()).with_limits(limits).with_hash(1)))
            });
        }
        let test = Simulation::new(&registry, ["challenger", "champion"]);
        let report = test.with_games(self.options.test_games).with_seed(self.seed).run()?;
        let lead = report.lead.context("a match has a lead")?;
        Ok((lead.elo > 0.0, format!("{:+.0} ± {:.0} Elo", lead.elo, lead.elo_margin)))
    }
}
