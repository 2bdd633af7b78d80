//! The routes that the soak needs.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use wuzi_protocol::{History, PastGame, Rule, Token};

use super::Site;
use crate::audit::Rating;

impl Site {
    pub(crate) fn register(&self, name: &str) -> Result<Token> {
        let credentials = json!({"name": name, "password": "five stones in a long row"});
        let mut answer = agent()
            .post(format!("{}/api/register", self.nodes[0].url()))
            .content_type("application/json")
            .send(credentials.to_string())
            .with_context(|| format!("cannot register {name}"))?;
        let body: Value = serde_json::from_reader(answer.body_mut().as_reader())?;
        Ok(body["token"].as_str().context("no token came")?.into())
    }

    pub(crate) fn history(&self, name: &str) -> Result<Vec<PastGame>> {
        let url = format!("{}/api/players/{name}/games", self.nodes[0].url());
        let (mut games, mut before) = (Vec::new(), Some(i64::MAX));
        while let Some(number) = before {
            let mut answer = agent().get(format!("{url}?before={number}")).call()?;
            let page: History = serde_json::from_reader(answer.body_mut().as_reader())?;
            games.extend(page.games);
            before = page.next;
        }
        Ok(games)
    }

    pub(crate) fn ratings(&self, name: &str) -> Result<HashMap<Rule, Rating>> {
        let mut answer = agent()
            .get(format!("{}/api/players/{name}", self.nodes[0].url()))
            .call()
            .with_context(|| format!("cannot read the profile of {name}"))?;
        let profile: Value = serde_json::from_reader(answer.body_mut().as_reader())?;
        let rating_under = |rule: Rule| {
            let shown = &profile["ratings"][rule.name()];
            let rating = Rating {
                value: shown["rating"].as_f64()?.round() as i32,
                games: shown["games"].as_u64()?,
            };
            Some((rule, rating))
        };
        Ok(Rule::ALL.into_iter().filter_map(rating_under).collect())
    }
}

fn agent() -> ureq::Agent {
    let config = ureq::Agent::config_builder().proxy(None);
    let patience = Some(Duration::from_secs(60));
    config.timeout_global(patience).build().new_agent()
}
