//! The names that an expression can see: a card's cells, and values put over them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use unicode_normalization::UnicodeNormalization;

use super::program::ProgramValues;
use super::{Outcome, Stop, Translation, Value, formatted};

/// Names that never mean a column.
const RESERVED: [&str; 4] = ["card", "cw", "glossary", "loop"];

/// A table's headings, ready for look-up by any spelling.
#[derive(Debug)]
pub struct Headings {
    typed: Vec<String>,
    /// The columns that each spelling could mean.
    spellings: HashMap<String, Vec<usize>>,
}

impl Headings {
    pub fn new(headings: &[String]) -> Self {
        let mut spellings: HashMap<String, Vec<usize>> = HashMap::new();
        for (column, heading) in headings.iter().enumerate() {
            for spelling in [snake_case(heading), snake_case(&heading.to_lowercase())] {
                let columns = spellings.entry(spelling).or_default();
                if columns.last() != Some(&column) {
                    columns.push(column);
                }
            }
        }
        spellings.remove("");
        // A heading as typed beats another's spelling, and the first of equal headings wins.
        spellings.extend(headings.iter().enumerate().rev().map(|(column, heading)| (heading.clone(), vec![column])));
        Self { typed: headings.to_vec(), spellings }
    }

    /// Lets a column go by one more heading, unless another has it.
    pub fn add_alias(&mut self, heading: &str, column: usize) {
        for spelling in [heading.to_owned(), snake_case(heading)] {
            self.spellings.entry(spelling).or_insert(vec![column]);
        }
    }

    fn find(&self, spelling: &str) -> Outcome<Option<usize>> {
        match self.spellings.get(spelling).map(Vec::as_slice) {
            None | Some([]) => Ok(None),
            Some(&[column]) => Ok(Some(column)),
            Some(&[first, second, ..]) => {
                let (first, second) = (&self.typed[first], &self.typed[second]);
                Err(Stop::new(format!("\"{spelling}\" could be the column \"{first}\" or \"{second}\""))
                    .hint(format!("write card['{first}'] or card['{second}']")))
            }
        }
    }
}

/// `Mana cost` and `ManaCost` are `mana_cost`.
fn snake_case(heading: &str) -> String {
    let mut name = String::new();
    let mut previous = ' ';
    for character in heading.nfc() {
        if is_letter(character) {
            let starts_word = !is_letter(previous) || (previous.is_lowercase() && character.is_uppercase());
            if starts_word && !name.is_empty() {
                name.push('_');
            }
            name.extend(character.to_lowercase());
        }
        previous = character;
    }
    name
}

fn is_letter(character: char) -> bool {
    character.is_alphanumeric() || unicode_normalization::char::is_combining_mark(character)
}

#[derive(Debug)]
struct Row {
    headings: Arc<Headings>,
    cells: Arc<[String]>,
    /// By column, the numbers that cells store and show otherwise.
    numbers: BTreeMap<usize, f64>,
    translation: Option<Arc<Translation>>,
    steps: AtomicUsize,
    was_read: Arc<AtomicBool>,
}

#[derive(Debug)]
pub(super) struct Binding {
    name: String,
    pub value: Value,
    /// What is printed for it in a translation.
    pub shown: Option<Value>,
    pub columns: Vec<usize>,
    outer: Option<Arc<Binding>>,
    /// How many are outside it.
    depth: usize,
}

impl Drop for Binding {
    /// A long `[let]` must not be dropped by recursion.
    fn drop(&mut self) {
        let mut outer = self.outer.take();
        while let Some(mut binding) = outer.and_then(Arc::into_inner) {
            outer = binding.outer.take();
        }
    }
}

/// The names that an expression can see. Cheap to clone; `Send` and `Sync`.
///
/// A scope and those made from it share one limit on steps, so make a new one each time a card is laid out.
#[derive(Clone, Debug)]
pub struct Scope {
    row: Arc<Row>,
    innermost: Option<Arc<Binding>>,
    /// Results are to be printed, and so are translated.
    pub(super) is_shown: bool,
    /// The columns that results were made of, if anyone wants to know.
    noted: Option<Arc<Mutex<BTreeSet<usize>>>>,
}

impl Scope {
    /// Every cell as `card['Heading']` and bare in snake_case.
    pub fn new(
        headings: Arc<Headings>,
        cells: Arc<[String]>,
        numbers: BTreeMap<usize, f64>,
        translation: Option<Arc<Translation>>,
    ) -> Self {
        let row = Row { headings, cells, numbers, translation, steps: AtomicUsize::new(0), was_read: Arc::default() };
        Self { row: Arc::new(row), innermost: None, is_shown: false, noted: None }
    }

    /// This scope for words that players read, unless they read the source.
    pub fn shown(&self) -> Option<Self> {
        self.translation().map(|_| Self { is_shown: true, ..self.clone() })
    }

    pub(super) fn translation(&self) -> Option<&Translation> {
        self.row.translation.as_deref()
    }

    /// This scope with one more name, which hides any column of that name. `columns` are those that made `value`.
    /// `shown` stands for it where the name is printed in a translation.
    pub fn with(&self, name: &str, value: Value, shown: Option<Value>, columns: &[usize]) -> Self {
        let mut scope = self.clone();
        let (outer, depth) = (scope.innermost.take(), self.depth());
        let binding = Binding { name: name.to_owned(), value, shown, columns: columns.to_vec(), outer, depth };
        Self { innermost: Some(Arc::new(binding)), ..scope }
    }

    /// This scope with a name whose own fault has been reported, so that its uses need not be.
    pub fn with_broken(&self, name: &str) -> Self {
        self.with(name, Value::UNDEFINED, None, &[])
    }

    /// This scope with more of the program's own values under `cw`.
    pub fn with_program_values(&self, values: Vec<(&'static str, Value)>) -> Self {
        self.under_cw(values, None)
    }

    /// The same, for values that differ from card to card of a table.
    pub fn with_card_values(&self, values: Vec<(&'static str, Value)>) -> Self {
        self.under_cw(values, Some(self.row.was_read.clone()))
    }

    fn under_cw(&self, values: Vec<(&'static str, Value)>, was_read: Option<Arc<AtomicBool>>) -> Self {
        let cw = self.binding("cw");
        let shown = cw.and_then(|cw| cw.shown.as_ref()).map(|outer| layer(values.clone(), &was_read, Some(outer)));
        self.with("cw", layer(values, &was_read, cw.map(|cw| &cw.value)), shown, &[])
    }

    /// This scope with what is printed, in a translation, for some of the card's values under `cw`.
    pub fn with_shown_card_values(&self, values: Vec<(&'static str, Value)>) -> Self {
        let source = self.binding("cw").map(|cw| &cw.value);
        let shown = layer(values, &Some(self.row.was_read.clone()), source);
        self.with("cw", source.cloned().unwrap_or_default(), Some(shown), &[])
    }

    /// This scope, keeping a list of the columns that are read through it and those made from it.
    pub fn noting(self) -> Self {
        Self { noted: Some(Arc::default()), ..self }
    }

    pub fn not_noting(&self) -> Self {
        Self { noted: None, ..self.clone() }
    }

    pub fn noted(&self) -> BTreeSet<usize> {
        self.noted.iter().flat_map(|noted| noted.lock().unwrap_or_else(PoisonError::into_inner).clone()).collect()
    }

    pub(super) fn note(&self, columns: &[usize]) {
        self.noted.iter().for_each(|noted| noted.lock().unwrap_or_else(PoisonError::into_inner).extend(columns));
    }

    /// Whether any expression has yet read something that another card of the table could have otherwise.
    pub fn has_read_the_card(&self) -> bool {
        self.row.was_read.load(Ordering::Relaxed)
    }

    /// How many names a look-up may have to pass.
    pub(super) fn depth(&self) -> usize {
        self.innermost.as_ref().map_or(0, |binding| binding.depth + 1)
    }

    fn bindings(&self) -> impl Iterator<Item = &Binding> {
        std::iter::successors(self.innermost.as_deref(), |binding| binding.outer.as_deref())
    }

    pub(super) fn binding(&self, name: &str) -> Option<&Binding> {
        self.bindings().find(|binding| binding.name == name)
    }

    pub(super) fn bare_column(&self, name: &str) -> Outcome<Option<usize>> {
        if RESERVED.contains(&name) { Ok(None) } else { self.row.headings.find(name) }
    }

    /// The column of `card[heading]`, whatever its case and spacing.
    pub(super) fn column(&self, heading: &str) -> Outcome<Option<usize>> {
        match self.row.headings.find(heading)? {
            None => self.row.headings.find(&snake_case(heading)),
            found => Ok(found),
        }
    }

    pub(super) fn headings(&self) -> &[String] {
        &self.row.headings.typed
    }

    /// Reading it counts as reading the card.
    pub fn cell(&self, column: usize) -> &str {
        self.row.was_read.store(true, Ordering::Relaxed);
        self.row.cells.get(column).map_or("", String::as_str)
    }

    /// The column that is read for `column`, which in a translation may be another, and its value.
    pub(super) fn cell_value(&self, column: usize, is_shown: bool) -> (usize, Value) {
        let Row { cells, numbers, .. } = &*self.row;
        let read = match self.translation() {
            Some(translation) if is_shown => translation.shown_column(cells, column),
            Some(translation) => translation.deciding_column(cells, column),
            None => column,
        };
        let text = self.cell(read);
        let shown = self.translation().filter(|_| is_shown).map(|translation| translation.cell(cells, column));
        (read, formatted::join(shown.as_deref().unwrap_or(text).into(), numbers.get(&read).copied()))
    }

    /// Every name, as an expression would write it.
    pub(super) fn names(&self) -> Vec<String> {
        let columns = self.headings().iter().map(|heading| match snake_case(heading) {
            name if name.starts_with(char::is_alphabetic) && !RESERVED.contains(&name.as_str()) => name,
            _ => format!("card['{heading}']"),
        });
        columns.chain(self.bindings().map(|binding| binding.name.clone())).collect()
    }

    pub(super) fn steps(&self) -> usize {
        self.row.steps.load(Ordering::Relaxed)
    }

    pub(super) fn add_steps(&self, steps: usize) {
        self.row.steps.fetch_add(steps, Ordering::Relaxed);
    }
}

fn layer(values: Vec<(&'static str, Value)>, was_read: &Option<Arc<AtomicBool>>, outer: Option<&Value>) -> Value {
    let outer = outer.and_then(Value::downcast_object);
    Value::from_object(ProgramValues { values, was_read: was_read.clone(), outer })
}
