//! The names of SGF's properties.

/// The properties that are read.
const READ: &str = "GM SZ RU AE AB AW PL B W C GC GN PB PW RE QPR FF CA";
/// Other properties in common use whose value may look like a point.
const HARMLESS: &str = "5A AN AP BC BR BT CP CR DD EV FA FG ID L LB LIBTITLE M MA N ON OT PC RG RO \
                        SC SE SL SO SQ TB TR TW US VW WC WR WT";

/// The properties of a move or of the position after it, rather than of the whole game.
const ANNOTATIONS: &str = "B W BL WL BM C CR DO FA 5A GB GW HO IT LB MA N SL SQ TE TR UC V";

/// A property's standard spelling, if it is a known one.
pub(super) fn standard(written: &str) -> Option<&'static str> {
    let known = || READ.split(' ').chain(HARMLESS.split(' '));
    let find = |text: &str| known().find(|name| name.eq_ignore_ascii_case(text));
    match written {
        // These make up nearly all of a large tree.
        "B" => Some("B"),
        "W" => Some("W"),
        "LB" => Some("LB"),
        // Old files spell names out, as in `AddBlack`: the capitals are the name.
        _ => find(written).or_else(|| {
            find(&String::from_iter(written.chars().filter(|c| !c.is_lowercase()).take(4)))
        }),
    }
}

pub(super) fn is_an_annotation(name: &str) -> bool {
    ANNOTATIONS.split(' ').any(|known| known == name)
}

/// Whether the main line leaves this property to the writer.
pub(super) fn is_header(name: &str) -> bool {
    matches!(name, "FF" | "GM" | "CA" | "SZ")
}

/// Whether a property of this name, once written, reads back as itself.
pub(in crate::record) fn is_stored_name(name: &str, on_main_line: bool) -> bool {
    let is_word = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic());
    (is_word || name == "5A")
        && standard(name).is_none_or(|standard| standard == name)
        && !(on_main_line && is_header(name))
}
