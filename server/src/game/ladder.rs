//! Which levels of the AI a player has beaten.

use wuzi_protocol::Ladder;

use super::Games;
use crate::db::{Result, params};
use crate::ids::PlayerId;

impl Games {
    pub(crate) async fn ladder(&self, player: PlayerId) -> Result<Ladder> {
        let select = "SELECT DISTINCT opponent_ai FROM results WHERE player = ?1
                      AND opponent_ai IS NOT NULL AND half_points = 2 AND from_position = 0 ORDER BY opponent_ai";
        let beaten = self.db.read(move |sql| sql.all(select, params![player]));
        Ok(Ladder::builder().beaten(beaten.await?).build())
    }
}
