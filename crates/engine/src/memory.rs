//! Two hints that make a large table quicker to reach. Neither changes what it holds.

#![allow(unsafe_code)]

/// Starts to load a value into the processor's cache, without waiting for it.
#[inline]
pub(crate) fn prefetch<T>(value: &T) {
    let address = std::ptr::from_ref(value);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it accesses nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every 64-bit Arm processor has this instruction, and it accesses nothing.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, preserves_flags, readonly));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}

/// Asks Linux to keep the values in pages of 2 MB, whose addresses the processor translates faster.
#[cfg(target_os = "linux")]
pub(crate) fn prefer_large_pages<T>(values: &[T]) {
    const PAGE: usize = 2 << 20;
    let start = values.as_ptr().cast::<u8>();
    let skipped = start.addr().wrapping_neg() % PAGE;
    let len = size_of_val(values).saturating_sub(skipped) / PAGE * PAGE;
    let (first_page, advice) = (start.wrapping_add(skipped), rustix::mm::Advice::LinuxHugepage);
    // SAFETY: the range lies within the slice, and this advice leaves its contents as they are.
    _ = unsafe { rustix::mm::madvise(first_page.cast_mut().cast(), len, advice) };
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn prefer_large_pages<T>(_: &[T]) {}
