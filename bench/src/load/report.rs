//! The table: each line has one of Wuzi's figures, what it is compared with, and its target.

use super::latency::Latencies;
use super::plot::Curve;
use super::spread::{Spread, rounded};

/// Of the columns. They are fixed, since a line is printed before the later ones are known.
const WIDTHS: [usize; 5] = [64, 24, 48, 9, 22];

#[derive(Default)]
pub(super) struct Report {
    lines: Vec<Line>,
    notes: Vec<String>,
    curves: Vec<Curve>,
}

pub(super) struct Line {
    work: String,
    unit: &'static str,
    figure: Spread,
    beside: Option<(String, Spread)>,
    target: Option<Target>,
}

#[derive(Clone, Copy)]
pub(super) enum Target {
    /// A limit on the figure itself.
    AtMost(f64),
    /// At most this many times the figure beside it.
    Times(f64),
    /// At most the figure beside it, divided by this.
    Part(u8),
    /// At most this much more than the figure beside it.
    Within(f64),
    /// At least this many times the figure beside it.
    AtLeastTimes(f64),
}

impl Report {
    pub(super) fn line(&mut self, work: &str, figure: &Spread, unit: &'static str) -> &mut Line {
        let index = self.lines.len();
        self.lines.push(Line {
            work: work.to_owned(),
            unit,
            figure: figure.clone(),
            beside: None,
            target: None,
        });
        &mut self.lines[index]
    }

    /// A line for things that are counted, such as faults.
    pub(super) fn count(&mut self, work: &str, count: usize) -> &mut Line {
        self.line(work, &(count as f64).into(), "")
    }

    /// A sentence under the table.
    pub(super) fn note(&mut self, note: String) {
        self.notes.push(note);
    }

    pub(super) fn curve(&mut self, name: String, latencies: Latencies) {
        self.curves.push(Curve { name, latencies });
    }

    pub(super) fn curves(&self) -> &[Curve] {
        &self.curves
    }

    /// The lines that were added since the last call. Unless `judged`, they have no verdicts.
    pub(super) fn take_lines(&mut self, judged: bool) -> String {
        let lines = self.lines.drain(..);
        lines.map(|line| markdown(line.cells(judged))).collect()
    }

    pub(super) fn notes(&self) -> String {
        self.notes
            .iter()
            .map(|note| format!("\n{note}\n"))
            .collect()
    }
}

/// What stands above the table's lines.
pub(super) fn head() -> String {
    let names = ["work", "Wuzi", "beside", "result", "target"].map(str::to_owned);
    markdown(names) + &markdown(WIDTHS.map(|width| "-".repeat(width)))
}

fn markdown(cells: [String; 5]) -> String {
    let cells = cells.iter().zip(WIDTHS);
    let cells: String = cells
        .map(|(cell, width)| format!("| {cell:width$} "))
        .collect();
    cells + "|\n"
}

impl Line {
    pub(super) fn beside(&mut self, name: impl ToString, figure: &Spread) -> &mut Self {
        self.beside = Some((name.to_string(), figure.clone()));
        self
    }

    pub(super) fn target(&mut self, target: impl Into<Option<Target>>) {
        self.target = target.into();
    }

    fn cells(&self, judged: bool) -> [String; 5] {
        let (unit, ours) = (self.unit, self.figure.median());
        let theirs = self.beside.as_ref().map(|(_, figure)| figure.median());
        let beside = self.beside.as_ref();
        let beside = beside.map(|(name, figure)| format!("{name}: {}", figure.with_unit(unit)));
        let result = theirs.map(|theirs| match self.target {
            Some(Target::Within(_)) => format!("{:+.2} {unit}", ours - theirs),
            // At a tiny size, a figure can be below what the kernel counts.
            _ if ours <= 0.0 || theirs <= 0.0 => String::new(),
            _ if ours < theirs / 2.0 => format!("1/{}", rounded(theirs / ours)),
            _ => format!("{}×", rounded(ours / theirs)),
        });
        let target = self.target.map(|target| {
            let theirs = theirs.unwrap_or(f64::NAN);
            let at_most = |most: f64, wording: String| (ours <= most, format!("≤ {wording}"));
            let (is_met, wording) = match target {
                Target::AtMost(most) => at_most(most, Spread::from(most).with_unit(unit)),
                Target::Times(times) => at_most(theirs * times, format!("{times}×")),
                Target::Part(parts) => at_most(theirs / f64::from(parts), format!("1/{parts}")),
                Target::Within(more) => at_most(theirs + more, format!("+{more:.2} {unit}")),
                Target::AtLeastTimes(times) => (ours >= theirs * times, format!("≥ {times}×")),
            };
            match (judged, is_met) {
                (false, _) => wording,
                (true, true) => format!("{wording}: met"),
                (true, false) => format!("{wording}: **missed**"),
            }
        });
        [
            self.work.clone(),
            self.figure.with_unit(unit),
            beside.unwrap_or_default(),
            result.unwrap_or_default(),
            target.unwrap_or_default(),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_target_is_met_up_to_its_bound_and_missed_beyond() {
        use Target::*;
        for (target, bound, beyond) in [
            (AtMost(5.0), 5.0, 5.1),
            (Times(2.0), 24.0, 24.1),
            (Part(3), 4.0, 4.1),
            (Within(1.0), 13.0, 13.1),
            (AtLeastTimes(4.0), 48.0, 47.9),
        ] {
            for (figure, verdict) in [(bound, ": met"), (beyond, ": **missed**")] {
                for judged in [true, false] {
                    let mut report = Report::default();
                    let line = report.line("work", &figure.into(), "ms");
                    line.beside("relay", &12.0.into()).target(target);
                    assert_eq!(report.take_lines(judged).contains(verdict), judged);
                    assert_eq!(report.take_lines(judged), "");
                }
            }
        }
    }
}
