//! The choice of instruction set. It changes speed, never a result.

use fearless_simd::Level;

use crate::error::{Error, Result};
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

    pub fn named(name: &str) -> Result<Self> {
        if name == "auto" {
            return Ok(Self::best());
        }
        let available = Self::available();
        available.iter().copied().find(|backend| backend.name() == name).ok_or_else(|| {
            let names: Vec<_> = available.iter().map(|backend| backend.name()).collect();
            let reason = format!("this CPU offers auto, {}", names.join(", "));
            Error::setting("simd", quoted(name), reason)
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

/// Evaluates `$vector` with `$simd` bound to the back end's token, compiled for its instructions.
/// Whatever it calls must be `#[inline(always)]` to share them. The scalar back end takes the
/// `else` branch if there is one, and emulated vectors if not.
///
/// `fearless_simd::dispatch!` will not do: it may raise a level that was asked for by name.
macro_rules! with_simd {
    ($backend:expr, $simd:ident => $vector:expr) => {
        $crate::simd::with_simd!($backend, $simd => $vector, else {
            let $simd = fearless_simd::Fallback::new();
            $vector
        })
    };
    ($backend:expr, $simd:ident => $vector:expr, else $scalar:expr) => {
        match $backend {
            $crate::simd::Backend::Scalar => $scalar,
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Backend::Sse42($simd) => $crate::simd::vectorized!($simd, $vector),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Backend::Avx2($simd) => $crate::simd::vectorized!($simd, $vector),
            #[cfg(target_arch = "aarch64")]
            $crate::simd::Backend::Neon($simd) => $crate::simd::vectorized!($simd, $vector),
        }
    };
}
pub(crate) use with_simd;

/// Evaluates `$body` compiled for the instructions of the token `$simd`. Wrapped in this, a large
/// function need not be inlined to get them, which keeps builds short.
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
