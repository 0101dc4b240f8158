//! Which instructions kernels may use, and a hint to the processor.

/// Whether `KEMPELEN_PORTABLE` asks kernels to keep to the baseline's instructions.
pub fn must_be_portable() -> bool {
    std::env::var_os("KEMPELEN_PORTABLE").is_some_and(|value| !value.is_empty())
}

/// Begins to fetch all of `item` into the cache. It changes no result, and does nothing where it is not known.
#[inline(always)]
#[allow(unsafe_code, reason = "the hint has no safe form")]
pub fn prefetch<T: ?Sized>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of_val(item)).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let line = std::ptr::from_ref(item).cast::<i8>().wrapping_add(offset);
        // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing that the program sees.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(line) };
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
