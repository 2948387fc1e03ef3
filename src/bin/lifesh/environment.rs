//! What the environment says about the terminal, colour and folders.

use std::env::var_os;
use std::io::IsTerminal;
use std::path::PathBuf;

use clap::ColorChoice;
use etcetera::BaseStrategy;

/// Where the history and an unfinished game are kept.
pub fn state_folder() -> Option<PathBuf> {
    let base = etcetera::choose_base_strategy().ok()?;
    Some(base.state_dir().unwrap_or_else(|| base.data_dir()).join("lifesh"))
}

/// Where the record of games and puzzles is kept.
pub fn data_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join("lifesh"))
}

/// Whether to use colour. Boards, messages and `--help` all use this decision.
pub fn wants_colour(choice: ColorChoice, stream: &impl IsTerminal) -> bool {
    match choice {
        ColorChoice::Always => true,
        ColorChoice::Never => false,
        ColorChoice::Auto => colour_setting().unwrap_or_else(|| stream.is_terminal() && !is_dumb()),
    }
}

/// The choice made by `NO_COLOR`, `FORCE_COLOR`, `CLICOLOR_FORCE` or `CLICOLOR`, in that order.
fn colour_setting() -> Option<bool> {
    let setting = |name| var_os(name).filter(|value| !value.is_empty());
    let is_on = |name| setting(name).map(|value| value != "0" && value != "false");
    let forbidden = setting("NO_COLOR").map(|_| false);
    forbidden
        .or(is_on("FORCE_COLOR"))
        .or(is_on("CLICOLOR_FORCE").filter(|&on| on))
        .or(is_on("CLICOLOR").filter(|&on| !on))
}

/// Whether the terminal cannot move its cursor. The list matches rustyline's unsupported terminals.
pub fn is_dumb() -> bool {
    let term = var_os("TERM").unwrap_or_default();
    ["dumb", "emacs", "cons25"].iter().any(|name| term.eq_ignore_ascii_case(name))
}

/// Whether the terminal takes UTF-8, and so can draw half blocks.
pub fn has_blocks() -> bool {
    let mut settings = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().filter_map(var_os);
    let locale = settings.find(|value| !value.is_empty()).unwrap_or_default();
    let is_utf8 = locale.to_string_lossy().to_lowercase().replace('-', "").contains("utf8");
    (cfg!(windows) || is_utf8) && !is_dumb()
}

/// Where Golly keeps the rules that a user has added, and then those that it comes with.
pub fn golly_rule_folders() -> Vec<PathBuf> {
    const IN_HOME: [&str; 3] =
        [".golly", "Library/Application Support/Golly", "AppData/Roaming/Golly"];
    const INSTALLED: [&str; 3] =
        ["/usr/local/share/golly", "/usr/share/golly", "/Applications/Golly"];
    let own = std::env::home_dir().into_iter().flat_map(|home| IN_HOME.map(|path| home.join(path)));
    own.chain(INSTALLED.map(PathBuf::from)).map(|golly| golly.join("Rules")).collect()
}
