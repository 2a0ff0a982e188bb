//! Two registers of 32 bytes as one of 64, for a kernel whose number of lanes is fixed.

use fearless_simd::{Simd, u8x32};

use super::isa::{Element, Isa};

#[derive(Clone, Copy)]
pub(crate) struct Pair<S>(pub(super) S);

type Both<S> = [u8x32<S>; 2];

/// Defines operations as the same on each half.
macro_rules! on_each_half {
    ($($name:ident $(<$E:ident>)? ($($operand:ident),+ $(; $bits:ident)?)),* $(,)?) => {$(
        #[inline(always)]
        fn $name $(<$E: Element>)? (self, $($operand: Both<S>),+ $(, $bits: u32)?) -> Both<S> {
            [
                Isa::$name $(::<$E>)? (self.0, $($operand[0]),+ $(, $bits)?),
                Isa::$name $(::<$E>)? (self.0, $($operand[1]),+ $(, $bits)?),
            ]
        }
    )*};
}

impl<S: Simd> Isa for Pair<S> {
    const BYTES: usize = 64;

    type Register = Both<S>;
    type Flags = Both<S>;
    type Portable = S;
    type Wide = Self;

    #[inline(always)]
    fn portable(self) -> S {
        self.0
    }

    #[inline(always)]
    fn wide(self) -> Self {
        self
    }

    #[inline(always)]
    fn join(self, mut next_piece: impl FnMut() -> u8x32<S>) -> Both<S> {
        [next_piece(), next_piece()]
    }

    #[inline(always)]
    fn splat<E: Element>(self, value: E) -> Both<S> {
        [self.0.splat(value); 2]
    }

    #[inline(always)]
    fn load<E: Element>(self, values: &[E]) -> Both<S> {
        [self.0.load(values), self.0.load(&values[32 / size_of::<E>()..])]
    }

    #[inline(always)]
    fn store<E: Element>(self, [low, high]: Both<S>, values: &mut [E]) {
        self.0.store(low, values);
        self.0.store(high, &mut values[32 / size_of::<E>()..]);
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16], [low, high]: Both<S>) -> Both<S> {
        [self.0.look_up(table, low), self.0.look_up(table, high)]
    }

    #[inline(always)]
    fn bitmask<E: Element>(self, [low, high]: Both<S>) -> u64 {
        self.0.bitmask::<E>(low) | self.0.bitmask::<E>(high) << (32 / size_of::<E>())
    }

    on_each_half! {
        add<E>(a, b), subtract<E>(a, b), multiply<E>(a, b), and<E>(a, b), or<E>(a, b), xor<E>(a, b),
        min<E>(a, b), max<E>(a, b), saturating_add<E>(a, b), saturating_subtract<E>(a, b),
        shift_left<E>(register; bits), shift_right<E>(register; bits),
        equal<E>(a, b), greater<E>(a, b), both(a, b), either(a, b), opposite(flags),
        select<E>(flags, yes, no), keep<E>(flags, register), increment<E>(flags, register),
    }
}
