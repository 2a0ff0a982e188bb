//! The choice of instruction set, at run time. It changes speed, never a result.
//!
//! This is function multiversioning: a kernel is generic over a `fearless_simd` token, and is
//! compiled once for each back end that it is called with.

use fearless_simd::Level;

use crate::error::Refusal;
use crate::text::quoted;

/// An instruction set, with the proof that this CPU has it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Sse42(fearless_simd::Sse4_2),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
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

    pub fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            #[cfg(target_arch = "x86_64")]
            Self::Sse42(_) => "sse4.2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
        }
    }
}

/// The token of the instructions that every CPU of the target has, for code that has no plain twin.
pub(crate) fn baseline() -> impl fearless_simd::Simd {
    #[cfg(target_arch = "x86_64")]
    return Level::baseline().as_sse2().expect("x86-64 has SSE2");
    #[cfg(target_arch = "aarch64")]
    return Level::baseline().as_neon().expect("AArch64 has NEON");
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    return fearless_simd::Fallback::new();
}

/// For each byte, the places of its set bits, lowest first.
pub(crate) static PLACES: [[u8; 8]; 256] = {
    let mut places = [[0; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        let (byte, bit) = (at / 8, at % 8);
        if byte >> bit & 1 == 1 {
            places[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u8;
        }
        at += 1;
    }
    places
};

/// Evaluates `$vector` with `$simd` bound to the back end's token, or `$plain` if it has none.
///
/// `fearless_simd::dispatch!` will not do: it may raise a level that was asked for by name.
macro_rules! with_simd {
    ($backend:expr, $simd:ident => $vector:expr, else $plain:expr) => {
        match $backend {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Backend::Sse42($simd) => $vector,
            backend => $crate::simd::with_main_simd!(backend, $simd => $vector, else $plain),
        }
    };
}
pub(crate) use with_simd;

/// The same for large kernels, which are not worth compiling again for CPUs without AVX2.
macro_rules! with_main_simd {
    ($backend:expr, $simd:ident => $vector:expr, else $plain:expr) => {
        match $backend {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Backend::Avx2($simd) => $vector,
            #[cfg(target_arch = "aarch64")]
            $crate::simd::Backend::Neon($simd) => $vector,
            _ => $plain,
        }
    };
}
pub(crate) use with_main_simd;

/// Evaluates `$body` compiled for the instructions of the token `$simd`. What it calls shares them
/// only if it is inlined, so small helpers are `#[inline(always)]`. A large one wraps its own body
/// in this instead, which keeps builds short and unoptimised stack frames small.
macro_rules! vectorized {
    ($simd:expr, $body:expr) => {
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use vectorized;
