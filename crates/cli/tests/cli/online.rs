//! Clocks, and servers that are missing or wrong. The page's tests play whole games on a real one.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::thread;

use crate::{Home, events};

/// The address of a server that gives every request that response.
fn server_that_says(response: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            thread::spawn(move || {
                _ = stream.read(&mut [0; 4096]);
                _ = stream.write_all(response.as_bytes());
                _ = stream.shutdown(std::net::Shutdown::Write);
                _ = stream.read_to_end(&mut Vec::new());
            });
        }
    });
    address
}

#[test]
fn a_game_with_clocks_shows_them_and_ends_when_one_runs_out() {
    let home = Home::new();
    let out = home.ok("play --humans 2 --first 1 --tc 600+2", "e2\ne8\n");
    assert!(out.contains("Clocks: ") && events(&out).contains(&"Orange plays e8"), "{out}");
    assert!(home.ok("play --resume", "").contains("Clocks: "));

    let mut game = home.spawn("play --new --humans 2 --first 1 --tc 0.2");
    game.type_line("e2\ne8");
    game.wait_for("Orange wins");
    home.refuses("play --tc soon", 2, "soon");
}

#[test]
fn a_server_that_is_missing_or_wrong_is_an_error_that_stays_text() {
    let home = Home::new();
    home.refuses("invite", 2, "--server");
    home.refuses("join example.org", 2, "#game=ID");
    let closed =
        format!("http://{}", TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
    let servers = [
        closed,
        server_that_says("HTTP/1.1 404 Not Found\r\n\r\n{\"error\": \"\\u001b[2J\"}"),
        server_that_says("HTTP/1.1 200 OK\r\n\r\ndata: {\"status\": \"\u{1b}[2J\"}\n\n"),
        server_that_says("\u{1b}[2J\r\n\r\n"),
    ];
    thread::scope(|scope| {
        for server in &servers {
            for args in ["invite --server @", "join @/#game=a", "join @/#game=a --bot easy"] {
                scope.spawn(move || {
                    let run = Home::new().run(&args.replace('@', server), "");
                    assert_eq!((run.code, run.out.as_str()), (Some(1), ""), "{args}: {run:?}");
                    assert!(
                        run.err.contains(server) && !run.err.contains('\u{1b}'),
                        "{args}: {run:?}"
                    );
                });
            }
        }
    });
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_a_profile_or_a_backup_since_they_hold_seats() {
    use std::os::unix::fs::PermissionsExt;

    let home = Home::new();
    home.ok("play --humans 2 --first 1", "e2\n");
    assert!(home.command("backup").arg(home.file("backup")).output().unwrap().status.success());
    for name in ["save.bin", "backup"] {
        assert_eq!(home.file(name).metadata().unwrap().permissions().mode() & 0o077, 0, "{name}");
    }
}
