//! A colour and an emblem for each kind of card in a design.

use super::columns::{distinct, distinct_cells};
use super::{is_among, quoted};
use crate::files::MB;
use crate::game::{Game, cell_expression};

/// A colour, the emblem that goes with it, and the words that call for them.
const LIVERIES: [(&str, &str, &str); 15] = [
    ("#2470a8", "drop", "blue water sea ocean tide river rain blau wasser bleu eau azul agua"),
    ("#bd3f2a", "flame", "red fire flame ember lava blood rot feuer rouge feu rojo fuego"),
    ("#3b8343", "leaf", "green nature forest grove wood plant grass grün wald vert forêt verde"),
    ("#6f48a3", "moon", "purple violet arcane magic spell dusk night psychic lila mond magie"),
    ("#b9821a", "sun", "yellow gold light sun dawn holy gelb licht jaune amarillo"),
    ("#1d8791", "crystal", "teal cyan ice frost air wind sky eis luft glace"),
    ("#cf6420", "bolt", "orange lightning storm electric energy"),
    ("#bb3f7b", "flower", "pink love fairy rosa rose"),
    ("#85603c", "mountain", "brown earth stone rock ground braun erde terre"),
    ("#2a2d36", "shield", "black dark shadow death schwarz noir negro"),
    (NEUTRAL, "star", "white grey gray silver metal steel neutral none colorless colourless weiß blanc"),
    ("#c3202f", "heart", "heart hearts herz cœur coeur corazones cuori ♥ ♡"),
    ("#c3202f", "diamond", "diamond diamonds karo carreau diamantes quadri ♦ ♢"),
    ("#1d2130", "club", "club clubs kreuz trèfle tréboles fiori ♣ ♧"),
    ("#1d2130", "spade", "spade spades pik pique picas picche ♠ ♤"),
];
/// The four suits come last, and only when called for.
const SUITS: usize = 4;
const NEUTRAL: &str = "#6f7580";
/// Emblems that words call for in any colour.
const SIGNS: [(&str, &str); 8] = [
    ("sword", "attack weapon combat warrior soldier fighter unit waffe arme"),
    ("shield", "defence defense armor armour guard reaction"),
    ("crown", "hero leader legend legendary noble victory held"),
    ("tower", "site building station location place structure land ort"),
    ("paw", "creature beast animal monster kreatur créature tier"),
    ("speech", "question answer prompt truth talk frage antwort"),
    ("crystal", "item treasure artifact artefact relic resource gegenstand objet"),
    ("bolt", "action event instant dare aktion ereignis"),
];
/// For the other kinds, since they say nothing untrue.
const ABSTRACT: [&str; 8] = ["star", "rings", "triad", "cube", "chevrons", "sun", "flower", "crystal"];
/// Beyond this many, the values of a column are not kinds.
const MOST_KINDS: usize = 24;
/// Headings of the types that players know by colour.
const SIDES: &str = "suit faction element color colour school house clan tribe team class fraktion farbe couleur";

/// The lines of `[let]` that give `accent` and `emblem`. A kind looks the same in `all` the workbook's sheets.
pub fn lets(game: &Game, all: &[&Game]) -> String {
    let plain = |accent: &str| format!("accent = {}\nemblem = \"emblem-star\"\n", quoted(accent));
    let Some(column) = column(game) else { return plain(LIVERIES[0].0) };
    let heading = &game.tables[0].headings[column];
    let cell = cell_expression(heading);
    if distinct_cells(game, column).all(|kind| kind.starts_with('#') && csscolorparser::parse(kind).is_ok()) {
        return plain(&format!("{{{{ {cell} | default('{NEUTRAL}') }}}}"));
    }
    let everywhere = all.iter().filter_map(|game| Some(distinct_cells(game, game.tables[0].column(heading)?)));
    let kinds: Vec<&str> = distinct(everywhere.flatten()).take(MOST_KINDS * 4).collect();
    let (mut colors, mut emblems) = (String::new(), String::new());
    let mut abstracts = ABSTRACT.iter().cycle();
    for (kind, index) in kinds.iter().zip(dealt(&kinds)) {
        let own = csscolorparser::parse(kind).ok().filter(|_| called_for(kind).is_none() && is_of_colors(&kinds));
        let color = own.map_or(LIVERIES[index].0.to_owned(), |own| own.to_css_hex().to_string());
        let sign = || SIGNS.iter().find(|(_, words)| is_among(kind, words)).map(|(sign, _)| sign);
        let emblem = called_for(kind).map(|index| &LIVERIES[index].1).or_else(sign).or_else(|| abstracts.next());
        let emblem = own_icon(game, kind).unwrap_or(format!("emblem-{}", emblem.unwrap_or(&"star")));
        colors += &format!("colors.{} = \"{color}\"\n", quoted(kind));
        emblems += &format!("emblems.{} = {}\n", quoted(kind), quoted(&emblem));
    }
    let accent = quoted(&format!("{{{{ colors[{cell}] | default('{NEUTRAL}') }}}}"));
    let emblem = quoted(&format!("{{{{ emblems[{cell}] | default('emblem-star') }}}}"));
    format!("{colors}accent = {accent}\n{emblems}emblem = {emblem}\n")
}

fn column(game: &Game) -> Option<usize> {
    let table = &game.tables[0];
    let kinds = |column: usize| distinct_cells(game, column).take(MOST_KINDS + 1).count();
    let is_side = |column: &usize| is_among(&table.headings[*column], SIDES);
    let types = || table.roles.types.iter().copied().filter(|&column| (1..=MOST_KINDS).contains(&kinds(column)));
    let own = table.roles.color.filter(|column| !table.roles.types.contains(column) && kinds(*column) > 0);
    own.or_else(|| types().find(is_side)).or(table.roles.color).or_else(|| types().find(|&column| kinds(column) > 1))
}

fn is_of_colors(kinds: &[&str]) -> bool {
    kinds.iter().all(|kind| !kind.starts_with(char::is_numeric) && csscolorparser::parse(kind).is_ok())
}

fn called_for(kind: &str) -> Option<usize> {
    LIVERIES.iter().position(|(_, _, words)| is_among(kind, words))
}

/// For each kind the livery that it calls for, or else the first that is least used.
fn dealt(kinds: &[&str]) -> Vec<usize> {
    let mut uses = [0; LIVERIES.len()];
    kinds.iter().filter_map(|kind| called_for(kind)).for_each(|index| uses[index] += 1);
    let mut free = || {
        let index = (0..LIVERIES.len() - SUITS).min_by_key(|&index| uses[index]).unwrap_or(0);
        uses[index] += 1;
        index
    };
    kinds.iter().map(|kind| called_for(kind).unwrap_or_else(&mut free)).collect()
}

/// The user's icon of that name, if it is of one colour: an emblem is drawn as a silhouette.
fn own_icon(game: &Game, kind: &str) -> Option<String> {
    let file = game.folder.find_file(&format!("icons/{}.svg", crate::files::safe_name(kind)))?;
    file.read_text(MB).ok()?.contains("currentColor").then(|| file.stem())
}
