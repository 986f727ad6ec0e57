//! The work of parsing an SVG, reckoned from its XML.
//!
//! The parser makes a copy for each `use`, marker, pattern, mask, clip and filter, and counts only the first kind. One
//! inside another multiplies, whether an attribute names it, a style sheet does, or an ancestor hands it down.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

use resvg::usvg::roxmltree::{Document, Node, NodeId};
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};

/// In the unit of `assets::work`, as the weights are. A build may parse a picture five times.
pub const MOST_PARSING: f64 = 8e8;
const ELEMENT: f64 = 1500.0;
/// For one that the parser has made already, and only passes through.
const KNOWN_ELEMENT: f64 = 300.0;
const ANCESTOR: f64 = 60.0;
const BYTE_OF_PATH: f64 = 25.0;
const BYTE: f64 = 4.0;
const LETTER: f64 = 9000.0;
const STEP_OF_SELECTOR: f64 = 45.0;
/// The parser's own.
const DEEPEST: usize = 1024;

/// The properties that name another element. The first five are handed down.
const LINKS: [&str; 8] = ["marker-mid", "marker-start", "marker-end", "fill", "stroke", "clip-path", "mask", "filter"];
const MARKERS: usize = 3;
const HANDED_DOWN: usize = 5;
const SHAPES: [&str; 7] = ["path", "polyline", "polygon", "line", "rect", "circle", "ellipse"];

/// A place in [`LINKS`], and what it names.
type Link<'a> = (usize, Node<'a, 'a>);

#[derive(Default)]
struct Walk<'a> {
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    sheet: StyleSheet<'a>,
    known: HashMap<NodeId, Rc<Facts<'a>>>,
    /// The markers, masks and the like that are being copied, each with the place in [`LINKS`] of what named it, if
    /// that was said of the very element.
    open: Vec<(Option<usize>, Node<'a, 'a>)>,
    /// What `use` is copying within the innermost of those. The parser leaves out what is inside itself.
    used: Vec<NodeId>,
    work: f64,
    /// The parser keeps a list of all that is named, and searches it for each.
    named: f64,
    has_circle: bool,
    has_markers: bool,
}

/// What is the same for every copy of an element.
#[derive(Default)]
struct Facts<'a> {
    work: f64,
    /// All that are declared, whichever of them wins.
    links: Vec<Link<'a>>,
    is_set: [bool; LINKS.len()],
    inherits: [bool; LINKS.len()],
    copied: Option<Node<'a, 'a>>,
    /// No fewer than a shape has, if markers or arcs make that count; 0 for anything else.
    corners: f64,
}

#[derive(Clone, Copy)]
struct Copies {
    count: f64,
    depth: usize,
    are_known: bool,
}

/// It stops counting once it is past [`MOST_PARSING`]. `None` if the parser would go round in a circle for ever.
pub fn work<'a>(xml: &'a Document<'a>) -> Option<f64> {
    let mut walk = Walk::default();
    for node in xml.descendants() {
        if let Some(id) = node.attribute("id") {
            walk.has_markers |= node.has_tag_name("marker");
            walk.by_id.entry(id).or_insert(node);
        }
        if let Some(css) = node.text().filter(|_| node.has_tag_name("style") && walk.work <= MOST_PARSING) {
            // Each of a rule's selectors gets its own declarations, and all the rules are sorted again.
            let copied = |rule: &str| (rule.matches(',').count() + 1) as f64 * (rule.matches(':').count() + 5) as f64;
            walk.work += 50.0 * (css.split('}').map(copied).sum::<f64>() + walk.sheet.rules.len() as f64);
            if walk.work <= MOST_PARSING {
                walk.sheet.parse_more(css);
            }
        }
    }
    walk.element(xml.root_element(), &[], Copies { count: 1.0, depth: 0, are_known: false });
    (!walk.has_circle).then(|| walk.work + 0.7 * walk.named.powi(2))
}

impl<'a> Walk<'a> {
    fn element(&mut self, node: Node<'a, 'a>, outer: &[Link<'a>], copies: Copies) {
        if self.work > MOST_PARSING || copies.depth > DEEPEST {
            self.work = f64::INFINITY;
            return;
        }
        let (facts, inner) = (self.facts(node), Copies { depth: copies.depth + 1, ..copies });
        let links = facts.in_force(outer);
        let each = if copies.are_known { KNOWN_ELEMENT } else { facts.work };
        self.work += copies.count * (each + ANCESTOR * (copies.depth + links.len()) as f64);
        let is_painted = facts.corners > 0.0 || node.has_tag_name("text") || node.has_tag_name("tspan");
        for &(property, named) in &links {
            let times = match property {
                0 => facts.corners,
                1..MARKERS => facts.corners.min(1.0),
                MARKERS..HANDED_DOWN => f64::from(u8::from(is_painted)),
                _ => 1.0,
            };
            if times > 0.0 {
                let is_own = facts.links.contains(&(property, named));
                self.follow((is_own.then_some(property), named), Copies { count: copies.count * times, ..inner });
            }
        }
        match facts.copied {
            Some(copied) if !node.has_tag_name("use") => self.follow((Some(LINKS.len()), copied), inner),
            Some(copied) if !self.used.contains(&copied.id()) => {
                self.used.push(copied.id());
                self.element(copied, &links, inner);
                self.used.pop();
            }
            _ => {}
        }
        node.children().filter(Node::is_element).for_each(|child| self.element(child, &links, inner));
    }

    /// What is named inherits from its own place, and not from that of its copy.
    fn follow(&mut self, (property, named): (Option<usize>, Node<'a, 'a>), mut copies: Copies) {
        self.work += ANCESTOR;
        if let Some(start) = self.open.iter().position(|open| open.1 == named) {
            // The parser breaks a circle that has a marker in it, and one of one or two that name each other alike.
            let circle = &self.open[start..];
            let is_plain = property.is_some() && circle.len() <= 2 && circle[1..].iter().all(|open| open.0 == property);
            self.has_circle |= !is_plain && !circle.iter().any(|open| open.1.has_tag_name("marker"));
            return;
        }
        if self.work > MOST_PARSING {
            return;
        }
        let is_shared = is_shared(named);
        self.named += if is_shared || copies.are_known { 0.0 } else { copies.count };
        copies.are_known |= is_shared;
        if named.tag_name().name().ends_with("Gradient") {
            self.work += copies.count * 20.0 * named.children().count() as f64;
            return;
        }
        let ancestors: Vec<Node> = named.ancestors().skip(1).filter(Node::is_element).collect();
        self.work += ANCESTOR * ancestors.len() as f64;
        let links = ancestors.into_iter().rfold(Vec::new(), |links, ancestor| self.facts(ancestor).in_force(&links));
        let used = std::mem::take(&mut self.used);
        self.open.push((property, named));
        self.element(named, &links, copies);
        self.open.pop();
        self.used = used;
    }

    fn copied_by(&self, node: Node<'a, 'a>) -> Option<Node<'a, 'a>> {
        let href = node.attribute(("http://www.w3.org/1999/xlink", "href")).or_else(|| node.attribute("href"))?;
        self.by_id.get(href.trim_start().strip_prefix('#')?.trim_end()).copied().filter(|_| !node.has_tag_name("a"))
    }

    fn facts(&mut self, node: Node<'a, 'a>) -> Rc<Facts<'a>> {
        if let Some(facts) = self.known.get(&node.id()) {
            return facts.clone();
        }
        let steps = Cell::new(0.0);
        let rules = self
            .sheet
            .rules
            .iter()
            .filter(|rule| Styled(node, &steps).step().is_some_and(|it| rule.selector.matches(&it)));
        let own = DeclarationTokenizer::from(node.attribute("style").unwrap_or(""));
        let declared =
            rules.flat_map(|rule| rule.declarations.iter().copied()).chain(own).map(|it| (it.name, it.value));
        let mut facts = Facts { work: ELEMENT, copied: self.copied_by(node), ..Facts::default() };
        for (name, value) in node.attributes().map(|it| (it.name(), it.value())).chain(declared) {
            let is_path = matches!(name, "d" | "points");
            facts.work += 50.0 + value.len() as f64 * if is_path { BYTE_OF_PATH } else { BYTE };
            for property in (0..LINKS.len()).filter(|&at| LINKS[at] == name || name == "marker" && at < MARKERS) {
                facts.is_set[property] = true;
                facts.inherits[property] |= value == "inherit" || value.contains("context-");
                let ids = value.split('#').skip(1).filter_map(|rest| rest.split([')', '"', '\'', ' ']).next());
                facts.links.extend(
                    ids.filter(|_| value.contains("url(")).filter_map(|id| Some((property, *self.by_id.get(id)?))),
                );
            }
            if facts.work > MOST_PARSING {
                break;
            }
        }
        facts.work += steps.get();
        if !node.has_tag_name("use") {
            // As far as the parser follows a gradient's or a pattern's `href`.
            let next = |last: &Node<'a, 'a>| self.copied_by(*last).filter(|next| next != last && *next != node);
            let chain = std::iter::successors(Some(node), next).take(DEEPEST).count();
            self.has_circle |= chain == DEEPEST;
            self.work += chain as f64 * KNOWN_ELEMENT;
        }
        if SHAPES.contains(&node.tag_name().name()) {
            let data = node.attribute("d").or(node.attribute("points")).unwrap_or("");
            let has_arcs = memchr::memchr2(b'a', b'A', data.as_bytes()).is_some();
            let numbers = Numbers::of(if has_arcs || self.has_markers { data } else { "" });
            facts.corners = 8.0 + numbers.corners as f64;
            // A vast arc is cut into many curves, slowly.
            if numbers.most_digits > 6.0 && has_arcs {
                facts.work += facts.corners * 10f64.powf(numbers.most_digits / 1.5);
            }
        }
        if matches!(node.tag_name().name(), "text" | "tref") {
            let words = facts.copied.unwrap_or(node).descendants().filter(Node::is_text).filter_map(|it| it.text());
            let letters = words.map(|words| words.trim().len() as f64).sum::<f64>();
            facts.work += letters * (LETTER + letters / 2.0);
        }
        self.known.entry(node.id()).or_insert(Rc::new(facts)).clone()
    }
}

impl<'a> Facts<'a> {
    fn in_force(&self, outer: &[Link<'a>]) -> Vec<Link<'a>> {
        let is_kept = |&&(at, _): &&Link| self.inherits[at] || at < HANDED_DOWN && !self.is_set[at];
        outer.iter().filter(is_kept).chain(&self.links).copied().collect()
    }
}

/// Bounds on path data, from one quick pass.
struct Numbers {
    /// No fewer than it has.
    corners: usize,
    /// No fewer than any number has before its point, counting its exponent.
    most_digits: f64,
}

impl Numbers {
    fn of(data: &str) -> Self {
        let (mut count, mut closings, mut to_a_corner) = (0, 0, 2);
        let (mut digits, mut most_digits, mut exponent, mut has_point) = (0, 0, 0f64, false);
        for (at, byte) in data.bytes().enumerate() {
            match byte {
                b'0'..=b'9' if has_point => continue,
                b'0'..=b'9' => {
                    count += usize::from(digits == 0);
                    digits += 1;
                    most_digits = most_digits.max(digits);
                    continue;
                }
                // In `.5.5` are two numbers.
                b'.' => count += usize::from(digits == 0),
                b'h' | b'H' | b'v' | b'V' => to_a_corner = 1,
                b'z' | b'Z' => closings += 1,
                b'e' | b'E' => {
                    let power = data[at + 1..].trim_start_matches('+').split(|c: char| !c.is_ascii_digit()).next();
                    exponent = exponent.max(power.and_then(|power| power.parse().ok()).unwrap_or(0.0));
                }
                _ => {}
            }
            (digits, has_point) = (0, byte == b'.');
        }
        Self { corners: count / to_a_corner + closings, most_digits: f64::from(most_digits) + exponent }
    }
}

/// Whether it is the same whatever it is put on, so that the parser makes it once.
fn is_shared(named: Node) -> bool {
    let has = |units: &str| named.attributes().any(|it| it.name().ends_with("Units") && it.value() == units);
    let is_fixed = ["maskUnits", "patternUnits", "filterUnits", "gradientUnits"].map(|name| named.attribute(name));
    (named.has_tag_name("clipPath") || is_fixed.contains(&Some("userSpaceOnUse"))) && !has("objectBoundingBox")
}

/// An element that counts the work of the selectors that look at it, since `g g g g a` can take for ever.
#[derive(Clone, Copy)]
struct Styled<'a>(Node<'a, 'a>, &'a Cell<f64>);

impl Styled<'_> {
    fn step(self) -> Option<Self> {
        self.1.set(self.1.get() + STEP_OF_SELECTOR);
        Some(self).filter(|_| self.1.get() <= MOST_PARSING)
    }
}

impl simplecss::Element for Styled<'_> {
    fn parent_element(&self) -> Option<Self> {
        Self(self.0.parent_element()?, self.1).step()
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        Self(self.0.prev_sibling_element()?, self.1).step()
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        let value = self.0.attribute(name);
        self.1.set(self.1.get() + (self.0.attributes().len() + value.map_or(0, str::len)) as f64);
        self.step().and(value).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        self.step().is_some() && class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
