//! What a player does on its turn: random enough that two tries at one position differ, and
//! keen enough that games end.

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use wuzi_protocol::{
    Choose, ClientMessage, Expects, Move, Offer, OfferKind, Play, Point, Propose, RoomView,
};

const RESIGNS: f64 = 0.005;
const OFFERS_DRAW: f64 = 0.005;
const BUILDS_ROW: f64 = 0.3;

pub(super) fn act(view: &RoomView, rng: &mut StdRng) -> ClientMessage {
    let room = view.room.clone();
    let resignation = ClientMessage::Resign((&room).into());
    // The first release rates a game that ends before both have moved, which the audit forbids.
    let may_end = !view.settings.rated || view.moves.len() >= 2;
    if may_end && rng.random_bool(RESIGNS) {
        return resignation;
    }
    if may_end && rng.random_bool(OFFERS_DRAW) {
        return ClientMessage::Offer(Offer::builder().room(room).what(OfferKind::Draw).build());
    }
    let action = match &view.prompt.expects {
        Some(Expects::Play { points }) => place(view, points.as_deref(), rng).map(|point| {
            let play = Play::builder().room(room).at(Move::Place(point));
            ClientMessage::Play(play.after(view.seq).build())
        }),
        Some(Expects::Choose { options }) => options.choose(rng).map(|&option| {
            ClientMessage::Choose(Choose::builder().room(room).option(option).build())
        }),
        Some(Expects::Propose { count }) => {
            let free = free_points(view);
            let points = free.sample(rng, (*count).into()).copied().collect();
            let propose = Propose::builder().room(room).points(points);
            Some(ClientMessage::Propose(propose.build()))
        }
        _ => None,
    };
    action.unwrap_or(resignation)
}

fn place(view: &RoomView, allowed: Option<&[Point]>, rng: &mut StdRng) -> Option<Point> {
    let mut free = free_points(view);
    free.retain(|point| allowed.is_none_or(|allowed| allowed.contains(point)));
    let own_row = (view.moves.len() % 2) as u8;
    let in_row = free.iter().find(|point| point.row() == own_row);
    let chosen = in_row.filter(|_| rng.random_bool(BUILDS_ROW));
    chosen.or_else(|| free.choose(rng)).copied()
}

fn free_points(view: &RoomView) -> Vec<Point> {
    let mut taken = [[false; 26]; 26];
    let stones = view.moves.iter().filter_map(|stone| stone.point());
    for point in stones.chain(view.prompt.forbidden.iter().copied()) {
        taken[usize::from(point.row())][usize::from(point.column())] = true;
    }
    let is_free = |point: &Point| !taken[usize::from(point.row())][usize::from(point.column())];
    view.settings.size.points().filter(is_free).collect()
}
