//! A hint to the system that makes a large table quicker to reach. It changes no result, and does
//! nothing where it is not known.

#![allow(unsafe_code, reason = "the hint has no safe form")]

/// Asks for large pages, with which a random access seldom waits for its address to be translated.
pub fn use_large_pages<T>(items: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        use rustix::mm::{Advice, madvise};
        const LARGE_PAGE: usize = 2 << 20;
        let start = items.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(LARGE_PAGE);
        let length = size_of_val(items).saturating_sub(skipped) / LARGE_PAGE * LARGE_PAGE;
        // SAFETY: the range lies inside `items`, and this advice leaves its contents as they are.
        let _ =
            unsafe { madvise(start.wrapping_add(skipped).cast(), length, Advice::LinuxHugepage) };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = items;
}
