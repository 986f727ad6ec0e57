//! Being started from a desktop: a double click on the program, or something dropped on it, means `open`.

use std::ffi::OsString;
use std::io::{IsTerminal, stdout};
use std::path::Path;

/// `args` with `open` put in, if that is what they mean.
pub fn with_implied_command(mut args: Vec<OsString>, is_command: impl Fn(&OsString) -> bool) -> Vec<OsString> {
    let exists = |arg: &OsString| Path::new(arg).exists();
    match args.get(1) {
        None if !args.is_empty() && is_double_click() => {}
        Some(first) if exists(first) && !is_command(first) => {
            // A spreadsheet is often dropped together with its art.
            if args[1..].iter().all(exists) {
                args[1..]
                    .sort_by_key(|arg| Path::new(arg).is_dir() || crate::table::is_picture(&arg.to_string_lossy()));
                args.truncate(2);
            }
        }
        _ => return args,
    }
    args.insert(1, "open".into());
    args
}

/// Explorer gives a program a console of its own, which is still empty. In a terminal, a prompt has moved the cursor.
#[cfg(windows)]
fn is_double_click() -> bool {
    let cursor = crossterm_winapi::ScreenBuffer::current().and_then(|screen| Ok(screen.info()?.cursor_pos()));
    stdout().is_terminal() && cursor.is_ok_and(|at| (at.x, at.y) == (0, 0))
}

/// A file manager gives a program a screen, and no terminal.
#[cfg(not(windows))]
fn is_double_click() -> bool {
    let has_terminal = stdout().is_terminal() || std::io::stdin().is_terminal() || std::io::stderr().is_terminal();
    !has_terminal
        && ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some_and(|it| !it.is_empty()))
}
