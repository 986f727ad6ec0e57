//! What a paragraph says: its expressions worked out, its markup read, and its keywords and punctuation set.

use crate::diagnostic::Diagnostic;
use crate::expr::{Interpolation, Piece};
use crate::game::quoted;
use crate::layout::job::Origin;
use crate::layout::lookup::Lookup;
use crate::markup::{self, Inline, Keyword, Look, Shorthand};
use crate::scene::Color;
use crate::template::{Keywords, Written};

/// `None` if it has no text, or a faulty one.
pub fn words<'a>(keys: &Lookup<'a>) -> Option<(Vec<Inline>, Origin<'a>)> {
    let (job, text) = (keys.job, keys.written(|k| &k.text)?);
    let shown = keys.scope.shown();
    let mut pieces = job.keep(text.value.pieces(shown.as_ref().unwrap_or(&keys.scope)), Some(&text.span))?;
    if shown.is_some() {
        report_untranslated(keys, text);
    }
    let origin = job.origin(Some(&text.span), &pieces.columns);
    // Each is looked for in the whole text.
    let bytes: usize = pieces.value.iter().map(|(Piece::Literal(text) | Piece::Value(text))| text.len() + 1).sum();
    let search = |count: usize, each: usize| {
        job.spend((count * each) as f64, "shorten it, or have fewer keywords and less shorthand", origin)
    };
    search(job.game.replace.len(), 10 * bytes).then_some(())?;
    for Piece::Literal(text) | Piece::Value(text) in &pieces.value {
        if let Some((word, by)) = markup::cut_word(text, &job.game.replace) {
            job.report(cut_word_warning(word, by), origin);
        }
    }
    let is_fine = keys.get(|k| &k.fine_type).unwrap_or(false);
    let formatted = job.game.formatted(job.card).filter(|_| !pieces.columns.is_empty());
    if let Some(formatted) = formatted.filter(|_| keys.get(|k| &k.cell_format).unwrap_or(is_fine)) {
        job.game.switched_on.cell_format.get_or_init(|| ());
        let in_italics = keys.get(|k| &k.italic).unwrap_or(false);
        markup::formatted::restore(&mut pieces.value, &pieces.columns, formatted, in_italics);
    }
    let mut inlines = if keys.get(|k| &k.tags).unwrap_or(is_fine) {
        job.game.switched_on.tags.get_or_init(|| ());
        let inlines = markup::parse_with_tags(pieces.value, &job.game.replace);
        inlines.iter().filter_map(|inline| unread_color(inline.text())).for_each(|fault| job.report(fault, origin));
        inlines
    } else {
        markup::parse(&pieces.value, &job.game.replace)
    };
    let keywords = keywords(keys, is_fine);
    if !keywords.is_empty() && search(keywords.len(), 500 + 2 * bytes) {
        inlines = markup::style_keywords(inlines, &keywords);
    }
    if keys.get(|k| &k.smart_quotes).unwrap_or(is_fine) {
        markup::set_punctuation(&mut inlines, job.game.languages.current());
    }
    Some((inlines, origin))
}

/// The template's own, and then the game's.
fn keywords(keys: &Lookup, is_fine: bool) -> Vec<Keyword> {
    let (game, found) = (keys.job.game, keys.traced(|k| &k.keywords));
    let own = match found.as_ref().map(|found| &*found.value) {
        Some(Keywords::On(own)) => own.as_slice(),
        None if is_fine => &[],
        _ => return Vec::new(),
    };
    let usual = keys.get(|k| &k.keyword_style).unwrap_or(Look { bold: true, ..Look::default() });
    // The game's colours are chosen for pale paper, and pale words tell of a dark ground.
    let is_on_dark =
        !game.keywords.is_empty() && keys.get(|k| &k.color).is_some_and(|fill| fill.first_color().is_pale());
    let fitted =
        |look: Look| Look { color: look.color.map(|it| if is_on_dark { Color(it).lightened().0 } else { it }), ..look };
    let own = own.iter().map(|(word, look)| {
        let word = game.translated(word).into_owned();
        let of_game = game.keywords.iter().find(|(known, _)| *known == word);
        (word, of_game.map_or(*look, |(_, of_game)| look.and(fitted(*of_game))))
    });
    let of_game = game.keywords.iter().map(|(word, look)| (word.clone(), fitted(*look)));
    own.chain(of_game).map(|(word, look)| (word, look.and(usual))).collect()
}

fn unread_color(text: &str) -> Option<Diagnostic> {
    let tag = text[text.find("<colo")?..].split_inclusive('>').next().filter(|tag| tag.ends_with('>'))?;
    let fault = Diagnostic::warning(format!("{} prints as it is typed", quoted(tag)));
    Some(fault.hint("name a colour and close the tag, as in <color=#b3261e>red</color>"))
}

/// Tells of the template's own words that `[words]` lacks. A text that asks for the language sees to them itself.
fn report_untranslated(keys: &Lookup, text: &Written<Interpolation>) {
    let languages = &keys.job.game.languages;
    let Some(language) = languages.translation().filter(|_| !text.span.text().contains("cw.language")) else { return };
    let mut pieces = text.value.pieces(&keys.scope).map(|pieces| pieces.value).unwrap_or_default();
    markup::join_colors(&mut pieces);
    let literals = pieces.iter().filter_map(|piece| if let Piece::Literal(text) = piece { Some(text) } else { None });
    let unknown: Vec<&str> = literals.flat_map(|text| languages.words.unknown(text)).collect();
    if !unknown.is_empty() {
        let words = quoted(&unknown.join(" "));
        let message = format!("the template's own words {words} have no {} translation", language.name());
        let fault = if languages.has_own_words { Diagnostic::warning(message) } else { Diagnostic::note(message) };
        let hint = format!("in game.toml, under [words.{language}], add a line such as {words} = \"…\"");
        keys.job.report(fault.hint(hint), Origin::written(&text.span));
    }
}

fn cut_word_warning(word: &str, by: &Shorthand) -> Diagnostic {
    let [typed, meant] = [&by.typed, &by.meant].map(|text| serde_json::Value::from(text.as_str()));
    Diagnostic::warning(format!("[replace] changes {typed} inside the word \"{word}\"")).hint(format!(
        "for whole words only, write {typed} = {{ with = {meant}, whole-word = true }} in game.toml; \
         false in place of true keeps this result"
    ))
}
