//! The messages in training: from the senders' inputs to the linked cells' channels, and back.

use std::array::from_fn;
use std::ops::Range;

use super::Channels;
use super::cells::ByCell;
use super::links::{LINKS, Links};
use crate::eval::network::MARGIN;
use crate::eval::network::experts::Expert;
use crate::eval::network::layout::{CHANNELS, MESSAGE_LIMIT, MessageParts};
use crate::eval::network::links::CLASSES;
use crate::pattern::{Cell, set_bits};
use crate::train::linear::{Dense, Vector};

const LIMIT: f32 = MESSAGE_LIMIT as f32;

/// Those of one kind of sender, for one expert and one batch.
pub(super) struct Messages<const IN: usize> {
    layer: Dense<IN, CHANNELS>,
    gain_terms: Vec<Range<usize>>,
    gains: [Channels; CLASSES],
    gain_slopes: [Channels; CLASSES],
    /// In the last position.
    sent: Vec<Sent<IN>>,
}

struct Sent<const IN: usize> {
    inputs: Vector<IN>,
    message: Channels,
    /// The sender's links, and a last one to itself.
    routes: [(u16, u8); LINKS + 1],
    /// A bit for each route that leads to a move.
    taken: u64,
}

impl<const IN: usize> Sent<IN> {
    /// The far cell and the class of each route taken.
    #[inline(always)]
    fn routes(&self) -> impl Iterator<Item = (usize, usize)> {
        set_bits(self.taken).map(|at| (self.routes[at].0.into(), self.routes[at].1.into()))
    }
}

impl<const IN: usize> Messages<IN> {
    pub(super) fn new(parameters: &[f32], parts: &MessageParts, expert: Expert) -> Box<Self> {
        let gain_terms = expert.terms(&parts.gains);
        Box::new(Messages {
            layer: Dense::new(parameters, expert.terms(&parts.layer)),
            gains: from_fn(|class| Channels::load_row(parameters, &gain_terms, class)),
            gain_slopes: [Channels::ZERO; _],
            gain_terms,
            sent: Vec::new(),
        })
    }

    /// Adds to the channels of the cells that `are_moves`.
    #[inline(always)]
    pub(super) fn forward<'a>(
        &mut self,
        senders: impl Iterator<Item = (Cell, Vector<IN>, &'a Links)>,
        (are_moves, to): (&[bool], &mut ByCell),
    ) {
        self.sent.clear();
        for (cell, inputs, links) in senders {
            let (sums, own) = (self.layer.forward(&inputs), MARGIN + cell.index());
            let message = sums.zip(sums, |sum, _| sum.clamp(-LIMIT, LIMIT));
            let (routes, taken) = ([(own as u16, 0); _], u64::from(are_moves[own]) << LINKS);
            let mut sent = Sent { inputs, message, routes, taken };
            sent.routes[..LINKS].copy_from_slice(links);
            for (number, &(far, class)) in links.iter().enumerate() {
                sent.taken |= u64::from((class != 0) & are_moves[usize::from(far)]) << number;
            }
            for (far, class) in sent.routes() {
                to[far] += message.times(self.gains[class]);
            }
            self.sent.push(sent);
        }
    }

    /// Takes the slopes at the moves' channels, and returns that at one sender's inputs.
    #[inline(always)]
    pub(super) fn backward(&mut self, sender: usize, to: &ByCell) -> Vector<IN> {
        let (sent, mut slope) = (&self.sent[sender], Channels::ZERO);
        for (far, class) in sent.routes() {
            slope += to[far].times(self.gains[class]);
            self.gain_slopes[class] += to[far].times(sent.message);
        }
        let unclamped = |slope, sum: f32| if sum.abs() < LIMIT { slope } else { 0.0 };
        self.layer.backward(&sent.inputs, slope.zip(sent.message, unclamped))
    }

    /// Ends the batch.
    pub(super) fn flush(&self, gradient: &mut [f32]) {
        self.layer.flush(gradient);
        for (class, slope) in self.gain_slopes.iter().enumerate() {
            slope.add_to_row(gradient, &self.gain_terms, class);
        }
    }
}
