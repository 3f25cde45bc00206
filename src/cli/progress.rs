//! Progress bars on standard error.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::pool::Progress;
use crate::report::units::number;
use console::Term;
use indicatif::{
    HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle, TermLike,
    WeakProgressBar,
};

/// A bar is redrawn this often even if no grid is done, so that a slow program shows its time.
const TICK: Duration = Duration::from_millis(100);
const MOST_DRAWS_A_SECOND: u8 = 20;
/// The terminal echoes Ctrl-C as `^C`. Without room for that, the line wraps and cannot be cleared.
const ROOM_FOR_ECHO: u16 = 8;

static SHOWN: Mutex<Option<WeakProgressBar>> = Mutex::new(None);

/// Shown only on a terminal, and cleared when dropped.
pub struct Bar {
    bar: ProgressBar,
    grids: Arc<AtomicU64>,
    /// How many grids there are, as far as is known.
    total: AtomicU64,
}

impl Bar {
    /// For a batch. The bar and the time left go by work, the count and the rate by grids.
    pub fn for_batch() -> Self {
        Self::new("{wide_bar} {grids}/{msg} grids, {rate} a second, {elapsed}{left}")
    }

    /// For a job of unknown length. It counts grids if there are any.
    pub fn for_step(activity: &str) -> Self {
        let bar = Self::new("{spinner} {msg}{counted}, {elapsed}");
        bar.step(activity);
        bar.show();
        bar
    }

    fn new(template: &str) -> Self {
        let grids = Arc::new(AtomicU64::new(0));
        let counted = Arc::clone(&grids);
        let count = move |_: &ProgressState, out: &mut dyn std::fmt::Write| {
            let _ = write!(out, "{}", counted.load(Relaxed));
        };
        let counted = Arc::clone(&grids);
        let rate = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let _ = out.write_str(&rate_of(counted.load(Relaxed), state));
        };
        let counted = Arc::clone(&grids);
        let if_counted = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            if let grids @ 1.. = counted.load(Relaxed) {
                let _ = write!(out, ": {grids} grids, {} a second", rate_of(grids, state));
            }
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::hidden().with_style(
            style
                .with_key("grids", count)
                .with_key("rate", rate)
                .with_key("counted", if_counted)
                .with_key("left", time_left),
        );
        Self { bar, grids, total: AtomicU64::new(0) }
    }

    /// Makes room for the results.
    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }

    fn show(&self) {
        let term = Term::buffered_stderr();
        if !ProgressDrawTarget::stderr().is_hidden() {
            let screen = Box::new(Narrowed(term));
            self.bar.set_draw_target(ProgressDrawTarget::term_like_with_hz(
                screen,
                MOST_DRAWS_A_SECOND,
            ));
            self.bar.enable_steady_tick(TICK);
            if let Ok(mut shown) = SHOWN.lock() {
                *shown = Some(self.bar.downgrade());
            }
        }
    }
}

fn rate_of(grids: u64, state: &ProgressState) -> String {
    number(grids as f64 / state.elapsed().as_secs_f64())
}

/// Nothing can be said of it before some work is done.
fn time_left(state: &ProgressState, out: &mut dyn std::fmt::Write) {
    if state.pos() > 0 {
        let _ = write!(out, ", {:#} left", HumanDuration(state.eta()));
    }
}

/// Clears the bar, if there is one, before an exit that runs no destructors.
pub fn clear_shown() {
    if let Some(bar) = SHOWN.lock().ok().and_then(|shown| shown.as_ref()?.upgrade()) {
        bar.finish_and_clear();
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.clear();
    }
}

impl Progress for Bar {
    fn begin(&self, grids: usize, work: u64) {
        self.total.store(grids as u64, Relaxed);
        self.bar.set_length(work);
        self.bar.set_message(grids.to_string());
        self.show();
    }

    fn add_grid(&self) {
        self.bar.inc_length(1);
        self.bar.set_message((self.total.fetch_add(1, Relaxed) + 1).to_string());
    }

    fn step(&self, activity: &str) {
        self.grids.store(0, Relaxed);
        self.bar.reset_elapsed();
        self.bar.set_message(activity.to_owned());
    }

    fn advance(&self, work: u64) {
        self.grids.fetch_add(1, Relaxed);
        self.bar.inc(work);
    }
}

/// A terminal that claims to be a little narrower than it is.
#[derive(Debug)]
struct Narrowed(Term);

impl TermLike for Narrowed {
    fn width(&self) -> u16 {
        self.0.width().saturating_sub(ROOM_FOR_ECHO).max(1)
    }

    fn move_cursor_up(&self, lines: usize) -> io::Result<()> {
        self.0.move_cursor_up(lines)
    }

    fn move_cursor_down(&self, lines: usize) -> io::Result<()> {
        self.0.move_cursor_down(lines)
    }

    fn move_cursor_right(&self, columns: usize) -> io::Result<()> {
        self.0.move_cursor_right(columns)
    }

    fn move_cursor_left(&self, columns: usize) -> io::Result<()> {
        self.0.move_cursor_left(columns)
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.0.write_line(text)
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        self.0.write_str(text)
    }

    fn clear_line(&self) -> io::Result<()> {
        self.0.clear_line()
    }

    fn flush(&self) -> io::Result<()> {
        self.0.flush()
    }
}
