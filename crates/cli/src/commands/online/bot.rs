//! `join --bot`: a bot at a seat. It leaves the person's profile alone.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use quoridor_bot_api::{Bot, Clock, Context, Limits, Random};
use quoridor_online::{Acceptance, Client, GameLink, Name, News, Order};
use quoridor_rules::Move;
use quoridor_text::printable;

use crate::bot::Bots;
use crate::failure::{Failure, Result};
use crate::home::{self, since_1970 as now};
use crate::network::{self, Caller, Delivery, next_event};
use crate::output;

/// After a refusal, the bot waits this long before it asks for anything else.
const PAUSE: Duration = Duration::from_secs(1);

pub(super) fn play(link: &GameLink, spec: &str, name: Option<Name>, bots: &Bots) -> Result<()> {
    let (mut bot, seed) = (bots.create(spec).map_err(Failure::usage)?, home::fresh_seed());
    bot.new_game(seed).map_err(Failure::data)?;
    // Its options may be a command line, which is none of the others' business.
    let kind: String = spec.chars().take_while(|&c| c != ':').take(20).collect();
    let name = name.map_or_else(|| format!("Bot ({kind})").parse(), Ok).map_err(Failure::usage)?;
    let mut client = Client::visiting(link.clone(), None, now());
    client.accept(&Acceptance { name, key: Some(format!("{:x}", network::secret())) }, now());

    let (sender, answers) = mpsc::channel::<Delivery>();
    let (mut caller, mut random) = (Caller::new(sender), Random::new(seed));
    let (mut printed, mut is_cut_off, mut breakdown) = (0, false, None);
    while !client.state().is_some_and(|state| state.is_over() && client.seat().is_some()) {
        if client.may_move() {
            match choose(bot.as_mut(), &client, &mut random) {
                Ok(mv) => client.play(mv, now()),
                Err(why) => {
                    breakdown = Some(why);
                    client.send(Order::Resign, now());
                }
            }
        } else if let Some(order) = courtesy(&client) {
            client.send(order, now());
        }
        caller.follow(client.calls());
        let answer = next_event(&answers, client.next_tick(now()).map(|wait| wait.min(PAUSE)));
        let news = answer.and_then(|answer| client.hear(answer.take(), now()));
        client.tick(now());

        let refusal = if let Some(News::Refused(why)) = &news { Some(why.as_str()) } else { None };
        let setback = refusal.or(client.trouble(now()));
        if let Some(why) = client.failure().or(setback.filter(|_| client.seat().is_none())) {
            return Err(Failure::data(format_args!("at {}: {why}", link.server)));
        }
        setback.into_iter().filter(|_| !is_cut_off).for_each(output::warning);
        is_cut_off = setback.is_some();
        thread::sleep(if refusal.is_some() { PAUSE } else { Duration::ZERO });
        print_moves(&client, &mut printed)?;
    }
    match client.state().and_then(|state| state.winner) {
        Some(winner) => output::line(format_args!("{} wins", client.viewpoint().colour(winner)))?,
        None => output::line("The game is unfinished")?,
    }
    breakdown
        .map_or(Ok(()), |why| Err(Failure::data(format_args!("the bot has resigned, since {why}"))))
}

fn choose(bot: &mut dyn Bot, client: &Client, random: &mut Random) -> Result<Move, String> {
    let table = client.table().ok_or("there is no game")?;
    let increment = table.time_control().map(|control| control.clock().increment());
    let clock = |player| Some(Clock::new(client.time_left(player, now())?, increment?));
    let clocks: Vec<_> = table.position().players().map(clock).collect();
    let limits = clock(table.position().turn()).into_iter().fold(Limits::new(), Limits::with_clock);
    let context = &mut Context::new(table.game(), random).with_limits(limits).with_clocks(&clocks);
    let mv = bot.choose(context).map_err(|why| format!("it gave no move: {why}"))?.best_move();
    table.position().check(mv).map_err(|why| format!("its move {mv} is illegal: {why}"))?;
    Ok(mv)
}

/// What keeps a game from lasting for ever: the bot claims one that another has left, and agrees to
/// end one that repeats.
fn courtesy(client: &Client) -> Option<Order> {
    let (state, own) = client.state().zip(client.player()).filter(|_| !client.is_sending())?;
    if client.may_claim(now()) {
        return Some(Order::Claim);
    }
    (state.repeats && !state.offers.is_empty() && !state.offers.contains(&own))
        .then_some(Order::Agree)
}

fn print_moves(client: &Client, printed: &mut usize) -> Result<()> {
    let Some(table) = client.table().filter(|_| client.player().is_some()) else { return Ok(()) };
    let (game, colour) = (table.game(), |player| client.viewpoint().colour(player));
    for (ply, mv) in game.moves().iter().enumerate().skip(*printed) {
        if ply == 0 {
            for player in game.start().players() {
                let name = printable(table.name(player).unwrap_or_default());
                output::line(format_args!("{} is {name}", colour(player)))?;
            }
        }
        output::line(format_args!("{} plays {mv}", colour(game.mover(ply))))?;
    }
    *printed = game.moves().len();
    Ok(())
}
