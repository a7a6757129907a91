use quoridor_online::{GameLink, LinkError};

#[test]
fn a_link_is_found_as_people_pass_it_on() {
    let home = "http://home:8080/".parse().unwrap();
    for (text, expected) in [
        ("https://example.org/#game=a1", Ok("https://example.org/#game=a1")),
        (
            "Play me: <HTTPS://Example.org/q/?from=chat#game=a1>.",
            Ok("https://example.org/q/#game=a1"),
        ),
        ("http://[::1]:80#game=a1\n", Ok("http://[::1]:80/#game=a1")),
        ("game=a1", Ok("http://home:8080/#game=a1")),
        ("https://example.org/#game=../../x", Err(LinkError::Id)),
        ("https://example.org/#game=", Err(LinkError::Id)),
        ("https://me@example.org/#game=a1", Err(LinkError::Server)),
        ("https://example.org/'$(x)'/#game=a1", Err(LinkError::Server)),
        ("http://example.org:99999/#game=a1", Err(LinkError::Server)),
        ("http://[::1]:/#game=a1", Err(LinkError::Server)),
        ("file:///etc/#game=a1", Err(LinkError::Server)),
    ] {
        let found = GameLink::find(text, Some(&home)).unwrap().map(|link| link.to_string());
        assert_eq!(found, expected.map(str::to_owned), "{text}");
    }
    assert_eq!(GameLink::find("https://example.org/#e2e8", Some(&home)), None);
}
