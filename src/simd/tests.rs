use rand::RngExt;

use super::{Row, Swap, WeightPairs, portable};
use crate::random::{Random, generator};

const CHANNELS: usize = 48;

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

#[test]
fn network_kernels_equal_their_portable_twins() {
    let mut random = generator(Some(3));
    for round in 0..200 {
        // Odd rounds use the whole range, where the arithmetic wraps.
        let limit = [1500, i16::MAX][round % 2];
        let mut row = || Row(std::array::from_fn(|_| random.random_range(-limit..=limit)));
        let (table, onto): (Vec<_>, Row<CHANNELS>) = ((0..8).map(|_| row()).collect(), row());
        let picks: Vec<[u16; 4]> =
            (0..round % 33).map(|_| [(); 4].map(|()| random.random_range(0..8))).collect();

        let swaps = || {
            picks.iter().map(|&[sum, old_row, new_row, pool]| Swap {
                sum,
                old_row,
                new_row,
                pool: pool.into(),
            })
        };
        let [mut fast, mut plain] = [(); 2].map(|()| ([onto; 32], [onto; 8]));
        super::swap_rows(&table, swaps(), &table, &mut fast.0, &mut fast.1);
        portable::swap_rows(&table, swaps(), &table, &mut plain.0, &mut plain.1);
        assert_eq!(fast, plain);

        let chosen = [(); 8].map(|()| random.random_range(0..8));
        let [mut fast, mut plain] = [[0; 8]; 2];
        super::project(&table, &chosen, &onto, &mut fast);
        portable::project(&table, &chosen, &onto, &mut plain);
        assert_eq!(fast, plain);

        assert_dense_equals_its_twin::<64>(&mut random, &onto);
        assert_dense_equals_its_twin::<16>(&mut random, &onto);
    }
}

fn assert_dense_equals_its_twin<const OUT: usize>(random: &mut Random, inputs: &Row<CHANNELS>) {
    let weights: Vec<WeightPairs<OUT>> = (0..CHANNELS / 2).map(|_| random.random()).collect();
    let [mut fast, mut plain] = [random.random::<[i32; OUT]>(); 2];
    super::dense(&inputs.0, &weights, &mut fast);
    portable::dense(&inputs.0, &weights, &mut plain);
    assert_eq!(fast, plain);
}
