//! What the page at `/design` asks, and is told.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::faults::Fault;
use super::pictures::Proof;
use crate::commands::design::{Bench, Studio, Subject};
use crate::commands::live::LiveGame;
use crate::diagnostic::Result;
use crate::digest::Digest;
use crate::editor::{Edit, Outline, Question};
use crate::layout::{Draft, Placed, Side};
use crate::scene::Rect;
use crate::scene::kurbo::Shape as _;
use crate::serve::exchange::{self, Answer, Failure, Request, json};

#[derive(Deserialize)]
struct Asked {
    #[serde(flatten)]
    subject: Subject,
    edit: Option<Edit>,
    /// The designer has agreed to lose a formula.
    #[serde(default)]
    may_replace: bool,
    layer: Option<String>,
    /// Ids of the cards to draw with the edit in place of the subject.
    #[serde(default)]
    cards: Vec<String>,
}

/// Lengths are in points.
#[derive(Serialize)]
struct Drawn {
    picture: Digest,
    #[serde(flatten)]
    proof: Proof,
    /// The x, y, width and height of the safe zone and of the trim.
    guides: [[f64; 4]; 2],
    cut: Option<String>,
    boxes: Vec<LayerBox>,
    faults: Vec<Fault>,
}

#[derive(Serialize)]
struct LayerBox {
    layer: String,
    /// x, y, width and height, which `to_card` leads to the card.
    frame: [f64; 4],
    taken: [f64; 4],
    to_card: [f64; 6],
    degrees: f64,
    is_in_line: bool,
    is_filled: bool,
    has_border: bool,
    type_size: f64,
}

#[derive(Serialize)]
struct Sheet {
    #[serde(flatten)]
    drawn: Drawn,
    #[serde(flatten)]
    outline: Outline,
    version: Digest,
    file: String,
    /// Why edits cannot be saved.
    locked: Option<Fault>,
    is_built_in: bool,
    fonts: BTreeSet<String>,
    can_undo: bool,
    can_redo: bool,
    /// Another program has saved over edits that were made here.
    can_rescue: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Reply {
    Sheet(Box<Sheet>),
    Question(Question),
}

pub fn answer(studio: &Studio, game: &LiveGame, action: &str, request: &Request) -> Answer {
    if let "undo" | "redo" = action {
        return Ok(json(&studio.travel(game, action == "undo")?));
    }
    if action == "file" {
        let [card, side, name] = ["card", "side", "name"].map(|key| request.query(key).unwrap_or_default());
        let subject = Subject { card, side: if side == "back" { Side::Back } else { Side::Face }, version: None };
        return Ok(json(&studio.bench(game, &subject)?.take_in(&name, &request.body)?));
    }
    let asked: Asked = request.json()?;
    let mut bench = studio.bench(game, &asked.subject)?;
    Ok(match (action, &asked.edit) {
        ("sheet", _) => json(&sheet(&bench)?),
        ("save", Some(edit)) => match bench.save(edit, asked.may_replace)? {
            Some(question) => json(&Reply::Question(question)),
            None => json(&sheet(&bench)?),
        },
        ("rescue", _) => json(&bench.rescue().and_then(|()| sheet(&bench))?),
        ("try", _) => json(&tried(&bench, &asked)?),
        ("strain", _) => json(&bench.most_strained(asked.layer.as_deref())?),
        _ => return Err(Failure::not_found("action")),
    })
}

fn sheet(bench: &Bench) -> Result<Reply> {
    let opened = bench.open(&bench.text)?;
    let draft = opened.lay_out(bench.card);
    let ([can_undo, can_redo], rescue) = bench.with_history(|it| (it.has_steps(), it.rescue(&bench.file, &bench.text)));
    let path = bench.file.location.on_disk().and_then(|path| std::path::absolute(path).ok());
    Ok(Reply::Sheet(Box::new(Sheet {
        outline: opened.outline(bench.card, &draft),
        drawn: drawn(bench, draft),
        version: bench.version(),
        is_built_in: path.is_none(),
        file: path.map_or_else(|| bench.file.location.to_string(), |path| path.display().to_string()),
        locked: bench.file.writable().err().as_ref().map(Fault::of),
        fonts: opened.design.fonts.families().into_iter().map(str::to_owned).collect(),
        can_undo,
        can_redo,
        can_rescue: rescue.is_some(),
    })))
}

fn tried(bench: &Bench, asked: &Asked) -> Result<Vec<Drawn>> {
    const MOST_CARDS: usize = 20;
    let text = asked.edit.as_ref().map_or_else(|| Ok(bench.text.clone()), |edit| bench.tried(edit))?;
    let opened = bench.open(&text)?;
    let index = |id: &String| bench.game().cards.iter().position(|card| card.id == *id).unwrap_or(bench.card);
    let cards = asked.cards.iter().take(MOST_CARDS).map(index).chain(asked.cards.is_empty().then_some(bench.card));
    Ok(cards.map(|card| drawn(bench, opened.lay_out(card))).collect())
}

fn drawn(bench: &Bench, Draft { scene, placed, faults }: Draft) -> Drawn {
    let sides = |rect: Rect| [rect.x0, rect.y0, rect.width(), rect.height()];
    let boxes = placed.into_iter().map(|placed| {
        let Placed { layer, frame, taken, to_card, degrees, is_filled, has_border, type_size, .. } = placed;
        let (frame, taken, to_card, is_in_line) =
            (sides(frame), sides(taken), to_card.as_coeffs(), placed.line.is_some());
        LayerBox { layer, frame, taken, to_card, degrees, is_in_line, is_filled, has_border, type_size }
    });
    let (trim, safe) = (scene.outline.path(scene.size), scene.outline.safe_zone(scene.size));
    Drawn {
        proof: Proof::of(&scene),
        guides: [safe, trim].map(|path| sides(path.bounding_box())),
        cut: scene.css_cut(0.0),
        boxes: boxes.collect(),
        faults: Fault::list(&faults.0),
        picture: bench.show(scene),
    }
}

pub fn picture(studio: &Studio, hash: &str, request: &Request) -> Answer {
    let height = request.query("height").and_then(|height| height.parse().ok()).unwrap_or(600);
    let hash = Digest::try_from(hash.to_owned()).ok();
    let picture = hash.and_then(|hash| studio.picture(hash, height, request.query("bleed").is_some()));
    Ok(exchange::file("card.jpg", picture.ok_or(Failure::not_found("picture"))??))
}
