//! A colour and an emblem for each kind of card in a design.

use super::columns::distinct_cells;
use super::quoted;
use crate::files::MB;
use crate::game::{Game, cell_expression};
use crate::table::heading_key;

/// An emblem, its colour, and the words that call for them. The four suits come last, and only when called for.
const LIVERIES: [(&str, &str, &str); 15] = [
    ("drop", "#2470a8", "blue water sea ocean tide river rain blau wasser bleu eau azul agua"),
    ("flame", "#bd3f2a", "red fire flame ember lava blood attack rot feuer rouge feu rojo fuego"),
    ("leaf", "#3b8343", "green nature forest grove wood plant grass beast grün wald vert forêt verde"),
    ("moon", "#6f48a3", "purple violet arcane magic spell dusk night psychic lila mond magie"),
    ("sun", "#b9821a", "yellow gold light sun dawn holy treasure gelb licht jaune amarillo"),
    ("crystal", "#1d8791", "teal cyan ice frost air wind sky eis luft glace"),
    ("bolt", "#cf6420", "orange lightning storm electric energy"),
    ("flower", "#bb3f7b", "pink love fairy rosa rose"),
    ("mountain", "#85603c", "brown earth stone rock ground braun erde terre"),
    ("shield", "#353a45", "black dark shadow death schwarz noir negro"),
    ("star", "#6f7580", "white grey gray silver metal steel neutral none colorless colourless weiß blanc"),
    ("heart", "#c3202f", "heart hearts herz cœur coeur corazones cuori ♥ ♡"),
    ("diamond", "#c3202f", "diamond diamonds karo carreau diamantes quadri ♦ ♢"),
    ("club", "#1d2130", "club clubs kreuz trèfle tréboles fiori ♣ ♧"),
    ("spade", "#1d2130", "spade spades pik pique picas picche ♠ ♤"),
];
const SUITS: usize = 4;
/// Beyond this many, the values of a column are not kinds.
const MOST_KINDS: usize = 24;
/// Headings of the types that players know by colour.
const SIDES: &str = "suit faction element color colour school house clan tribe team class fraktion farbe couleur";

/// The lines of `[let]` that give `accent` and `emblem`.
pub fn lets(game: &Game) -> String {
    let (_, usual, _) = LIVERIES[0];
    let plain = |accent: String| format!("accent = {}\nemblem = \"emblem-star\"\n", quoted(&accent));
    let Some(column) = column(game) else { return plain(usual.to_owned()) };
    let cell = cell_expression(&game.tables[0].headings[column]);
    if distinct_cells(game, column).all(|kind| kind.starts_with('#') && csscolorparser::parse(kind).is_ok()) {
        return plain(format!("{{{{ {cell} | default('{usual}') }}}}"));
    }
    let kinds: Vec<&str> = distinct_cells(game, column).take(MOST_KINDS * 4).collect();
    let (mut colors, mut emblems) = (String::new(), String::new());
    for (kind, index) in kinds.iter().zip(dealt(&kinds)) {
        let (emblem, color, _) = LIVERIES[index];
        let own = csscolorparser::parse(kind).ok().filter(|_| called_for(kind).is_none() && is_of_colors(&kinds));
        let color = own.map_or(color.to_owned(), |own| own.to_css_hex().to_string());
        let emblem = own_icon(game, kind).unwrap_or(format!("emblem-{emblem}"));
        colors += &format!("colors.{} = \"{color}\"\n", quoted(kind));
        emblems += &format!("emblems.{} = {}\n", quoted(kind), quoted(&emblem));
    }
    let accent = quoted(&format!("{{{{ colors[{cell}] | default('{}') }}}}", LIVERIES[10].1));
    let emblem = quoted(&format!("{{{{ emblems[{cell}] | default('emblem-star') }}}}"));
    format!("{colors}accent = {accent}\n{emblems}emblem = {emblem}\n")
}

fn column(game: &Game) -> Option<usize> {
    let table = &game.tables[0];
    let kinds = |column: usize| distinct_cells(game, column).take(MOST_KINDS + 1).count();
    let is_side = |column: &usize| SIDES.split(' ').any(|side| heading_key(&table.headings[*column]) == side);
    let types = || table.roles.types.iter().copied().filter(|&column| (1..=MOST_KINDS).contains(&kinds(column)));
    let own = table.roles.color.filter(|column| !table.roles.types.contains(column) && kinds(*column) > 0);
    own.or_else(|| types().find(is_side)).or(table.roles.color).or_else(|| types().find(|&column| kinds(column) > 1))
}

fn is_of_colors(kinds: &[&str]) -> bool {
    kinds.iter().all(|kind| !kind.starts_with(char::is_numeric) && csscolorparser::parse(kind).is_ok())
}

fn called_for(kind: &str) -> Option<usize> {
    let key = heading_key(kind);
    LIVERIES.iter().position(|(_, _, words)| words.split(' ').any(|word| heading_key(word) == key))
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
