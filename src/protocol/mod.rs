//! The three line protocols, as protocol.md describes them.

#[cfg(feature = "cli")]
pub(crate) mod baseline;
#[cfg(feature = "cli")]
pub(crate) mod gomocup;
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod lines;
#[cfg(feature = "cli")]
mod notation;
#[cfg(feature = "cli")]
mod player;
#[cfg(feature = "cli")]
mod ponder;
#[cfg(feature = "cli")]
mod serve;

#[cfg(feature = "cli")]
pub(crate) use serve::{Host, Setup, serve, serve_program};

/// The start of a host's text, made safe to repeat in a reply.
pub(crate) fn quote(text: &str) -> String {
    const SHOWN: usize = 30;
    let ellipsis = if text.chars().nth(SHOWN).is_some() { "..." } else { "" };
    format!("{:?}{ellipsis}", text.chars().take(SHOWN).collect::<String>())
}
