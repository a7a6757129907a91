//! The real server, over loopback.

mod api;
mod durability;
mod limits;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

const PROGRAM: &str = env!("CARGO_BIN_EXE_quoridor-server");

/// A server, which is killed when this is dropped.
struct Server {
    child: Child,
    api: Api,
}

#[derive(Clone)]
struct Api {
    /// Its host and port.
    address: String,
    agent: ureq::Agent,
}

/// A game of two in which player 1 opens: its path, and each player's token.
#[derive(Clone)]
struct Game {
    path: String,
    tokens: [String; 2],
}

impl Server {
    fn start(data: &Path, flags: &[&str]) -> Self {
        Self::run(
            Command::new(PROGRAM).args(["--listen", "127.0.0.1:0", "--data"]).arg(data).args(flags),
        )
    }

    fn run(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address = line.strip_prefix("listening on http://").unwrap().to_owned();
        let agent =
            ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        Self { child, api: Api { address, agent } }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

impl Api {
    /// The status and the JSON of the answer, unless the connection fails.
    fn try_post(&self, path: &str, token: &str, body: &Value) -> Option<(u16, Value)> {
        let mut request = self.agent.post(format!("http://{}{path}", self.address));
        if !token.is_empty() {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        read(request.send(body.to_string()).ok()?)
    }

    fn post(&self, path: &str, token: &str, body: &Value) -> (u16, Value) {
        self.try_post(path, token, body).unwrap()
    }

    fn get(&self, path: &str) -> (u16, Value) {
        read(self.agent.get(format!("http://{}{path}", self.address)).call().unwrap()).unwrap()
    }

    fn try_game(&self, tc: Option<&str>) -> Option<Game> {
        let (_, host) =
            self.try_post("/api/games", "", &json!({"name": "Ann", "first": 1, "tc": tc}))?;
        let path = format!("/api/games/{}", host["id"].as_str()?);
        let (_, guest) = self.try_post(&format!("{path}/seats"), "", &json!({"name": "Ben"}))?;
        Some(Game {
            path,
            tokens: [host["token"].as_str()?.into(), guest["token"].as_str()?.into()],
        })
    }

    fn game(&self, tc: Option<&str>) -> Game {
        self.try_game(tc).unwrap()
    }

    /// Makes that ply of a game in which both pawns step to and fro.
    fn try_step(&self, game: &Game, ply: usize) -> Option<(u16, Value)> {
        let body = json!({"ply": ply, "move": (["e2", "e8", "e1", "e9"][ply % 4])});
        self.try_post(&format!("{}/moves", game.path), &game.tokens[ply % 2], &body)
    }

    fn step(&self, game: &Game, ply: usize) -> (u16, Value) {
        self.try_step(game, ply).unwrap()
    }

    fn events(&self, path: &str, token: Option<&str>) -> impl Iterator<Item = Value> + use<> {
        let request = self.agent.get(format!("http://{}{path}/events", self.address));
        let request = token
            .into_iter()
            .fold(request, |it, token| it.header("authorization", format!("Bearer {token}")));
        let lines = BufReader::new(request.call().unwrap().into_body().into_reader()).lines();
        lines
            .map_while(Result::ok)
            .filter_map(|line| serde_json::from_str(line.strip_prefix("data:")?).ok())
    }
}

fn read(mut response: ureq::http::Response<ureq::Body>) -> Option<(u16, Value)> {
    let text = response.body_mut().read_to_string().ok()?;
    Some((response.status().as_u16(), serde_json::from_str(&text).unwrap_or(Value::String(text))))
}
