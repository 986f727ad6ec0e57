//! Design by eye, over plain HTTP: what each edit does to the template's file.

use serde_json::{Value, json};

use super::server::{Reply, Server};
use crate::support::{Sandbox, project};

const CARDS: &str = "id,Name,Text,Art,Tone\n\
                     ant,Ant,Dig.,ant.png,red\n\
                     bee,Bee,Sting a creature and then fly home to the hive.,gone.png,gold\n\
                     cat,Cat,Nap twice.,ant.png,\n";
pub const FACE: &str = r#"# My card
format   = 1

[let]
ink = 'navy'  # for words

# The picture
[[layer]]
id = 'art'
type = 'image'
src = '{{ art }}'
box = [ '4mm', '14mm', '100% - 8mm', '30mm' ]  # under the title

# The name
[[layer]]
id = 'title'
type = 'text'
text = '{{ name }}'
box = ['4mm', '4mm', '40mm', '8mm']
color = '{{ ink }}'
size = '12pt'  # large

[[layer]]
type = 'text'
text = '{{ text }}'
box = ['4mm', '50mm', '30mm', '6mm']
"#;

/// A game in `game/` whose faces are `FACE`, and whose backs are the built-in ones.
pub fn three_cards() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game/game.toml", "format = 1\n[[cards]]\nfile = 'cards.csv'\ntemplate = 'face'\n");
    sandbox.write("game/cards.csv", CARDS).write("game/face.toml", FACE);
    image::RgbImage::from_pixel(400, 300, [40, 160, 90].into()).save(sandbox.path("game/ant.png")).unwrap();
    sandbox
}

/// Asks as the page does, of the text that it last saw.
struct Page {
    server: Server,
    card: Value,
    side: &'static str,
    sheet: Value,
}

impl Page {
    fn open(sandbox: &Sandbox, side: &'static str) -> Self {
        let server = Server::start(sandbox, "game");
        let card = server.get("/api/games/game").ok()["cards"][0]["id"].take();
        let mut page = Self { server, card, side, sheet: Value::Null };
        page.look();
        page
    }

    fn ask(&self, action: &str, mut body: Value) -> Reply {
        (body["card"], body["side"]) = (self.card.clone(), self.side.into());
        body["version"] = self.sheet["version"].clone();
        self.server.post(&format!("/api/own/design/game/{action}"), body)
    }

    fn look(&mut self) -> &Value {
        self.sheet = Value::Null;
        self.sheet = self.ask("sheet", json!({})).ok()["sheet"].take();
        &self.sheet
    }

    #[track_caller]
    fn save(&mut self, edit: Value) {
        let mut reply = self.ask("save", json!({ "edit": edit })).ok();
        assert!(reply["sheet"].is_object(), "{reply}");
        self.sheet = reply["sheet"].take();
    }

    #[track_caller]
    fn travel(&mut self, way: &str) {
        self.ask(way, json!({})).ok();
        self.look();
    }

    fn drop_file(&self, name: &str, bytes: &[u8]) -> Reply {
        let card = self.card.as_str().unwrap();
        self.server.send(&format!("POST /api/own/design/game/file?card={card}&name={name}"), &[], bytes)
    }

    /// In tenths of a millimetre.
    fn frame(&self, layer: &str) -> Vec<i64> {
        let placed = self.sheet["boxes"].as_array().unwrap().iter().find(|it| it["layer"] == layer).unwrap();
        placed["frame"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| (it.as_f64().unwrap() / 72.0 * 254.0).round() as _)
            .collect()
    }

    fn stack(&self) -> Vec<&str> {
        self.sheet["layers"].as_array().unwrap().iter().map(|layer| layer["name"].as_str().unwrap()).collect()
    }
}

fn set(layer: &str, key: &str, value: impl Into<Value>) -> Value {
    json!({ "do": "set", "layer": layer, "keys": { key: value.into() } })
}

#[test]
fn an_edit_touches_only_its_own_line_however_the_file_was_saved() {
    for (mark, line_end) in [("", "\n"), ("\u{feff}", "\r\n")] {
        let (sandbox, saved) = (three_cards(), |text: &str| format!("{mark}{}", text.replace('\n', line_end)));
        sandbox.write("game/face.toml", saved(FACE));
        let mut page = Page::open(&sandbox, "face");
        let moved = json!({ "do": "move", "layer": "art", "by": [1.5, 0, -3, 0] });
        let tried = page.ask("try", json!({ "edit": moved })).ok();
        assert_ne!(tried[0]["picture"], page.sheet["picture"]);
        assert_eq!(sandbox.read("game/face.toml"), saved(FACE));

        page.save(moved);
        assert_eq!(tried[0]["picture"], page.sheet["picture"]);
        page.save(set("title", "size", "14pt"));
        page.save(set("/3", "bold", true));
        let wanted = FACE.replace("[ '4mm', '14mm', '100% - 8mm',", r#"[ "5.5mm", '14mm', "100% - 11mm","#);
        let wanted = wanted.replace("'12pt'", "\"14pt\"") + "bold = true\n";
        assert_eq!(sandbox.read("game/face.toml"), saved(&wanted));

        (0..3).for_each(|_| page.travel("undo"));
        assert_eq!(sandbox.read("game/face.toml"), saved(FACE));
        (0..3).for_each(|_| page.travel("redo"));
        assert_eq!(sandbox.read("game/face.toml"), saved(&wanted));
    }
}

#[test]
fn layers_are_added_copied_restacked_and_deleted_with_their_comments() {
    let sandbox = three_cards();
    let mut page = Page::open(&sandbox, "face");
    page.save(json!({ "do": "add", "id": "Title", "keys": { "type": "rect" } }));
    assert_eq!(sandbox.read("game/face.toml"), format!("{FACE}\n[[layer]]\nid = \"title-2\"\ntype = \"rect\"\n"));
    page.save(json!({ "do": "duplicate", "layer": "art" }));
    page.save(json!({ "do": "reorder", "layer": "title", "to": 0 }));
    assert_eq!(page.stack(), ["title", "art", "art-2", "/4", "title-2"]);
    assert!(sandbox.read("game/face.toml").contains("# for words\n\n# The name\n[[layer]]\nid = 'title'"));
    page.save(json!({ "do": "reorder", "layer": "title", "to": 2 }));
    page.save(json!({ "do": "delete", "layer": "art-2" }));
    page.save(json!({ "do": "delete", "layer": "title-2" }));
    assert_eq!(sandbox.read("game/face.toml"), FACE);
}

#[test]
fn a_layer_leaves_its_group_with_its_comments_and_a_deleted_one_is_no_longer_flowed_round() {
    let sandbox = three_cards();
    let group = "\n[[layer]]\ntype = 'group'\nbox = ['10mm', '50mm', '9mm', '9mm']\n";
    let seal = "\n# Wax\n[[layer.layer]]\nid = 'seal'\ntype = 'ellipse'  # round\n";
    sandbox.write("game/face.toml", format!("{FACE}flow-around = ['seal', 'art']\n{group}{seal}"));
    let mut page = Page::open(&sandbox, "face");
    page.save(json!({ "do": "free", "layer": "seal" }));
    assert_eq!((page.stack()[4], page.frame("seal")), ("seal", vec![100, 500, 90, 90]));
    assert!(sandbox.read("game/face.toml").contains(&seal.replace(".layer", "")));
    page.save(json!({ "do": "delete", "layer": "seal" }));
    assert_eq!(sandbox.read("game/face.toml"), format!("{FACE}flow-around = ['art']\n{group}"));
}

#[test]
fn an_inherited_layer_gets_an_override_and_its_base_stays() {
    let sandbox = three_cards();
    let own = "format = 1\nextends = 'base'\n";
    sandbox.write("game/base.toml", FACE).write("game/face.toml", own);
    let mut page = Page::open(&sandbox, "face");
    page.save(set("title", "size", "14pt"));
    assert_eq!(sandbox.read("game/face.toml"), format!("{own}\n[[layer]]\nid = \"title\"\nsize = \"14pt\"\n"));
    page.save(set("title", "size", Value::Null));
    assert_eq!(sandbox.read("game/face.toml"), own);

    page.save(json!({ "do": "move", "layer": "/3", "by": [2, 1, 0, 0], "along": [["title", [2, 1, 0, 0]]] }));
    assert_eq!([page.frame("/3"), page.frame("title")], [[60, 510, 300, 60], [60, 50, 400, 80]]);
    page.save(json!({ "do": "reorder", "layer": "/3", "to": 0 }));
    assert_eq!(page.stack(), ["/3", "art", "title"]);
    page.save(json!({ "do": "delete", "layer": "title" }));
    assert_eq!(page.sheet["text"], "Dig.");
    assert_eq!(sandbox.read("game/base.toml"), FACE);
}

#[test]
fn a_built_in_back_becomes_a_file_of_the_game_which_undo_takes_away() {
    let sandbox = three_cards();
    let (files, mut page) = (sandbox.files("game"), Page::open(&sandbox, "back"));
    page.save(set("name", "italic", true));
    assert!(sandbox.read("game/templates/generic/back.toml").contains("extends = \"generic/back\""));
    page.server.game_when("game", |game| game["cards"][0]["back"] == page.sheet["picture"]);
    page.travel("undo");
    assert_eq!(sandbox.files("game"), files);
    // Windows may keep the empty folder, which is still being watched.
    assert!(cfg!(windows) || !sandbox.path("game/templates").exists());
}

#[test]
fn a_piece_is_edited_inside_its_own_cut_and_may_have_no_back() {
    let sandbox = three_cards();
    sandbox.edit("game/game.toml", "template = 'face'", "kind = 'tile'\nshape = 'hex'");
    let mut page = Page::open(&sandbox, "face");
    assert_eq!(page.sheet["trim_path"].as_str().unwrap().matches('L').count(), 5);
    page.save(json!({ "do": "add", "id": "dot", "keys": { "type": "ellipse" } }));
    page.server.game_when("game", |game| game["cards"][0]["picture"] == page.sheet["picture"]);
    page.side = "back";
    page.ask("sheet", json!({})).refuses(422, "no back of its own");
}

#[test]
fn a_formula_gives_way_to_a_constant_only_after_a_question() {
    let sandbox = three_cards();
    let face = FACE.replace("['4mm', '4mm', '40mm',", "['{{ 2 + 2 }}mm', '4mm', '40mm',");
    sandbox.write("game/face.toml", &face);
    let mut page = Page::open(&sandbox, "face");
    let free = json!({ "do": "free", "layer": "title" });
    for (edit, key) in [(set("title", "color", "red"), "color"), (set("art", "src", Value::Null), "src"), (free, "box")]
    {
        assert_eq!(page.ask("save", json!({ "edit": edit })).ok()["question"]["key"], key);
    }
    assert_eq!(sandbox.read("game/face.toml"), face);

    page.save(json!({ "do": "move", "layer": "title", "by": [1, 0, 0, 0] }));
    assert!(sandbox.read("game/face.toml").contains("{{ 2 + 2 }}mm + 1mm"));
    page.save(set("title", "text", "{{ card['Tone'] }}"));
    page.ask("save", json!({ "edit": set("title", "color", "red"), "may_replace": true })).ok();
    assert!(sandbox.read("game/face.toml").contains("color = \"red\""));
}

#[test]
fn a_change_in_another_program_is_kept_beside_the_pages() {
    let sandbox = three_cards();
    let mut page = Page::open(&sandbox, "face");
    sandbox.edit("game/face.toml", "'navy'", "'teal'");
    page.save(set("title", "size", "14pt"));
    let theirs = FACE.replace("'navy'", "'teal'");
    assert_eq!(sandbox.read("game/face.toml"), theirs.replace("'12pt'", "\"14pt\""));

    // An editor that had the file open from the start saves over the page's change.
    let theirs = theirs.replace("# My card", "# Our card");
    sandbox.write("game/face.toml", &theirs);
    assert_eq!(page.look()["can_rescue"], true);
    page.ask("rescue", json!({})).ok();
    assert_eq!(sandbox.read("game/face.toml"), theirs.replace("'12pt'", "\"14pt\""));

    page.look();
    sandbox.edit("game/face.toml", "14pt", "15pt");
    assert_eq!(page.ask("save", json!({ "edit": set("title", "size", "9pt") })).ok()["question"]["about"], "clash");
    page.ask("undo", json!({})).refuses(422, "another program has since changed the same line");
    assert_eq!(sandbox.read("game/face.toml"), theirs.replace("'12pt'", "\"15pt\""));
}

#[test]
fn the_strip_names_the_cards_that_strain_a_layer() {
    let sandbox = three_cards();
    let page = Page::open(&sandbox, "face");
    let worst = |layer: &str| page.ask("strain", json!({ "layer": layer })).ok()[0].take();
    assert_eq!(worst("art"), json!({ "card": "bee", "reason": "Missing art", "is_a_fault": true }));
    assert_eq!(worst("/3")["card"], "bee");
    let reason = worst("/3")["reason"].to_string();
    assert!(reason.contains("Longest text") && reason.contains("Smallest type"), "{reason}");
}

#[test]
fn a_dropped_picture_or_font_joins_the_game_and_replaces_no_file() {
    let sandbox = three_cards();
    let mut page = Page::open(&sandbox, "face");
    let picture = std::fs::read(sandbox.path("game/ant.png")).unwrap();
    sandbox.write("game/art/logo.png", "mine");
    for _ in 0..2 {
        assert_eq!(page.drop_file("..%2Flogo.PNG", &picture).ok()["path"], "art/logo-2.png");
    }
    let family = page.drop_file("mono.ttf", dejavu::sans_mono::regular()).ok()["family"].take();
    page.save(set("title", "font", family));
    assert_eq!(page.sheet["faults"], json!([]));

    let files = sandbox.files("game");
    assert_eq!(files["art/logo.png"], b"mine");
    page.drop_file("notes.txt", b"words").refuses(422, "neither a picture nor a font");
    page.drop_file("cut.png", &picture[..picture.len() / 2]).refuses(422, "cut.png");
    page.drop_file("empty.otf", b"").refuses(422, "not a font that can be read");
    assert_eq!(sandbox.files("game"), files);
}

#[test]
fn an_edit_that_would_break_a_card_or_cannot_be_saved_changes_nothing() {
    let sandbox = three_cards();
    let page = Page::open(&sandbox, "face");
    let save = |edit: Value| page.ask("save", json!({ "edit": edit }));
    save(set("title", "size", "large")).refuses(422, "large");
    save(set("title", "color", "{{ tone if name == 'Ant' else name }}")).refuses(422, "is not a colour");
    save(set("nothing", "bold", true)).refuses(422, "no longer in the template");
    let mut permissions = sandbox.path("game/face.toml").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path("game/face.toml"), permissions).unwrap();
    save(set("title", "bold", true)).refuses(422, "read-only");
    assert_eq!(sandbox.read("game/face.toml"), FACE);
}

#[test]
fn only_this_computers_own_page_may_edit() {
    let sandbox = three_cards();
    let (files, server) = (sandbox.files("game"), Server::start(&sandbox, "game --lan=127.0.0.1"));
    let token = server.link("url").split_once('?').unwrap().1;
    let body = json!({ "card": "ant", "side": "face", "edit": set("title", "bold", true) }).to_string();
    let send =
        |action, headers: &[&str]| server.send(&format!("POST /api/own/design/game/{action}?{token}"), headers, &body);
    for action in ["sheet", "save", "file", "undo", "redo", "rescue"] {
        send(action, &[&format!("Host: 192.168.1.20:{}", server.port())]).refuses(403, "another device");
        send(action, &["Origin: http://cards.example"]).refuses(403, "its own pages");
    }
    assert_eq!(sandbox.files("game"), files);
    send("save", &[]).ok();
    assert_ne!(sandbox.files("game"), files);
}

#[test]
fn any_edits_to_a_shipped_template_land_where_they_were_aimed_and_undo_to_the_byte() {
    let mut chance = fastrand::Rng::with_seed(14);
    for (game, is_own) in [("blade", true), ("crusaders", true), ("crusaders", false)] {
        let sandbox = Sandbox::new();
        sandbox.copy(&project(&format!("cards/{game}")), "game");
        if is_own {
            sandbox.copy(&project(&format!("templates/{game}")), &format!("game/templates/{game}"));
        }
        let (files, mut page) = (sandbox.files("game"), Page::open(&sandbox, "face"));
        for step in 0..6 {
            let boxes = page.sheet["boxes"].as_array().unwrap();
            let layer = chance.choice(boxes).unwrap()["layer"].as_str().unwrap().to_owned();
            let [x, y, width, height] = page.frame(&layer)[..] else { unreachable!() };
            page.save(json!({ "do": "move", "layer": layer, "by": [1, -2, 0, 0] }));
            let (wanted, frame) = ([x + 10, y - 20, width, height], page.frame(&layer));
            assert!(frame.iter().zip(wanted).all(|(is, wanted)| is.abs_diff(wanted) <= 1), "{layer}: {frame:?}");
            page.save(match step % 3 {
                0 => json!({ "do": "duplicate", "layer": layer }),
                1 => json!({ "do": "reorder", "layer": layer, "to": chance.usize(..4) }),
                _ => set(&layer, "stamp", true),
            });
        }
        while page.sheet["can_undo"] == true {
            page.travel("undo");
        }
        assert!(sandbox.files("game") == files, "{game}");
    }
}
