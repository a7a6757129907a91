//! Taking over the terminal, and giving it back whatever happens.

use std::io::{self, BufWriter, Stdout, stdout};
use std::mem::ManuallyDrop;
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute, queue};
use ratatui::backend::CrosstermBackend;
use ratatui::{Frame, Terminal};

/// Room for a whole frame, which then reaches the terminal in one write and without flicker.
const FRAME_BYTES: usize = 1 << 17;

/// Whether the terminal is as we found it. The panic hook and signal handlers need to know.
pub(super) static RESTORED: LazyLock<Arc<AtomicBool>> =
    LazyLock::new(|| Arc::new(AtomicBool::new(true)));

/// The terminal in raw mode on its alternate screen, until this is dropped.
///
/// ratatui's own drop is left out: on a closed terminal it panics, trying to say so there.
pub(super) struct FullScreen(ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>);

impl FullScreen {
    pub(super) fn enter() -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            report(info);
        }));
        let output = BufWriter::with_capacity(FRAME_BYTES, stdout());
        let screen = Self(ManuallyDrop::new(Terminal::new(CrosstermBackend::new(output))?));
        take_over()?;
        Ok(screen)
    }

    pub(super) fn draw(&mut self, render: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        // After a panic on another thread, its message must stay readable.
        if RESTORED.load(Ordering::SeqCst) { Ok(()) } else { self.0.draw(render).map(drop) }
    }

    /// Blanks the screen and both of ratatui's buffers, so that the next frame is drawn in full.
    pub(super) fn clear(&mut self) -> io::Result<()> {
        self.0.swap_buffers();
        self.0.swap_buffers();
        queue!(self.0.backend_mut(), Clear(ClearType::All))
    }

    /// Asks the terminal to put the text on the clipboard. It does not say whether it has.
    pub(super) fn copy(&mut self, text: &str) -> io::Result<()> {
        queue!(self.0.backend_mut(), CopyToClipboard::to_clipboard_from(text))
    }

    /// Takes the terminal over afresh, since a shell may have changed the screen and its modes.
    pub(super) fn reenter(&mut self) -> io::Result<()> {
        restore();
        take_over()?;
        self.clear()
    }

    pub(super) fn suspend(&mut self) -> io::Result<()> {
        restore();
        #[cfg(unix)]
        super::unix::suspend_process()?;
        self.reenter()
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

fn take_over() -> io::Result<()> {
    enable_raw_mode()?;
    RESTORED.store(false, Ordering::SeqCst);
    execute!(stdout(), EnterAlternateScreen, Clear(ClearType::All), EnableMouseCapture)?;
    // The old Windows console cannot, and then a paste arrives as keys.
    let _ = execute!(stdout(), EnableBracketedPaste);
    Ok(())
}

/// Each step is tried even if one before it fails: there is nobody left to tell.
fn restore() {
    if !RESTORED.load(Ordering::SeqCst) {
        let _ = execute!(stdout(), DisableBracketedPaste);
        let _ = execute!(stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = disable_raw_mode();
        RESTORED.store(true, Ordering::SeqCst);
    }
}
