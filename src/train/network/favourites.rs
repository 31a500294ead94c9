//! The favourites in training: from the first logits to the second round of messages, and back.

use super::Channels;
use super::cells::ByCell;
use super::links::{LinkFinder, Links};
use super::messages::Messages;
use crate::eval::features::Variant;
use crate::eval::network::MARGIN;
use crate::eval::network::experts::Expert;
use crate::eval::network::layout::{CHANNELS, FAVOURITE_GAP, FAVOURITE_MESSAGES, WEIGHT_ONE};
use crate::pattern::{Cell, Position};
use crate::train::linear::maximum;

/// For one variant and one batch.
pub(super) struct Favourites {
    /// For each expert.
    messages: [Box<Messages<CHANNELS>>; 2],
    links: LinkFinder,
    /// The last position's.
    expert: usize,
    found: Vec<Favourite>,
}

struct Favourite {
    cell: Cell,
    /// Its place among the moves.
    place: usize,
    /// How far its first logit is above the least that makes a favourite.
    lead: f32,
    activations: Channels,
    links: Links,
    /// The slope at its inputs.
    slope: Channels,
}

impl Favourites {
    pub(super) fn new(parameters: &[f32], variant: Variant) -> Favourites {
        let messages = |expert| Messages::new(parameters, &FAVOURITE_MESSAGES, expert);
        let (messages, links) = (Expert::pair(variant).map(messages), LinkFinder::new());
        Favourites { messages, links, expert: 0, found: Vec::new() }
    }

    /// Takes the moves and their first logits, and adds to the moves' channels.
    #[inline(always)]
    pub(super) fn forward(
        &mut self,
        position: &Position,
        (moves, logits): (impl Iterator<Item = Cell>, &[f32]),
        (are_moves, channels): (&[bool], &mut ByCell),
    ) {
        let least = maximum(logits) - FAVOURITE_GAP as f32 / WEIGHT_ONE as f32;
        self.found.clear();
        for (place, (cell, &logit)) in moves.zip(logits).enumerate() {
            if logit > least {
                let (lead, links) = (logit - least, self.links.of(position, cell));
                let (activations, slope) = (channels[MARGIN + cell.index()].clip(), Channels::ZERO);
                self.found.push(Favourite { cell, place, lead, activations, links, slope });
            }
        }
        let senders = self.found.iter().map(|it| (it.cell, it.activations * it.lead, &it.links));
        self.expert = Expert::of_position(position);
        self.messages[self.expert].forward(senders, (are_moves, channels));
    }

    /// Adds what the first logits owe to the slopes at the logits and at the channels. Returns what
    /// they owe to that at the `query`.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        query: Channels,
        (logit_slopes, channel_slopes): (&mut [f32], &mut ByCell),
    ) -> Channels {
        let (mut top, mut total, mut query_slope) = (0, 0.0, Channels::ZERO);
        for at in 0..self.found.len() {
            let favourite = &mut self.found[at];
            favourite.slope = self.messages[self.expert].backward(at, channel_slopes);
            total += favourite.slope.dot(favourite.activations);
            top = if self.found[at].lead > self.found[top].lead { at } else { top };
        }
        for (at, &Favourite { cell, place, lead, activations, slope, .. }) in
            self.found.iter().enumerate()
        {
            // The top logit lowers every lead.
            let logit_slope = slope.dot(activations) - if at == top { total } else { 0.0 };
            logit_slopes[place] += logit_slope;
            query_slope += activations * logit_slope;
            channel_slopes[MARGIN + cell.index()] +=
                (slope * lead + query * logit_slope).through_clip(activations);
        }
        query_slope
    }

    /// Ends the batch.
    pub(super) fn flush(&self, gradient: &mut [f32]) {
        self.messages.iter().for_each(|messages| messages.flush(gradient));
    }
}
