//! What a back end must be able to do. Kernels use it through [`Vector`](super::Vector).

use std::ops::RangeInclusive;

use fearless_simd::{SimdIntElement, prelude::*};
use fearless_simd::{f32x8, i8x32, i16x16, i32x8, i64x4, u8x32, u16x16, u32x8, u64x4};

use super::pack::{Packed, pack_by_shuffles};

/// The bytes in the widest register of any back end.
pub(crate) const WIDEST: usize = 64;

#[repr(align(32))]
struct LaneMasks([[u32; 8]; 256]);

/// For each byte, its bits as lanes of all ones or all zeros.
static LANE_MASKS: LaneMasks = {
    let (mut masks, mut at) = ([[0; 8]; 256], 0);
    while at < 256 * 8 {
        masks[at / 8][at % 8] = ((at as u32 / 8) >> (at % 8) & 1).wrapping_neg();
        at += 1;
    }
    LaneMasks(masks)
};

/// The type of a lane.
pub(crate) trait Element: SimdIntElement + Default + PartialEq + 'static {
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "only AVX-512 asks"))]
    const IS_SIGNED: bool;
    const MAX: Self;

    type WithSign: Element;
    /// A register of such lanes, as `fearless_simd` types it.
    type Portable<S: Simd>: SimdInt<S, Element = Self, ByteVector = u8x32<S>>;

    /// Truncates a number to a lane.
    fn of(number: u64) -> Self;

    fn bits(self) -> u64;

    /// All ones in the lanes where the mask holds.
    fn flags<S: Simd>(mask: MaskOf<S, Self>) -> u8x32<S>;

    fn mask<S: Simd>(flags: u8x32<S>) -> MaskOf<S, Self>;
}

type MaskOf<S, E> = <<E as Element>::Portable<S> as SimdBase<S>>::Mask;

macro_rules! elements {
    ($($element:ty: $signed:ty, $portable:ident);*) => {$(
        impl Element for $element {
            const IS_SIGNED: bool = <$element>::MIN != 0;
            const MAX: Self = <$element>::MAX;

            type WithSign = $signed;
            type Portable<S: Simd> = $portable<S>;

            #[inline(always)]
            fn of(number: u64) -> Self {
                number as Self
            }

            #[inline(always)]
            fn bits(self) -> u64 {
                self as u64
            }

            #[inline(always)]
            fn flags<S: Simd>(mask: MaskOf<S, Self>) -> u8x32<S> {
                mask.to_vector().to_bytes()
            }

            #[inline(always)]
            fn mask<S: Simd>(flags: u8x32<S>) -> MaskOf<S, Self> {
                SimdMask::from_vector(Bytes::from_bytes(flags))
            }
        }
    )*};
}
elements!(u8: i8, u8x32; i8: i8, i8x32; u16: i16, u16x16; i16: i16, i16x16; u32: i32, u32x8; i32: i32, i32x8; u64: i64, u64x4; i64: i64, i64x4);

/// Declares operations on two registers, lane by lane.
macro_rules! lanewise {
    ($($name:ident),*) => {$(
        fn $name<E: Element>(self, a: Self::Register, b: Self::Register) -> Self::Register;
    )*};
}

/// An instruction set. A value is the proof that this CPU has it.
pub(crate) trait Isa: Copy + Send + Sync + 'static {
    /// The bytes in a register: 32 or 64. Registers of 16 bytes are used in pairs.
    const BYTES: usize;
    /// Whether the token stands for AVX2, the only x86 level with native vectors of 32 bytes.
    #[cfg(target_arch = "x86_64")]
    const HAS_AVX2: bool = size_of::<<Self::Portable as Simd>::u8s>() == 32;
    /// Whether the token proves AVX-512. The `unsafe` in [`vectorized`](super::vectorized) relies on it.
    #[cfg(target_arch = "x86_64")]
    const HAS_AVX512: bool = false;

    type Register: Copy;
    /// A truth value for each lane.
    type Flags: Copy;
    /// The nearest token of `fearless_simd`.
    type Portable: Simd;

    /// The same instructions with registers of 64 bytes.
    type Wide: Isa<Portable = Self::Portable>;

    fn portable(self) -> Self::Portable;

    fn wide(self) -> Self::Wide;

    /// Fills a register with pieces of 32 bytes.
    fn join(self, next_piece: impl FnMut() -> u8x32<Self::Portable>) -> Self::Register;

    fn splat<E: Element>(self, value: E) -> Self::Register;

    /// Loads the start of `values`. Here and in [`Self::store`], a slice that is too short panics.
    fn load<E: Element>(self, values: &[E]) -> Self::Register;

    fn store<E: Element>(self, register: Self::Register, values: &mut [E]);

    // The first three wrap around. Bytes cannot be multiplied.
    lanewise!(add, subtract, multiply, and, or, xor, min, max, saturating_add, saturating_subtract);

    /// Neither shift is for bytes, which x86 cannot shift.
    fn shift_left<E: Element>(self, register: Self::Register, bits: u32) -> Self::Register;

    fn shift_right<E: Element>(self, register: Self::Register, bits: u32) -> Self::Register;

    /// A byte shuffle: each byte is replaced by its entry of the table.
    fn look_up(self, table: [u8; 16], indices: Self::Register) -> Self::Register;

    fn equal<E: Element>(self, a: Self::Register, b: Self::Register) -> Self::Flags;

    fn greater<E: Element>(self, a: Self::Register, b: Self::Register) -> Self::Flags;

    fn both(self, a: Self::Flags, b: Self::Flags) -> Self::Flags;

    fn either(self, a: Self::Flags, b: Self::Flags) -> Self::Flags;

    fn opposite(self, flags: Self::Flags) -> Self::Flags;

    fn select<E: Element>(
        self,
        flags: Self::Flags,
        yes: Self::Register,
        no: Self::Register,
    ) -> Self::Register;

    /// Sets the lanes to 0 whose flag is not set.
    fn keep<E: Element>(self, flags: Self::Flags, register: Self::Register) -> Self::Register;

    /// Adds 1 to the lanes whose flag is set.
    fn increment<E: Element>(self, flags: Self::Flags, register: Self::Register) -> Self::Register;

    /// A bit for each lane.
    fn bitmask<E: Element>(self, flags: Self::Flags) -> u64;

    /// See [`Packed::append`].
    #[inline(always)]
    fn pack<'a>(
        self,
        packed: &mut Packed,
        rows: impl Iterator<Item = &'a [u8; WIDEST]>,
        dropped: RangeInclusive<u8>,
    ) -> [u32; 2] {
        pack_by_shuffles(self, packed, rows, dropped)
    }

    /// The place of the set bit that has `rank` others below it.
    #[inline(always)]
    fn nth_bit(self, word: u64, rank: usize) -> usize {
        super::nth_bit(word, rank)
    }

    /// Adds `amount` to the sums whose bits are set.
    #[inline(always)]
    fn add_where(self, sums: &mut [f32; 16], bits: u16, amount: f32) {
        let simd = self.portable();
        let amount = u32x8::splat(simd, amount.to_bits());
        for (half, eight) in sums.as_chunks_mut().0.iter_mut().enumerate() {
            let lanes = &LANE_MASKS.0[usize::from(bits.to_le_bytes()[half])];
            let added: f32x8<_> = (u32x8::load_array_ref(simd, lanes) & amount).bitcast();
            (f32x8::load_array(simd, *eight) + added).store_array(eight);
        }
    }
}
