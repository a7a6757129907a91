//! The version, the completions and the man page.

use crate::Home;

#[test]
fn the_version_is_the_package_s() {
    let expected = concat!("quoridor ", env!("CARGO_PKG_VERSION"), "\n");
    assert_eq!(Home::new().ok("--version", ""), expected);
}

#[test]
fn the_help_lists_the_options_that_bots_declare() {
    let help = Home::new().ok("analyze --help", "");
    let line = help.lines().find(|line| line.trim().starts_with("expert:hash=")).unwrap();
    assert!(line.ends_with("in megabytes: a whole number from 1 to 1024"), "{line}");
    assert!(help.contains("[default: expert]"), "{help}");
}

#[test]
fn each_shell_gets_a_script() {
    let home = Home::new();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = home.ok(&format!("completions {shell}"), "");
        assert!(script.contains("no-save") && script.contains("must-pass"), "{shell}");
    }
    assert!(home.ok("completions bash", "").contains("easy medium hard expert"));
    home.refuses("completions csh", 2, "possible values: bash");
}

#[test]
fn the_man_page_has_every_command_and_flag() {
    let home = Home::new();
    let page = home.ok("man", "").replace("\\-", "-").replace('"', "");
    let sections: Vec<_> = page.split("\n.SH ").collect();
    let section = |name: &str| {
        let found = sections.iter().find(|text| text.lines().next() == Some(name));
        found.unwrap_or_else(|| panic!("no section {name}"))
    };
    assert!(section("ENVIRONMENT").contains("QUORIDOR_HOME"));
    assert!(section("FILES").contains(".local/share/quoridor"));
    assert!(section("EXIT STATUS").contains("wrong call"));

    let help = home.ok("--help", "");
    let groups = help.split("\n\n").filter(|paragraph| paragraph.starts_with("Commands "));
    let commands: Vec<_> = groups
        .flat_map(|group| group.lines().skip(1))
        .filter_map(|it| it.split_whitespace().next())
        .collect();
    assert!(commands.contains(&"play") && commands.contains(&"sim"), "{help}");
    for command in commands.into_iter().filter(|&command| command != "help") {
        let text = section(&format!("QUORIDOR {}", command.to_uppercase()));
        let help = home.ok(&format!("{command} --help"), "");
        let flags = help.split_whitespace().filter(|word| word.starts_with("--"));
        for flag in flags.filter(|&flag| flag != "--help") {
            assert!(text.contains(flag), "{command} {flag}");
        }
    }
}

#[test]
fn a_closed_pipe_ends_them_quietly() {
    for args in ["completions bash", "man"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Home::new().command(args).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn every_command_that_takes_a_bot_takes_the_same_names() {
    for call in [
        "play --no-save --level BOT",
        "analyze --bot BOT",
        "engine --bot BOT",
        "sim BOT easy --games 2",
    ] {
        for bot in ["blocker", "Medium"] {
            let run = Home::new().run(&call.replace("BOT", bot), "");
            assert_eq!(run.code, Some(0), "{call}, {bot}: {run:?}");
        }
    }
}
