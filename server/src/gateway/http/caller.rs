//! Who sent a request, and from where: the only place that takes a header's word for that.

use std::convert::Infallible;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, header};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use headers::authorization::Bearer;
use headers::{Authorization, HeaderMapExt};
use ipnet::IpNet;
use wuzi_protocol::{ErrorCode, Refusal, Token};

use super::listener::Remote;
use super::origin::Origins;
use crate::account::{Identity, Session};
use crate::gateway::Gateway;
use crate::ids::PlayerId;
use crate::net::Address;

/// The name of the cookie in release 0.1.0.
const FIRST_COOKIE: &str = "wuzi";
/// The longest that browsers keep a cookie. The token's own expiry is what counts.
const COOKIE_LIFE: Duration = Duration::days(400);

/// What the operator has said may be believed.
pub(crate) struct Trust {
    pub(crate) origins: Origins,
    proxies: Vec<IpNet>,
    /// Browsers share cookies among the ports of a host, so each site has a name of its own.
    cookie_name: Arc<str>,
}

impl Trust {
    pub(crate) fn new(origins: Origins, proxies: Vec<IpNet>, site_id: &str) -> Self {
        Self {
            origins,
            proxies,
            cookie_name: format!("{FIRST_COOKIE}-{site_id}").into(),
        }
    }

    pub(super) fn is_proxy(&self, ip: IpAddr) -> bool {
        self.proxies
            .iter()
            .any(|proxy| proxy.contains(&ip.to_canonical()))
    }

    /// Each proxy appends the address that it heard from, so only the right end can be believed.
    fn client(&self, remote: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lists = headers.get_all("x-forwarded-for").iter().rev();
        let mut hops = lists.flat_map(|list| list.to_str().unwrap_or_default().rsplit(','));
        let mut client = remote;
        while let Some(hop) = hops
            .next()
            .filter(|_| self.is_proxy(client))
            .and_then(|hop| parse_hop(hop.trim()))
        {
            client = hop;
        }
        client
    }
}

pub(super) struct Caller {
    pub(super) address: Address,
    /// It is on the server's own machine. A proxy there is not, whether or not it is trusted.
    pub(super) is_local: bool,
    pub(super) source: Source,
    pub(super) bearer: Option<Token>,
    pub(super) cookie: Option<Token>,
    /// Its cookie has the name that release 0.1.0 gave it.
    pub(super) has_old_cookie: bool,
    pub(super) is_tls: bool,
    cookie_name: Arc<str>,
}

/// What the `Origin` of a request tells. The cookie of another site's page counts for nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Source {
    /// There is none: a program, a navigation, or a page's `GET` from its own site.
    Unstated,
    OwnPage,
    /// A page at an origin that the operator has allowed.
    AllowedPage,
    ForeignPage,
}

impl Caller {
    fn new(trust: &Trust, nodes: &[String], remote: IpAddr, headers: &HeaderMap) -> Self {
        let origin = headers
            .get(header::ORIGIN)
            .map(|origin| origin.to_str().unwrap_or_default());
        let source = match origin {
            None => Source::Unstated,
            Some(origin) if trust.origins.includes(origin, nodes, headers) => Source::OwnPage,
            Some(origin) if trust.origins.allows(origin) => Source::AllowedPage,
            Some(_) => Source::ForeignPage,
        };
        let cookie = |name| {
            cookie(headers, name).filter(|_| matches!(source, Source::Unstated | Source::OwnPage))
        };
        let (new_cookie, old_cookie) = (cookie(&trust.cookie_name), cookie(FIRST_COOKIE));
        let bearer = headers.typed_get::<Authorization<Bearer>>();
        let proxied_tls = trust.is_proxy(remote)
            && headers
                .get("x-forwarded-proto")
                .is_some_and(|proto| proto == "https");
        let page_origin = origin.or(trust.origins.stated());
        let client = trust.client(remote, headers);
        let is_forwarded = ["x-forwarded-for", "x-real-ip", "forwarded"]
            .iter()
            .any(|&name| headers.contains_key(name));
        Self {
            address: client.into(),
            is_local: client.to_canonical().is_loopback()
                && (trust.is_proxy(remote) || !is_forwarded),
            source,
            bearer: bearer.map(|bearer| bearer.token().trim().into()),
            has_old_cookie: new_cookie.is_none() && old_cookie.is_some(),
            cookie: new_cookie.or(old_cookie),
            cookie_name: trust.cookie_name.clone(),
            is_tls: proxied_tls || page_origin.is_some_and(|origin| origin.starts_with("https://")),
        }
    }

    pub(super) fn token(&self) -> Option<&Token> {
        self.bearer.as_ref().or(self.cookie.as_ref())
    }

    /// Refuses a caller that has no valid token.
    pub(super) async fn session(&self, gateway: &Gateway) -> Result<Session, Refusal> {
        let token = self
            .token()
            .ok_or_else(|| Refusal::new(ErrorCode::BadToken, "say who you are first"))?;
        gateway.features.accounts.authenticate(token.clone()).await
    }

    /// For what anyone may ask.
    pub(super) async fn player(&self, gateway: &Gateway) -> Option<PlayerId> {
        Some(self.session(gateway).await.ok()?.identity.id)
    }

    /// As [`Self::session`], for what an account's owner may do and its bot may not.
    pub(super) async fn owner(&self, gateway: &Gateway) -> Result<Identity, Refusal> {
        let session = self.session(gateway).await?;
        if session.for_bot {
            let message = "a bot's token cannot do that; log in";
            return Err(Refusal::new(ErrorCode::NotAllowed, message));
        }
        Ok(session.identity)
    }

    /// The header that gives the caller this token as its cookie, or with None takes it away.
    pub(super) fn set_cookie(&self, token: Option<&Token>) -> [(HeaderName, String); 1] {
        let (value, life) =
            token.map_or(("", Duration::ZERO), |token| (token.expose(), COOKIE_LIFE));
        let cookie = Cookie::build((&*self.cookie_name, value))
            .path("/")
            .max_age(life);
        let cookie = cookie
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(self.is_tls);
        [(header::SET_COOKIE, cookie.to_string())]
    }
}

impl FromRequestParts<Arc<Gateway>> for Caller {
    type Rejection = Infallible;

    async fn from_request_parts(
        parts: &mut Parts,
        gateway: &Arc<Gateway>,
    ) -> Result<Self, Infallible> {
        let remote = parts
            .extensions
            .get()
            .map_or(Ipv4Addr::UNSPECIFIED.into(), |Remote(ip)| *ip);
        Ok(Self::new(
            &gateway.trust,
            &gateway.cluster.socket_origins(),
            remote,
            &parts.headers,
        ))
    }
}

/// Some balancers name the client's port too.
fn parse_hop(hop: &str) -> Option<IpAddr> {
    let with_port = || hop.parse().ok().map(|hop: SocketAddr| hop.ip());
    hop.parse().ok().or_else(with_port)
}

/// Other programs on the host may have set cookies too, in any encoding.
fn cookie(headers: &HeaderMap, name: &str) -> Option<Token> {
    let lists = headers.get_all(header::COOKIE).iter();
    let cookies =
        lists.flat_map(|list| Cookie::split_parse(String::from_utf8_lossy(list.as_bytes())));
    let own = cookies
        .flatten()
        .find(|cookie| cookie.name() == name && !cookie.value().is_empty());
    own.map(|cookie| cookie.value().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn caller(remote: &str, headers: &[(&'static str, &str)]) -> Caller {
        let site = "https://wuzi.example/".parse().unwrap();
        let origins = Origins::new(Some(&site), "127.0.0.1:8080".parse().unwrap(), &[]);
        let trust = Trust::new(origins, vec!["192.0.2.0/24".parse().unwrap()], "1");
        let headers = headers
            .iter()
            .map(|(name, value)| (HeaderName::from_static(name), value.parse().unwrap()));
        Caller::new(&trust, &[], remote.parse().unwrap(), &headers.collect())
    }

    #[test]
    fn a_forwarded_address_counts_only_as_far_as_named_proxies_vouch_for_it() {
        let address = |remote, forwarded| caller(remote, &[("x-forwarded-for", forwarded)]).address;
        let client = Address::from("203.0.113.7".parse::<IpAddr>().unwrap());
        assert_eq!(address("203.0.113.7", "198.51.100.1"), client);
        assert_eq!(address("192.0.2.1", "203.0.113.7"), client);
        assert_eq!(address("192.0.2.1", "203.0.113.7:50123"), client);
        assert_eq!(
            address("192.0.2.1", "198.51.100.1, 203.0.113.7, 192.0.2.2"),
            client
        );
    }

    #[test]
    fn the_visitors_of_a_proxy_on_the_servers_machine_are_not_local() {
        assert!(caller("127.0.0.1", &[]).is_local && caller("::1", &[]).is_local);
        assert!(!caller("127.0.0.1", &[("x-forwarded-for", "203.0.113.7")]).is_local);
        assert!(!caller("203.0.113.7", &[("x-forwarded-for", "127.0.0.1")]).is_local);
    }

    #[test]
    fn the_plain_text_twin_of_a_site_with_tls_is_foreign() {
        assert_eq!(
            caller(
                "203.0.113.7",
                &[("host", "wuzi.example"), ("origin", "http://wuzi.example")]
            )
            .source,
            Source::ForeignPage
        );
    }

    #[test]
    fn the_cookie_counts_only_from_the_sites_own_origin() {
        for (origin, counts) in [
            ("https://wuzi.example", true),
            ("http://node.example:8080", true),
            ("http://node.example:9090", false),
            ("https://wuzi.example.evil.example", false),
            ("null", false),
        ] {
            let headers = [
                ("host", "node.example:8080"),
                ("origin", origin),
                ("cookie", "a=b; wuzi=secret"),
            ];
            assert_eq!(
                caller("203.0.113.7", &headers).cookie,
                counts.then(|| "secret".into()),
                "{origin}"
            );
        }
    }
}
