//! The bot that plays as a sensible person would. It is handed what its player knows, and never the deal.

pub mod blade;
pub mod crusaders;
mod forecast;
