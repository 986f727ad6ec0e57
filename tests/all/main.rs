//! Every end-to-end test, in one binary so that it links once.

mod color_profiles;
mod diff;
mod first_deck;
mod games;
mod help;
mod incremental;
mod layers;
mod manual;
mod matches;
mod pdf;
mod pictures;
mod poppler;
mod print;
mod proofreading;
mod pull;
mod rules;
mod serve;
mod sheets;
mod simulate;
mod support;
mod table_limits;
mod tables;
mod template_limits;
mod text;
mod tts;
mod tts_update;
