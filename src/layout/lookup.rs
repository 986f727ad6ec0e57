//! The value of a key for one card: from the layer itself, or else from its styles.

use std::borrow::Cow;

use super::job::{Job, Origin};
use crate::expr::{Expression, Scope, Value};
use crate::template::{Keys, Kind, Property, Slot, Written};

pub struct Lookup<'a> {
    pub job: &'a Job<'a>,
    pub scope: Scope,
    /// The first that has a key wins.
    chain: Vec<&'a Keys>,
}

impl<'a> Lookup<'a> {
    pub fn new(job: &'a Job<'a>, scope: Scope, keys: &'a Keys) -> Self {
        let mut lookup = Self { job, scope, chain: Vec::with_capacity(4) };
        lookup.push(keys);
        lookup
    }

    /// Falls back on the style `default`, as text does.
    pub fn with_default_style(mut self) -> Self {
        if let Some(default) = self.job.design.template.style("default") {
            self.push(default);
        }
        self
    }

    /// A paragraph's keys over its layer's.
    pub fn under(&self, paragraph: &'a Keys, scope: Scope) -> Self {
        let mut lookup = Self::new(self.job, scope, paragraph);
        lookup.chain.extend(&self.chain);
        lookup
    }

    /// Adds `keys` and the styles that they name. A circle of styles ends where it meets itself.
    fn push(&mut self, keys: &'a Keys) {
        let mut next = Some(keys);
        while let Some(keys) = next.filter(|keys| !self.chain.iter().any(|known| std::ptr::eq(*known, *keys))) {
            self.chain.push(keys);
            next = self.style_of(keys);
        }
    }

    fn style_of(&self, keys: &'a Keys) -> Option<&'a Keys> {
        let name = self.evaluate(keys.style.as_deref()?).filter(|name| !name.value.is_empty())?;
        let template = &self.job.design.template;
        // It is looked for among them all, and then every key is looked for in it.
        let work = 500.0 + 10.0 * template.styles.len() as f64;
        if !self.job.spend(work, "use fewer styles, and shorter chains of them", name.origin) {
            return None;
        }
        let style = template.style(&name.value);
        if style.is_none() {
            self.job.report(template.unknown_style(&name.value), name.origin);
        }
        style
    }

    pub fn written<T: 'a>(&self, pick: impl Fn(&'a Keys) -> &'a Slot<T>) -> Option<&'a Written<T>> {
        self.chain.iter().find_map(|keys| pick(keys).as_deref())
    }

    /// `None` if it is not set, or is faulty and has been reported.
    pub fn get<T: Kind + 'a>(&self, pick: impl Fn(&'a Keys) -> &'a Slot<Property<T>>) -> Option<T> {
        self.traced(pick).map(|found| found.value.into_owned())
    }

    pub fn traced<T: Kind + 'a>(&self, pick: impl Fn(&'a Keys) -> &'a Slot<Property<T>>) -> Option<Found<'a, T>> {
        self.evaluate(self.written(pick)?)
    }

    fn evaluate<T: Kind>(&self, written: &'a Written<Property<T>>) -> Option<Found<'a, T>> {
        let traced = self.job.keep(written.value.evaluate(&self.scope), Some(&written.span))?;
        let origin = self.job.origin(Some(&written.span), &traced.columns);
        Some(Found { value: traced.value, origin })
    }
}

pub struct Found<'a, T: Clone> {
    pub value: Cow<'a, T>,
    pub origin: Origin<'a>,
}

/// Calls `make` once for each time that `repeat` and `when` have the layer or paragraph drawn.
pub fn for_each_instance(job: &Job, keys: &Keys, scope: &Scope, mut make: impl FnMut(Scope)) {
    let mut make_if_wanted = |scope: Scope| {
        let test = |when: &Written<Expression>| job.keep(when.value.is_true(&scope), Some(&when.span)).unwrap_or(false);
        if keys.when.as_deref().is_none_or(test) {
            make(scope);
        }
    };
    let Some(repeat) = &keys.repeat else { return make_if_wanted(scope.clone()) };
    let items = match repeat.value.items(scope) {
        Ok(items) => items,
        // `when` may be there to guard the repeat, as in when = "type == 'creature'".
        Err(_) if keys.when.as_ref().is_some_and(|when| matches!(when.value.is_true(scope), Ok(false))) => return,
        Err(fault) => return job.report(fault.diagnostic, Origin { span: Some(&repeat.span), column: fault.column }),
    };
    let name = keys.item_name.as_ref().map_or("item", |name| &name.value);
    let count = items.value.len();
    for (index, (item, shown)) in items.value.into_iter().enumerate().take_while(|_| job.step(&repeat.span)) {
        let counted = scope.with_program_values(vec![("item", Value::from(index)), ("items", Value::from(count))]);
        make_if_wanted(counted.with(name, item, shown, &items.columns));
    }
}
