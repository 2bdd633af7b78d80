//! What `/metrics` tells Prometheus.

use prometheus_client::encoding::text;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use wuzi_protocol::ErrorCode;

pub(crate) struct Metrics {
    pub(crate) moves: Counter,
    pub(crate) move_seconds: Histogram,
    pub(crate) commit_seconds: Histogram,
    refusals: Family<[(&'static str, String); 1], Counter>,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        // From an eighth of a millisecond to four seconds.
        let latency = || Histogram::new(exponential_buckets(0.000_125, 2.0, 16));
        Self {
            moves: Counter::default(),
            move_seconds: latency(),
            commit_seconds: latency(),
            refusals: Family::default(),
        }
    }

    pub(crate) fn count_refusal(&self, code: ErrorCode) {
        let name = serde_json::json!(code)
            .as_str()
            .unwrap_or_default()
            .to_owned();
        self.refusals.get_or_create(&[("code", name)]).inc();
    }

    /// `gauges` are a name, a help text and a value each.
    pub(crate) fn render(&self, gauges: &[(&str, &str, usize)]) -> Result<String, std::fmt::Error> {
        let mut registry = Registry::with_prefix("wuzi");
        for &(name, help, count) in gauges {
            registry.register(name, help, ConstGauge::new(count as i64));
        }
        registry.register("moves", "Moves confirmed", self.moves.clone());
        registry.register(
            "move_seconds",
            "From a move's arrival to its confirmation",
            self.move_seconds.clone(),
        );
        registry.register(
            "commit_seconds",
            "The time of one shared commit",
            self.commit_seconds.clone(),
        );
        registry.register(
            "refusals",
            "Messages and requests refused, by cause",
            self.refusals.clone(),
        );
        let mut page = String::new();
        text::encode(&mut page, &registry).map(|()| page)
    }
}
