//! A shorthand for the numeric code here, which is plain Rust that the compiler vectorises.

/// Evaluates `$body`, compiled for the widest vectors that the back end has.
macro_rules! multiversioned {
    ($backend:expr, $body:expr) => {{
        #[inline(always)]
        fn once<R, F: FnOnce() -> R>(work: F) -> F {
            work
        }
        let backend = $backend.for_mixed_work();
        let work = once(
            #[inline(always)]
            || $body,
        );
        match backend {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Backend::Avx512(isa) => $crate::simd::vectorized!(isa, work()),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Backend::Avx2(isa) => $crate::simd::vectorized!(isa, work()),
            _ => work(),
        }
    }};
}
pub(in crate::battleships) use multiversioned;
