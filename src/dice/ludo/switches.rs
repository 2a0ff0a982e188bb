//! The choices in the rules of Ludo.

use crate::text::keywords;

keywords! {
    /// How the piece comes onto its start field.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Enter {
        /// It stands there from the beginning.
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
        /// Each of them.
        #[default]
        Chain = "chain",
        /// None, so a throw is one roll.
        None = "none",
        /// Only the first of a throw.
        Once = "once",
    }
}

keywords! {
    /// Which throws are worth nothing.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Void {
        /// Those in which a 5 shows.
        Five = "five",
        /// None.
        None = "none",
        /// One with a third 6, which also ends it.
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
        /// It ends the game.
        Win = "win",
    }
}
