//! The report as JSON.

use super::Report;
use crate::tables::columns;
use crate::tables::json::{Json, array, object};
use crate::text::Keyword;
use crate::value::record;

impl Report<'_> {
    pub(super) fn as_json(&self) -> Json {
        let mut head =
            record! { "version" => env!("CARGO_PKG_VERSION"), "game" => self.findings.kind.word() };
        if let Some(batch) = self.batch {
            head.extend(record! {
                "backend" => batch.backend.name(),
                "threads" => batch.threads,
                "games_played" => batch.games,
                "seconds" => batch.seconds,
                "games_per_second" => batch.games as f64 / batch.seconds,
                "precision" => batch.precision.map(|(precision, _)| precision.0),
                "ended_by" => batch.ended_by(),
            });
        }
        let mut report = object(head);
        if let Some(batch) = self.batch {
            report["partial"] = (!batch.plan_is_finished).into();
        }
        report["results"] =
            (0..self.findings.entries.len()).map(|place| self.result(place)).collect();
        report["pairs"] = array(self.findings.pairs.iter().map(columns::pair));
        report
    }

    fn result(&self, place: usize) -> Json {
        let entry = &self.findings.entries[place];
        let mut result = object(columns::summary(entry));
        result["seeds"] = entry.seeds.clone().into();
        if let Some(rate) = self.rate(entry) {
            result["games_per_core_second"] = rate.into();
        }
        if let Ok(exact) = &self.laws.of_entries[place] {
            result["exact"] = object(exact.moments.clone());
            if let Some(fit) = exact.fit {
                result["check"] = object(
                    record! { "chi_squared" => fit.chi_squared, "freedom" => fit.freedom, "p_value" => fit.p_value },
                );
            }
        }
        result["longest"] =
            object(record! { "seed" => entry.longest.0, "index" => entry.longest.1 });
        result["histogram"] =
            array(entry.histogram.bars().map(|(bin, bar)| columns::bar(bin, bar)));
        result
    }
}
