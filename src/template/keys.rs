//! Every key of a layer, a paragraph or a style, in one table that drives parsing, "did you mean" and the schema.

use harfrust::Feature;

use super::keywords::Keywords;
use super::paints::Fill;
use super::property::{FromNode, Property};
use super::values::{
    Align, Case, Clip, Degrees, Direction, Extent, Fit, Four, LayerBox, LayerType, Number, Offset, Points,
    VerticalAlign, ViewBox,
};
use crate::diagnostic::Diagnostic;
use crate::document::{Node, Written};
use crate::expr::{Expression, Interpolation};
use crate::markup::Look;
use crate::scene::{BezPath, Color, Shadow};
use crate::units::Length;

/// A set of the things that keys stand in.
pub type Owners = u8;

const RECT: Owners = 1;
const ELLIPSE: Owners = 2;
const PATH: Owners = 4;
const IMAGE: Owners = 8;
const TEXT: Owners = 16;
const GROUP: Owners = 32;
pub const PARAGRAPH: Owners = 64;
pub const LAYER: Owners = RECT | ELLIPSE | PATH | IMAGE | TEXT | GROUP;
const WORDS: Owners = TEXT | PARAGRAPH;
pub const ANY: Owners = LAYER | PARAGRAPH;

/// Keys that decide what is drawn and not how, so a style cannot have them.
pub const UNSTYLED: [&str; 3] = ["when", "repeat", "as"];

impl LayerType {
    pub fn owner(self) -> Owners {
        1 << self as u8
    }
}

pub struct Key {
    pub name: &'static str,
    pub owners: Owners,
    pub meaning: &'static str,
    pub schema: fn() -> serde_json::Value,
}

/// Boxed, since a layer sets few of its keys.
pub type Slot<T> = Option<Box<Written<T>>>;

macro_rules! keys {
    ($($field:ident $name:literal: $kind:ty, $owners:expr, $meaning:literal;)*) => {
        #[derive(Debug, Default)]
        pub struct Keys { $(pub $field: Slot<$kind>),* }

        pub const KEYS: &[Key] =
            &[$(Key { name: $name, owners: $owners, meaning: $meaning, schema: <$kind as FromNode>::schema }),*];

        impl Keys {
            pub(super) fn set(&mut self, key: &Key, node: &Node) -> Result<(), Diagnostic> {
                match key.name {
                    $($name => self.$field = Some(Box::new(Written::read(node)?)),)*
                    _ => {}
                }
                Ok(())
            }
        }
    };
}

keys! {
    style "style": Property<String>, ANY, "The name of a style to take keys from";
    when "when": Expression, ANY, "Draw it only if this expression is true";
    repeat "repeat": Expression, ANY, "Draw it for each item of a list, or a number of times";
    item_name "as": String, ANY, "The name of the repeated item; item by default";

    frame "box": Property<LayerBox>, LAYER, "[x, y, width, height], or \"bleed\"";
    offset "offset": Property<Offset>, LAYER, "[x, y] or [x, y, width, height] to add to wherever it would be";
    opacity "opacity": Property<Number<0, 1>>, LAYER, "From 0 to 1";
    rotate "rotate": Property<Degrees>, LAYER, "Degrees clockwise about the box's centre";
    shadow "shadow": Property<Shadow>, LAYER, "A shadow or a glow: color, x, y and blur";
    clip "clip": Property<Clip>, LAYER, "Show only what is inside \"box\", \"ellipse\" or SVG path data";
    stamp "stamp": Property<bool>, LAYER, "A change to this layer never forces a reprint";
    width "width": Property<Length>, LAYER, "Its width in a row or a column";
    height "height": Property<Length>, LAYER, "Its height in a row or a column";
    grow "grow": Property<bool>, LAYER, "In a row or a column, take the room that is left";
    view_box "view-box": Property<ViewBox>, LAYER, "The part of a path's units that is stretched over the box";

    fill "fill": Property<Fill>, LAYER, "A colour or a gradient";
    stroke "stroke": Property<Fill>, LAYER, "A colour or a gradient along the edge";
    stroke_width "stroke-width": Property<Extent>, LAYER, "0.5pt by default";
    dash "dash": Property<Vec<Extent>>, LAYER, "Lengths of the stroke's dashes and gaps";
    radius "radius": Property<Four>, RECT | IMAGE | TEXT | GROUP, "One corner radius, or four from the top left";
    path "d": Property<BezPath>, PATH, "SVG path data";

    src "src": Property<String>, IMAGE, "A picture's file";
    icon "icon": Property<String>, IMAGE, "An icon's name, in place of src";
    fit "fit": Property<Fit>, IMAGE, "How the picture fills its box";
    focus "focus": Property<[Length; 2]>, IMAGE, "The point to keep in view";
    tint "tint": Property<Color>, IMAGE, "A colour that replaces the picture's own";
    smooth "smooth": Property<bool>, IMAGE | WORDS, "false keeps the pixels of pixel art square";
    src_bleed "src-bleed": Property<Extent>, IMAGE, "How much bleed the file has on each side";

    text "text": Interpolation, WORDS, "The words, with markup";
    font "font": Property<Vec<String>>, WORDS, "A family, a font file, or a list of them";
    size "size": Property<Extent>, WORDS, "9pt by default";
    min_size "min-size": Property<Extent>, TEXT, "How far text may shrink to fit; 60% of size by default";
    color "color": Property<Fill>, WORDS, "A colour or a gradient";
    bold "bold": Property<bool>, WORDS, "Bold letters";
    italic "italic": Property<bool>, WORDS, "Italic letters";
    case "case": Property<Case>, WORDS, "Changes the letters' case";
    features "features": Property<Vec<Feature>>, WORDS, "OpenType features, such as \"onum\" or \"-liga\"";
    letter_spacing "letter-spacing": Property<Points>, WORDS, "Room added between letters";
    line_height "line-height": Property<Number<0, 10>>, WORDS, "A multiple of the size; 1.2 by default";
    align "align": Property<Align>, WORDS | GROUP, "Where the content sits across the box";
    valign "valign": Property<VerticalAlign>, TEXT | GROUP, "Where the content sits down the box";
    wrap "wrap": Property<bool>, WORDS, "false keeps each line whole";
    outline "outline": Property<Color>, WORDS, "A colour drawn round the letters";
    outline_width "outline-width": Property<Extent>, WORDS, "How far the outline stands out";
    paragraph_spacing "paragraph-spacing": Property<Points>, WORDS, "Room after each line break and paragraph";
    icon_size "icon-size": Property<Number<0, 10>>, WORDS, "Height of inline icons as a multiple of the size";
    fine_type "fine-type": Property<bool>, WORDS, "Switches on tags, lists, smart-quotes, hyphenate, cell-format and keywords";
    tags "tags": Property<bool>, WORDS, "Reads <u>, <s>, <sc>, <sub>, <sup> and <color=…> in the text";
    lists "lists": Property<bool>, WORDS, "Lines that begin with a bullet or a number get a hanging indent";
    smart_quotes "smart-quotes": Property<bool>, WORDS, "Curly quotes and true dashes, as the language has them";
    hyphenate "hyphenate": Property<bool>, WORDS, "Divides long words at the end of a line";
    cell_format "cell-format": Property<bool>, WORDS, "Keeps the bold and italic of a workbook's cell";
    keywords "keywords": Property<Keywords>, WORDS, "true or false for the game's keywords; or more, as a list or with their looks";
    keyword_style "keyword-style": Property<Look>, WORDS, "The look of every keyword; \"bold\" by default";
    flow_around "flow-around": Property<Vec<String>>, TEXT, "The ids of the layers that the text keeps clear of";
    flow_inside "flow-inside": Property<Vec<String>>, TEXT, "The id of a layer whose shape the text stays inside";
    flow_gap "flow-gap": Property<Extent>, TEXT, "Room between the text and those layers; 1mm by default";
    space_before "space-before": Property<Points>, PARAGRAPH, "Room above the paragraph, unless it is the first";
    padding "padding": Property<Four>, TEXT | GROUP, "One, two or four lengths, clockwise from the top";

    layout "layout": Property<Direction>, GROUP, "Stand the layers in a row or a column";
    gap "gap": Property<Length>, GROUP, "Room between the layers of a row or a column";
    hug "hug": Property<bool>, GROUP, "Make a row or a column only as long as its content";
}
