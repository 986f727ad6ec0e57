//! Every end-to-end test, in one binary so that it links once.

mod first_deck;
mod games;
mod pdf;
mod poppler;
mod print;
mod pull;
mod rules;
mod support;
mod table_limits;
mod tables;
mod tts;
mod tts_update;
