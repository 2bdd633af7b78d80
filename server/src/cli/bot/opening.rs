//! The steps of an opening rule. The Gomocup protocol has no words for most of them, so the
//! built-in AI takes them on the engine's behalf.

use std::time::{Duration, Instant};

use anyhow::Context;
use wuzi_engine::{Engine, Level};
use wuzi_protocol::RoomView;
use wuzi_rules::{Action, Expects, Game};

/// A step cannot be called off once it has begun, and more time would add little.
const LONGEST_THOUGHT: Duration = Duration::from_secs(2);
const TABLE_BYTES: usize = 8 << 20;

pub(super) async fn step(view: &RoomView, time: Duration) -> anyhow::Result<Action> {
    let deadline = Instant::now() + time.min(LONGEST_THOUGHT);
    let game = retrace(Game::new(view.settings.variant()?), view);
    let game = game.context("the opening cannot be followed")?;
    let think = move || Engine::new(TABLE_BYTES).act(&game, Level::MAX, deadline, rand::random());
    let action = tokio::task::spawn_blocking(think).await?;
    action.context("the opening allows no action")
}

/// A way from `game` to the stones and the prompt of `view`. The server does not say which choices
/// were made, but any that lead to the same prompt leave the same decision.
fn retrace(game: Game, view: &RoomView) -> Option<Game> {
    let (prompt, placed) = (&view.prompt, game.moves().len());
    game.step()?;
    if placed == view.moves.len()
        && (game.step(), game.expects()) == (prompt.step, prompt.expects.clone())
        && prompt
            .fifths
            .is_none_or(|count| game.fifths() == Some(count))
    {
        return Some(game);
    }
    let actions = match game.expects()? {
        Expects::Play { .. } => vec![Action::Play(*view.moves.get(placed)?)],
        Expects::Choose { options } => options.into_iter().map(Action::Choose).collect(),
        Expects::Propose { .. } => vec![Action::Propose(view.proposals.clone())],
    };
    actions.iter().find_map(|action| {
        let mut next = game.clone();
        next.apply(action).ok()?;
        retrace(next, view)
    })
}
