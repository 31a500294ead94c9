//! Messages: a cell tells the cells on its lines what is at stake there.
//!
//! So the policy knows which quiet moves spoil a threat, or support one. A message is a dense layer
//! of the sender's inputs. Each linked cell adds it to its channels, times the link's gains. So does
//! the sender itself, with the gains of class 0, which no link has.

use super::MARGIN;
use super::accumulator::ByCell;
use super::experts::Expert;
use super::layer::{CHANNEL_SUM_ONE, Layer, narrow};
use super::layout::{CHANNELS, MESSAGE_LIMIT, MessageParts, WEIGHT_ONE};
use super::links::{self, AROUND, LinkRows, Links};
use super::row::{ACTIVATION_ONE, Row};
use crate::game::Color;
use crate::pattern::{Cell, Position};
use crate::simd::Cpu;

/// With these scales, [`Cpu::high_products`] gives the scale of the channels.
const GAIN_ONE: i32 = 2048;
const MESSAGE_ONE: i32 = (ACTIVATION_ONE as i32 * (1 << 15)) / GAIN_ONE;
const _: () = assert!(MESSAGE_ONE * MESSAGE_LIMIT == 1 << 15);

/// Those of one kind of sender.
pub(super) struct Messages<const IN: usize> {
    layer: Layer<IN, CHANNELS>,
    own_gains: Row,
    /// For each side to move.
    gains: [LinkRows<CHANNELS>; 2],
}

impl<const IN: usize> Messages<IN> {
    pub(super) fn new(weights: &[i16], parts: &MessageParts, expert: Expert) -> Box<Self> {
        let mut gains = expert.matrix(weights, &parts.gains);
        gains.iter_mut().for_each(|gain| *gain /= (WEIGHT_ONE / GAIN_ONE) as i16);
        Box::new(Messages {
            layer: Layer::new(&expert.matrix(weights, &parts.layer)),
            own_gains: Row(gains.as_chunks().0[0]),
            gains: Color::ALL.map(|us| LinkRows::new(us, 0, |class| gains.as_chunks().0[class])),
        })
    }

    #[inline(always)]
    pub(super) fn send<'a>(
        &self,
        (cpu, position): (Cpu, &Position),
        senders: impl Iterator<Item = (Cell, &'a [i16; IN], &'a Links)>,
        to: &mut ByCell,
    ) {
        let (gains, strides) = (&self.gains[position.to_move().index()], links::strides(position));
        for (cell, inputs, links) in senders {
            let sums = self.layer.apply(cpu, inputs, [0; _]);
            let message = narrow(&sums, CHANNEL_SUM_ONE / MESSAGE_ONE, i16::MIN);
            let middle = MARGIN + cell.index();
            to[middle] += Row(cpu.high_products(message, &self.own_gains.0));
            // Cells with no link get zeros, even off the board, since a branch would cost more.
            let mut term = {
                #[inline(always)]
                |direction: usize, at: usize| {
                    let far = middle.wrapping_add_signed(AROUND[at] as isize * strides[direction]);
                    let gains = gains.of(links[direction][at], AROUND[at]);
                    to[far] += Row(cpu.high_products(message, &gains));
                }
            };
            // Written out, since the compiler would keep a loop, at twice the cost.
            for direction in 0..4 {
                term(direction, 0);
                term(direction, 1);
                term(direction, 2);
                term(direction, 3);
                term(direction, 4);
                term(direction, 5);
                term(direction, 6);
                term(direction, 7);
            }
        }
    }
}
