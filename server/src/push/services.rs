//! The push services that this site may post to, and the posting (RFC 8030).
//!
//! A client names the address, so without this list anyone could make the server knock on any door.

use std::collections::HashMap;
use std::str::FromStr;
use std::time::{Duration, UNIX_EPOCH};

use parking_lot::Mutex;
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep_until};
use url::{Host, Origin, Url};
use wuzi_protocol::RoomId;

use crate::net::http_client;
use crate::time::Timestamp;

/// Those of Chrome, Firefox, Safari and Edge.
pub(crate) const KNOWN_SERVICES: [&str; 4] = [
    "https://fcm.googleapis.com",
    "https://updates.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
];
const REQUESTS_AT_ONCE: usize = 8;
const PATIENCE: Duration = Duration::from_secs(10);
/// For a service that fails and does not say for how long.
const USUAL_PAUSE: Duration = Duration::from_secs(5);
const LONGEST_PAUSE: Duration = Duration::from_secs(60 * 60);

/// An origin, whose host may start with `*.`.
#[derive(Clone)]
pub(crate) struct Service {
    url: Url,
    has_subdomains: bool,
}

impl FromStr for Service {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let url = Url::parse(&text.replacen("://*.", "://", 1))
            .ok()
            .filter(|url| {
                let is_loopback = matches!(url.host(), Some(Host::Ipv4(ip)) if ip.is_loopback());
                url.scheme() == "https" || (url.scheme() == "http" && is_loopback)
            });
        let url =
            url.ok_or("expected an origin such as https://push.example or https://*.push.example")?;
        Ok(Self {
            url,
            has_subdomains: text.contains("://*."),
        })
    }
}

impl Service {
    fn serves(&self, url: &Url) -> bool {
        let subdomain = url
            .domain()
            .zip(self.url.domain())
            .and_then(|(host, own)| host.strip_suffix(own));
        let is_below = self.has_subdomains && subdomain.is_some_and(|start| start.ends_with('.'));
        (url.scheme(), url.port()) == (self.url.scheme(), self.url.port())
            && (is_below || url.host() == self.url.host())
    }
}

pub(super) enum Answer {
    Taken,
    /// The subscription is dead.
    Gone,
    /// Another try would fail too.
    Refused,
    Later,
}

pub(super) struct Services {
    allowed: Vec<Service>,
    agent: ureq::Agent,
    requests: Semaphore,
    /// Until when each wants to be left alone.
    pauses: Mutex<HashMap<Origin, Instant>>,
}

impl Services {
    pub(super) fn new(allowed: Vec<Service>) -> Self {
        Self {
            allowed,
            agent: http_client(PATIENCE),
            requests: Semaphore::new(REQUESTS_AT_ONCE),
            pauses: Mutex::default(),
        }
    }

    pub(super) fn allowed(&self, endpoint: &str) -> Option<Url> {
        let url = Url::parse(endpoint)
            .ok()
            .filter(|url| url.username().is_empty() && url.password().is_none())?;
        self.allowed
            .iter()
            .any(|service| service.serves(&url))
            .then_some(url)
    }

    fn paused_until(&self, url: &Url) -> Option<Instant> {
        let pause = self.pauses.lock().get(&url.origin()).copied();
        pause.filter(|&until| until > Instant::now())
    }

    /// Tells whether it had to wait.
    pub(super) async fn wait_for(&self, url: &Url) -> bool {
        let Some(until) = self.paused_until(url) else {
            return false;
        };
        sleep_until(until).await;
        true
    }

    /// A message that the service still holds for the same room is replaced.
    pub(super) async fn post(
        &self,
        url: &Url,
        authorization: String,
        room: &RoomId,
        life: Duration,
        body: Vec<u8>,
        time_of_day: Timestamp,
    ) -> Answer {
        let _turn = self.requests.acquire().await;
        if self.paused_until(url).is_some() {
            return Answer::Later;
        }
        let request = self
            .agent
            .post(url.as_str())
            .header("authorization", authorization)
            .header("content-encoding", "aes128gcm")
            .header("content-type", "application/octet-stream")
            .header("ttl", life.as_millis().div_ceil(1000).to_string())
            .header("topic", room.as_str());
        let sent = tokio::task::spawn_blocking(move || request.send(&body)).await;
        let response = sent.ok().and_then(Result::ok);
        let service = url.origin();
        match response.as_ref().map(|response| response.status().as_u16()) {
            Some(200..300) => Answer::Taken,
            Some(404 | 410) => Answer::Gone,
            Some(429 | 500..) | None => {
                let asked = response.and_then(|response| {
                    pause_in(
                        response.headers().get("retry-after")?.to_str().ok()?,
                        time_of_day,
                    )
                });
                let (now, mut pauses) = (Instant::now(), self.pauses.lock());
                pauses.retain(|_, until| *until > now);
                pauses.insert(
                    service,
                    now + asked.unwrap_or(USUAL_PAUSE).min(LONGEST_PAUSE),
                );
                Answer::Later
            }
            Some(status) => {
                let service = service.ascii_serialization();
                tracing::warn!(
                    service,
                    status,
                    "a notification was refused; some services want --push-contact to be a real address"
                );
                Answer::Refused
            }
        }
    }
}

/// A `Retry-After` header has seconds or a date.
fn pause_in(retry_after: &str, now: Timestamp) -> Option<Duration> {
    if let Ok(seconds) = retry_after.parse() {
        return Some(Duration::from_secs(seconds));
    }
    let date = httpdate::parse_http_date(retry_after).ok()?;
    Some((Timestamp(0) + date.duration_since(UNIX_EPOCH).ok()?).since(now))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_is_read_as_seconds_or_as_a_date() {
        for text in ["120", "Thu, 01 Jan 1970 00:03:00 GMT"] {
            assert_eq!(
                pause_in(text, Timestamp(60_000)),
                Some(Duration::from_secs(120))
            );
        }
        assert_eq!(pause_in("soon", Timestamp(0)), None);
    }

    #[test]
    fn only_the_known_services_are_allowed_however_an_address_is_disguised() {
        let services = Services::new(KNOWN_SERVICES.map(|origin| origin.parse().unwrap()).into());
        for endpoint in [
            "https://fcm.googleapis.com/fcm/send/x",
            "https://web.push.apple.com/x",
        ] {
            assert!(services.allowed(endpoint).is_some(), "{endpoint}");
        }
        for endpoint in [
            "http://fcm.googleapis.com/x",
            "https://fcm.googleapis.com:8443/x",
            "https://x.fcm.googleapis.com/x",
            "https://fcm.googleapis.com.wuzi.example/x",
            "https://fcm.googleapis.com@wuzi.example/x",
            "https://notpush.apple.com/x",
        ] {
            assert!(services.allowed(endpoint).is_none(), "{endpoint}");
        }
        assert!("http://push.example".parse::<Service>().is_err());
    }
}
