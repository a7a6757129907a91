//! How much one client may ask for, and all together. `docs/server.md` lists these for users.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::http::HeaderMap;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use quoridor_online::Refusal;

pub(crate) const MAX_BODY_BYTES: usize = 2048;
pub(crate) const MAX_HEAD_BYTES: usize = 16 << 10;
pub(crate) const MAX_KEY_BYTES: usize = 200;

/// The time for a request's head to arrive, and for its body.
pub(crate) const READ_TIME: Duration = Duration::from_secs(10);

/// For each client, and in all. A class behind one router is one client.
const OPEN_GAMES: (usize, usize) = (50, 20_000);
const STREAMS: (usize, usize) = (100, 40_000);
const CONNECTIONS: (usize, usize) = (300, 50_000);

/// For each client: at once, and then one for each period.
const REQUESTS: (u32, Duration) = (1000, Duration::from_millis(10));
const NEW_GAMES: (u32, Duration) = (100, Duration::from_secs(10));

/// An IPv4 address, or the 64 bits that one IPv6 network has in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Client(IpAddr);

pub(crate) struct Limits {
    proxies: Vec<IpAddr>,
    counts_clients: bool,
    pub(crate) games: Arc<Counter>,
    pub(crate) streams: Arc<Counter>,
    pub(crate) connections: Arc<Counter>,
    requests: DefaultKeyedRateLimiter<Client>,
    new_games: DefaultKeyedRateLimiter<Client>,
}

/// Counts the things of one kind that are held.
pub(crate) struct Counter {
    what: &'static str,
    most: (usize, usize),
    /// By client, and in all.
    held: Mutex<(HashMap<Client, usize>, usize)>,
}

/// One thing that counts until this is dropped.
pub(crate) struct Permit(Arc<Counter>, Option<Client>);

impl Limits {
    /// `connections` is as many as the system allows.
    pub(crate) fn new(proxies: &[IpAddr], counts_clients: bool, connections: usize) -> Arc<Self> {
        let counter = |what, most| Arc::new(Counter { what, most, held: Mutex::default() });
        let limiter = |(burst, period)| {
            let quota = Quota::with_period(period).zip(NonZeroU32::new(burst));
            RateLimiter::keyed(
                quota.map(|(quota, burst)| quota.allow_burst(burst)).expect("neither is 0"),
            )
        };
        let connections = connections.min(CONNECTIONS.1);
        Arc::new(Self {
            proxies: proxies.iter().map(IpAddr::to_canonical).collect(),
            counts_clients,
            games: counter("open games", OPEN_GAMES),
            // Some connections stay free, so that those who follow a game can still move.
            streams: counter("streams of events", (STREAMS.0, STREAMS.1.min(connections / 5 * 4))),
            connections: counter("connections", (CONNECTIONS.0, connections)),
            requests: limiter(REQUESTS),
            new_games: limiter(NEW_GAMES),
        })
    }

    /// The client at the other end of a connection, unless that is a proxy or has no limits.
    pub(crate) fn peer(&self, address: IpAddr) -> Option<Client> {
        (self.counts_clients && !self.is_proxy(address)).then(|| Client::at(address))
    }

    /// The client that has made a request, unless it has no limits. Each proxy adds the address that
    /// it has heard from, so the last one that is no proxy's is true.
    pub(crate) fn client(&self, peer: IpAddr, headers: &HeaderMap) -> Option<Client> {
        let lists =
            headers.get_all("x-forwarded-for").iter().map(|it| it.to_str().unwrap_or_default());
        let forwarded =
            lists.flat_map(|list| list.split(',')).rev().map_while(|it| it.trim().parse().ok());
        let address = std::iter::once(peer).chain(forwarded).find(|&it| !self.is_proxy(it));
        self.counts_clients.then(|| Client::at(address.unwrap_or(peer)))
    }

    pub(crate) fn count_request(&self, client: Option<Client>) -> Result<(), Refusal> {
        count(&self.requests, client, "too many requests come from this address; wait a moment")
    }

    pub(crate) fn count_new_game(&self, client: Option<Client>) -> Result<(), Refusal> {
        count(&self.new_games, client, "too many new games come from this address; wait a minute")
    }

    /// Forgets the clients that have been quiet.
    pub(crate) fn tidy(&self) {
        for limiter in [&self.requests, &self.new_games] {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }

    fn is_proxy(&self, address: IpAddr) -> bool {
        self.proxies.contains(&address.to_canonical())
    }
}

fn count(
    limiter: &DefaultKeyedRateLimiter<Client>,
    client: Option<Client>,
    reason: &str,
) -> Result<(), Refusal> {
    client
        .map_or(Ok(()), |client| limiter.check_key(&client).map_err(|_| Refusal::new(429, reason)))
}

impl Client {
    fn at(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address @ IpAddr::V4(_) => address,
        })
    }
}

impl Counter {
    /// Counts one more, also against the client if there is one.
    pub(crate) fn take(self: &Arc<Self>, client: Option<Client>) -> Result<Permit, Refusal> {
        let ((each, all), what) = (self.most, self.what);
        let (by_client, total) = &mut *self.held.lock().unwrap_or_else(PoisonError::into_inner);
        if client.and_then(|client| by_client.get(&client)) >= Some(&each) {
            return Err(Refusal::new(
                429,
                format_args!("one address may have at most {each} {what}"),
            ));
        } else if *total >= all {
            return Err(Refusal::new(503, format_args!("the server is full: it has {all} {what}")));
        }
        if let Some(client) = client {
            *by_client.entry(client).or_default() += 1;
        }
        *total += 1;
        Ok(Permit(Arc::clone(self), client))
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let (by_client, total) = &mut *self.0.held.lock().unwrap_or_else(PoisonError::into_inner);
        *total -= 1;
        if let Some(client) = self.1
            && let Some(count @ 2..) = by_client.remove(&client)
        {
            by_client.insert(client, count - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ip(text: &str) -> IpAddr {
        text.parse().unwrap()
    }

    #[test]
    fn a_forwarded_address_is_believed_only_from_a_named_proxy() {
        let limits = Limits::new(&[ip("127.0.0.1"), ip("10.0.0.2")], true, 100);
        for (peer, forwarded, client) in [
            ("192.0.2.1", "192.0.2.9", "192.0.2.1"),
            ("127.0.0.1", "192.0.2.9", "192.0.2.9"),
            ("::ffff:127.0.0.1", "192.0.2.7, 192.0.2.9, 10.0.0.2", "192.0.2.9"),
            ("127.0.0.1", "192.0.2.7, nonsense", "127.0.0.1"),
            ("127.0.0.1", "2001:db8::1:2", "2001:db8::"),
        ] {
            let mut headers = HeaderMap::new();
            headers.insert("x-forwarded-for", forwarded.parse().unwrap());
            assert_eq!(limits.client(ip(peer), &headers), Some(Client(ip(client))), "{forwarded}");
        }
    }

    #[test]
    fn a_counter_refuses_a_greedy_client_and_then_everyone_until_there_is_room() {
        let counter = Arc::new(Counter { what: "things", most: (2, 3), held: Mutex::default() });
        let [first, second] = ["192.0.2.1", "192.0.2.2"].map(|it| Some(Client::at(ip(it))));
        let status = |client| counter.take(client).err().map(|refusal| refusal.status);
        let mut permits = vec![counter.take(first).unwrap(), counter.take(first).unwrap()];
        assert_eq!([status(first), status(second)], [Some(429), None]);
        permits.push(counter.take(None).unwrap());
        assert_eq!(status(second), Some(503));
        permits.clear();
        assert!(status(first).is_none() && counter.held.lock().unwrap().0.is_empty());
    }
}
