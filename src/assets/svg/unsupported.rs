//! Finds what an SVG uses that resvg would leave out or draw wrongly, without a word.
//!
//! It follows resvg's own lists, `unsupported.md` and `svg2-changelog.md`. Drawing programs write many properties
//! that change nothing, so each counts only where it would show.

use std::collections::BTreeSet;

use resvg::usvg::roxmltree::{Document, Node};

const SVG: &str = "http://www.w3.org/2000/svg";

/// Values that ask for nothing.
const NEUTRAL: [&str; 9] = ["", "none", "normal", "auto", "inherit", "initial", "unset", "0", "0px"];

const KNOWN_FUNCTIONS: &str = "url rgb rgba hsl hsla matrix translate scale rotate skewX skewY \
    blur brightness contrast drop-shadow grayscale hue-rotate invert opacity saturate sepia";
const UNKNOWN_UNITS: [&str; 7] = ["rem", "ch", "vw", "vh", "vmin", "vmax", "Q"];

/// Each as a message names it.
pub fn features(xml: &Document) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    let mut waiting = vec![xml.root_element()];
    while let Some(node) = waiting.pop() {
        let is_drawn = node.is_element() && node.tag_name().namespace().is_none_or(|space| space == SVG);
        let properties = properties(node);
        if !is_drawn || properties.contains(&("display", "none")) {
            continue;
        }
        if node.has_tag_name("style") {
            style_sheet(node, &mut found);
        } else if let Some(feature) = element(node) {
            found.insert(feature);
        } else {
            let lacking = properties.into_iter().filter(|(name, value)| is_lacking(node, name, value));
            found.extend(lacking.map(describe));
            waiting.extend(node.children());
        }
    }
    found
}

fn properties<'a>(node: Node<'a, '_>) -> Vec<(&'a str, &'a str)> {
    let own = node.attributes().filter(|it| it.namespace().is_none() || it.name() == "href");
    own.map(|it| (it.name(), it.value().trim())).chain(declarations(node.attribute("style").unwrap_or(""))).collect()
}

/// Near enough for a warning: what is taken wrongly for a declaration names no property.
fn declarations(css: &str) -> impl Iterator<Item = (&str, &str)> {
    let pairs = css.split([';', '{', '}']).filter_map(|declaration| declaration.split_once(':'));
    pairs.map(|(name, value)| (name.trim(), value.trim().trim_end_matches("!important").trim_end()))
}

fn has_unknown_function(value: &str) -> bool {
    let names = value.rsplit('(').skip(1).filter_map(|before| before.rsplit([' ', ',', ')', '\n', '\t']).next());
    names
        .filter(|name| !name.is_empty())
        .any(|name| !KNOWN_FUNCTIONS.split(' ').any(|it| it.eq_ignore_ascii_case(name)))
}

fn describe((name, value): (&str, &str)) -> String {
    format!("{name}=\"{}\"", &value[..value.floor_char_boundary(40)])
}

fn has_words(node: Node) -> bool {
    node.descendants().any(|inner| inner.is_text() && inner.text().is_some_and(|text| !text.trim().is_empty()))
}

fn element(node: Node) -> Option<String> {
    let name = node.tag_name().name();
    let kind = match name {
        "flowRoot" | "textArea" if has_words(node) => "flowed text",
        // In a switch, what follows it is drawn instead.
        "foreignObject" if node.has_children() && !node.parent()?.has_tag_name("switch") => "HTML",
        "meshgradient" | "meshGradient" | "mesh" => "a mesh gradient",
        "hatch" | "solidcolor" | "solidColor" => "a special paint",
        "altGlyph" => "chosen glyphs",
        "animate" | "animateColor" | "animateMotion" | "animateTransform" | "set" | "video" => "animation",
        "script" if has_words(node) => "a script",
        _ => return None,
    };
    Some(format!("{kind} (<{name}>)"))
}

fn style_sheet(node: Node, found: &mut BTreeSet<String>) {
    const SKIPPED: [&str; 9] =
        ["@media", "@supports", "@layer", "@keyframes", ":root", ":nth-", ":not(", ":last-", ":is("];
    let css = node.text().unwrap_or("");
    // Rules for a dark screen are rightly skipped.
    let wanted = css.replace("@media (prefers-", "");
    found.extend(SKIPPED.iter().filter(|word| wanted.contains(**word)).map(|word| format!("{word} in its styles")));
    let distinct: BTreeSet<_> = declarations(css).collect();
    let root = node.document().root_element();
    found.extend(distinct.into_iter().filter(|(name, value)| is_lacking(root, name, value)).map(describe));
}

fn is_lacking(node: Node, name: &str, value: &str) -> bool {
    if NEUTRAL.contains(&value) {
        return false;
    }
    let tag = node.tag_name().name();
    let is_in_another_file =
        value.strip_prefix("url(").is_some_and(|to| !to.trim_start_matches(['"', '\'', ' ']).starts_with('#'));
    let is_on_text = || matches!(tag, "tspan" | "textPath") || node.descendants().any(|it| it.has_tag_name("text"));
    // A shape's sizes are read only from attributes.
    let is_only_in_style = || !node.has_attribute(name);
    match name {
        "href" => !value.starts_with('#') && !matches!(tag, "a" | "image" | "feImage" | "color-profile"),
        "fill" | "stroke" | "color" | "stop-color" | "flood-color" => is_in_another_file || has_unknown_function(value),
        "transform" | "gradientTransform" | "patternTransform" => {
            has_unknown_function(value) || ["deg", "rad", "turn", "px", "%"].iter().any(|unit| value.contains(unit))
        }
        "d" | "cx" | "cy" | "r" | "rx" | "ry" if is_only_in_style() => true,
        "x" | "y" | "width" | "height" if matches!(tag, "rect" | "image") && is_only_in_style() => true,
        "refX" | "refY" if tag == "symbol" => true,
        "refX" | "refY" => value.starts_with(char::is_alphabetic),
        "x" | "y" | "cx" | "cy" | "r" | "rx" | "ry" | "width" | "height" | "stroke-width" | "font-size" => {
            has_unknown_function(value) || UNKNOWN_UNITS.iter().any(|unit| value.ends_with(unit))
        }
        "opacity" | "filter" | "clip-path" | "mask" if matches!(tag, "tspan" | "textPath") => value != "1",
        "clip-path" | "mask" => is_in_another_file || !value.starts_with("url("),
        "filter" => is_in_another_file || has_unknown_function(value),
        "in" | "in2" => matches!(value, "BackgroundImage" | "BackgroundAlpha" | "FillPaint" | "StrokePaint"),
        "edgeMode" => tag == "feGaussianBlur",
        "pathLength" => node.ancestors().any(|it| properties(it).iter().any(|(name, _)| *name == "stroke-dasharray")),
        "stroke-linejoin" => value == "arcs",
        "transform-box" => value != "view-box",
        "color-interpolation" => value == "linearRGB",
        "vector-effect" | "clip" | "color-profile" | "mask-image" | "mask-border" | "backdrop-filter" => true,
        // Inkscape also writes where each line goes, and then the text is right.
        "inline-size" | "shape-inside" => {
            has_words(node) && !node.descendants().any(|it| it.has_tag_name("tspan") && it.has_attribute("y"))
        }
        "direction" => value == "rtl" && is_on_text(),
        "unicode-bidi" => value.ends_with("override") && is_on_text(),
        "side" => value == "right",
        "text-orientation" => value == "upright" && is_on_text(),
        "text-transform" | "text-shadow" | "glyph-orientation-horizontal" => is_on_text(),
        "font-size-adjust" | "font-feature-settings" => is_on_text(),
        "font-variant-caps" | "font-variant-numeric" | "font-variant-position" => is_on_text(),
        _ => value.starts_with("var(") || value.starts_with("calc("),
    }
}
