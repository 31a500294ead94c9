//! The names of renju's 26 openings.

use std::fmt;

use crate::game::{Game, Point, images};

/// The third stone as steps right and up from the first, the name, and its Chinese characters.
type Entry = ((i32, i32), &'static str, &'static str);

/// The second stone is one step up.
const DIRECT: [Entry; 13] = [
    ((0, 2), "Kansei", "寒星"),
    ((1, 2), "Keigetsu", "溪月"),
    ((2, 2), "Sosei", "疏星"),
    ((1, 1), "Kagetsu", "花月"),
    ((2, 1), "Zangetsu", "残月"),
    ((1, 0), "Ugetsu", "雨月"),
    ((2, 0), "Kinsei", "金星"),
    ((0, -1), "Shogetsu", "松月"),
    ((1, -1), "Kyugetsu", "丘月"),
    ((2, -1), "Shingetsu", "新月"),
    ((0, -2), "Zuisei", "瑞星"),
    ((1, -2), "Sangetsu", "山月"),
    ((2, -2), "Yusei", "游星"),
];

/// The second stone is one step up and right.
const INDIRECT: [Entry; 13] = [
    ((2, 2), "Chosei", "长星"),
    ((2, 1), "Kyogetsu", "峡月"),
    ((2, 0), "Kosei", "恒星"),
    ((2, -1), "Suigetsu", "水月"),
    ((2, -2), "Ryusei", "流星"),
    ((1, 0), "Ungetsu", "云月"),
    ((1, -1), "Hogetsu", "浦月"),
    ((1, -2), "Rangetsu", "岚月"),
    ((0, -1), "Gingetsu", "银月"),
    ((0, -2), "Myojo", "明星"),
    ((-1, -1), "Shagetsu", "斜月"),
    ((-1, -2), "Meigetsu", "名月"),
    ((-2, -2), "Suisei", "彗星"),
];

/// One of the openings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OpeningName {
    pub(crate) name: &'static str,
    pub(crate) characters: &'static str,
    kind: &'static str,
    number: usize,
}

impl OpeningName {
    /// The opening of a game on 15×15 with no set-up stones, in any rotation or reflection.
    pub(crate) fn of(game: &Game, setup: usize) -> Option<OpeningName> {
        let &[(first, black), (second, white), (third, again)] = game.stones().first_chunk()?;
        let alternates = [black, white, again].map(|color| color.index()) == [0, 1, 0];
        if game.size() != 15 || setup > 0 || first != game.centre() || !alternates {
            return None;
        }
        let steps = |point: Point| {
            (
                i32::from(point.x()) - i32::from(first.x()),
                i32::from(first.y()) - i32::from(point.y()),
            )
        };
        let [seconds, thirds] = [second, third].map(|point| images(point, game.size()).map(steps));
        seconds.into_iter().zip(thirds).find_map(|(second, third)| {
            let (kind, entries) = match second {
                (0, 1) => ("direct", &DIRECT),
                (1, 1) => ("indirect", &INDIRECT),
                _ => return None,
            };
            let (number, &(_, name, characters)) =
                (1..).zip(entries).find(|(_, it)| it.0 == third)?;
            Some(OpeningName { name, characters, kind, number })
        })
    }
}

impl fmt::Display for OpeningName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let OpeningName { name, characters, kind, number } = self;
        write!(f, "{name} {characters} ({kind} {number})")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::game::Rule;
    use crate::game::samples::played;

    #[test]
    fn every_start_in_the_central_squares_has_one_name() {
        let square = |reach: u8| {
            let span = move || 7 - reach..=7 + reach;
            span().flat_map(move |y| span().map(move |x| Point::new(x, y)))
        };
        let mut counts = BTreeMap::new();
        for moves in square(1).flat_map(|b| square(2).map(move |c| [Point::new(7, 7), b, c])) {
            if let Ok(game) = Game::from_moves(15, Rule::Renju, &moves) {
                *counts.entry(OpeningName::of(&game, 0).unwrap().name).or_insert(0) += 1;
            }
        }
        assert_eq!(counts.len(), 26);
        // Three openings of each kind lie on their line of symmetry.
        assert_eq!(counts.values().filter(|&&count| count == 4).count(), 6);
        assert_eq!(counts.values().filter(|&&count| count == 8).count(), 20);
    }

    #[test]
    fn only_a_played_start_from_the_centre_has_a_name() {
        let name = |moves, setup| OpeningName::of(&played(Rule::Renju, moves), setup);
        assert_eq!(name("h8g8g9a1", 0).unwrap().to_string(), "Kagetsu 花月 (direct 4)");
        assert_eq!(name("h8g9i9", 0).unwrap().to_string(), "Hogetsu 浦月 (indirect 7)");
        for (moves, setup) in
            [("h8h9", 0), ("h8h9h11", 0), ("h8h10h9", 0), ("g8g9g10", 0), ("h8h9h10", 1)]
        {
            assert_eq!(name(moves, setup), None, "{moves}");
        }
    }
}
