//! The names of SGF's properties.

/// The properties that are read, in the order in which they take effect within a node.
const READ: [&[&str]; 5] = [
    &["GM", "SZ", "RU"],
    &["AE"],
    &["AB", "AW"],
    &["PL", "B", "W"],
    &["C", "GC", "GN", "PB", "PW", "RE", "QPR"],
];
/// Other properties in common use whose value may look like a point.
const HARMLESS: &str = "5A AN AP BC BR BT CP CR DD EV FA FG ID L LB M MA N ON OT PC RG RO SC SE SL \
                        SO SQ TB TR TW US VW WC WR WT";

#[derive(Clone, Copy)]
pub(super) enum Name<'a> {
    /// The standard spelling, and the place in the order.
    Read(&'static str, usize),
    Harmless,
    Unknown(&'a str),
}

impl Name<'_> {
    pub(super) fn of(written: &str) -> Name<'_> {
        // Old files spell names out, as in `AddBlack`: the capitals are the name.
        let capitals: String = written.chars().filter(|c| !c.is_lowercase()).take(4).collect();
        let find = |text: &str| {
            let read = READ.iter().enumerate().find_map(|(order, names)| {
                Some(Name::Read(names.iter().find(|name| name.eq_ignore_ascii_case(text))?, order))
            });
            let is_harmless = || HARMLESS.split(' ').any(|name| name.eq_ignore_ascii_case(text));
            read.or_else(|| is_harmless().then_some(Name::Harmless))
        };
        find(written).or_else(|| find(&capitals)).unwrap_or(Name::Unknown(written))
    }
}
