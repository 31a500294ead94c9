use rand::RngExt;

use super::portable;
use crate::random::generator;

#[test]
fn flag_kernels_equal_their_portable_twins() {
    let mut random = generator(Some(1));
    for round in 0..500 {
        let area = (5 + round % 18_usize).pow(2);
        let mut flags = [[0; 512]; 2];
        for _ in 0..random.random_range(0..12) {
            flags[random.random_range(0..2)][random.random_range(0..area)] |=
                1 << random.random_range(0..8);
        }
        let mask = random.random();
        assert_eq!(super::union_of_flags(&flags, area), portable::union_of_flags(&flags, area));
        assert_eq!(
            super::find_flags(&flags[0], area, mask),
            portable::find_flags(&flags[0], area, mask)
        );
    }
}

#[test]
fn selection_equals_its_portable_twin() {
    let mut random = generator(Some(2));
    for groups in 0..60 {
        let keys: Vec<[i32; 8]> = (0..groups).map(|_| random.random()).collect();
        let ceiling = keys.last().map_or(0, |group| group[3]);
        assert_eq!(super::greatest_below(&keys, ceiling), portable::greatest_below(&keys, ceiling));
    }
}
