//! Questions about a hunter that a plain batch does not answer.

pub(crate) mod advice;
pub(crate) mod review;
pub(crate) mod worst;

pub(super) mod mutation;
