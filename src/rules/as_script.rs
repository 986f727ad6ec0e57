//! A built-in game's rules a second time, in Lua, for a referee that runs where Cardwright does not.

/// All that the script says is the game's record, from its `Game:` line on. A remark is a comment there.
pub struct AsScript {
    /// What messages call it.
    pub file: &'static str,
    pub text: &'static str,
    /// What a move out of turn breaks.
    pub turn_rule: &'static str,
    /// How many times over the box holds the game's cards.
    pub sets: usize,
    /// The columns that it reads.
    pub headings: &'static [&'static str],
    /// For each of `Game::cards`, those cells in one spelling, however the table has them.
    pub rows: Vec<Vec<String>>,
}
