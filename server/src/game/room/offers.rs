//! Offers that await an answer, and the count that keeps them from pestering.

use wuzi_protocol::{OfferKind, OpenOffer};
use wuzi_rules::Seat;

/// How many offers of one kind a seat may make in a game without one being accepted...
const UNACCEPTED: usize = 3;
/// ...and one more for each this many moves on the board.
const MOVES_PER_EXTRA_OFFER: usize = 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Offers {
    open: Vec<(OfferKind, Seat)>,
    /// Every offer that was made and not accepted, the open ones included.
    unaccepted: Vec<(OfferKind, Seat)>,
}

impl Offers {
    pub(super) fn is_open(&self, kind: OfferKind, from: Seat) -> bool {
        self.open.contains(&(kind, from))
    }

    pub(super) fn would_pester(&self, kind: OfferKind, from: Seat, moves: usize) -> bool {
        let made = self
            .unaccepted
            .iter()
            .filter(|&&offer| offer == (kind, from))
            .count();
        made >= UNACCEPTED + moves / MOVES_PER_EXTRA_OFFER
    }

    pub(super) fn open(&mut self, kind: OfferKind, from: Seat, counted: bool) {
        self.open.push((kind, from));
        self.unaccepted.extend(counted.then_some((kind, from)));
    }

    pub(super) fn close(&mut self, kind: OfferKind) {
        self.open.retain(|&(open, _)| open != kind);
    }

    /// A move answers no to what was asked of the mover. It also ends the mover's own request for
    /// a takeback, which was about another stone.
    pub(super) fn lapse_on_move_by(&mut self, mover: Seat) {
        self.open
            .retain(|&(kind, from)| from == mover && kind != OfferKind::Takeback);
    }

    pub(super) fn accept_takeback(&mut self) {
        let is_accepted =
            |offer: &_| self.open.contains(offer) && matches!(offer, (OfferKind::Takeback, _));
        if let Some(index) = self.unaccepted.iter().position(is_accepted) {
            self.unaccepted.swap_remove(index);
        }
        self.close(OfferKind::Takeback);
    }

    pub(super) fn view(&self) -> Vec<OpenOffer> {
        self.open
            .iter()
            .map(|&(what, seat)| OpenOffer::builder().what(what).seat(seat).build())
            .collect()
    }
}
