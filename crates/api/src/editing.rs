//! A release's sources, and changes to them.
