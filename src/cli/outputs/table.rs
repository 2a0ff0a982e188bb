//! The kinds of output, and how to know one again.

use crate::cli::page::GENERATOR;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::cli) enum Table {
    Histogram,
    Summary,
    Pairs,
    Duels,
    PerGame,
    HeatMap,
    Json,
    Html,
    ExactDistribution,
    ExactSummary,
    ExactHeatMap,
    WorstSummary,
    Layouts,
    ReviewSummary,
    Mistakes,
}

impl Table {
    pub fn flag(self) -> &'static str {
        match self {
            Self::Histogram | Self::ExactDistribution => "csv",
            Self::Summary | Self::ExactSummary | Self::WorstSummary | Self::ReviewSummary => {
                "summary"
            }
            Self::Mistakes => "mistakes",
            Self::Duels => "duels",
            Self::Layouts => "save",
            Self::HeatMap | Self::ExactHeatMap => "heatmap",
            Self::Pairs => "pairs",
            Self::PerGame => "per-game",
            Self::Json => "json",
            Self::Html => "html",
        }
    }

    /// Whether a file that begins so is one of this kind that we wrote.
    pub(super) fn begins(self, text: &str) -> bool {
        let header =
            text.lines().next().filter(|line| line.starts_with("format,game,")).unwrap_or("");
        let ends_in = |endings: &[&str]| endings.iter().any(|ending| header.ends_with(ending));
        match self {
            // Only reading all of it shows that, and how many games it holds.
            Self::Histogram => false,
            Self::Summary => ends_in(&[",p99,max", ",draw_high"]),
            Self::Duels => ends_in(&[",a_second_high"]),
            Self::WorstSummary => ends_in(&[",layout,games,mean,se,ci_low,ci_high"]),
            Self::ReviewSummary => ends_in(&[",lost_finishing"]),
            Self::Mistakes => ends_in(&[",better,cost"]),
            // They may be a person's own, or those of a far longer search.
            Self::Layouts => false,
            Self::Pairs => ends_in(&[",ties,b_better"]),
            Self::PerGame => ends_in(&[",index,outcome,moves"]),
            Self::HeatMap => ends_in(&[",occupied,shot"]),
            Self::ExactDistribution => ends_in(&[",moves,probability"]),
            Self::ExactSummary => ends_in(&[",mean,sd", ",pat,draw", ",sd,layouts"]),
            Self::ExactHeatMap => ends_in(&[",column,occupied"]),
            Self::Html => {
                text.contains(&format!("<meta name=\"generator\" content=\"{GENERATOR}\">"))
            }
            Self::Json => {
                let keys = text.lines().take(3).map(|line| line.split(':').next().unwrap_or(""));
                keys.eq(["{", "  \"version\"", "  \"game\""])
            }
        }
    }
}
