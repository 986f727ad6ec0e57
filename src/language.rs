//! Languages, by their codes: `de`, `pt-BR`.

use std::fmt;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, closest};

/// ISO 639-1.
const CODES: &str = "aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv \
    dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie ig ii ik io is it \
    iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb \
    nd ne ng nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss \
    st su sv sw ta te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu \
    ast ceb ckb dsb fil fur grc gsw haw hsb nds sco szl tlh tok yue";

/// Each with its English name, its own name, and any country code that people take for it.
const NAMES: &str = "ar Arabic العربية,bg Bulgarian Български,ca Catalan Català,cs Czech Čeština cz,da Danish Dansk dk,\
    de German Deutsch,el Greek Ελληνικά gr,en English English gb,eo Esperanto Esperanto,es Spanish Español,\
    et Estonian Eesti,fa Persian فارسی,fi Finnish Suomi,fr French Français,he Hebrew עברית il,hi Hindi हिन्दी,\
    hr Croatian Hrvatski,hu Hungarian Magyar,id Indonesian Indonesia,is Icelandic Íslenska,it Italian Italiano,\
    ja Japanese 日本語 jp,ko Korean 한국어,la Latin Latina,lt Lithuanian Lietuvių,lv Latvian Latviešu,\
    nl Dutch Nederlands,no Norwegian Norsk,pl Polish Polski,pt Portuguese Português,ro Romanian Română,\
    ru Russian Русский,sk Slovak Slovenčina,sl Slovenian Slovenščina,sr Serbian Српски,sv Swedish Svenska,\
    th Thai ไทย,tr Turkish Türkçe,uk Ukrainian Українська ua,vi Vietnamese Việt vn,zh Chinese 中文 cn";

/// A code that is known and in its usual letter case. It is safe in a file's name and in a `Memo`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Language(Arc<str>);

fn names() -> impl Iterator<Item = Vec<&'static str>> {
    NAMES.split(',').map(|entry| entry.split(' ').collect())
}

impl Language {
    pub fn parse(typed: &str) -> Result<Self, Diagnostic> {
        let lower = typed.trim().to_lowercase();
        let mut parts = lower.split(['-', '_']);
        let mut code = parts.next().unwrap_or_default().to_owned();
        let mut is_known = CODES.split_whitespace().any(|known| known == code);
        for part in parts {
            is_known &= (2..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric());
            let capitals = [(2, 2), (4, 1)].iter().find(|(length, _)| is_known && *length == part.len());
            let (start, rest) = part.split_at(capitals.map_or(0, |(_, capitals)| *capitals));
            code += &format!("-{}{rest}", start.to_uppercase());
        }
        if is_known && code.len() <= 35 {
            return Ok(Self(code.into()));
        }
        let exact = names().find(|names| names.iter().any(|name| name.to_lowercase() == lower));
        let near = || names().find(|names| lower.len() > 2 && closest(&lower, &names[1..3]).is_some());
        let hint = match exact.or_else(near) {
            Some(names) => format!("for {}, write \"{}\"", names[1], names[0]),
            None => "write its two-letter code, such as \"en\", \"de\" or \"pt-BR\"".to_owned(),
        };
        Err(Diagnostic::error(format!("\"{typed}\" is not the code of a language")).hint(hint))
    }

    pub fn code(&self) -> &str {
        &self.0
    }

    /// Without its country or script.
    pub fn base(&self) -> &str {
        self.0.split('-').next().unwrap_or_default()
    }

    /// Its code, and then the names that a heading or a flag may call it by.
    pub fn spellings(&self) -> Vec<&str> {
        names().find(|names| names[0] == self.code()).unwrap_or_else(|| vec![self.code()])
    }

    /// In English, for messages.
    pub fn name(&self) -> &str {
        self.spellings().get(1).copied().unwrap_or(self.code())
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_tidied_and_slips_are_explained() {
        for (typed, code) in [("DE", "de"), ("pt_br", "pt-BR"), ("ZH-HANS", "zh-Hans"), ("es-419", "es-419")] {
            assert_eq!(Language::parse(typed).unwrap().code(), code);
        }
        for (typed, hint) in
            [("Deutsch", "German"), ("ger", "German"), ("jp", "\"ja\""), ("de-é", "code"), ("", "code")]
        {
            assert!(Language::parse(typed).unwrap_err().hint.unwrap().contains(hint), "{typed}");
        }
    }
}
