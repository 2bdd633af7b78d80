//! The benchmark's clients. While one listens it pings after three silent seconds, as the page does.

use anyhow::Context;
use serde_json::{Value, json};
use wuzi_client::protocol::Hello;
use wuzi_client::{Client, Timings};

use super::pair::PATIENCE;
use super::server::http;

pub(super) const PASSWORD: &str = "only a benchmark";

/// Unlike the page it waits long for a pong, so that an overloaded server can still be measured.
pub(super) async fn connect(url: &str, hello: Hello) -> anyhow::Result<Client> {
    let mut timings = Timings::default();
    timings.ping_timeout = PATIENCE;
    Ok(Client::connect_with(url, hello, timings).await?)
}

pub(super) async fn guest(url: &str) -> anyhow::Result<Client> {
    connect(url, Hello::builder().build()).await
}

pub(super) async fn new_account(url: &str, name: String) -> anyhow::Result<Client> {
    connect(url, register(url, name).await?).await
}

/// Makes an account, and returns the greeting by which it logs in.
pub(super) async fn register(url: &str, name: String) -> anyhow::Result<Hello> {
    let site = url.to_owned();
    let token = tokio::task::spawn_blocking(move || token_of_new_account(&site, &name)).await??;
    Ok(Hello::builder().token(token.into()).build())
}

pub(super) fn token_of_new_account(url: &str, name: &str) -> anyhow::Result<String> {
    let credentials = json!({ "name": name, "password": PASSWORD });
    let mut answer = http()
        .post(format!("{url}/api/register"))
        .content_type("application/json")
        .send(credentials.to_string())?;
    let answer: Value = serde_json::from_reader(answer.body_mut().as_reader())?;
    let token = answer["token"].as_str().context("no token was given")?;
    Ok(token.to_owned())
}
