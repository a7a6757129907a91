//! Teaches the Expert's network by self-play: play, train, test against the best, keep if better.

mod batch;
mod fit;
mod folder;
mod model;
mod ops;
mod optimizer;
mod options;
mod record;
mod samples;
mod selfplay;

use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};
use clap::Parser;
use quoridor_bot_api::{Limits, Random, Registry};
use quoridor_engine::training::{self, Network};
use quoridor_sim::Simulation;

use crate::folder::Folder;
use crate::model::Model;
use crate::options::Options;
use crate::samples::Corpus;

/// Training makes and drops large tensors all the time. The system's allocator gives their pages
/// back each time, which takes longer than the arithmetic.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Games are saved in parts of this many.
const PART: u64 = 1000;

/// One game in this many is kept out of training, to measure on.
const HOLD_OUT: usize = 40;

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
    /// The best network so far. Until there is one, the handcrafted evaluation plays.
    champion: Option<Arc<Network>>,
}

impl Generation<'_> {
    fn run(&self) -> Result<()> {
        self.play()?;
        let weights = self.train()?;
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

    /// Trains the last generation's network, whether or not that was kept, or else the best one.
    fn train(&self) -> Result<Vec<u8>> {
        if let Some(weights) = folder::read(&self.folder.weights(self.number))? {
            return Ok(weights);
        }
        let mut random = Random::stream(self.seed, u64::MAX);
        let last = folder::read(&self.folder.weights(self.number - 1))?;
        let model = match last.or(folder::read(&self.folder.champion())?) {
            Some(weights) if !self.options.afresh => Model::import(&weights)?,
            _ => Model::new(&mut random)?,
        };
        let games = self.folder.newest_games(self.number, self.options.window)?;
        let (mut held_out, mut taught) = (Vec::new(), Vec::new());
        for (index, game) in games.into_iter().enumerate() {
            if index % HOLD_OUT == 0 {
                held_out.push(game);
            } else {
                taught.push(game);
            }
        }
        ensure!(!taught.is_empty(), "there are no games to learn from");
        let [held_out, taught] = [held_out, taught].map(|games| Corpus::new(games, &mut random));
        fit::fit(&model, &taught, self.options.samples, self.options.rate, random.next_u64())?;
        let weights = model.weights()?.export()?;
        let rounded = Model::import(&weights)?;
        let seen = fit::measure(&rounded, &taught)?;
        let unseen = fit::measure(&rounded, &held_out)?;
        let exact = fit::measure(&model, &held_out)?;
        eprintln!(
            "generation {}: {} positions; {seen}; held out {unseen}; before rounding {exact}",
            self.number,
            taught.positions()
        );
        folder::write(&self.folder.weights(self.number), &weights)?;
        Ok(weights)
    }

    /// Whether the challenger scores more than half against the champion, and the result in words.
    fn test(&self, challenger: Arc<Network>) -> Result<(bool, String)> {
        let mut registry = Registry::new();
        let limits = Limits::new().with_nodes(self.options.test_nodes);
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
