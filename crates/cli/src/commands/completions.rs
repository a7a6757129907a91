use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, ValueHint};
use clap_complete::Shell;

use crate::bot::Bots;
use crate::failure::Result;
use crate::output;

const EXAMPLES: &str = "\
Examples:
  quoridor completions bash > ~/.local/share/bash-completion/completions/quoridor
  quoridor completions fish > ~/.config/fish/completions/quoridor.fish
  quoridor completions powershell | Out-String | Invoke-Expression
  quoridor completions zsh > \"$fpath[1]/_quoridor\"";

/// Print a script with which a shell completes commands, flags and levels
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The shell to write it for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(args: &Args, cli: Command, bots: &Bots) -> Result<()> {
    // clap takes only names that last as long as the program.
    let levels: Vec<_> =
        bots.level_names().into_iter().map(|level| &*level.to_owned().leak()).collect();
    let mut cli =
        cli.mut_subcommands(|command| command.mut_args(|arg| with_suggestions(arg, &levels)));
    // The generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut cli, "quoridor", &mut script);
    output::line(String::from_utf8_lossy(&script).trim_end())
}

/// A shell offers the names of files for any value, unless it is told better.
fn with_suggestions(arg: Arg, levels: &[&'static str]) -> Arg {
    if ["level", "bot", "bots", "against", "judge"].contains(&arg.get_id().as_str()) {
        arg.value_parser(PossibleValuesParser::new(levels))
    } else if arg.get_action().takes_values() && arg.get_value_hint() == ValueHint::Unknown {
        arg.value_hint(ValueHint::Other)
    } else {
        arg
    }
}
