//! The checks of the Python package, and of the examples in Python.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::output::{Failure, note};
use crate::tool::{Tool, build_program};

const FOLDER: &str = "target/python";

pub(crate) fn check() -> Result<(), Failure> {
    let folder = crate::root().join(FOLDER);
    let environment =
        Environment::create("python3".as_ref(), &folder.join("venv"), ".ci/requirements.txt")?;
    environment.tool("ruff check --no-cache").run()?;
    environment.tool("ruff format --no-cache --check").run()?;

    // The wheel is built from the source distribution, which shows that this is whole. Its files
    // have a fixed date, so in a shared target folder cargo would take old code for new.
    let wheels = folder.join("wheels");
    _ = fs::remove_dir_all(&wheels);
    environment
        .tool("maturin build --sdist --profile dev --manifest-path crates/python/Cargo.toml --out")
        .args([&wheels])
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .run()?;
    environment.install_package(&wheels)?;

    build_program()?;
    environment
        .tool("mypy --config-file crates/python/pyproject.toml")
        .args(["crates/python/python", "examples", "benches/python.py"])
        .run()?;
    environment.tool("stubtest quoridor_rs._native").run()?;
    environment.test()?;

    let Some(python) = env::var_os("OTHER_PYTHON") else {
        note("The oldest versions were not tested; `.ci/run python` fetches and tests them.");
        return Ok(());
    };
    let oldest =
        Environment::create(&python, &folder.join("oldest"), ".ci/requirements-oldest.txt")?;
    oldest.install_package(&wheels)?;
    oldest.test()
}

/// A virtual environment.
struct Environment {
    programs: PathBuf,
}

impl Environment {
    fn create(python: &OsStr, folder: &Path, requirements: &str) -> Result<Self, Failure> {
        let environment =
            Self { programs: folder.join(if cfg!(windows) { "Scripts" } else { "bin" }) };
        Tool::with_program(python, "python3 -m venv").args([folder]).run()?;
        environment.tool("pip install --quiet --requirement").args([requirements]).run()?;
        Ok(environment)
    }

    fn install_package(&self, wheels: &Path) -> Result<(), Failure> {
        self.tool(
            "pip install --quiet --force-reinstall --no-deps --no-index quoridor-rs --find-links",
        )
        .args([wheels])
        .run()
    }

    fn test(&self) -> Result<(), Failure> {
        self.tool("pytest --quiet -p no:cacheprovider crates/python/tests").run()
    }

    fn tool(&self, line: &'static str) -> Tool {
        let program = self.programs.join(line.split(' ').next().unwrap_or(line));
        Tool::with_program(program, line)
            .with_programs_from(&self.programs)
            .env("PYTHONDONTWRITEBYTECODE", "1")
    }
}
