//! Gives a save's Referee today's script and cards, unless the maker has edited it. Its game in progress stays.

use super::{Draft, Update};
use crate::diagnostic::Diagnostic;
use crate::tts::memo;
use crate::tts::referee::Referee;
use crate::tts::save::Field;

pub fn refresh(update: &Update, Draft { edits, contents, changes, notes, .. }: &mut Draft) {
    let (save, game) = (update.save, update.game);
    let new = std::cell::LazyCell::new(|| Referee::of(game, update.catalog));
    for item in (0..save.items.len()).filter(|item| memo::is_referee(&game.id, &save.text(*item, Field::Memo))) {
        let as_it_is = memo::of_script(memo::REFEREE, &game.id, &save.text(item, Field::LuaScript));
        let is_unedited = save.text(item, Field::Memo) == as_it_is;
        match &*new {
            Some(new) if new.memo == as_it_is => {}
            _ if !is_unedited => notes.push(
                Diagnostic::note("the Referee's script has been edited, so it stays as it is")
                    .hint("to have it kept up to date, copy a new Referee from the built table"),
            ),
            Some(new) => {
                edits.set_text(item, Field::LuaScript, &new.script);
                edits.set_text(item, Field::Memo, &new.memo);
                changes.referee = Some("updated");
            }
            None if !update.catalog.plan.has_referee && update.is_movable(item) && contents.take_out(save, item) => {
                changes.referee = Some("removed");
            }
            None => {}
        }
    }
}
