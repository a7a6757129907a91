use std::io;

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use crate::failure::Result;
use crate::output;

const EXAMPLES: &str = "\
Examples:
  quoridor man > quoridor.1
  quoridor man > ~/.local/share/man/man1/quoridor.1";

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {}

/// One page holds every command, so that there is one file to install.
pub(crate) fn run(Args {}: &Args, cli: Command) -> Result<()> {
    let mut cli = cli.disable_help_subcommand(true);
    cli.build();
    let man = with_usage(cli.clone());
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    // Flags and positions must be neither hyphenated nor stretched.
    Roff::new().control("nh", []).control("ad", ["l"]).to_writer(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    for command in cli.get_subcommands() {
        write_command(command, &mut page)?;
    }
    after_help(&cli, "SH").to_writer(&mut page)?;
    output::line(String::from_utf8_lossy(&page).trim_end())
}

/// The command's page, with the usage that `--help` gives as its synopsis. The default synopsis
/// leaves out the flags' values.
fn with_usage(mut command: Command) -> Man {
    let usage = command.render_usage().to_string().replacen("Usage:", "", 1);
    Man::new(command.override_usage(usage))
}

/// Writes a subcommand as one section of the page.
fn write_command(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let heading = format!("QUORIDOR {}", command.get_name().to_uppercase());
    let about = command.get_about().map(ToString::to_string).unwrap_or_default();
    Roff::new().control("SH", [heading.as_str()]).text([roman(about)]).to_writer(page)?;

    let man = with_usage(command.clone().mut_arg("help", |help| help.hide(true)));
    let mut sections = Vec::new();
    man.render_synopsis_section(&mut sections)?;
    man.render_options_section(&mut sections)?;
    page.extend(String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ").bytes());
    after_help(command, "SS").to_writer(page)
}

/// The end of the command's help. Each paragraph has a heading, and then lines that are either an
/// example or, in two columns, a term and its meaning.
fn after_help(command: &Command, heading: &str) -> Roff {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let mut roff = Roff::new();
    for line in text.lines().filter(|line| !line.is_empty()) {
        if let Some(title) = line.strip_suffix(':') {
            roff.control(heading, [title.to_uppercase().as_str()]);
        } else if let Some((term, meaning)) = line.trim().split_once("   ") {
            roff.control("TP", []).text([bold(term)]).text([roman(meaning.trim())]);
        } else {
            roff.control("nf", []).text([roman(line.trim())]).control("fi", []);
        }
    }
    roff
}
