//! Vectors of bytes or of wider lanes, behind one trait.

use fearless_simd::{prelude::*, u8x64, u16x32, u32x16};

use super::stream::Row;

/// A vector of unsigned lanes.
pub(crate) trait Lane<S: Simd>: SimdInt<S, Element: Into<u32>> {
    const MAX: u32;

    fn all(simd: S, value: u32) -> Self;

    /// The `part`-th vector's worth of a row of dice.
    fn from_row(simd: S, row: &Row, part: usize) -> Self;
}

macro_rules! lane {
    ($vector:ident of $element:ty) => {
        impl<S: Simd> Lane<S> for $vector<S> {
            const MAX: u32 = <$element>::MAX as u32;

            #[inline(always)]
            fn all(simd: S, value: u32) -> Self {
                Self::splat(simd, value as $element)
            }

            #[inline(always)]
            fn from_row(simd: S, row: &Row, part: usize) -> Self {
                Self::from_fn(simd, |lane| row.0[part * Self::LEN + lane].into())
            }
        }
    };
}
lane!(u8x64 of u8);
lane!(u16x32 of u16);
lane!(u32x16 of u32);

/// The lanes whose die is neither a blank nor a six.
#[inline(always)]
pub(super) fn ends_turn<S: Simd, V: Lane<S>>(die: V) -> V::Mask {
    // Adding this carries a six, and only a six, over the top of the signed range.
    let lift = V::all(die.token(), V::MAX / 2 - 5);
    let ends = (die + lift).cast_signed().simd_gt(lift.cast_signed());
    V::Mask::from_vector(ends.to_vector().bitcast())
}
