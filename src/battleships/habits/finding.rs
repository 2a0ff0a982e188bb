//! A habit in plain words.

use std::fmt;

use serde::Serialize;

use crate::text::grouped;

/// A habit that the past fleets show beyond reasonable doubt, with the counts behind it. It is displayed
/// as "17 of 20 ships lay on the rim, where chance gives 4.6".
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The kind of habit: `rim`, `corner`, `region`, `direction`, `contact`, `place` or `reuse`.
    pub habit: &'static str,
    /// How many ships or fleets showed the habit.
    pub observed: u64,
    /// How many ships or fleets were looked at.
    pub of: u64,
    /// How many would show it on average if the hider had no habits.
    pub expected: f64,
    /// What was counted, such as "ships lay on the rim".
    pub description: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { observed, of, description, expected, .. } = self;
        let (observed, of) = (grouped(*observed), grouped(*of));
        write!(f, "{observed} of {of} {description}, where chance gives {expected:.1}")
    }
}
