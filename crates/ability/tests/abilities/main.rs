mod actions;
mod dojo;
mod machines;
mod properties;
mod refusals;
mod tools;
