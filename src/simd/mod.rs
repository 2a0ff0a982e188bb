//! The choice of instruction set, at run time. It changes speed, never a result.
//!
//! This is function multiversioning: a kernel is generic over an [`Isa`], and is compiled once for
//! each back end that it is called with. It computes in [`Vector`]s, which are as wide as that back
//! end's registers.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
mod vector;

mod pair;

mod pack;

mod isa;

mod bits;

pub(crate) use bits::{PLACES, nth_bit, set_bits};
use fearless_simd::Level;
pub(crate) use isa::{Element, Isa, WIDEST};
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
    /// Those that this CPU can run, slowest first.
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

    /// The same, and AVX-512 once more as the first CPUs with it had it.
    #[cfg(test)]
    pub fn all_variants() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        if let Self::Avx512(isa) = Self::best() {
            return [Self::available(), vec![Self::Avx512(isa.without_extras())]].concat();
        }
        Self::available()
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

    /// The same without AVX-512, for a kernel that gains nothing by it.
    pub fn narrowed(self) -> Self {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(isa) => Self::Avx2(isa.portable()),
            other => other,
        }
    }

    /// The back end for a kernel that does much of its work outside vectors.
    pub fn for_mixed_work(self) -> Self {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(isa) if isa.slows_clock => self.narrowed(),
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

/// Evaluates `$vector` with `$isa` bound to the back end's token, or `$plain` if that is none of the
/// listed ones or NEON. Each that is listed lengthens the build. AVX2 stands in for an AVX-512 that is not.
///
/// `fearless_simd::dispatch!` will not do: it may raise a level that was asked for by name.
macro_rules! with_isa {
    ($backend:expr, $($listed:ident)|+, $isa:ident => $vector:expr, else $plain:expr) => {{
        let takes_avx512 = [$(stringify!($listed)),+].contains(&"Avx512");
        match if takes_avx512 { $backend } else { $backend.narrowed() } {
            $(
                #[cfg(target_arch = "x86_64")]
                $crate::simd::Backend::$listed($isa) => $vector,
            )+
            #[cfg(target_arch = "aarch64")]
            $crate::simd::Backend::Neon($isa) => $vector,
            _ => $plain,
        }
    }};
}
pub(crate) use with_isa;

/// Evaluates `$body` compiled for the instructions of the token `$simd`. What it calls shares them
/// only if it is inlined, so small helpers are `#[inline(always)]`. A large one wraps its own body
/// in this instead, which keeps builds short and unoptimised stack frames small.
macro_rules! vectorized {
    ($simd:expr, $body:expr) => {
        $crate::simd::Isa::enter(
            $simd,
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use vectorized;
