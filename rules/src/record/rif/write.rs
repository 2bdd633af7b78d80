//! Writes games as a database. Its players and rules come last, so the games need not be kept.

use std::collections::HashMap;
use std::hash::Hash;

use quick_xml::escape::escape;

use crate::record::{Record, Verdict};
use crate::{Colour, Opening, Reason, Rule, Size};

const START: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<database>\n<games>\n";

#[derive(Debug, Default)]
pub(in crate::record) struct Database {
    games: usize,
    events: HashMap<String, usize>,
    players: HashMap<String, usize>,
    rules: HashMap<(Rule, Opening), usize>,
}

impl Database {
    pub(in crate::record) fn add(&mut self, record: &Record, event: Option<(&str, u32)>) -> String {
        let start = if self.games == 0 { START } else { "" };
        self.games += 1;
        let variant = record.variant;
        let mut player =
            |name: &Option<String>| Some(id_of(&mut self.players, name.clone()?).to_string());
        let kept = record.moves.get(4).and_then(|at| at.point());
        let others = record.fifths.iter().filter(|&&point| Some(point) != kept);
        let attributes = [
            ("id", Some(self.games.to_string())),
            (
                "tournament",
                event.map(|(name, _)| id_of(&mut self.events, name.to_owned()).to_string()),
            ),
            ("round", event.map(|(_, round)| round.to_string())),
            (
                "rule",
                Some(id_of(&mut self.rules, (variant.rule(), variant.opening())).to_string()),
            ),
            ("black", player(&record.black)),
            ("white", player(&record.white)),
            (
                "bresult",
                record.result.and_then(blacks_score).map(str::to_owned),
            ),
            (
                "swap",
                Some(record.swaps.iter().map(|swap| swap.mark()).collect()),
            ),
            ("alt", Some(joined(others, ","))),
            // The federation has one board, and dates only its tournaments.
            (
                "size",
                (variant.size() != Size::default()).then(|| variant.size().to_string()),
            ),
            ("date", record.date.clone()),
        ];
        let attributes = attributes.into_iter().filter_map(|(name, value)| {
            let value = value.filter(|value| !value.is_empty())?;
            Some(format!(" {name}=\"{}\"", text(&value)))
        });
        let remark = record
            .valid_tree()
            .and_then(|tree| tree.nodes()[0].comment.as_ref());
        format!(
            "{start}<game{}><move>{}</move>{}</game>\n",
            String::from_iter(attributes),
            joined(&record.moves, " "),
            String::from_iter(remark.map(|remark| format!("<info>{}</info>", text(remark)))),
        )
    }

    pub(in crate::record) fn finish(self) -> String {
        let start = if self.games == 0 { START } else { "" };
        let players = in_order(self.players).map(|(name, id)| {
            format!(
                "<player id=\"{id}\" name=\"\" surname=\"{}\"/>\n",
                text(&name)
            )
        });
        let rules = in_order(self.rules).map(|((rule, opening), id)| match opening {
            Opening::None => format!("<rule id=\"{id}\" name=\"{rule}\"/>\n"),
            _ => format!("<rule id=\"{id}\" name=\"{rule} {opening}\"/>\n"),
        });
        let events = in_order(self.events)
            .map(|(name, id)| format!("<tournament id=\"{id}\" name=\"{}\"/>\n", text(&name)));
        let events = match String::from_iter(events) {
            none if none.is_empty() => none,
            some => format!("<tournaments>\n{some}</tournaments>\n"),
        };
        format!(
            "{start}</games>\n{events}<players>\n{}</players>\n<rules>\n{}</rules>\n</database>\n",
            String::from_iter(players),
            String::from_iter(rules),
        )
    }
}

fn id_of<K: Eq + Hash>(ids: &mut HashMap<K, usize>, key: K) -> usize {
    let next = ids.len() + 1;
    *ids.entry(key).or_insert(next)
}

fn in_order<K>(ids: HashMap<K, usize>) -> impl Iterator<Item = (K, usize)> {
    let mut entries = Vec::from_iter(ids);
    entries.sort_by_key(|&(_, id)| id);
    entries.into_iter()
}

fn joined(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(separator)
}

/// XML cannot hold most control characters, even escaped.
fn text(text: &str) -> String {
    let is_unfit = |c: char| c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}');
    escape(text.replace(is_unfit, " ")).into_owned()
}

fn blacks_score(result: Verdict) -> Option<&'static str> {
    match result.winner {
        Some(Colour::Black) => Some("1"),
        Some(Colour::White) => Some("0"),
        None => (result.reason != Some(Reason::Aborted)).then_some("0.5"),
    }
}
