//! Iterating over sets of cells, and their operators.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Shl, Shr, Sub, SubAssign};

use super::{Bits, SMALL};

pub(in crate::games::battleships) struct Spots<const W: usize> {
    left: Bits<W>,
    word: usize,
}

impl<const W: usize> Spots<W> {
    #[inline(always)]
    pub(super) fn of(cells: Bits<W>) -> Self {
        Self { left: cells, word: 0 }
    }
}

impl<const W: usize> Iterator for Spots<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if W == SMALL {
            let spot = self.left.first()?;
            self.left = Bits::split(self.left.joined() & (self.left.joined() - 1));
            return Some(spot);
        }
        while *self.left.0.get(self.word)? == 0 {
            self.word += 1;
        }
        let bits = &mut self.left.0[self.word];
        let spot = self.word * 64 + bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        Some(spot)
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = usize>>(spots: I) -> Self {
        let mut bits = Self::EMPTY;
        spots.into_iter().for_each(|spot| bits.insert(spot));
        bits
    }
}

macro_rules! wordwise {
    ($Op:ident $op:ident, $OpAssign:ident $op_assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $OpAssign for Bits<W> {
            #[inline(always)]
            fn $op_assign(&mut self, other: Self) {
                for word in 0..W {
                    let ($a, $b) = (self.0[word], other.0[word]);
                    self.0[word] = $word;
                }
            }
        }

        impl<const W: usize> $Op for Bits<W> {
            type Output = Self;

            #[inline(always)]
            fn $op(mut self, other: Self) -> Self {
                self.$op_assign(other);
                self
            }
        }
    };
}
wordwise!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
wordwise!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
wordwise!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

/// Moves every cell later in reading order.
impl<const W: usize> Shl<usize> for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, by: usize) -> Self {
        match W {
            SMALL => Self::split(self.joined() << by),
            _ => self.slid(-(by as isize)),
        }
    }
}

/// Moves every cell earlier.
impl<const W: usize> Shr<usize> for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, by: usize) -> Self {
        match W {
            SMALL => Self::split(self.joined() >> by),
            _ => self.slid(by as isize),
        }
    }
}
