//! The makers.
