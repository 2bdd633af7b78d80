//! Who plays: guests and accounts, their sessions and ratings, and who is connected.

mod blocks;
mod changes;
pub(crate) mod credentials;
mod guesses;
mod guest_name;
mod hasher;
mod identity;
pub(crate) mod leaders;
mod limits;
mod login;
mod name;
mod online;
mod peer;
mod people;
pub(crate) mod personal_data;
pub(crate) mod players;
mod profile;
mod rating;
pub(crate) mod ratings;
pub(crate) mod secret;
mod sessions;
mod sweep;
#[cfg(test)]
mod tests;
mod tokens;
mod visitors;

use std::sync::Arc;

use self::hasher::Hasher;
pub(crate) use self::hasher::PasswordHash;
pub(crate) use self::identity::{Identity, Kind, Label, Labels};
use self::limits::Limits;
pub(crate) use self::login::{Login, Visitor};
pub(crate) use self::name::{Name, NameKey};
pub(crate) use self::online::Online;
pub(crate) use self::peer::Peer;
use self::personal_data::PersonalData;
pub(crate) use self::rating::Rating;
pub(crate) use self::sessions::{Session, SessionId};
use crate::db::Db;
use crate::net::limit::Enforcement;

pub(crate) struct Accounts {
    db: Db,
    online: Arc<Online>,
    hasher: Hasher,
    limits: Limits,
    takes_registrations: bool,
    /// What each feature keeps about a player.
    personal_data: &'static [PersonalData],
}

impl Accounts {
    pub(crate) fn new(
        db: Db,
        online: Arc<Online>,
        enforcement: Enforcement,
        takes_registrations: bool,
        personal_data: &'static [PersonalData],
    ) -> Self {
        Self {
            db,
            online,
            hasher: Hasher::new(enforcement),
            limits: Limits::new(enforcement),
            takes_registrations,
            personal_data,
        }
    }
}
