//! The only list of the games.

use std::sync::LazyLock;

use crate::rules::Rulesets;

pub static RULESETS: LazyLock<Rulesets> = LazyLock::new(|| {
    Rulesets::new(
        [
            super::blade::ruleset(super::blade::Edition::First),
            super::blade::ruleset(super::blade::Edition::Second),
            super::crusaders::ruleset(),
            #[cfg(feature = "test-game")]
            super::trio::ruleset(),
        ],
        super::scripted::ruleset,
    )
});
