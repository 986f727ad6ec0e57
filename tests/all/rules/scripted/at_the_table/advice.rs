//! What it tells players, what it keeps from them, and how they get their own way.

use super::{FOUR, TWO, Table, built_in, sample, worked};
use crate::rules::scripted::game;

/// The first player is to lead, and `wrong` is a card of theirs that may not be led.
fn hearts() -> Table {
    let table = Table::of(worked("hearts"));
    table.run(&format!(
        "P.watch_faces() P.begin(1, {FOUR}) P.news() due = P.due()
         wrong = P.hand(due)[P.hand(due)[1].getName() == '2 of Clubs' and 2 or 1]"
    ));
    table
}

#[test]
fn a_broken_rule_is_named_to_its_player_alone_and_the_card_is_left_lying() {
    let table = hearts();
    table.run(
        "P.put(due, wrong)
         assert(not P.assert_heard(due .. ': Rule H1: the 2 of Clubs leads the first trick'):find('All:'))
         assert(#P.hand(due) == 12 and P.due() == due)
         P.take_back(due, wrong) assert(P.news() == '')
         local other = due == 'Red' and 'Blue' or 'Red'
         P.put(other, P.hand(other)[1]) P.assert_heard(other .. ': Not allowed: it is not your move')
         P.put(due, P.held(due, '2 of Clubs')) P.assert_heard('All: ' .. due .. ' plays 2 of Clubs') P.assert_laid()",
    );
    table.assert_legal("Record");
}

#[test]
fn players_overrule_undo_and_concede() {
    let table = hearts();
    table.run("P.put(due, wrong) P.click(due, 'Overrule') P.assert_heard('overrules rule H1') P.assert_laid()");
    assert_eq!(table.check("Record")["rule"], "H1");
    table.run(
        "P.click('Red', 'Undo') P.assert_laid() assert(#P.hand(due) == 13 and P.due() == due)
         P.click('Red', 'Undo') P.assert_heard('Red: There is nothing more to undo')
         P.play(8) P.click('Red', 'Undo') P.click('Red', 'Undo') P.click('Red', 'Undo') P.assert_laid()
         P.click('Red', 'Overrule') P.answer('Red', \"Set Blue's points\") P.answer('Red', ' 7')
         assert(P.board():find('Blue: points 7'), P.board())
         P.click('Red', 'Overrule') P.answer('Red', 'Give the turn to White') assert(P.due() == 'White')
         P.click('Red', 'Concede') P.answer('Red', 'Concede')",
    );
    assert_ne!(table.assert_legal("Record")["result"], "unfinished");
}

#[test]
fn switched_off_it_says_and_moves_nothing() {
    hearts().run(
        "P.click('Red', 'Switch off') P.news() P.put(due, wrong) P.put(due, P.held(due, '2 of Clubs'), { 20, 1, 9 })
         TTS.load(TTS.save()) P.put(due, P.hand(due)[1], { -20, 1, 9 })
         assert(P.news() == '' and #P.hand(due) == 10 and P.board() == 'The referee is off')
         P.click('Red', 'Switch on') P.click('Red', 'Tidy') P.assert_laid() assert(#P.hand(due) == 13)",
    );
}

#[test]
fn no_card_is_shown_or_named_until_it_is_played() {
    hearts().run(
        "assert(not next(P.seen), next(P.seen))
         local card = P.held(due, '2 of Clubs')
         TTS.turn_over(due, card) TTS.settle() P.put(due, card) P.assert_heard(due .. ': Turn the card face up')
         assert(not next(P.seen) and not P.record():find('Clubs'))
         TTS.turn_over(due, card) TTS.settle() P.assert_heard('plays 2 of Clubs')
         for _ = 1, 6 do
           local colour = P.due()
           while P.due() == colour and #P.hand(colour) > 11 do
             P.click(colour, 'plays')
             local options = TTS.dialogs[colour].options
             P.answer(colour, options[math.random(#options)])
           end
         end
         local public = P.record() .. table.concat(TTS.labels(P.referee()), ' ')
         for _, said in ipairs(TTS.said) do public = public .. (said.to == 'All' and said.text or '') end
         for _, colour in ipairs(TTS.api.getSeatedPlayers()) do
           for _, held in ipairs(P.hand(colour)) do
             local name = held.getName()
             assert(not P.seen[name] and not public:find(name, 1, true), name)
           end
         end",
    );
}

#[test]
fn a_card_drawn_by_hand_is_the_card_drawn_and_one_too_many_can_be_kept() {
    let table = Table::of(worked("shedding"));
    table.run(&format!(
        "P.begin(1, {TWO}, {{ 'draw=any-time' }})
         local card = P.draw('White', P.face_down_deck())
         P.assert_heard('All: White draws') P.assert_laid() assert(TTS.index_of(P.hand('White'), card))
         P.draw('White', P.face_down_deck()) P.assert_heard('White: Not allowed: it is not your move')
         P.click('White', 'Tidy') P.assert_laid() assert(#P.hand('White') == 8)"
    ));
    table.assert_legal("Record");
    table.run(
        "P.draw('White', P.face_down_deck()) P.click('White', 'Overrule') P.assert_laid() assert(#P.hand('White') == 9)
         for _, thing in ipairs(TTS.things) do
           if thing.data.CardID and math.abs(thing.data.Transform.posZ) < 1 then discard = thing.object end
         end
         P.take_back('Green', discard) P.assert_heard('Green: Not allowed: no move takes that card')
         P.click('Green', 'Overrule') P.assert_laid() assert(#P.hand('Green') == 8)",
    );
}

#[test]
fn a_refused_card_that_joined_a_pile_can_be_taken_back() {
    Table::of(worked("shedding")).run(&format!(
        "P.begin(1, {TWO}) P.news()
         local pile = TTS.objects_where(function(it) return it.data.CardID and it.data.Transform.posZ == 0 end)[1]
         P.put('Green', P.hand('Green')[1], pile.getPosition(), pile) P.assert_heard('not your move')
         pile = TTS.objects_where(function(it) return it.data.DeckIDs and #it.data.DeckIDs == 2 end)[1]
         P.draw('Green', pile) assert(P.news() == '') P.assert_laid()"
    ));
}

#[test]
fn those_who_move_at_once_do_so_face_down_and_in_any_order() {
    let table = Table::of(sample("draft"));
    table.run(&format!(
        "P.begin(1, {TWO}) P.click('White', 'picks') P.news()
         local card = P.hand('Green')[1]
         TTS.turn_over('Green', card) TTS.settle() P.put('Green', card)
         assert(P.news() == 'All: White to move' and card.is_face_down)
         P.answer('White', TTS.dialogs.White.options[1]) P.assert_heard('Green picks') P.assert_laid()"
    ));
    table.assert_legal("Record");
}

#[test]
fn a_game_goes_on_after_saving_and_loading_at_any_moment() {
    let table = Table::of(built_in("crusaders"));
    table.run(&format!(
        "P.begin(3, {TWO})
         for _ = 1, 60 do
           local board = P.board()
           TTS.load(TTS.save()) TTS.dialogs = {{}}
           assert(P.board() == board, P.board())
           if board:find('to choose') then P.click(P.due(), 'Choose') end
           if board:find(' to ') then P.try(P.due()) end
           if TTS.dialogs[P.due()] and not P.board():find('to choose') then P.try(P.due()) end
         end
         P.click('White', 'Undo') P.assert_laid() assert(not TTS.logged[1], TTS.logged[1])"
    ));
    table.assert_legal("Record");
    assert!(table.sandbox.read("record.txt").contains(" starts\n"));
}

const HIGH_CARD: &str = "seats(2) zone('pile') zone('hand', { per = 'seat', seen_by = 'owner' })
    setup(function() game.box:deal(game.seats[1].hand) end)
    move('plays', { choose = 'hand', effect = function(seat, card)
      card:move_to(game.pile)
      say(card.text:upper())
    end }) -- no line end";

#[test]
fn a_card_s_text_is_data_and_a_fault_in_the_rules_changes_nothing() {
    let cards = "id,name,text\na,\"[b]Münze, ]]\",\"\"\" end \\ ]==]\n[ff0000]%1\"\nb,Blank,\n";
    let table = Table::of(game(HIGH_CARD, cards));
    table.run(&format!(
        "P.begin(1, {TWO}) P.put('White', P.held('White', 'Blank')) P.assert_heard('All: The rules script has failed')
         assert(#TTS.logged == 1 and not P.record():find('Blank'))
         P.click('White', 'plays') P.answer('White', TTS.dialogs.White.options[1])
         local news = P.assert_heard('\" END \\\\ ]==]')
         assert(news:find('Münze') and not news:find('[b]', 1, true) and not news:find('[FF', 1, true), news)"
    ));
    table.assert_legal("Record");
}

#[test]
fn it_says_what_the_table_lacks() {
    let table = Table::of(worked("hearts"));
    table.run(
        "TTS.sit('White') P.face_down_deck().takeObject().destruct() TTS.settle()
         P.click('White', 'Deal') P.assert_heard('The referee lacks 1 card.')
         for _, thing in ipairs(TTS.things) do
           if thing.data.FogColor == 'Red' then thing.object.destruct() end
         end
         TTS.settle() P.click('White', 'Deal') P.assert_heard('needs 4 hand zones, and the table has 3')",
    );
}
