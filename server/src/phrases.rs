//! What the server itself says to people, in the page's languages: previews of links, notifications.

use std::collections::HashMap;

pub(crate) struct Phrases(HashMap<String, String>);

impl Phrases {
    /// English, for a tag that the page does not have.
    pub(crate) fn of(language: &str) -> Self {
        let read = |tag| {
            serde_json::from_slice(&wuzi_web::file(&format!("lang/{tag}/server.json"))?.plain).ok()
        };
        Self(read(language).or_else(|| read("en")).unwrap_or_default())
    }

    /// Fills each `{place}` once, so that a name which looks like one stays as it is.
    pub(crate) fn say(&self, key: &str, values: &[(&str, &str)]) -> String {
        let mut pieces = self.0.get(key).map_or(key, String::as_str).split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (place, rest) in pieces.filter_map(|piece| piece.split_once('}')) {
            text.extend(
                values
                    .iter()
                    .filter(|(name, _)| *name == place)
                    .map(|(_, value)| *value)
                    .chain([rest]),
            );
        }
        text
    }
}
