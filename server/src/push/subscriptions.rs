//! The table of browsers that take notifications, and the encryption for one (RFC 8291).

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use p256::PublicKey;
use web_push_native::Auth;
use wuzi_protocol::{ErrorCode, PushSubscription, Refusal};

use crate::account::SessionId;
use crate::account::personal_data::PersonalData;
use crate::db::{Result, Sql, params};
use crate::ids::PlayerId;

/// Beyond this the oldest goes.
const PER_PLAYER: i64 = 10;
const ENDPOINT_BYTES: usize = 2000;
const LANGUAGE_BYTES: usize = 35;

pub(crate) const PERSONAL_DATA: PersonalData = PersonalData {
    tables: &["push_subscriptions"],
    export: |sql, player, export| {
        export
            .push_endpoints
            .extend(of_player(sql, player)?.into_iter().map(|own| own.endpoint));
        Ok(())
    },
    // They go with their sessions.
    erase: |_, _| Ok(()),
    keeps_guest: &[],
};

pub(super) struct Subscription {
    pub(super) endpoint: String,
    p256dh: String,
    auth: String,
    pub(super) language: String,
    pub(super) origin: Option<String>,
}

impl Subscription {
    pub(super) fn new(
        request: PushSubscription,
        origin: Option<String>,
    ) -> std::result::Result<Self, Refusal> {
        let (endpoint, language) = (request.endpoint, request.language.unwrap_or_default());
        let new = Self {
            endpoint,
            p256dh: request.keys.p256dh,
            auth: request.keys.auth,
            language,
            origin,
        };
        if new.keys().is_none()
            || new.endpoint.len() > ENDPOINT_BYTES
            || new.language.len() > LANGUAGE_BYTES
        {
            let message = format!(
                "a subscription has a browser's two keys, and an endpoint of up to {ENDPOINT_BYTES} bytes"
            );
            return Err(Refusal::new(ErrorCode::BadMessage, message));
        }
        Ok(new)
    }

    pub(super) fn encrypt(&self, message: Vec<u8>) -> anyhow::Result<Vec<u8>> {
        let (key, auth) = self
            .keys()
            .ok_or_else(|| anyhow::anyhow!("the keys are damaged"))?;
        Ok(web_push_native::encrypt(message, &key, &auth)?)
    }

    fn keys(&self) -> Option<(PublicKey, Auth)> {
        let decode = |text: &str| BASE64.decode(text.trim_end_matches('=')).ok();
        let auth = <[u8; 16]>::try_from(decode(&self.auth)?).ok()?;
        Some((
            PublicKey::from_sec1_bytes(&decode(&self.p256dh)?).ok()?,
            auth.into(),
        ))
    }
}

pub(super) fn store(
    sql: &mut dyn Sql,
    player: PlayerId,
    session: SessionId,
    new: &Subscription,
) -> Result<()> {
    remove(sql, &new.endpoint)?;
    let insert = "INSERT INTO push_subscriptions (endpoint, player, session, p256dh, auth, language, origin, made_at)
                  SELECT ?1, player, id, ?3, ?4, ?5, ?6, ?7 FROM sessions WHERE id = ?2";
    sql.execute(
        insert,
        params![
            &*new.endpoint,
            session,
            &*new.p256dh,
            &*new.auth,
            &*new.language,
            new.origin.clone(),
            sql.now()
        ],
    )?;
    let trim = "DELETE FROM push_subscriptions WHERE player = ?1 AND endpoint NOT IN
                (SELECT endpoint FROM push_subscriptions WHERE player = ?1 ORDER BY made_at DESC LIMIT ?2)";
    sql.execute(trim, params![player, PER_PLAYER]).map(drop)
}

pub(super) fn of_player(sql: &mut dyn Sql, player: PlayerId) -> Result<Vec<Subscription>> {
    let select =
        "SELECT endpoint, p256dh, auth, language, origin FROM push_subscriptions WHERE player = ?1";
    let subscription = |(endpoint, p256dh, auth, language, origin)| Subscription {
        endpoint,
        p256dh,
        auth,
        language,
        origin,
    };
    Ok(sql
        .all(select, params![player])?
        .into_iter()
        .map(subscription)
        .collect())
}

pub(super) fn remove(sql: &mut dyn Sql, endpoint: &str) -> Result<()> {
    sql.execute(
        "DELETE FROM push_subscriptions WHERE endpoint = ?1",
        params![endpoint],
    )
    .map(drop)
}

pub(super) fn remove_of_session(sql: &mut dyn Sql, session: SessionId) -> Result<()> {
    sql.execute(
        "DELETE FROM push_subscriptions WHERE session = ?1",
        params![session],
    )
    .map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The library draws its salt itself, so its decryption is held to the example, and its
    /// encryption to that.
    #[test]
    fn encryption_agrees_with_the_example_of_rfc_8291() {
        let subscription = Subscription {
            p256dh: "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4".into(),
            auth: "BTBZMqHH6r4Tts7J_aSIgg".into(),
            endpoint: String::new(),
            language: String::new(),
            origin: None,
        };
        let example = "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS\
                       6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN";
        let secret = BASE64
            .decode("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94")
            .unwrap();
        let (secret, auth) = (
            p256::SecretKey::from_slice(&secret).unwrap(),
            subscription.keys().unwrap().1,
        );
        let plain = b"When I grow up, I want to be a watermelon";
        for sealed in [
            BASE64.decode(example).unwrap(),
            subscription.encrypt(plain.to_vec()).unwrap(),
        ] {
            assert_eq!(
                web_push_native::decrypt(sealed, &secret, &auth).unwrap(),
                plain
            );
        }
    }
}
