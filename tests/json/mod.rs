//! The JSON protocol, spoken to the real binary through pipes.

mod fuzz;
mod hosting;
mod load;
mod requests;
mod searching;

use crate::protocol::host::{self, ENDLESS, Host, QUICK};
use serde_json::{Value, json};

/// Far from decided, so a search of it ends only at a limit.
const QUIET: &str = "h8i8k7f10";
/// Black wins by threes and fours.
const BLACK_WINS: &str = "h8a1i8a15j9o1j10o15";

fn parse(line: &str) -> Value {
    serde_json::from_str(line).unwrap_or_else(|error| panic!("{error}: {line}"))
}

impl Host {
    fn request(&mut self, request: Value) {
        self.send(&request.to_string());
    }

    /// The next final reply, past any reports.
    fn done(&mut self) -> Value {
        std::iter::repeat_with(|| parse(&self.line())).find(|it| it["done"] == true).unwrap()
    }

    fn answer(&mut self, request: Value) -> Value {
        self.request(request);
        self.done()
    }
}

/// The final replies among `lines`.
fn finals(lines: &[String]) -> Vec<Value> {
    lines.iter().map(|line| parse(line)).filter(|reply| reply["done"] == true).collect()
}
