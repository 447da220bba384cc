//! The assets in `packs/`.
