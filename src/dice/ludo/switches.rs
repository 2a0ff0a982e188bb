//! The choices in the rules of Ludo.

use crate::text::keywords;

keywords! {
    /// How the piece comes onto its start field.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Enter {
        /// The piece stands there from the beginning.
        #[default]
        Any = "any",
        /// Each turn is a single roll until one shows 6. That brings the piece in, and a fresh
        /// throw follows in the same turn, unless a 6 earns no roll.
        Six = "six",
    }
}

keywords! {
    /// Which sixes earn another roll.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Sixes {
        /// Every 6 earns a roll.
        #[default]
        Chain = "chain",
        /// No 6 earns a roll, so a throw is one roll.
        None = "none",
        /// Only the first 6 of a throw earns a roll.
        Once = "once",
    }
}

keywords! {
    /// Which throws are worth nothing.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Void {
        /// A throw with a 5 in it is worth nothing.
        Five = "five",
        /// Every throw counts.
        None = "none",
        /// A third 6 ends the throw, and makes it worth nothing.
        #[default]
        ThreeSixes = "three-sixes",
    }
}

keywords! {
    /// What becomes of a throw that would pass the last field.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Overshoot {
        /// The piece walks back by the excess, but not past its start field.
        Bounce = "bounce",
        /// The piece does not move.
        #[default]
        Stay = "stay",
        /// The throw ends the game.
        Win = "win",
    }
}
