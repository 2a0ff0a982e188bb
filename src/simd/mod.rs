//! The choice of instruction set, at run time. It changes speed, never a result.
//!
//! This is function multiversioning: a kernel is generic over an [`Isa`], and is compiled once for
//! each back end that it is called with. It computes in [`Vector`]s, which are as wide as that back
//! end's registers.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod bits;
mod isa;
mod multiversion;
mod pack;
mod pair;
mod portable;
mod vector;

pub(crate) use bits::{list_bits, nth_bit, set_bits};
use fearless_simd::Level;
pub(crate) use isa::{Element, Isa, WIDEST};
pub(crate) use multiversion::{vectorized, with_isa};
pub(crate) use pack::Packed;
pub(crate) use vector::{Mask, Vector};

use crate::error::Refusal;
use crate::text::quoted;

/// An instruction set, with the proof that this CPU has it.
#[derive(Clone, Copy, Debug)]
pub enum Backend {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Sse42(fearless_simd::Sse4_2),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
}

impl Backend {
    /// The back ends that this CPU can run, slowest first.
    pub fn available() -> Vec<Self> {
        let vectors: &[fn(Level) -> Option<Self>] = &[
            #[cfg(target_arch = "x86_64")]
            |level| level.as_sse4_2().map(Self::Sse42),
            #[cfg(target_arch = "x86_64")]
            |level| level.as_avx2().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            |level| level.as_avx2().and_then(avx512::Avx512::detect).map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            |level| level.as_neon().map(Self::Neon),
        ];
        let present = vectors.iter().filter_map(|detect| detect(Level::new()));
        [Self::Scalar].into_iter().chain(present).collect()
    }

    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self::Scalar)
    }

    pub fn named(name: &str) -> Result<Self, Refusal> {
        if name == "auto" {
            return Ok(Self::best());
        }
        let available = Self::available();
        available.iter().copied().find(|backend| backend.name() == name).ok_or_else(|| {
            let names: Vec<_> = available.iter().map(|backend| backend.name()).collect();
            let reason = format!("this CPU offers auto, {}", names.join(", "));
            Refusal::new("simd", quoted(name), reason)
        })
    }

    /// This back end with AVX2 in place of AVX-512, for a kernel that gains nothing by it.
    pub fn narrowed(self) -> Self {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(isa) => Self::Avx2(isa.portable()),
            other => other,
        }
    }

    /// The back end for a kernel that does much of its work outside vectors. It avoids AVX-512 on
    /// the CPUs that lower their clock for it.
    pub fn for_mixed_work(self) -> Self {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(isa) if !isa.is_recent() => self.narrowed(),
            other => other,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            #[cfg(target_arch = "x86_64")]
            Self::Sse42(_) => "sse4.2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
        }
    }
}

/// The token of the instructions that every CPU of the target has, for code that has no plain twin.
pub fn baseline() -> impl fearless_simd::Simd {
    #[cfg(target_arch = "x86_64")]
    return Level::baseline().as_sse2().expect("x86-64 has SSE2");
    #[cfg(target_arch = "aarch64")]
    return Level::baseline().as_neon().expect("AArch64 has NEON");
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    return fearless_simd::Fallback::new();
}
