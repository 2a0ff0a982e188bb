//! SSE4.2, AVX2 and NEON, through `fearless_simd`. Flags are lanes of all ones or all zeros.

use fearless_simd::{prelude::*, u8x16, u8x32};

use super::isa::{Element, Isa};
use super::pair::Pair;

#[inline(always)]
fn typed<S: Simd, E: Element>(register: u8x32<S>) -> E::Portable<S> {
    Bytes::from_bytes(register)
}

macro_rules! lanewise {
    ($($name:ident |$a:ident, $b:ident| $result:expr,)*) => {$(
        #[inline(always)]
        fn $name<E: Element>(self, a: u8x32<S>, b: u8x32<S>) -> u8x32<S> {
            let ($a, $b) = (typed::<S, E>(a), typed::<S, E>(b));
            $result.to_bytes()
        }
    )*};
}

impl<S: Simd> Isa for S {
    const BYTES: usize = 32;

    type Register = u8x32<S>;
    type Flags = u8x32<S>;
    type Portable = S;
    type Wide = Pair<S>;

    #[inline(always)]
    fn wide(self) -> Pair<S> {
        Pair(self)
    }

    #[inline(always)]
    fn join(self, mut next_piece: impl FnMut() -> u8x32<S>) -> u8x32<S> {
        next_piece()
    }

    #[inline(always)]
    fn portable(self) -> S {
        self
    }

    #[inline(always)]
    fn splat<E: Element>(self, value: E) -> u8x32<S> {
        E::Portable::<S>::splat(self, value).to_bytes()
    }

    #[inline(always)]
    fn load<E: Element>(self, values: &[E]) -> u8x32<S> {
        E::Portable::<S>::from_slice(self, &values[..32 / size_of::<E>()]).to_bytes()
    }

    #[inline(always)]
    fn store<E: Element>(self, register: u8x32<S>, values: &mut [E]) {
        typed::<S, E>(register).store_slice(&mut values[..32 / size_of::<E>()]);
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16], indices: u8x32<S>) -> u8x32<S> {
        u8x32::block_splat(u8x16::simd_from(self, table)).swizzle_dyn_within_blocks(indices)
    }

    lanewise! {
        add |a, b| a + b,
        subtract |a, b| a - b,
        multiply |a, b| a * b,
        and |a, b| a & b,
        or |a, b| a | b,
        xor |a, b| a ^ b,
        min |a, b| a.min(b),
        max |a, b| a.max(b),
        saturating_add |a, b| a.saturating_add(b),
        saturating_subtract |a, b| a.saturating_sub(b),
    }

    #[inline(always)]
    fn shift_left<E: Element>(self, register: u8x32<S>, bits: u32) -> u8x32<S> {
        (typed::<S, E>(register) << bits).to_bytes()
    }

    #[inline(always)]
    fn shift_right<E: Element>(self, register: u8x32<S>, bits: u32) -> u8x32<S> {
        (typed::<S, E>(register) >> bits).to_bytes()
    }

    #[inline(always)]
    fn equal<E: Element>(self, a: u8x32<S>, b: u8x32<S>) -> u8x32<S> {
        E::flags::<S>(typed::<S, E>(a).simd_eq(typed::<S, E>(b)))
    }

    #[inline(always)]
    fn greater<E: Element>(self, a: u8x32<S>, b: u8x32<S>) -> u8x32<S> {
        E::flags::<S>(typed::<S, E>(a).simd_gt(typed::<S, E>(b)))
    }

    #[inline(always)]
    fn both(self, a: u8x32<S>, b: u8x32<S>) -> u8x32<S> {
        a & b
    }

    #[inline(always)]
    fn either(self, a: u8x32<S>, b: u8x32<S>) -> u8x32<S> {
        a | b
    }

    #[inline(always)]
    fn opposite(self, flags: u8x32<S>) -> u8x32<S> {
        !flags
    }

    #[inline(always)]
    fn select<E: Element>(self, flags: u8x32<S>, yes: u8x32<S>, no: u8x32<S>) -> u8x32<S> {
        <u8 as Element>::mask::<S>(flags).select(yes, no)
    }

    #[inline(always)]
    fn keep<E: Element>(self, flags: u8x32<S>, register: u8x32<S>) -> u8x32<S> {
        flags & register
    }

    #[inline(always)]
    fn increment<E: Element>(self, flags: u8x32<S>, register: u8x32<S>) -> u8x32<S> {
        // All ones is -1.
        self.subtract::<E>(register, flags)
    }

    #[inline(always)]
    fn bitmask<E: Element>(self, flags: u8x32<S>) -> u64 {
        <E as Element>::mask::<S>(flags).to_bitmask()
    }
}
