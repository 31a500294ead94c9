//! What INFO sets, and the limits and options that follow from it.

use std::time::Duration;

use super::report::Detail;
use crate::engine::Options;
use crate::game::Rule;
use crate::protocol::quote;
use crate::search::{Clock, Limits};

/// The `time_left` that means no limit, and so the most that any time can be.
const UNLIMITED_MS: i64 = i32::MAX as i64;
/// The most memory that the process needs besides the table and the threads.
const BASE_MB: usize = 24;
const MB_PER_THREAD: usize = 8;
/// The table grows no larger unless its size is given, since `max_memory` may be any huge number.
const MAX_UNASKED_HASH_MB: usize = 2048;

/// An INFO command with a key that matters here.
pub(super) enum Setting {
    Rule(Rule),
    /// A rule by the code that GUIs give it, and the complaint if the host is none of them.
    GuiRule(Rule, String),
    /// Only hosts that follow the specification send this.
    GameType,
    Number(Key, i64),
    /// A rule that the engine cannot play, and the complaint.
    BadRule(String),
    /// A value that is no number, and the complaint.
    BadValue(String),
}

#[derive(Clone, Copy)]
pub(super) enum Key {
    TimeoutTurn,
    TimeoutMatch,
    TimeLeft,
    TimeIncrement,
    MaxDepth,
    MaxNode,
    MaxMemory,
    HashSize,
    ThreadNum,
    Strength,
    ShowDetail,
    Pondering,
    DatabaseReadonly,
}

impl Setting {
    /// None for a key that is to be ignored.
    pub(super) fn read(name: &str, value: &str) -> Option<Setting> {
        let key = match name.to_ascii_lowercase().as_str() {
            "rule" => return Some(Setting::rule(value)),
            "game_type" => return Some(Setting::GameType),
            "timeout_turn" => Key::TimeoutTurn,
            "timeout_match" => Key::TimeoutMatch,
            "time_left" => Key::TimeLeft,
            "time_increment" => Key::TimeIncrement,
            "max_depth" => Key::MaxDepth,
            "max_node" => Key::MaxNode,
            "max_memory" => Key::MaxMemory,
            "hash_size" => Key::HashSize,
            "thread_num" => Key::ThreadNum,
            "strength" => Key::Strength,
            "show_detail" => Key::ShowDetail,
            "pondering" => Key::Pondering,
            "database_readonly" => Key::DatabaseReadonly,
            _ => return None,
        };
        // Hosts in Python and JavaScript write 5000.0 and 1e+21; the cast saturates.
        Some(match value.parse::<f64>() {
            Ok(number) if !number.is_nan() => Setting::Number(key, number as i64),
            _ => Setting::BadValue(format!("ignored INFO {name}: {} is no number", quote(value))),
        })
    }

    fn rule(value: &str) -> Setting {
        let codes = Rule::ALL.map(|rule| format!("{} {rule}", rule.code())).join(", ");
        let complaint = format!("unsupported rule {}: the rules are {codes}", quote(value));
        match value.parse().ok().and_then(|code| Some((code, Rule::from_code(code)?))) {
            Some((code, rule)) if code == i64::from(rule.code()) => Setting::Rule(rule),
            Some((_, rule)) => Setting::GuiRule(rule, complaint),
            None => Setting::BadRule(complaint),
        }
    }
}

/// The flags' settings, as INFO has since changed them.
#[derive(Clone)]
pub(super) struct Settings {
    limits: Limits,
    /// The options asked for, before `max_memory` trims them.
    options: Options,
    is_hash_given: bool,
    max_memory_mb: Option<usize>,
    pub(super) clock: GameClock,
    pub(super) detail: Detail,
    pub(super) ponder: bool,
    pub(super) is_read_only: bool,
}

impl Settings {
    pub(super) fn new(limits: Limits, options: Options, is_hash_given: bool) -> Settings {
        let (max_memory_mb, clock, detail, ponder, is_read_only) = Default::default();
        Settings {
            limits,
            options,
            is_hash_given,
            max_memory_mb,
            clock,
            detail,
            ponder,
            is_read_only,
        }
    }

    /// Takes in a value. One out of range becomes the nearest in range, since INFO has no reply.
    pub(super) fn set(&mut self, key: Key, value: i64) {
        let limit = (value > 0).then_some(value);
        let within = |value: i64, most: usize| value.clamp(1, most as i64) as usize;
        match key {
            Key::TimeoutTurn => self.limits.time = Some(duration(value)),
            Key::TimeoutMatch => (self.clock.total, self.clock.counted) = (Some(value), None),
            Key::TimeLeft => self.clock.announced = Some(value),
            Key::TimeIncrement => self.clock.increment = duration(value),
            Key::MaxDepth => self.limits.depth = limit.map(|depth| within(depth, 1000) as u32),
            Key::MaxNode => self.limits.nodes = limit.map(i64::unsigned_abs),
            Key::MaxMemory => {
                self.max_memory_mb = limit.map(|bytes| within(bytes >> 20, i32::MAX as usize));
            }
            Key::HashSize => {
                self.options.hash_mb = within(value >> 10, Options::MAX_HASH_MB);
                self.is_hash_given = true;
            }
            Key::ThreadNum => self.options.threads = within(value, Options::MAX_THREADS),
            Key::Strength => {
                let tenths = value.clamp(10, 100) as u8;
                (self.options.level, self.options.level_hundredths) =
                    (tenths / 10, tenths % 10 * 10);
            }
            Key::ShowDetail => self.detail = Detail::from_code(value),
            Key::Pondering => self.ponder = value > 0,
            Key::DatabaseReadonly => self.is_read_only = value > 0,
        }
    }

    /// The limits of the next search.
    pub(super) fn limits(&self) -> Limits {
        Limits { clock: self.clock.reading(), ..self.limits.clone() }.or_default_time()
    }

    /// The options asked for, with the table and then the threads cut down to fit the memory.
    pub(super) fn options(&self) -> Options {
        let Some(limit) = self.max_memory_mb else { return self.options.clone() };
        let room = limit.saturating_sub(BASE_MB);
        let threads = self.options.threads.min(room.saturating_sub(1) / MB_PER_THREAD).max(1);
        let wanted = if self.is_hash_given { self.options.hash_mb } else { MAX_UNASKED_HASH_MB };
        let hash_mb = wanted.min(room.saturating_sub(threads * MB_PER_THREAD)).max(1);
        Options { threads, hash_mb, ..self.options.clone() }
    }
}

/// The engine's game clock, in milliseconds. It keeps running for hosts that do not announce it.
#[derive(Clone, Default)]
pub(super) struct GameClock {
    total: Option<i64>,
    /// A `time_left` that no search has used yet. Yixin-Board sends it before START.
    announced: Option<i64>,
    /// What was left after the last search of this game.
    counted: Option<i64>,
    increment: Duration,
}

impl GameClock {
    pub(super) fn restart(&mut self) {
        self.counted = None;
    }

    /// Charges a move to the clock.
    pub(super) fn spend(&mut self, time: Duration) {
        let after = |clock: Clock| (clock.remaining + clock.increment).saturating_sub(time);
        self.counted = match self.reading() {
            Some(clock) => Some(after(clock).as_millis() as i64),
            None => self.announced.or(self.counted),
        };
        self.announced = None;
    }

    fn reading(&self) -> Option<Clock> {
        let left = self.announced.or(self.counted).or(self.total)?;
        // A host with no game limit may still count down from its zero.
        let is_off = left <= 0 && self.total.is_some_and(|total| total <= 0);
        let clock = Clock { remaining: duration(left), increment: self.increment };
        (left < UNLIMITED_MS && !is_off).then_some(clock)
    }
}

fn duration(milliseconds: i64) -> Duration {
    Duration::from_millis(milliseconds.clamp(0, UNLIMITED_MS).unsigned_abs())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(pairs: &[(&str, &str)]) -> Settings {
        let mut settings = Settings::new(Limits::default(), Options::default(), false);
        for (name, value) in pairs {
            let Some(Setting::Number(key, value)) = Setting::read(name, value) else { panic!() };
            settings.set(key, value);
        }
        settings
    }

    /// The move's time and the clock's, in milliseconds.
    fn times(settings: &Settings) -> (Option<u128>, Option<u128>) {
        let Limits { time, clock, .. } = settings.limits();
        (time.map(|time| time.as_millis()), clock.map(|clock| clock.remaining.as_millis()))
    }

    #[test]
    fn times_follow_the_specification() {
        let cases: [(&[_], _); 9] = [
            (&[], (Some(1000), None)),
            (&[("timeout_turn", "0")], (Some(0), None)),
            (&[("TIMEOUT_TURN", "250.0"), ("timeout_match", "0")], (Some(250), None)),
            (&[("timeout_match", "0"), ("time_left", "-40")], (Some(1000), None)),
            (&[("timeout_match", "900"), ("time_left", "2147483647")], (Some(1000), None)),
            (&[("timeout_match", "900"), ("time_left", "-40")], (None, Some(0))),
            (&[("timeout_match", "900"), ("time_left", "5000")], (None, Some(5000))),
            (&[("timeout_match", "900")], (None, Some(900))),
            (&[("max_depth", "5"), ("timeout_match", "0")], (None, None)),
        ];
        for (pairs, expected) in cases {
            assert_eq!(times(&settings(pairs)), expected, "{pairs:?}");
        }
    }

    #[test]
    fn the_clock_runs_by_itself_until_it_is_announced() {
        let mut settings = settings(&[("timeout_match", "900"), ("time_increment", "50")]);
        settings.clock.spend(Duration::from_millis(300));
        assert_eq!(times(&settings).1, Some(650));
        settings.clock.restart();
        assert_eq!(times(&settings).1, Some(900));
        settings.set(Key::TimeLeft, 70);
        settings.clock.restart();
        assert_eq!(times(&settings).1, Some(70));
    }

    #[test]
    fn a_limit_of_zero_or_less_lifts_the_flag() {
        let flags = Limits { depth: Some(3), ..Limits::nodes(10) };
        let mut settings = Settings::new(flags, Options::default(), false);
        settings.set(Key::MaxNode, -1);
        settings.set(Key::MaxDepth, 0);
        assert_eq!((settings.limits().nodes, settings.limits().depth), (None, None));
    }

    #[test]
    fn memory_caps_the_table_and_then_the_threads() {
        let cases = [("0", (4, 512)), ("367001600", (4, 294)), ("50331648", (2, 8)), ("1", (1, 1))];
        for (bytes, expected) in cases {
            let pairs = [("max_memory", bytes), ("hash_size", "524288"), ("thread_num", "4")];
            let options = settings(&pairs).options();
            assert_eq!((options.threads, options.hash_mb), expected, "{bytes}");
        }
    }

    #[test]
    fn a_table_of_no_given_size_fills_the_memory() {
        let hash_mb = |bytes| settings(&[("max_memory", bytes)]).options().hash_mb;
        assert_eq!(["0", "367001600", "1e21"].map(hash_mb), [64, 318, 2048]);
    }

    #[test]
    fn strength_maps_onto_levels() {
        let level = |strength| settings(&[("strength", strength)]).options().exact_level();
        assert_eq!(
            ["-5", "0", "10", "35", "99", "1e30"].map(level),
            [1.0, 1.0, 1.0, 3.5, 9.9, 10.0]
        );
    }
}
