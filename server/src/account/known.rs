//! The rules and openings that a client can deal with. One that was written for release 0.1.0
//! fails on any later one, so it is shown only those that it has named itself.

use wuzi_protocol::{Hello, Settings};
use wuzi_rules::{Opening, Rule};

/// A bit for each that was named, of those that came after release 0.1.0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Known {
    rules: u16,
    openings: u16,
}

impl Known {
    pub(crate) const EVERYTHING: Self = Self {
        rules: u16::MAX,
        openings: u16::MAX,
    };

    /// A name that this version does not have is passed over.
    pub(crate) fn named<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        names.into_iter().fold(Self::default(), |known, name| {
            known.with(
                name.parse().unwrap_or_default(),
                name.parse().unwrap_or_default(),
            )
        })
    }

    pub(crate) fn named_in(hello: &Hello) -> Self {
        Self::named(hello.knows.iter().flatten().map(String::as_str))
    }

    pub(crate) fn with(self, rule: Rule, opening: Opening) -> Self {
        let bit = |index: usize, first_later: usize| {
            index.checked_sub(first_later).map_or(0, |place| 1 << place)
        };
        Self {
            rules: self.rules | bit(rule as usize, Rule::ALL.len()),
            openings: self.openings | bit(opening as usize, Opening::ALL.len()),
        }
    }

    pub(crate) fn includes(self, settings: Settings) -> bool {
        self.with(settings.rule, settings.opening) == self
    }

    pub(crate) fn includes_rule(self, rule: Rule) -> bool {
        self.with(rule, Opening::None) == self
    }

    pub(crate) fn includes_all(self) -> bool {
        let includes_opening = |&opening| self.with(Rule::Freestyle, opening) == self;
        Rule::EVERY.iter().all(|&rule| self.includes_rule(rule))
            && Opening::EVERY.iter().all(includes_opening)
    }
}
