//! Refreshes the notebook's pages that are ours, unless the maker has edited them.

use super::Update;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::document::json::{self, Part, Span};
use crate::tts::save::{Edits, Field, ItemKind};
use crate::tts::tabletop::notebook::{Mark, Page, marks_in, marks_memo};
use crate::tts::{Save, bbcode};

/// A public page of a save.
struct Tab<'a> {
    part: Part<'a>,
    page: Page,
    mark: Mark,
    body: Span,
}

/// Gives the titles of the pages that it changed.
pub fn refresh(update: &Update, edits: &mut Edits, notes: &mut Diagnostics) -> Vec<String> {
    let (save, game) = (update.save, update.game);
    let (mut tabs, pages) = (public_tabs(save), update.catalog.plan.pages(game));
    if tabs.is_empty() {
        return Vec::new();
    }
    let hands = || (0..save.items.len()).filter(|item| save.items[*item].kind == ItemKind::Hand);
    let marks_on = |hand| marks_in(game, &save.text(hand, Field::Memo));
    let written = hands().find_map(marks_on).unwrap_or_else(|| {
        let tables = (update.earlier_tables)();
        tables.iter().flat_map(public_tabs).map(|tab| tab.mark).collect()
    });
    let marks: Vec<Mark> = pages.iter().map(Page::mark).collect();
    let is_marked = hands().any(|hand| marks_on(hand).is_some());
    let was_pasted = is_marked && tabs.iter().any(|tab| marks.contains(&tab.mark) && !written.contains(&tab.mark));
    let is_ours = is_marked || tabs.iter().any(|tab| written.contains(&tab.mark) || marks.contains(&tab.mark));
    let (mut changed, mut added) = (Vec::new(), Vec::new());
    for (page, mark) in pages.iter().zip(&marks) {
        let namesakes = tabs.iter().enumerate().filter(|(_, tab)| tab.mark.0 == mark.0);
        let likest = namesakes.min_by_key(|(_, tab)| (tab.mark != *mark, !written.contains(&tab.mark)));
        match likest.map(|(index, _)| index).map(|index| tabs.remove(index)) {
            Some(tab) if tab.mark == *mark => {}
            Some(tab) if written.contains(&tab.mark) => {
                edits.replace(tab.body, &page.body);
                changed.push(page.title.clone());
            }
            // Every new table has an empty page called Rules.
            Some(tab) if is_ours || !tab.page.body.is_empty() => notes.push(left_alone(&page.title)),
            // A page that we wrote and the save lacks was deleted by the maker.
            None if is_ours && !written.is_empty() && written.iter().all(|old| old.0 != mark.0) => added.push(page),
            _ => {}
        }
    }
    tabs.retain(|tab| written.contains(&tab.mark));
    changed.extend(added.iter().copied().chain(tabs.iter().map(|tab| &tab.page)).map(|page| page.title.clone()));
    let ids = save.parts(0, Field::TabStates).into_iter().filter_map(|tab| json::count(tab.name));
    let new = added.iter().zip(ids.max().map_or(0, |last| last as usize + 1)..);
    edits.change_parts(
        (0, Field::TabStates),
        |part| tabs.iter().any(|tab| tab.part.whole == part.whole),
        |layout| new.map(|(page, id)| layout.member(&id.to_string(), &page.public_tab(id))).collect(),
    );
    if was_pasted || is_ours && !edits.is_empty() {
        for hand in hands().filter(|hand| save.text(*hand, Field::Memo).is_empty() || marks_on(*hand).is_some()) {
            edits.set_text(hand, Field::Memo, &marks_memo(game, &pages));
        }
    }
    changed
}

fn left_alone(title: &str) -> Diagnostic {
    let message =
        format!("the notebook's page \"{title}\" differs from the game's, and may have been edited, so it stays");
    Diagnostic::note(message).hint("to have it kept up to date, paste the game's text into it once")
}

fn public_tabs(save: &Save) -> Vec<Tab<'_>> {
    let tabs = save.parts(0, Field::TabStates).into_iter().filter_map(|part| {
        let field = |name| json::member(save.bytes(), part.value, name);
        let text = |span: Span| json::text(span.of(save.bytes())).into_owned();
        let (title, body) = (field("title")?, field("body")?);
        let page = Page { title: text(title), body: text(body) };
        let is_public = field("color").is_none_or(|owner| text(owner) == "Grey");
        is_public.then(|| Tab { part, mark: page.mark(), page, body })
    });
    tabs.collect()
}

/// The text of the page that lists the decks.
pub fn deck_list(save: &Save) -> Option<String> {
    let tab = public_tabs(save).into_iter().find(|tab| tab.page.title == "Decks")?;
    Some(bbcode::undefused(&tab.page.body))
}
