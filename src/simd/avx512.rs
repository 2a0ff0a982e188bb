//! AVX-512 as every CPU with it has had since Skylake (the level x86-64-v4). `fearless_simd` would
//! ask for that of Ice Lake. Flags are the bits of a mask register.
//!
//! All `unsafe` here rests on one fact: an [`Avx512`] is made only by [`Avx512::detect`], so whoever
//! has one runs on a CPU with these instructions. `cargo bench` shows what they gain.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::RangeInclusive;

use fearless_simd::{Avx2, u8x32};

use super::isa::{Element, Isa, WIDEST};
use super::pack::{Packed, pack_by_shuffles};

/// The token. It must stay empty, because every [`Vector`](super::Vector) carries a copy.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512 {
    avx2: Avx2,
}

impl Avx512 {
    pub(super) fn detect(avx2: Avx2) -> Option<Self> {
        let is_present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        is_present.then_some(Self { avx2 })
    }

    /// Whether the CPU has VBMI2, as those since Ice Lake and Zen 4 do. They can compress bytes, and
    /// unlike the older ones they hardly lower their clock for AVX-512.
    #[inline]
    pub(super) fn is_recent(self) -> bool {
        is_x86_feature_detected!("avx512vbmi2")
    }
}

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,popcnt")]
fn pack_by_compressing<'a>(
    isa: Avx512,
    packed: &mut Packed,
    rows: impl Iterator<Item = &'a [u8; WIDEST]>,
    dropped: RangeInclusive<u8>,
) -> [u32; 2] {
    packed.append_by(isa, rows, dropped, |row, kept, buffer| {
        isa.store(_mm512_maskz_compress_epi8(kept, isa.load(row)), buffer);
    })
}

/// Picks the instruction for lanes of type `E`. It is for the methods of [`Avx512`] alone, and for
/// instructions that touch no memory.
macro_rules! by_lane {
    ($($($lane:ty)|+ => $instruction:expr),* $(,)?) => {
        $(if const { $(is::<E, $lane>())||+ } {
            // SAFETY: the CPU has it, as `self` proves.
            unsafe { $instruction }
        } else)* {
            unreachable!("no kernel does this to such lanes")
        }
    };
}

const fn is<A: Element, B: Element>() -> bool {
    size_of::<A>() == size_of::<B>() && A::IS_SIGNED == B::IS_SIGNED
}

macro_rules! lanewise {
    ($($name:ident -> $result:ty { $($($lane:ty)|+ => $instruction:ident),* })*) => {$(
        #[inline(always)]
        fn $name<E: Element>(self, a: __m512i, b: __m512i) -> $result {
            by_lane!($($($lane)|+ => <$result>::from($instruction(a, b))),*)
        }
    )*};
}

impl Isa for Avx512 {
    const BYTES: usize = 64;
    const HAS_AVX512: bool = true;

    type Register = __m512i;
    type Flags = u64;
    type Portable = Avx2;
    type Wide = Self;

    #[inline(always)]
    fn wide(self) -> Self {
        self
    }

    #[inline(always)]
    fn join(self, mut next_piece: impl FnMut() -> u8x32<Avx2>) -> __m512i {
        let (low, high) = (next_piece().into(), next_piece().into());
        // SAFETY: the CPU has them, as `self` proves.
        unsafe { _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high) }
    }

    #[inline(always)]
    fn portable(self) -> Avx2 {
        self.avx2
    }

    #[inline(always)]
    fn splat<E: Element>(self, value: E) -> __m512i {
        by_lane!(
            u8 | i8 => _mm512_set1_epi8(value.bits() as i8),
            u16 | i16 => _mm512_set1_epi16(value.bits() as i16),
            u32 => _mm512_set1_epi32(value.bits() as i32),
            u64 => _mm512_set1_epi64(value.bits() as i64),
        )
    }

    #[inline(always)]
    fn load<E: Element>(self, values: &[E]) -> __m512i {
        let values = &values[..64 / size_of::<E>()];
        // SAFETY: the slice has 64 bytes of integers, and the load needs no alignment.
        unsafe { _mm512_loadu_si512(values.as_ptr().cast()) }
    }

    #[inline(always)]
    fn store<E: Element>(self, register: __m512i, values: &mut [E]) {
        let values = &mut values[..64 / size_of::<E>()];
        // SAFETY: as for `load`, and any bits are an integer.
        unsafe { _mm512_storeu_si512(values.as_mut_ptr().cast(), register) }
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16], indices: __m512i) -> __m512i {
        // SAFETY: the table has 16 bytes, and the load needs no alignment.
        unsafe {
            _mm512_shuffle_epi8(
                _mm512_broadcast_i32x4(_mm_loadu_si128(table.as_ptr().cast())),
                indices,
            )
        }
    }

    lanewise! {
        add -> __m512i { u8 | i8 => _mm512_add_epi8, u16 | i16 => _mm512_add_epi16, u32 => _mm512_add_epi32, u64 => _mm512_add_epi64 }
        subtract -> __m512i { u8 | i8 => _mm512_sub_epi8, u16 | i16 => _mm512_sub_epi16, u32 => _mm512_sub_epi32 }
        multiply -> __m512i { u16 | i16 => _mm512_mullo_epi16, u32 => _mm512_mullo_epi32 }
        and -> __m512i { u8 | i8 | u16 | i16 | u32 | u64 => _mm512_and_si512 }
        or -> __m512i { u8 | i8 | u16 | i16 | u32 | u64 => _mm512_or_si512 }
        xor -> __m512i { u8 | i8 | u16 | i16 | u32 | u64 => _mm512_xor_si512 }
        min -> __m512i { u8 => _mm512_min_epu8, u16 => _mm512_min_epu16, i16 => _mm512_min_epi16, u32 => _mm512_min_epu32 }
        max -> __m512i { u8 => _mm512_max_epu8, u16 => _mm512_max_epu16, i16 => _mm512_max_epi16, u32 => _mm512_max_epu32 }
        equal -> u64 { u8 | i8 => _mm512_cmpeq_epi8_mask, u16 | i16 => _mm512_cmpeq_epi16_mask, u32 => _mm512_cmpeq_epi32_mask }
        greater -> u64 {
            u8 => _mm512_cmpgt_epu8_mask, i8 => _mm512_cmpgt_epi8_mask, u16 => _mm512_cmpgt_epu16_mask,
            i16 => _mm512_cmpgt_epi16_mask, u32 => _mm512_cmpgt_epu32_mask
        }
    }

    #[inline(always)]
    fn saturating_add<E: Element>(self, a: __m512i, b: __m512i) -> __m512i {
        by_lane!(
            u8 => _mm512_adds_epu8(a, b),
            u16 => _mm512_adds_epu16(a, b),
            u32 => _mm512_add_epi32(_mm512_min_epu32(a, self.xor::<E>(b, self.splat(E::MAX))), b),
        )
    }

    #[inline(always)]
    fn saturating_subtract<E: Element>(self, a: __m512i, b: __m512i) -> __m512i {
        by_lane!(
            u8 => _mm512_subs_epu8(a, b),
            u16 => _mm512_subs_epu16(a, b),
            u32 => _mm512_sub_epi32(_mm512_max_epu32(a, b), b),
        )
    }

    #[inline(always)]
    fn shift_left<E: Element>(self, register: __m512i, bits: u32) -> __m512i {
        by_lane!(
            u16 | i16 => _mm512_sll_epi16(register, _mm_cvtsi32_si128(bits as i32)),
            u32 => _mm512_sll_epi32(register, _mm_cvtsi32_si128(bits as i32)),
            u64 => _mm512_sll_epi64(register, _mm_cvtsi32_si128(bits as i32)),
        )
    }

    #[inline(always)]
    fn shift_right<E: Element>(self, register: __m512i, bits: u32) -> __m512i {
        by_lane!(
            u16 => _mm512_srl_epi16(register, _mm_cvtsi32_si128(bits as i32)),
            i16 => _mm512_sra_epi16(register, _mm_cvtsi32_si128(bits as i32)),
            u32 => _mm512_srl_epi32(register, _mm_cvtsi32_si128(bits as i32)),
            u64 => _mm512_srl_epi64(register, _mm_cvtsi32_si128(bits as i32)),
        )
    }

    #[inline(always)]
    fn both(self, a: u64, b: u64) -> u64 {
        a & b
    }

    #[inline(always)]
    fn either(self, a: u64, b: u64) -> u64 {
        a | b
    }

    #[inline(always)]
    fn opposite(self, flags: u64) -> u64 {
        !flags
    }

    #[inline(always)]
    fn select<E: Element>(self, flags: u64, yes: __m512i, no: __m512i) -> __m512i {
        by_lane!(
            u8 | i8 => _mm512_mask_blend_epi8(flags, no, yes),
            u16 | i16 => _mm512_mask_blend_epi16(flags as u32, no, yes),
            u32 => _mm512_mask_blend_epi32(flags as u16, no, yes),
        )
    }

    #[inline(always)]
    fn keep<E: Element>(self, flags: u64, register: __m512i) -> __m512i {
        self.select::<E>(flags, register, self.splat(E::of(0)))
    }

    #[inline(always)]
    fn increment<E: Element>(self, flags: u64, register: __m512i) -> __m512i {
        self.select::<E>(flags, self.add::<E>(register, self.splat(E::of(1))), register)
    }

    #[inline(always)]
    fn bitmask<E: Element>(self, flags: u64) -> u64 {
        flags & u64::MAX >> (64 - 64 / size_of::<E>())
    }

    #[inline(always)]
    fn pack<'a>(
        self,
        packed: &mut Packed,
        rows: impl Iterator<Item = &'a [u8; WIDEST]>,
        dropped: RangeInclusive<u8>,
    ) -> [u32; 2] {
        match self.is_recent() {
            // SAFETY: that proves VBMI2, and `self` its other features.
            true => unsafe { pack_by_compressing(self, packed, rows, dropped) },
            false => pack_by_shuffles(self, packed, rows, dropped),
        }
    }

    /// The AVX2 back end has `pdep` too, but avoids it because it is slow on some of those CPUs.
    #[inline(always)]
    fn nth_bit(self, word: u64, rank: usize) -> usize {
        // SAFETY: `self.avx2` proves BMI2.
        unsafe { _pdep_u64(1 << (rank % 64), word) }.trailing_zeros() as usize
    }

    #[inline(always)]
    fn add_where(self, sums: &mut [f32; 16], bits: u16, amount: f32) {
        // SAFETY: the CPU has them, as `self` proves, and the load and the store need no alignment.
        unsafe {
            let before = _mm512_loadu_ps(sums.as_ptr());
            let after = _mm512_mask_add_ps(before, bits, before, _mm512_set1_ps(amount));
            _mm512_storeu_ps(sums.as_mut_ptr(), after);
        }
    }
}
