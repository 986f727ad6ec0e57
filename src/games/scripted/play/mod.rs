//! A position of a scripted game, and one attempt at a move from it.
//!
//! A move is run again from its beginning whenever a question of its is answered, so a position is plain data. The
//! simulator knows every card. The checker does not: where the script asks about a hidden card, the run *forks*, takes
//! one of the possible answers, and narrows what the card can be. The checker then runs the move for each other answer.

mod card_set;
mod changes;
mod choosing;
mod doubt;
mod looking;
mod question;
mod run;
mod table;
mod value;

pub use card_set::CardSet;
pub use choosing::Asking;
pub use doubt::Fact;
pub use looking::EVERY_CARD;
pub use question::{Answer, Asks, Breach, Clash, Given, Question, Said, Step, Stop, Word, seat_mark};
pub use run::{Position, Run};
pub use table::{PUBLIC, Table};
pub use value::{Handle, Value};
