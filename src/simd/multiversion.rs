//! The two macros that compile a kernel once for each back end, and choose one at run time.

/// Evaluates `$vector` with `$isa` bound to the token of the back end, if that is NEON or one of
/// the listed x86 back ends. Otherwise it evaluates `$plain`. A kernel that does not list AVX-512
/// runs there as AVX2. List only the back ends that pay, because each compiles `$vector` again.
///
/// `fearless_simd::dispatch!` is not used, because it may raise a level that the user chose.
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

/// Evaluates `$body` in a function that is compiled for the instructions of the token `$isa`.
///
/// A function that `$body` calls gets those instructions only if it is inlined, so small helpers
/// are `#[inline(always)]`. A large helper wraps its own body in this macro instead, which keeps
/// builds short and unoptimised stack frames small.
///
/// The functions are declared where the macro is used, so that a profile shows the name of the
/// kernel, as in `Lanes::play_stretch::avx2`. With `Simd::vectorize` all would share one name, which
/// is the only reason for the `unsafe` here.
macro_rules! vectorized {
    ($isa:expr, $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,f16c,fma,lzcnt,movbe,popcnt")]
        #[target_feature(enable = "cmpxchg16b,fxsr,xsave")]
        #[inline]
        fn avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,f16c,fma,lzcnt,movbe,popcnt")]
        #[target_feature(enable = "cmpxchg16b,fxsr,xsave,avx512f,avx512bw,avx512dq,avx512vl")]
        #[inline]
        fn avx512<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        #[allow(unsafe_code)]
        #[inline(always)]
        fn enter<I: $crate::simd::Isa, R>(isa: I, work: impl FnOnce() -> R) -> R {
            #[cfg(target_arch = "x86_64")]
            if const { I::HAS_AVX512 } {
                // SAFETY: only `Avx512` sets that constant, and it exists only on such a CPU.
                return unsafe { avx512(work) };
            } else if const { I::HAS_AVX2 } {
                assert!(fearless_simd::Simd::level(isa.portable()).as_avx2().is_some());
                // SAFETY: the token proves that the CPU has the features of that level.
                return unsafe { avx2(work) };
            }
            fearless_simd::Simd::vectorize(isa.portable(), work)
        }

        enter(
            $isa,
            #[inline(always)]
            || $body,
        )
    }};
}
pub(crate) use vectorized;
