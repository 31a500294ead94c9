//! The shape of a set of weights: the sizes of its matrices, which lie one after another.
//!
//! A shape may grow by new matrices at its end, and by new rows and columns at a matrix's end. They
//! do nothing while they are zero, so any larger shape can hold the weights of a smaller one.

use anyhow::{Result, ensure};

/// One matrix. It has a row for each input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

/// The numbers that a shape holds.
pub(crate) fn length(shape: &[Part]) -> usize {
    shape.iter().map(|part| part.rows.saturating_mul(part.columns)).fold(0, usize::saturating_add)
}

pub(crate) fn check_fit(shape: &[Part], room: &[Part]) -> Result<()> {
    let (count, most) = (shape.len(), room.len());
    ensure!(count <= most, "it has {count} matrices, and this wuzi has room for {most}");
    for (number, (&Part { rows, columns }, room)) in (1..).zip(shape.iter().zip(room)) {
        ensure!(
            rows <= room.rows && columns <= room.columns,
            "its matrix {number} is {rows}×{columns}, and this wuzi has room for {}×{}",
            room.rows,
            room.columns
        );
    }
    Ok(())
}

/// Copies numbers into a shape that they fit. The old columns get zeros in any new rows, so that
/// they compute what they did. New columns and matrices are left as they are.
pub(crate) fn widen<T: Copy + Default>(
    (mut numbers, shape): (&[T], &[Part]),
    (mut target, room): (&mut [T], &[Part]),
) {
    for (part, room) in shape.iter().zip(room) {
        let matrix = target.split_off_mut(..room.rows * room.columns).expect("it has that shape");
        for (index, row) in matrix.chunks_mut(room.columns).enumerate() {
            let row = &mut row[..part.columns];
            if index < part.rows {
                row.copy_from_slice(numbers.split_off(..part.columns).expect("it has that shape"));
            } else {
                row.fill(T::default());
            }
        }
    }
}

/// Two `u32` for each matrix, after their count.
pub(crate) fn encode(shape: &[Part]) -> impl Iterator<Item = u32> {
    let sides = shape.iter().flat_map(|part| [part.rows, part.columns]);
    [shape.len()].into_iter().chain(sides).map(|number| number as u32)
}

/// None if the words run out.
pub(crate) fn decode(mut next: impl FnMut() -> Option<u32>) -> Option<Vec<Part>> {
    (0..next()?).map(|_| Some(Part { rows: next()? as usize, columns: next()? as usize })).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_columns_keep_their_meaning_and_new_ones_their_start() {
        let shape = |sides: &[[usize; 2]]| {
            Vec::from_iter(sides.iter().map(|&[rows, columns]| Part { rows, columns }))
        };
        let (small, large) = (shape(&[[1, 2], [2, 1]]), shape(&[[2, 3], [2, 1], [1, 1]]));
        let mut numbers = vec![9; length(&large)];
        widen((&[1, 2, 3, 4], &small), (&mut numbers, &large));
        assert_eq!(numbers, [1, 2, 9, 0, 0, 9, 3, 4, 9]);
        assert!(check_fit(&small, &large).is_ok() && check_fit(&large, &small).is_err());
        assert!(check_fit(&large[..1], &small).unwrap_err().to_string().contains("1 is 2×3"));
    }
}
