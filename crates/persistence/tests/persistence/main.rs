//! Vaults and stores, through the public interface.

#[cfg(feature = "disk")]
mod disk;
#[cfg(feature = "disk")]
mod network_drive;
mod vault;
