//! Web Push: tells players who are not looking that a game wants them.

mod services;
mod subscriptions;
mod vapid;

use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use tokio::sync::{OnceCell, Semaphore};
use tokio::time::Instant;
use wuzi_protocol::{ErrorCode, PushKey, PushSubscription, Refusal};

use self::services::{Answer, Services};
pub(crate) use self::services::{KNOWN_SERVICES, Service};
pub(crate) use self::subscriptions::PERSONAL_DATA;
use self::subscriptions::Subscription;
use self::vapid::Vapid;
use crate::account::Session;
use crate::db::{self, Db, Lock};
use crate::game::{Games, Occasion, Summons};
use crate::ids::PlayerId;
use crate::net::limit::{Address, Allowance, Enforcement, Rate};
use crate::phrases::Phrases;
use crate::time::days;

/// Summonses that are being sent or wait for another try. Further ones are dropped.
const MOST_WAITING: usize = 10_000;
const TRIES: u32 = 4;
/// For a summons with no deadline of its own.
const USUAL_LIFE: Duration = days(7);
/// Services keep nothing longer.
const LONGEST_LIFE: Duration = days(28);
const SUBSCRIBINGS_PER_ADDRESS: Allowance =
    Allowance::new(300, Duration::from_secs(1), "subscriptions");
const SUMMONSES_PER_PLAYER: Allowance =
    Allowance::new(100, Duration::from_secs(10), "notifications");

/// The operator's choices.
pub(crate) struct Options {
    pub(crate) services: Vec<Service>,
    /// Whom a service can turn to. Without one, it is the site as the subscriber knew it.
    pub(crate) contact: Option<String>,
}

pub(crate) struct Push {
    db: Db,
    games: Arc<Games>,
    services: Services,
    contact: Option<String>,
    vapid: OnceCell<Vapid>,
    waiting: Arc<Semaphore>,
    subscribings: Rate<Address>,
    summonses: Rate<PlayerId>,
}

impl Push {
    pub(crate) fn new(
        db: Db,
        games: Arc<Games>,
        options: Options,
        enforcement: Enforcement,
    ) -> Arc<Self> {
        let push = Arc::new(Self {
            db,
            games,
            services: Services::new(options.services),
            contact: options.contact,
            vapid: OnceCell::new(),
            waiting: Arc::new(Semaphore::new(MOST_WAITING)),
            subscribings: Rate::new(enforcement, SUBSCRIBINGS_PER_ADDRESS),
            summonses: Rate::new(enforcement, SUMMONSES_PER_PLAYER),
        });
        push.games.summoned.subscribe(&push, |push, summons| {
            let place = push.waiting.clone().try_acquire_owned();
            let (Ok(place), Ok(())) = (place, push.summonses.check(&summons.player)) else {
                return;
            };
            let (push, summons) = (push.clone(), summons.clone());
            tokio::spawn(async move { (push.notify(summons).await, place) });
        });
        push
    }

    pub(crate) async fn key(&self) -> db::Result<PushKey> {
        Ok(PushKey::builder()
            .key(self.vapid().await?.public_key())
            .build())
    }

    /// A browser's subscription is of whoever last made it, and ends with their session.
    pub(crate) async fn subscribe(
        &self,
        session: &Session,
        address: Address,
        origin: Option<String>,
        request: PushSubscription,
    ) -> Result<(), Refusal> {
        let subscription = Subscription::new(request, origin)?;
        if self.services.allowed(&subscription.endpoint).is_none() {
            return Err(Refusal::new(
                ErrorCode::NotAllowed,
                "this site does not send to that push service",
            ));
        }
        self.subscribings.check(&address)?;
        let (player, session) = (session.identity.id, session.id);
        let locks = [Lock::player(player), Lock::named(&subscription.endpoint)];
        Ok(self
            .db
            .write(locks, move |sql| {
                subscriptions::store(sql, player, session, &subscription)
            })
            .await?)
    }

    /// Those that the session has made.
    pub(crate) async fn unsubscribe(&self, session: &Session) -> db::Result<()> {
        let id = session.id;
        self.db
            .write([Lock::player(session.identity.id)], move |sql| {
                subscriptions::remove_of_session(sql, id)
            })
            .await
    }

    async fn vapid(&self) -> db::Result<&Vapid> {
        self.vapid.get_or_try_init(|| Vapid::load(&self.db)).await
    }

    async fn notify(&self, summons: Summons) -> db::Result<()> {
        let player = summons.player;
        let subscriptions = self
            .db
            .read(move |sql| subscriptions::of_player(sql, player))
            .await?;
        let sendings = subscriptions
            .into_iter()
            .map(|subscription| self.send(&summons, subscription));
        futures::future::join_all(sendings)
            .await
            .into_iter()
            .collect()
    }

    async fn send(&self, summons: &Summons, subscription: Subscription) -> db::Result<()> {
        let Some(url) = self.services.allowed(&subscription.endpoint) else {
            return Ok(());
        };
        let Ok(body) = subscription.encrypt(message(summons, &subscription.language)) else {
            return Ok(());
        };
        let lapses = Instant::now() + summons.matters_for.unwrap_or(USUAL_LIFE).min(LONGEST_LIFE);
        let contact = self.contact.as_ref().or(subscription.origin.as_ref());
        for attempt in 0..TRIES {
            let has_waited = self.services.wait_for(&url).await || attempt > 0;
            if Instant::now() > lapses || (has_waited && !self.still_holds(summons).await) {
                break;
            }
            let authorization = self
                .vapid()
                .await?
                .authorization(&url, contact, self.db.now());
            let life = lapses.saturating_duration_since(Instant::now());
            match self
                .services
                .post(
                    &url,
                    authorization,
                    &summons.room,
                    life,
                    body.clone(),
                    self.db.now(),
                )
                .await
            {
                Answer::Taken | Answer::Refused => break,
                Answer::Gone => {
                    let endpoint = subscription.endpoint;
                    return self
                        .db
                        .write([Lock::named(&endpoint)], move |sql| {
                            subscriptions::remove(sql, &endpoint)
                        })
                        .await;
                }
                Answer::Later => {}
            }
        }
        Ok(())
    }

    /// Whether the player has yet to do what they were called for.
    async fn still_holds(&self, summons: &Summons) -> bool {
        let Ok(snapshot) = self.games.inspect(&summons.room).await else {
            return false;
        };
        let (view, id) = (snapshot.view, summons.player.to_string());
        let on_turn = view
            .prompt
            .turn
            .and_then(|seat| view.seats[seat.index()].as_ref());
        match summons.occasion {
            Occasion::Ended => true,
            Occasion::Challenged => view.result.is_none() && view.seats.contains(&None),
            Occasion::Offered => !view.offers.is_empty(),
            Occasion::Arrived | Occasion::Paired => view.result.is_none(),
            Occasion::YourTurn | Occasion::TimeIsShort => {
                on_turn.is_some_and(|seat| seat.id == Some(id))
            }
        }
    }
}

/// What the page's service worker shows.
fn message(summons: &Summons, language: &str) -> Vec<u8> {
    let key = match summons.occasion {
        Occasion::Challenged => "push.challenged",
        Occasion::Arrived => "push.arrived",
        Occasion::Paired => "push.paired",
        Occasion::YourTurn => "push.your_turn",
        Occasion::TimeIsShort => "push.time_is_short",
        Occasion::Offered => "push.offered",
        Occasion::Ended => "push.ended",
    };
    let title = Phrases::of(language).say(key, &[("name", &summons.opponent)]);
    json!({"title": title, "room": summons.room})
        .to_string()
        .into_bytes()
}
