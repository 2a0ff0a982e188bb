//! A register of lanes, with the operators of a number. A right-hand side may be one number, which
//! then stands in every lane.

use std::marker::PhantomData;
use std::ops::{
    Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Mul, MulAssign,
    Not, Shl, Shr, Sub, SubAssign,
};

use super::isa::{Element, Isa, WIDEST};

#[derive(Clone, Copy)]
pub(crate) struct Vector<I: Isa, E> {
    pub isa: I,
    register: I::Register,
    lanes: PhantomData<E>,
}

/// A truth value for each lane of a [`Vector`].
#[derive(Clone, Copy)]
pub(crate) struct Mask<I: Isa, E> {
    isa: I,
    flags: I::Flags,
    lanes: PhantomData<E>,
}

/// A vector, or one number for all its lanes.
pub(crate) trait Operand<I: Isa, E> {
    fn register(self, isa: I) -> I::Register;
}

impl<I: Isa, E: Element> Operand<I, E> for E {
    #[inline(always)]
    fn register(self, isa: I) -> I::Register {
        isa.splat(self)
    }
}

impl<I: Isa, E: Element> Operand<I, E> for Vector<I, E> {
    #[inline(always)]
    fn register(self, _: I) -> I::Register {
        self.register
    }
}

macro_rules! methods {
    ($($name:ident: $operation:ident),*) => {$(
        #[inline(always)]
        pub fn $name(self, other: impl Operand<I, E>) -> Self {
            Self::of(self.isa, self.isa.$operation::<E>(self.register, other.register(self.isa)))
        }
    )*};
}

impl<I: Isa, E: Element> Vector<I, E> {
    pub const LANES: usize = I::BYTES / size_of::<E>();

    #[inline(always)]
    fn of(isa: I, register: I::Register) -> Self {
        Self { isa, register, lanes: PhantomData }
    }

    #[inline(always)]
    pub fn splat(isa: I, value: E) -> Self {
        Self::of(isa, isa.splat(value))
    }

    #[inline(always)]
    pub fn zero(isa: I) -> Self {
        Self::splat(isa, E::of(0))
    }

    /// Loads the start of `values`.
    #[inline(always)]
    pub fn load(isa: I, values: &[E]) -> Self {
        Self::of(isa, isa.load(values))
    }

    #[inline(always)]
    pub fn from_fn(isa: I, mut value_of_lane: impl FnMut(usize) -> E) -> Self {
        let mut values = [E::of(0); WIDEST];
        for (lane, value) in values[..Self::LANES].iter_mut().enumerate() {
            *value = value_of_lane(lane);
        }
        Self::load(isa, &values)
    }

    /// Fills a vector with pieces of 32 bytes.
    #[inline(always)]
    pub fn join(isa: I, mut next_piece: impl FnMut() -> Vector<I::Portable, E>) -> Self {
        Self::of(
            isa,
            isa.join(
                #[inline(always)]
                || next_piece().register,
            ),
        )
    }

    #[inline(always)]
    pub fn store(self, values: &mut [E]) {
        self.isa.store(self.register, values);
    }

    /// The lanes, followed by zeros.
    #[inline(always)]
    pub fn to_array(self) -> [E; WIDEST] {
        let mut values = [E::of(0); WIDEST];
        self.store(&mut values);
        values
    }

    /// The highest of the lanes, or 0 if all are negative.
    #[inline(always)]
    pub fn highest(self) -> E
    where
        E: Ord,
    {
        self.to_array()[..Self::LANES].iter().copied().fold(E::of(0), Ord::max)
    }

    /// The same bits, as lanes of another type.
    #[inline(always)]
    pub fn cast<F: Element>(self) -> Vector<I, F> {
        Vector::of(self.isa, self.register)
    }

    methods!(min: min, max: max, saturating_add: saturating_add, saturating_sub: saturating_subtract);

    /// Replaces each byte by its entry of the table. A byte of 16 to 31 gives 0 on NEON, and the
    /// entry 16 lower on x86.
    #[inline(always)]
    pub fn look_up(self, table: [u8; 16]) -> Self {
        Self::of(self.isa, self.isa.look_up(table, self.register))
    }

    #[inline(always)]
    pub fn equals(self, other: impl Operand<I, E>) -> Mask<I, E> {
        Mask::of(self.isa, self.isa.equal::<E>(self.register, other.register(self.isa)))
    }

    #[inline(always)]
    pub fn is_zero(self) -> Mask<I, E> {
        self.equals(E::of(0))
    }

    #[inline(always)]
    pub fn exceeds(self, other: impl Operand<I, E>) -> Mask<I, E> {
        Mask::of(self.isa, self.isa.greater::<E>(self.register, other.register(self.isa)))
    }

    #[inline(always)]
    pub fn is_below(self, other: impl Operand<I, E>) -> Mask<I, E> {
        Mask::of(self.isa, self.isa.greater::<E>(other.register(self.isa), self.register))
    }

    /// Keeps the lanes where the mask holds, and sets the others to 0.
    #[inline(always)]
    pub fn only_where(self, mask: Mask<I, E>) -> Self {
        Self::of(self.isa, self.isa.keep::<E>(mask.flags, self.register))
    }

    #[inline(always)]
    pub fn plus_one_where(self, mask: Mask<I, E>) -> Self {
        Self::of(self.isa, self.isa.increment::<E>(mask.flags, self.register))
    }
}

macro_rules! operators {
    ($($Operator:ident $method:ident, $Assign:ident $assign:ident: $operation:ident;)*) => {$(
        impl<I: Isa, E: Element, O: Operand<I, E>> $Operator<O> for Vector<I, E> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: O) -> Self {
                Self::of(self.isa, self.isa.$operation::<E>(self.register, other.register(self.isa)))
            }
        }

        impl<I: Isa, E: Element, O: Operand<I, E>> $Assign<O> for Vector<I, E> {
            #[inline(always)]
            fn $assign(&mut self, other: O) {
                *self = self.$method(other);
            }
        }
    )*};
}
operators! {
    Add add, AddAssign add_assign: add;
    Sub sub, SubAssign sub_assign: subtract;
    Mul mul, MulAssign mul_assign: multiply;
    BitAnd bitand, BitAndAssign bitand_assign: and;
    BitOr bitor, BitOrAssign bitor_assign: or;
    BitXor bitxor, BitXorAssign bitxor_assign: xor;
}

impl<I: Isa, E: Element> Not for Vector<I, E> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ E::of(u64::MAX)
    }
}

impl<I: Isa, E: Element> Shl<u32> for Vector<I, E> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self::of(self.isa, self.isa.shift_left::<E>(self.register, bits))
    }
}

impl<I: Isa, E: Element> Shr<u32> for Vector<I, E> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self::of(self.isa, self.isa.shift_right::<E>(self.register, bits))
    }
}

impl<I: Isa, E: Element> Mask<I, E> {
    #[inline(always)]
    fn of(isa: I, flags: I::Flags) -> Self {
        Self { isa, flags, lanes: PhantomData }
    }

    #[inline(always)]
    pub fn select(self, yes: impl Operand<I, E>, no: impl Operand<I, E>) -> Vector<I, E> {
        let isa = self.isa;
        Vector::of(isa, isa.select::<E>(self.flags, yes.register(isa), no.register(isa)))
    }

    /// A bit for each lane.
    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.isa.bitmask::<E>(self.flags)
    }

    /// The same mask, for lanes of another type of the same size.
    #[inline(always)]
    pub fn cast<F: Element>(self) -> Mask<I, F> {
        const { assert!(size_of::<E>() == size_of::<F>()) };
        Mask::of(self.isa, self.flags)
    }
}

impl<I: Isa, E: Element> BitAnd for Mask<I, E> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::of(self.isa, self.isa.both(self.flags, other.flags))
    }
}

impl<I: Isa, E: Element> BitOr for Mask<I, E> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::of(self.isa, self.isa.either(self.flags, other.flags))
    }
}

impl<I: Isa, E: Element> Not for Mask<I, E> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::of(self.isa, self.isa.opposite(self.flags))
    }
}
