//! Enters the bot in a tournament. The server then leads it into each of its games.

use std::time::Duration;

use anyhow::{Context, bail, ensure};
use serde::de::DeserializeOwned;
use ureq::Body;
use ureq::http::Response;
use wuzi_protocol::{Refusal, Tournament};

use super::Options;
use crate::net::http_client;

const PATIENCE: Duration = Duration::from_secs(30);

pub(super) fn join(options: &Options) -> anyhow::Result<()> {
    let (Some(id), Some(token)) = (&options.tournament, &options.token) else {
        return Ok(());
    };
    let url = format!(
        "{}/api/tournaments/{id}",
        options.server.trim_end_matches('/')
    );
    let (agent, bearer) = (http_client(PATIENCE), format!("Bearer {token}"));
    let join = || {
        let tournament: Tournament = json(checked(
            agent.get(&url).header("authorization", &bearer).call()?,
        )?)?;
        let settings = tournament.summary.terms.settings;
        let (rule, size) = (settings.rule, settings.size);
        ensure!(
            (rule, size) == (options.rule, options.size),
            "it is played with --rule {rule} --size {size}"
        );
        checked(
            agent
                .post(format!("{url}/join"))
                .header("authorization", &bearer)
                .send_empty()?,
        )
    };
    join()
        .map(drop)
        .with_context(|| format!("cannot join the tournament {id}"))
}

fn checked(answer: Response<Body>) -> anyhow::Result<Response<Body>> {
    if !answer.status().is_success() {
        bail!(json::<Refusal>(answer)?);
    }
    Ok(answer)
}

fn json<T: DeserializeOwned>(mut answer: Response<Body>) -> anyhow::Result<T> {
    Ok(serde_json::from_reader(answer.body_mut().as_reader())?)
}
