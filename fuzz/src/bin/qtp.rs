//! A referee's side of a QTP conversation.

#![no_main]

use quoridor_fuzz::{Hasty, assert_printable};
use quoridor_protocol::Server;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut accepted, mut accepted_replies) = (Vec::new(), Vec::new());
    let mut replies = converse(bytes).into_iter();
    for line in bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| is_command(line)) {
        let Some(reply) = replies.next() else {
            return assert!(String::from_utf8_lossy(&accepted).to_lowercase().contains("quit"));
        };
        reply.lines().for_each(|line| assert_printable(&line));
        assert!(reply.starts_with(['=', '?']) && !reply.contains("the bot"), "{reply}");
        if reply.starts_with('=') {
            accepted.extend(line);
            accepted_replies.push(reply);
        }
    }
    assert_eq!(replies.next(), None, "a command gets one reply");
    assert_eq!(converse(&accepted), accepted_replies, "a refused command changes nothing");
});

fn is_command(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line);
    line.trim_start_matches('\u{feff}').trim().chars().next().is_some_and(|first| first != '#')
}

fn converse(input: &[u8]) -> Vec<String> {
    let mut output = Vec::new();
    Server::new("Hasty", Box::new(Hasty)).serve_qtp(input, &mut output).unwrap();
    String::from_utf8(output).unwrap().split_terminator("\n\n").map(str::to_owned).collect()
}
