//! The checks of the Python package, and of the examples in Python.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};

use xshell::{Shell, cmd};

use crate::output::{Failure, note};
use crate::tool::{build_program, execute, put_first_on_path, root, shell};

const FOLDER: &str = "target/python";

pub(crate) fn check() -> Result<(), Failure> {
    let folder = root().join(FOLDER);
    let environment =
        Environment::create("python3".as_ref(), &folder.join("venv"), ".ci/requirements.txt")?;
    let Environment { sh, bin } = &environment;
    execute(cmd!(sh, "{bin}/ruff check --no-cache"))?;
    execute(cmd!(sh, "{bin}/ruff format --no-cache --check"))?;

    // The wheel is built from the source distribution, which shows that this is whole. Its files
    // have a fixed date, so in a shared target folder cargo would take old code for new.
    let wheels = folder.join("wheels");
    _ = fs::remove_dir_all(&wheels);
    let build = cmd!(sh, "{bin}/maturin build --sdist --profile dev --out {wheels}");
    let build = build.args(["--manifest-path", "crates/python/Cargo.toml"]);
    execute(build.env("CARGO_PROFILE_DEV_DEBUG", "false"))?;
    environment.install_package(&wheels)?;

    build_program()?;
    let mypy = cmd!(sh, "{bin}/mypy --config-file crates/python/pyproject.toml");
    execute(mypy.args(["crates/python/python", "examples", "benches/python.py"]))?;
    execute(cmd!(sh, "{bin}/stubtest quoridor_rs._native"))?;
    environment.test()?;

    let skip =
        |what| note(format_args!("{what} not tried; `.ci/run python` fetches all that it takes."));
    match env::var_os("PYTORCH_PYTHON") {
        Some(python) => train_briefly(&environment, &python, &folder.join("alphazero"), &wheels)?,
        None => skip("PyTorch was"),
    }
    let Some(python) = env::var_os("OTHER_PYTHON") else {
        skip("The oldest versions were");
        return Ok(());
    };
    let oldest =
        Environment::create(&python, &folder.join("oldest"), ".ci/requirements-oldest.txt")?;
    oldest.install_package(&wheels)?;
    oldest.test()
}

/// A round of the PyTorch example, and another from its checkpoint.
fn train_briefly(
    Environment { sh, bin }: &Environment,
    python: &OsStr,
    folder: &Path,
    wheels: &Path,
) -> Result<(), Failure> {
    _ = fs::remove_dir_all(folder);
    let pip = cmd!(sh, "{bin}/pip install --quiet --no-deps --no-index --target {folder}");
    execute(pip.args(["quoridor-rs", "--find-links"]).arg(wheels))?;
    for rounds in ["1", "2"] {
        let train = cmd!(sh, "{python} examples/alphazero.py --games 8 --simulations 4");
        execute(
            train.args(["--rounds", rounds, "--folder"]).arg(folder).env("PYTHONPATH", folder),
        )?;
    }
    Ok(())
}

/// A virtual environment.
struct Environment {
    sh: Shell,
    /// The folder of its programs.
    bin: PathBuf,
}

impl Environment {
    fn create(python: &OsStr, folder: &Path, requirements: &str) -> Result<Self, Failure> {
        let (sh, bin) = (shell(), folder.join(if cfg!(windows) { "Scripts" } else { "bin" }));
        execute(cmd!(sh, "{python} -m venv {folder}"))?;
        put_first_on_path(&sh, &bin);
        sh.set_var("PYTHONDONTWRITEBYTECODE", "1");
        execute(cmd!(sh, "{bin}/pip install --quiet --requirement {requirements}"))?;
        Ok(Self { sh, bin })
    }

    fn install_package(&self, wheels: &Path) -> Result<(), Failure> {
        let Self { sh, bin } = self;
        let pip = cmd!(sh, "{bin}/pip install --quiet --force-reinstall --no-deps --no-index");
        execute(pip.args(["quoridor-rs", "--find-links"]).arg(wheels))
    }

    fn test(&self) -> Result<(), Failure> {
        let Self { sh, bin } = self;
        // An exception in a destructor is otherwise only printed.
        let strict = "error::pytest.PytestUnraisableExceptionWarning";
        execute(cmd!(
            sh,
            "{bin}/pytest --quiet -p no:cacheprovider -W {strict} crates/python/tests"
        ))
    }
}
