//! 128-bit multiplication and division from 64-bit operations.

use core::hint::black_box;

const LOW: u64 = u32::MAX as u64;

/// The wrapping product.
#[inline(always)]
pub fn multiply(a: u128, b: u128) -> u128 {
    let (a_low, a_high) = (a as u64, (a >> 64) as u64);
    let (b_low, b_high) = (b as u64, (b >> 64) as u64);
    // Without `black_box` LLVM recognises a wide product here and calls this function again.
    let low = black_box((a_low & LOW).wrapping_mul(b_low & LOW));
    let middle = (a_low >> 32).wrapping_mul(b_low & LOW).wrapping_add(low >> 32);
    let cross = (a_low & LOW).wrapping_mul(b_low >> 32).wrapping_add(middle & LOW);
    let high = (a_low >> 32)
        .wrapping_mul(b_low >> 32)
        .wrapping_add(middle >> 32)
        .wrapping_add(cross >> 32)
        .wrapping_add(a_low.wrapping_mul(b_high))
        .wrapping_add(a_high.wrapping_mul(b_low));
    (u128::from(high) << 64) | u128::from((cross << 32) | (low & LOW))
}

/// The quotient and the remainder. The caller has already refused a zero divisor.
#[inline(always)]
pub fn divide(mut rest: u128, divisor: u128) -> (u128, u128) {
    if (rest | divisor) >> 64 == 0 {
        let (a, b) = (rest as u64, divisor as u64);
        return ((a / b).into(), (a % b).into());
    }
    let (mut step, mut bit, mut quotient) = (divisor, 1u128, 0u128);
    while step < rest && step >> 127 == 0 {
        (step, bit) = (step << 1, bit << 1);
    }
    while bit != 0 {
        if rest >= step {
            (rest, quotient) = (rest - step, quotient | bit);
        }
        (step, bit) = (step >> 1, bit >> 1);
    }
    (quotient, rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_host_at_every_width() {
        let mixed = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835_u128;
        let operands: Vec<u128> =
            (0..128).flat_map(|shift| [1 << shift, u128::MAX >> shift, mixed >> shift]).chain([0]).collect();
        for &a in &operands {
            for &b in &operands {
                assert_eq!(multiply(a, b), a.wrapping_mul(b), "{a} * {b}");
                assert_eq!((b != 0).then(|| divide(a, b)), a.checked_div(b).zip(a.checked_rem(b)), "{a} / {b}");
            }
        }
    }
}
