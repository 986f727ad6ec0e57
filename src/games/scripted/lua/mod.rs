//! Runs a script. Lua holds no part of a position: every question of the library's goes to a [`Run`](super::play::Run).

mod calls;
mod kept_state;
mod machine;
mod sandbox;

pub use machine::Machine;
pub use sandbox::Sandbox;
