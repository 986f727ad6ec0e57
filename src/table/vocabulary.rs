//! The headings that designers use, in several languages. Only whole headings match.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;

use crate::files::pulled;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    Id,
    Name,
    Copies,
    /// Often the number of copies, but not always.
    Amount,
    Cost,
    Stat,
    Type,
    Text,
    Flavor,
    Art,
    /// Art, or a whole card's picture.
    Picture,
    Face,
    Back,
    Color,
    /// The designer's own bookkeeping, which is not printed.
    Private,
}

/// The likelier word of each meaning comes first.
const WORDS: [(Meaning, &str); 15] = [
    (Meaning::Id, "id cardid identifier"),
    (
        Meaning::Name,
        "name cardname title cardtitle nom nomdelacarte nomcarte titre kartenname titel nazwa nazwakarty tytuł nombre \
         nombredelacarta título nome nomedacarta titolo naam namn navn nimi název jméno név isim название имя назва \
         名前 カード名 名称 名稱 卡名 タイトル 名字 이름 카드명 שם الاسم nickname names card karte carte carta karta kaart",
    ),
    (
        Meaning::Copies,
        "copies qty quantity cardquantity count cardcount duplication numberofcopies #ofcopies #copies numcopies \
         noofcopies copiesindeck cardcopies cardqty qtyindeck quantityindeck countindeck #indeck numberindeck deckcount \
         numberofcards #ofcards #cards numcards duplicates quantité qté exemplaires nombredexemplaires nbexemplaires \
         nombredecartes anzahl kartenanzahl anzahlkarten menge stückzahl exemplare kopien ilośćwtalii ilość ilośćkart \
         liczbakart liczbakopii cantidad copias quantidade qtd qtde quantità copie aantal antal antall määrä počet \
         darab adet количество колво кількість 枚数 数量 數量 张数 張數 수량 매수 כמות الكمية",
    ),
    (Meaning::Amount, "amount amt qnt qnty quant frequency multiplicity repeat copy nb liczba"),
    (
        Meaning::Cost,
        "cost manacost mana cardcost energycost energy price coût prix kosten preis koszt cena costo coste custo \
         стоимость цена コスト 费用 費用 비용",
    ),
    (
        Meaning::Stat,
        "attack atk power strength damage defense defence def toughness health hp life armor armour speed range level \
         points vp victorypoints value score rank attaque force vie angriff stärke leben punkte wert atak obrona siła \
         ataque defensa vida 攻撃力 防御力",
    ),
    (
        Meaning::Type,
        "type cardtype typeline types kind category supertype subtype subtypes subtitle class faction suit tribe race \
         element school traits tags rarity typ kategorie catégorie tipo categoría rodzaj тип タイプ 種類 种类 类型",
    ),
    (
        Meaning::Text,
        "text rulestext rules cardtext ruletext rule effect effects effecttext ability abilities abilitytext \
         description desc body oracletext action content question answer prompt texte effet beschreibung effekt regeln \
         fähigkeit frage antwort opis tekst efekt treść texto efecto efeito descripción descrição descrizione testo \
         effetto beschrijving текст описание эффект テキスト 効果 説明 效果 描述 효과 설명",
    ),
    (
        Meaning::Flavor,
        "flavor flavour flavortext flavourtext quote lore fluff story information citation ambiance zitat cytat cita \
         フレーバー",
    ),
    (Meaning::Art, "art artwork illustration cardart artfile portrait icon ilustracja ilustración イラスト"),
    (
        Meaning::Picture,
        "image picture img pic photo graphic imagefile imagepath imagename file filename path bild obraz obrazek \
         grafika imagen imagem immagine afbeelding изображение картинка 画像 图片",
    ),
    (Meaning::Face, "face front cardface cardfront faceimage frontimage cardimage recto vorderseite awers"),
    (Meaning::Back, "back cardback backimage backfile verso dos rückseite rewers reverso dorso 裏面"),
    (Meaning::Color, "color colour framecolor framecolour cardcolor couleur farbe kolor colore cor цвет 色"),
    (
        Meaning::Private,
        "notes note comment comments designnotes designernotes todo done version # no nr num number nummer numéro \
         index cardnumber card# cardno total sum url link layout template artist illustrator credit credits source \
         picturebleed kommentar notizen commentaire uwagi",
    ),
];

static MEANINGS: LazyLock<HashMap<String, (Meaning, usize)>> = LazyLock::new(|| {
    let ranked = |&(meaning, words): &(Meaning, &'static str)| {
        words.split(' ').enumerate().map(move |(rank, word)| (heading_key(word), (meaning, rank)))
    };
    WORDS.iter().flat_map(ranked).collect()
});

/// What a heading means, and its rank among the words of that meaning.
pub fn meaning(heading: &str) -> Option<(Meaning, usize)> {
    const LONGEST: usize = 48;
    if heading.len() > LONGEST {
        return None;
    }
    // A remark in brackets, as in "Qty (deck)", is no part of the heading.
    let bare = heading.split_once('(').filter(|_| heading.ends_with(')')).map_or(heading, |(bare, _)| bare);
    MEANINGS.get(&heading_key(bare)).copied()
}

pub fn means(heading: &str, wanted: Meaning) -> bool {
    meaning(heading).is_some_and(|(meaning, _)| meaning == wanted)
}

/// What the words of a longer heading, such as "Spell name" or "effect_2", hint at. The last word counts most.
pub fn hints(heading: &str) -> impl Iterator<Item = Meaning> {
    heading.rsplit(|c: char| !c.is_alphabetic()).filter_map(|word| meaning(word).map(|(meaning, _)| meaning))
}

/// A heading without its case, accents, spaces and punctuation. One of symbols alone stays as it is.
pub fn heading_key(heading: &str) -> String {
    let mut key: String = if heading.is_ascii() {
        heading.to_ascii_lowercase()
    } else {
        heading.nfkd().flat_map(char::to_lowercase).map(|c| if c == 'ł' { 'l' } else { c }).collect()
    };
    key.retain(|c| c.is_alphanumeric() || c == '#');
    if key.is_empty() { heading.trim().to_owned() } else { key }
}

pub fn is_about_pictures(heading: &str) -> bool {
    let whole = meaning(heading).map(|(meaning, _)| meaning);
    matches!(whole.or_else(|| hints(heading).next()), Some(Meaning::Art | Meaning::Picture))
}

const REMARKS: &str = "note notes remark remarks comment comments commentary memo todo idea ideas feedback thoughts \
    playtest playtests playtesting internal private changelog wip dev bemerkung bemerkungen anmerkung anmerkungen notiz \
    notizen kommentar kommentare remarque remarques commentaire commentaires nota notas observaciones observações \
    comentario comentarios commenti osservazioni opmerking opmerkingen notities uwagi notatki komentarz komentarze \
    заметки примечание примечания комментарий комментарии 備考 メモ 备注 備註 비고 메모";

/// Whether a heading says that its column is for the makers, as `Remarks`, `Bob's notes (v2)` and `DevNotes` do.
pub fn is_for_remarks(heading: &str) -> bool {
    static KNOWN: LazyLock<Vec<String>> = LazyLock::new(|| REMARKS.split_whitespace().map(heading_key).collect());
    let letters: Vec<char> = heading.chars().collect();
    let words =
        letters.chunk_by(|a, b| a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase()));
    let mut keys = words.map(String::from_iter).chain([heading.to_owned()]).map(|word| heading_key(&word));
    keys.any(|key| KNOWN.contains(&key))
}

pub fn is_picture(cell: &str) -> bool {
    let endings = ["png", "jpg", "jpeg", "webp", "gif", "bmp", "svg"];
    cell.rsplit_once('.').is_some_and(|(_, ending)| endings.iter().any(|known| known.eq_ignore_ascii_case(ending)))
}

pub fn is_picture_link(cell: &str) -> bool {
    pulled::is_link(cell) && is_picture(pulled::without_query(cell))
}

/// Whether a cell is a figure such as `3`, `+1`, `2/4` or `51%`.
pub fn is_figure(cell: &str) -> bool {
    cell.len() <= 12 && cell.contains(char::is_numeric) && !cell.contains(char::is_alphabetic)
}
