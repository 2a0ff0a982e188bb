//! Arithmetic for the model. It uses only the basic IEEE operations, which give the same bits on every
//! machine. The standard library's `ln` and `exp` do not.

use std::f64::consts::LN_2;

/// The product of two ratios, limited far beyond all doubt so that long products stay finite and positive.
#[inline]
pub(in crate::battleships) fn times(product: f64, factor: f64) -> f64 {
    (product * factor).clamp(1e-100, 1e100)
}

/// The natural logarithm of a positive number, to about eight decimals.
pub(super) fn ln(number: f64) -> f64 {
    let exponent = (number.to_bits() >> 52) as i64 - 1023;
    let mantissa = f64::from_bits(number.to_bits().wrapping_sub((exponent << 52) as u64));
    // The series of 2 atanh(z), where z is below 1/3.
    let z = (mantissa - 1.0) / (mantissa + 1.0);
    let series = [15.0, 13.0, 11.0, 9.0, 7.0, 5.0, 3.0, 1.0]
        .iter()
        .fold(0.0, |sum, odd| sum * (z * z) + 2.0 / odd);
    exponent as f64 * LN_2 + z * series
}

/// e to a power, which is first limited to 200 either way. It is right to about five digits.
pub(super) fn exp(power: f64) -> f64 {
    let small = power.clamp(-200.0, 200.0) / 4096.0;
    let root = 1.0 + small * (1.0 + small / 2.0 * (1.0 + small / 3.0 * (1.0 + small / 4.0)));
    (0..12).fold(root, |value, _| value * value)
}

/// The sum of `term` over two tables whose length is a multiple of 8. Its eight partial sums fill a vector, and fix the
/// order of the additions.
#[inline(always)]
pub(in crate::battleships) fn sum_of<A: Copy, B: Copy>(
    first: &[A],
    second: &[B],
    term: impl Fn(A, B) -> f32,
) -> f32 {
    let mut sums = [0.0; 8];
    for (first, second) in first.as_chunks::<8>().0.iter().zip(second.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += term(first[lane], second[lane]);
        }
    }
    sums.iter().sum()
}

#[test]
fn ln_and_exp_agree_with_the_standard_library() {
    for power in (-1990..2000).map(|tenths| f64::from(tenths) / 10.0) {
        assert!((exp(power) / power.exp() - 1.0).abs() < 2e-5, "{power}");
        assert!((ln(power.exp()) - power).abs() < 1e-8, "{power}");
    }
}
