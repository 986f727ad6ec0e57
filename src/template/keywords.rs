//! The values of `keywords` and `keyword-style`.

use serde_json::json;

use super::formula::Plain;
use super::property::Kind;
use crate::diagnostic::Diagnostic;
use crate::markup::{Keyword, Look};
use crate::scene::Color;

const LOOKS: [&str; 6] = ["bold", "italic", "underline", "strike", "small-caps", "plain"];

/// Words such as `"bold small-caps navy"`.
impl Kind for Look {
    fn parse(plain: &Plain) -> Result<Self, Diagnostic> {
        let text = plain.text("words such as \"bold navy\"")?.to_lowercase();
        let (looks, color): (Vec<_>, Vec<_>) = text.split_whitespace().partition(|word| LOOKS.contains(word));
        let [bold, italic, underline, strike, small_caps, _] = LOOKS.map(|word| looks.contains(&word));
        let unknown = |_| {
            let fault = Diagnostic::error(format!("\"{}\" is neither a look nor a colour", color.join(" ")));
            fault.hint(format!("write a colour, any of {}, or both", LOOKS.join(", ")))
        };
        let color = (!color.is_empty()).then(|| Color::parse(&Plain::Text(color.join(" "))).map_err(unknown));
        let color = color.transpose()?.map(|color| color.0);
        Ok(Self { bold, italic, underline, strike, small_caps, color, ..Self::default() })
    }

    fn schema() -> serde_json::Value {
        json!({ "type": "string" })
    }
}

#[derive(Clone, Debug)]
pub enum Keywords {
    Off,
    /// The game's, and these besides.
    On(Vec<Keyword>),
}

impl Kind for Keywords {
    fn parse(plain: &Plain) -> Result<Self, Diagnostic> {
        let listed = |word: &Plain| Ok((String::parse(word)?, Look::default()));
        let styled = |(word, look): &(String, Plain)| Ok((word.trim().to_owned(), Look::parse(look)?));
        let hint = r#"write true, false, a list such as ["Guard", "Rally"], or a table such as { Guard = "navy" }"#;
        match plain {
            Plain::Text(_) if bool::parse(plain).map_err(|fault| fault.hint(hint))? => Ok(Self::On(Vec::new())),
            Plain::Text(_) => Ok(Self::Off),
            Plain::List(words) => words.iter().map(listed).collect::<Result<_, _>>().map(Self::On),
            Plain::Table(entries) => entries.iter().map(styled).collect::<Result<_, _>>().map(Self::On),
        }
    }

    fn schema() -> serde_json::Value {
        json!({ "type": ["boolean", "array", "object"] })
    }
}
