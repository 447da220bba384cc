//! The languages in `locales/`.
