use proptest::collection::vec;
use proptest::prelude::*;

use super::{Cpu, portable};
use crate::game::samples::for_all;

fn flags() -> impl Strategy<Value = (usize, [[u8; 512]; 2])> {
    (5..=22_usize, vec((0..2_usize, 0..484_usize, 0..8_u8), 0..12)).prop_map(|(size, bits)| {
        let mut flags = [[0; 512]; 2];
        for (side, cell, bit) in bits {
            flags[side][cell % (size * size)] |= 1_u8 << bit;
        }
        (size * size, flags)
    })
}

/// Otherwise the tests below would compare the portable kernels with themselves.
#[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
#[test]
fn the_target_has_vector_kernels() {
    assert_eq!(Cpu::available().count(), 2);
}

#[test]
fn flag_kernels_equal_their_portable_twins() {
    for_all(500, (flags(), any::<u8>()), |((area, flags), mask)| {
        for cpu in Cpu::available() {
            prop_assert_eq!(
                cpu.union_of_flags(&flags, area),
                portable::union_of_flags(&flags, area)
            );
            prop_assert_eq!(
                cpu.find_flags(&flags[0], area, mask),
                portable::find_flags(&flags[0], area, mask)
            );
        }
        Ok(())
    });
}

#[test]
fn selection_equals_its_portable_twin() {
    for_all(100, (vec(any::<[i32; 8]>(), 0..60), any::<bool>()), |(keys, is_last)| {
        let least = keys.as_flattened().iter().copied().min().filter(|_| is_last);
        let ceiling = least.or(keys.last().map(|group| group[3])).unwrap_or(0);
        for cpu in Cpu::available() {
            prop_assert_eq!(
                cpu.greatest_below(&keys, ceiling),
                portable::greatest_below(&keys, ceiling)
            );
        }
        Ok(())
    });
}

fn assert_projection_equals_its_twin<const N: usize>() {
    for_all(100, (vec(any::<i16>(), 9 * N), 0..=i16::MAX), |(numbers, most)| {
        let [onto, rows @ ..]: &[[i16; N]; 9] = numbers.as_chunks().0.try_into().unwrap();
        for cpu in Cpu::available() {
            prop_assert_eq!(
                cpu.project(rows.each_ref(), most, onto),
                portable::project(rows.each_ref(), most, onto)
            );
        }
        Ok(())
    });
}

#[test]
fn a_projection_of_any_width_equals_its_portable_twin() {
    assert_projection_equals_its_twin::<48>();
    assert_projection_equals_its_twin::<64>();
}

fn assert_dense_equals_its_twin<const OUT: usize>() {
    let numbers = (vec(any::<i16>(), 24), vec(any::<[i16; 2]>(), 12 * OUT), vec(any::<i32>(), OUT));
    for_all(100, numbers, |(inputs, weights, sums)| {
        let (weights, sums) = (weights.as_chunks::<OUT>().0, sums.try_into().unwrap());
        for cpu in Cpu::available() {
            prop_assert_eq!(
                cpu.dense(&inputs, weights, sums),
                portable::dense(&inputs, weights, sums)
            );
        }
        Ok(())
    });
}

#[test]
fn a_dense_layer_of_any_width_equals_its_portable_twin() {
    assert_dense_equals_its_twin::<8>();
    assert_dense_equals_its_twin::<32>();
    assert_dense_equals_its_twin::<64>();
}

fn assert_high_products_equal_their_twin<const N: usize>() {
    for_all(100, (vec(any::<i16>(), N), vec(-i16::MAX..=i16::MAX, N)), |(a, b)| {
        let (a, b): (&[i16; N], _) = (a.first_chunk().unwrap(), b.first_chunk().unwrap());
        for cpu in Cpu::available() {
            prop_assert_eq!(cpu.high_products(*a, b), portable::high_products(*a, b));
        }
        Ok(())
    });
}

#[test]
fn high_products_of_any_width_equal_their_portable_twin() {
    assert_high_products_equal_their_twin::<48>();
    assert_high_products_equal_their_twin::<64>();
}
