//! Playing on several threads under a cap on address space, as `ulimit -v` sets.

#![allow(unsafe_code)]

/// Under a cap, makes all threads share one heap. glibc would reserve 64 MB for each, which leaves
/// no room for what the bots really need. Without a cap those heaps cost nothing, and are faster.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub(crate) fn share_heap_if_capped() {
    use rustix::process::{Resource, getrlimit};

    if getrlimit(Resource::As).current.is_some() {
        // SAFETY: the call takes two numbers, and only limits the heaps that are made from now on.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(crate) fn share_heap_if_capped() {}
