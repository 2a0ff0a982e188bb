//! Seating a built-in strategy, with the fastest twin that the rules and the processor allow.

use fearless_simd::{Fallback, Simd};

use super::lanes::Lanes;
use super::squad::Squad;
use super::{Seat, Seated};
use crate::engine::Stop;
use crate::games::battleships::bits::{Bits, SMALL, with_words};
use crate::games::battleships::strategy::{
    Builtin, ByteSurvey, Cache, Deck, Density, Everywhere, Hunt, Lattices, Lookahead, Lots,
    PlainSurvey, Posterior, Random, Reasoner, can_reason_about, fits_bytes,
};
use crate::games::battleships::{Rules, Touching};
use crate::simd::{Backend, with_simd};

impl Builtin {
    pub(in crate::games::battleships) fn seat(
        self,
        rules: &Rules,
        backend: Backend,
        cache: &Cache,
        stop: &Stop,
    ) -> Box<dyn Seat> {
        if rules.size > Bits::<SMALL>::SIDE {
            return with_words!(rules.size, W => self.seat_plainly::<_, W>(Fallback::new(), rules, stop));
        }
        let in_lanes =
            with_simd!(backend, simd => self.seat_in_lanes(simd, rules, stop), else None);
        in_lanes.unwrap_or_else(|| with_simd!(backend, simd => match self {
            Self::Hunt => Squad::<_, Everywhere>::seat(simd, rules, stop),
            Self::Parity => Squad::<_, Lattices<SMALL>>::seat(simd, rules, stop),
            Self::Posterior if can_reason_about(rules) => {
                Seated::boxed(Fallback::new(), Reasoner::<_, Posterior>::new(simd, cache), rules, stop)
            }
            Self::Lookahead if can_reason_about(rules) => {
                Seated::boxed(Fallback::new(), Reasoner::<_, Lookahead>::new(simd, cache), rules, stop)
            }
            _ => self.seat_plainly::<_, SMALL>(simd, rules, stop),
        }))
    }

    /// The twins that pay only with real vectors.
    fn seat_in_lanes<S: Simd>(self, simd: S, rules: &Rules, stop: &Stop) -> Option<Box<dyn Seat>> {
        match self {
            Self::Hunt if rules.touching == Touching::No => {
                let hunt = Hunt::<Everywhere, _>::new(Lots::new(simd));
                Some(Seated::new(simd, hunt, rules, stop).with_batches(Lanes::new(simd, rules)))
            }
            Self::Density if fits_bytes(rules) => {
                Some(Seated::boxed(simd, Density::new(ByteSurvey::new(simd, rules)), rules, stop))
            }
            _ => None,
        }
    }

    fn seat_plainly<S: Simd, const W: usize>(
        self,
        simd: S,
        rules: &Rules,
        stop: &Stop,
    ) -> Box<dyn Seat> {
        match self {
            Self::Random => Seated::<_, _, W>::boxed(simd, Random::default(), rules, stop),
            Self::Hunt => Seated::<_, _, W>::boxed(
                simd,
                Hunt::<Everywhere, _>::new(Deck::default()),
                rules,
                stop,
            ),
            Self::Parity => Seated::<_, _, W>::boxed(
                simd,
                Hunt::<Lattices<W>, _>::new(Deck::default()),
                rules,
                stop,
            ),
            // Beyond their reach, the slow strategies play as `density` does.
            Self::Density | Self::Posterior | Self::Lookahead => {
                Seated::<_, _, W>::boxed(simd, Density::new(PlainSurvey::new(rules)), rules, stop)
            }
        }
    }
}
