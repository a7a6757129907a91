//! A pseudo-terminal, and what a terminal would show of it.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::Home;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Longer than the program takes a second Enter or click for part of a double one.
const GLANCE: Duration = Duration::from_millis(320);

pub(super) struct Pty {
    master: Box<dyn MasterPty + Send>,
    input: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    child: Box<dyn Child + Send + Sync>,
}

impl Pty {
    /// Runs a line of shell at 80×24, in which `"$0"` is the program.
    pub(super) fn run(home: &Home, script: &str) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new("/bin/sh");
        command.args(["-c", script, env!("CARGO_BIN_EXE_quoridor")]);
        command.env("QUORIDOR_HOME", &home.path);
        command.env("TERM", "xterm-256color");
        command.env("LANG", "en_US.UTF-8");
        for name in ["RUST_LOG", "NO_COLOR", "LC_ALL", "LC_CTYPE"] {
            command.env_remove(name);
        }
        let child = pair.slave.spawn_command(command).unwrap();

        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes)
                && sender.send(bytes[..count].to_vec()).is_ok()
            {}
        });
        let input = pair.master.take_writer().unwrap();
        Self { master: pair.master, input, output, parser: vt100::Parser::new(24, 80, 0), child }
    }

    /// Before Enter or a click, takes the moment that a person needs to see the screen.
    pub(super) fn send(&mut self, bytes: &str) -> &mut Self {
        if bytes.contains('\r') || bytes.contains("\x1b[<0;") {
            thread::sleep(GLANCE);
        }
        self.input.write_all(bytes.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    pub(super) fn wait_for(&mut self, text: &str) -> &mut Self {
        while self.find(text).is_none() {
            let bytes = self.output.recv_timeout(PATIENCE);
            let bytes =
                bytes.unwrap_or_else(|_| panic!("no {text:?} in\n{}", self.screen().contents()));
            self.parser.process(&bytes);
        }
        self
    }

    /// Moves the mouse to a cell, counted from 0, and clicks there.
    pub(super) fn click_at(&mut self, column: usize, row: usize) -> &mut Self {
        let cell = format!("{};{}", column + 1, row + 1);
        self.send(&format!("\x1b[<35;{cell}M\x1b[<0;{cell}M\x1b[<0;{cell}m"))
    }

    #[track_caller]
    pub(super) fn click(&mut self, text: &str) -> &mut Self {
        let (column, row) = self.wait_for(text).find(text).unwrap();
        self.click_at(column, row)
    }

    /// The column and the row where the text begins, at its lowest on the screen.
    pub(super) fn find(&self, text: &str) -> Option<(usize, usize)> {
        let lines = self.screen().rows(0, self.screen().size().1).enumerate();
        lines.filter_map(|(row, line)| Some((line[..line.find(text)?].chars().count(), row))).last()
    }

    pub(super) fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows, cols);
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    /// Whether the terminal is as a shell needs it. Check while the script still runs.
    pub(super) fn is_restored(&self) -> bool {
        let (screen, modes) = (self.screen(), self.master.get_termios().unwrap().local_flags);
        let is_cooked = modes.bits() & rustix::termios::LocalModes::ICANON.bits() != 0;
        let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
        is_cooked
            && !(screen.alternate_screen()
                || screen.hide_cursor()
                || screen.bracketed_paste()
                || has_mouse)
    }

    /// Closes the terminal, and says whether the script then ended.
    pub(super) fn hang_up(self) -> bool {
        let Self { master, input, output, mut child, .. } = self;
        // The reading thread lets go of the terminal at the next output, which a resize brings.
        drop(output);
        master.resize(PtySize { rows: 30, ..PtySize::default() }).unwrap();
        drop((input, master));
        let deadline = Instant::now() + PATIENCE;
        while child.try_wait().unwrap().is_none() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(10));
        }
        child.try_wait().unwrap().is_some()
    }

    fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }
}
