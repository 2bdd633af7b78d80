//! Clients that seek a game which nobody else wants.

use anyhow::{bail, ensure};
use futures::{StreamExt, TryStreamExt, stream};
use tokio::task::JoinSet;
use wuzi_client::Client;
use wuzi_client::protocol::{ClientMessage, Seek, ServerMessage};

use super::client;
use super::crowd::WAVE;
use super::pair::{next_news, own_settings};

/// Enough to keep a server's password hashers busy.
const REGISTRATIONS_AT_ONCE: usize = 4;

/// Clients that wait in vain, and ping. Dropping this closes their sockets.
#[derive(Default)]
pub(super) struct Seekers(JoinSet<anyhow::Result<ServerMessage>>);

impl Seekers {
    /// Has each client seek the settings of a number of its own: a rated game if it has an account.
    pub(super) async fn add(&mut self, clients: Vec<Client>, first: usize) -> anyhow::Result<()> {
        let seeks = clients.into_iter().zip(first..);
        let mut seeking = stream::iter(seeks)
            .map(|(client, number)| seek(client, number))
            .buffer_unordered(WAVE);
        while let Some(mut client) = seeking.try_next().await? {
            self.0.spawn(async move { next_news(&mut client).await });
        }
        Ok(())
    }

    /// Fails if any seek has ended, since what was measured meanwhile would be too cheap.
    pub(super) fn ensure_waiting(&mut self) -> anyhow::Result<()> {
        match self.0.try_join_next() {
            Some(ended) => bail!("a waiting seeker got {:?}", ended??),
            None => Ok(()),
        }
    }
}

/// Registers this many accounts, spread over the given nodes, and then connects them.
pub(super) async fn accounts(urls: &[&str], count: usize) -> anyhow::Result<Vec<Client>> {
    let name = |number: usize| format!("seeker{number}");
    let url = |number: usize| urls[number % urls.len()];
    let hellos: Vec<_> = stream::iter(0..count)
        .map(|number| client::register(url(number), name(number)))
        .buffered(REGISTRATIONS_AT_ONCE)
        .try_collect()
        .await?;
    stream::iter(hellos.into_iter().enumerate())
        .map(|(number, hello)| client::connect(url(number), hello))
        .buffer_unordered(WAVE)
        .try_collect()
        .await
}

async fn seek(mut client: Client, number: usize) -> anyhow::Result<Client> {
    let mut settings = own_settings(number);
    settings.rated = client.welcome().player.account;
    let seek = Seek::builder().settings(settings).ai(false);
    client.send(&ClientMessage::Seek(seek.build())).await?;
    let answer = client.receive().await?;
    ensure!(
        matches!(answer, ServerMessage::Seeking(_)),
        "a seek was answered by {answer:?}"
    );
    Ok(client)
}
