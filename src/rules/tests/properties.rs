//! Seeded properties: random games read back, legal moves agree with `apply`, and no text panics.

use fastrand::Rng;

use super::{data, legal, shelf, table};
use crate::game::deck_list::DeckList;
use crate::rules::blade::{self, BladeSheet, Card};
use crate::rules::crusaders::{self, CardId, Cards, CrusadersSheet, Effect, Hidden, Move, Slot};
use crate::rules::record::{Players, Writer, check_text};
use crate::rules::sheet::ScoreSheet;
use crate::rules::view::View;
use crate::rules::{Rules, Seat, Table, Title, check_deck_list};

fn any_rules(title: Title, rng: &mut Rng) -> Rules {
    title.switches().iter().filter(|_| rng.bool()).fold(Rules::default(), |rules, &switch| rules.toggled(switch))
}

#[track_caller]
fn assert_reaches(record: &str, sheet: &dyn ScoreSheet) {
    let View { players, status, .. } = legal(record);
    let expected = (Seat::BOTH.map(|seat| sheet.side(seat)), sheet.status(&Players::default()));
    assert_eq!((players.map(|player| player.side), status), expected, "{record}");
}

/// Plays a game, mostly avoiding moves that lose at once, and shows `visit` each position on the way.
fn play_blade(seed: u64, state_hands: bool, mut visit: impl FnMut(&blade::Deal)) -> (String, BladeSheet) {
    let Table::Blade(deck) = table(Title::Blade) else { unreachable!() };
    let (mut rng, players) = (Rng::with_seed(seed), Players::default());
    let title = if rng.bool() { Title::Blade } else { Title::BladeII };
    let mut deal = blade::Deal::new(title, any_rules(title, &mut rng), &deck, seed).unwrap();
    let mut writer = deal.writer(&players, None, state_hands);
    while let Some(seat) = deal.due() {
        visit(&deal);
        let mut choices = deal.choices(seat);
        rng.shuffle(&mut choices);
        let survives = |choice: &&blade::Move| {
            let mut view = deal.view(seat);
            view.apply(seat, **choice).is_ok() && view.outcome().is_none()
        };
        let chosen = *choices.iter().find(survives).unwrap_or(&choices[0]);
        let (played, event) = deal.play(seat, chosen).unwrap();
        let is_named = rng.bool() || played.card() != Card::BLAST;
        writer.play(
            seat,
            format!("{} = {}-{}", if is_named { played } else { chosen }, event.totals[0], event.totals[1]),
        );
    }
    let mut sheet = BladeSheet::new(title, deal.position.rules, deck);
    sheet.position = deal.position;
    (writer.finish(deal.position.outcome()), sheet)
}

#[test]
fn a_random_game_of_blade_reads_back_with_hands_stated_or_hidden() {
    for seed in 0..600 {
        let (record, sheet) = play_blade(seed / 2, seed % 2 == 0, |_| {});
        assert_reaches(&record, &sheet);
    }
}

#[test]
fn a_game_checked_under_one_wrong_switch_is_told_the_right_one() {
    let mut told = 0;
    for seed in 0..300 {
        let (record, sheet) = play_blade(seed, seed % 2 == 0, |_| {});
        let rules = sheet.position.rules;
        for switch in blade::SWITCHES {
            let wrong = format!("\nRules: {}\nNorth flips", rules.toggled(switch).setting(switch));
            let verdict = super::verdict(&record.replacen("\nNorth flips", &wrong, 1));
            let right = format!("Rules: {}", rules.setting(switch));
            assert!(verdict.finding.is_none() || verdict.legal_under.contains(&right), "{right}\n{record}");
            told += verdict.legal_under.len().min(1);
        }
    }
    assert!(told > 300, "only {told} records hinged on a switch");
}

#[test]
fn a_move_of_blade_is_listed_exactly_when_it_is_accepted() {
    let moves =
        Card::all().flat_map(|card| [blade::Move::Flip, blade::Move::Play, blade::Move::BlastTaking].map(|m| m(card)));
    let moves: Vec<blade::Move> = moves.chain([blade::Move::OneAsNumber]).collect();
    for seed in 0..40 {
        play_blade(seed, false, |deal| {
            for (position, seat) in
                [deal.position, deal.view(Seat::First)].iter().flat_map(|p| Seat::BOTH.map(|s| (p, s)))
            {
                let listed: Vec<blade::Move> = position.legal_moves(seat).collect();
                for &candidate in &moves {
                    let mut next = *position;
                    assert_eq!(next.apply(seat, candidate).is_ok(), listed.contains(&candidate), "{candidate}");
                    assert_eq!(next == *position, !listed.contains(&candidate), "{candidate}");
                }
            }
        });
    }
}

/// Plays up to 60 moves with two of the test decks, which the record states if `state_decks`.
fn play_crusaders(
    seed: u64,
    state_decks: bool,
    mut visit: impl FnMut(&crusaders::Position, &Cards),
) -> (String, CrusadersSheet) {
    let Table::Crusaders(cards) = table(Title::Crusaders) else { unreachable!() };
    let (mut rng, players, mut moves) = (Rng::with_seed(seed), Players::default(), Vec::new());
    let rules = any_rules(Title::Crusaders, &mut rng);
    let lists = Seat::BOTH.map(|_| format!("deck-{}.txt", rng.u8(1..=5)));
    let deck = |list: &String| DeckList::open(&data().join(list)).unwrap().resolve(&cards.names).unwrap();
    let decks = lists.each_ref().map(|list| crusaders::Deck::new(&deck(list), &cards, rules).unwrap());
    let mut deal = crusaders::Deal::new(rules, &cards, decks, seed).unwrap();
    let mut writer = Writer::new(Title::Crusaders, &players, rules, None);
    for seat in Seat::BOTH.into_iter().filter(|_| state_decks) {
        writer.stated("Deck", seat, &lists[seat]);
        let spoils: Vec<String> = deal.hands[seat][3..].iter().map(|&card| cards.written(card)).collect();
        if rng.bool() {
            writer.stated("Hand", seat, &spoils.join(", "));
        }
    }
    for _ in 0..60 {
        let Some(seat) = deal.due() else { break };
        visit(&deal.position, &cards);
        deal.choices(&mut moves);
        let played = deal.revealed(seat, moves.swap_remove(rng.usize(..moves.len())));
        writer.play(seat, deal.position.written(seat, &played, &cards));
        deal.play(seat, &played).unwrap();
    }
    let position = deal.position;
    (writer.finish(position.outcome()), CrusadersSheet { cards, position })
}

#[test]
fn a_random_game_of_crusaders_reads_back_with_decks_stated_or_hidden() {
    for seed in 0..150 {
        let (record, sheet) = play_crusaders(seed, true, |_, _| {});
        assert_reaches(&record, &sheet);
        // Without its deck a hand may seem larger, since every draw is taken to succeed.
        let hidden = record.replace("\nDeck ", "\n# ").replace("\nHand ", "\n# ");
        let lineups = |text: &str| serde_json::to_value(&check_text("", text, &mut shelf(), false)[0]).unwrap();
        assert_eq!(lineups(&hidden), lineups(&record), "{record}");
    }
}

/// Any move at all, of cards that exist.
fn any_move(cards: &[CardId], effects: &[Effect], rng: &mut Rng) -> Move {
    let (card, mut slots) = (*rng.choice(cards).unwrap(), Rng::with_seed(rng.u64(..)));
    let mut slot = || Slot(slots.u8(..6));
    match rng.u8(..10) {
        0 => Move::Place { creature: card, new: rng.bool() },
        1 => Move::ForcedAlliance(slot(), card),
        2 => Move::Association(slot(), slot()),
        3 => Move::Control(slot(), slot(), slot()),
        4 => {
            rng.choice([Move::Diving(slot()), Move::Fear(slot()), Move::Maker(slot()), Move::End, Move::Start]).unwrap()
        }
        _ => {
            let stated = rng.choice(effects).cloned().filter(|_| rng.u8(..4) == 0);
            Move::Play { spoil: card, stated, targets: (0..rng.u8(..3)).map(|_| slot()).collect() }
        }
    }
}

#[test]
fn a_move_of_crusaders_is_listed_exactly_when_it_is_accepted() {
    let effects =
        ["swap own", "move enemy to back; move enemy front to back"].map(|text| Effect::parse(text).unwrap().unwrap());
    let mut rng = Rng::with_seed(1);
    for seed in 0..12 {
        play_crusaders(seed, true, |position, cards| {
            let Some(seat) = position.to_move() else { return };
            let (all, mut listed) = (cards.all().collect::<Vec<_>>(), Vec::new());
            position.legal_moves(cards, Hidden { hand: &all, creature_pile: &all, effects: &effects }, &mut listed);
            let candidates: Vec<Move> = (0..150).map(|_| any_move(&all, &effects, &mut rng)).collect();
            for candidate in candidates.iter().chain(&listed) {
                let mut next = position.clone();
                let accepted = next.apply(seat, candidate, cards, &mut Vec::new()).is_ok();
                assert!(accepted || next == *position, "a refused {candidate:?} changed the position");
                assert_eq!(accepted, listed.contains(&plainest(candidate, position, seat, cards)), "{candidate:?}");
            }
        });
    }
}

/// The list leaves out a `(new)` that makes no difference, and stated effects on a Declaration.
fn plainest(candidate: &Move, position: &crusaders::Position, seat: Seat, cards: &Cards) -> Move {
    let army = &position.armies[seat];
    match candidate.clone() {
        Move::Place { creature, new } => Move::Place { creature, new: new && army.known_copy(creature).is_some() },
        Move::Play { spoil, stated: Some(_), .. }
            if cards[spoil].face.kind == crusaders::Kind::Declaration
                && position.check(seat, candidate, cards).is_ok() =>
        {
            Move::Play { spoil, stated: None, targets: Default::default() }
        }
        other => other,
    }
}

/// Cuts, repeats and inserts characters and words at random.
fn mangled(text: &str, rng: &mut Rng) -> String {
    const JUNK: [&str; 24] = [
        "\"",
        ":",
        ",",
        "(",
        ")",
        "[",
        "]",
        "=",
        "-",
        "#",
        ".",
        " ",
        "\n",
        "\r",
        "é",
        "İ",
        "\0",
        "🂡",
        "99999999999999999999",
        " (0)",
        "\nCard: X, creature, 0/0, Camouflage\n",
        "\nCard: ",
        "\nHand North: ",
        "\nPlayers: İ, \"\n",
    ];
    let mut characters: Vec<char> = text.chars().collect();
    for _ in 0..rng.u8(1..4) {
        let at = rng.usize(..=characters.len());
        let end = characters.len().min(at + rng.usize(..12));
        let put: Vec<char> = match rng.u8(..3) {
            0 => Vec::new(),
            1 => characters[at..end].repeat(2),
            _ => rng.choice(JUNK).unwrap().chars().collect(),
        };
        characters.splice(at..if put.is_empty() || rng.bool() { end } else { at }, put);
    }
    characters.into_iter().collect()
}

#[test]
fn no_text_makes_a_reader_panic() {
    let (mut rng, mut shelf) = (Rng::with_seed(2), shelf());
    let list =
        data().join("deck-1.txt").read_text(10_000).unwrap().replace("Cards: crusaders-cards.csv", "Rules: war=own");
    for seed in 0..60 {
        let (title, record) = match seed % 2 {
            0 => (Title::BladeII, play_blade(seed, true, |_| {}).0),
            _ => (Title::Crusaders, play_crusaders(seed, false, |_, _| {}).0),
        };
        for _ in 0..25 {
            for verdict in check_text("", &mangled(&record, &mut rng), &mut shelf, false) {
                assert!(verdict.finding.is_none_or(|finding| !finding.diagnostic.details().is_empty()));
            }
        }
        check_deck_list("", &DeckList::parse("", &mangled(&list, &mut rng)), "", &mut shelf);
        let _ = Effect::parse(&mangled("attack -40 enemy front; opponent draws 2 spoils; move own to back", &mut rng));
        let mut referee = super::referee::start(title, ["North", "South"]);
        for line in record.lines().take(20) {
            let _ = referee.play(&mangled(line, &mut rng)).or_else(|_| referee.play(line));
        }
        assert_eq!(legal(&referee.text()), referee.view());
    }
}
