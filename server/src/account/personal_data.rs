//! What the site keeps about one player. Each feature says it for its own tables, and a test
//! fails for a table that names a player and is nobody's.

use wuzi_protocol::{Export, Me};

use super::{Accounts, Identity, blocks, players, sessions};
use crate::db::{Result, Sql, params};
use crate::ids::PlayerId;
use crate::time::Timestamp;

pub(crate) struct PersonalData {
    /// The feature's tables that name a player.
    #[cfg_attr(
        not(test),
        expect(dead_code, reason = "for the test that none is forgotten")
    )]
    pub(crate) tables: &'static [&'static str],
    /// Adds what those tables hold to the player's download.
    pub(crate) export: fn(&mut dyn Sql, PlayerId, &mut Export) -> Result<()>,
    /// Removes what must not outlive the account.
    pub(crate) erase: fn(&mut dyn Sql, PlayerId) -> Result<()>,
    /// Queries about `players.id`. While one of them finds a row, that guest is not swept away.
    pub(crate) keeps_guest: &'static [&'static str],
}

pub(crate) const PERSONAL_DATA: PersonalData = PersonalData {
    // `visitors` holds a row only while a connection lasts, and `player_changes` for moments.
    tables: &[
        "players",
        "accounts",
        "sessions",
        "blocks",
        "ratings",
        "visitors",
        "player_changes",
    ],
    export: |sql, player, export| {
        let times = sessions::times_of_use(sql, player)?;
        export.sessions_used_at = times.into_iter().map(Timestamp::millis).collect();
        Ok(())
    },
    // The id stays, for the player's games; and so do the ratings, which a running game will need.
    erase: |sql, player| {
        sessions::end_all(sql, player)?;
        for statement in [
            "DELETE FROM accounts WHERE player = ?1",
            "UPDATE players SET kind = 'closed', name = '' WHERE id = ?1",
            "DELETE FROM blocks WHERE player = ?1 OR blocked = ?1",
        ] {
            sql.execute(statement, params![player])?;
        }
        Ok(())
    },
    keeps_guest: &[],
};

/// Closes an account for good.
pub(crate) fn erase(sql: &mut dyn Sql, features: &[PersonalData], player: PlayerId) -> Result<()> {
    features
        .iter()
        .try_for_each(|feature| (feature.erase)(sql, player))
}

impl Accounts {
    pub(crate) async fn own_view(&self, identity: Identity) -> Result<Me> {
        let read = self.db.read(move |sql| {
            let me = Me::builder()
                .player(identity.view())
                .muted(identity.is_muted(sql.now()))
                .moderator(players::is_moderator(sql, identity.id)?)
                .blocked(blocks::blocked_by(sql, identity.id)?)
                .has_bot_token(sessions::has_bot_token(sql, identity.id)?);
            Ok(me.build())
        });
        read.await
    }

    /// All but the games, which are too many to hold at once.
    pub(crate) async fn export(&self, identity: Identity) -> Result<Export> {
        let (player, features) = (identity.id, self.personal_data);
        let mut profile = self.profile(&identity).await?;
        // A rule that was never played is no data, and would trouble an older program.
        profile.ratings.retain(|&rule, rating| {
            rating.games > 0 || super::Known::default().includes_rule(rule)
        });
        let mut export = Export::builder()
            .me(self.own_view(identity).await?)
            .profile(profile)
            .sessions_used_at(Vec::new())
            .reports(Vec::new())
            .games(Vec::new())
            .build();
        let read = self.db.read(move |sql| {
            for feature in features {
                (feature.export)(sql, player, &mut export)?;
            }
            Ok(export)
        });
        read.await
    }
}
