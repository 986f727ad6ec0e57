//! Filters, tests and functions. Those that need not know about cells are minijinja's own.

use std::sync::LazyLock;

use minijinja::value::{Kwargs, ValueKind};
use minijinja::{Environment, ErrorKind};

use super::budget::{self, Budget};
use super::operators::{Comparison, compare};
use super::values::{Operand, from_number, is_icon_name, shown, tidy};
use super::{Outcome, Stop, Value, formatted, lists};
use crate::diagnostic::Diagnostic;

const FILTERS: &str = "abs batch bool capitalize chain count d default dictsort first float format groupby indent int \
    items join last length lines list lower map max min reject rejectattr replace reverse round select selectattr \
    slice sort split string sum title trim unique upper zip";
const TESTS: &str = "defined undefined empty none number integer odd even divisibleby string sequence iterable mapping \
    boolean true false startingwith endingwith lower upper in eq equalto == ne != lt lessthan < le <= gt greaterthan > ge >=";
const FUNCTIONS: &str = "icon range dict namespace";

static BUILT_IN: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_fuel(Some(budget::STEPS as u64));
    environment
});

pub fn filter_named(name: &str) -> Result<&'static str, Diagnostic> {
    named("filter", name, FILTERS)
}

pub fn test_named(name: &str) -> Result<&'static str, Diagnostic> {
    named("test", name, TESTS)
}

pub fn function_named(name: &str) -> Result<&'static str, Diagnostic> {
    named("function", name, FUNCTIONS).map_err(|unknown| {
        match filter_named(if name == "len" { "length" } else { name }) {
            Ok(filter) => unknown.hint(format!("it is a filter: write value | {filter}")),
            Err(_) => unknown,
        }
    })
}

fn named(kind: &str, name: &str, all: &'static str) -> Result<&'static str, Diagnostic> {
    all.split(' ').find(|known| *known == name).ok_or_else(|| {
        let unknown = Diagnostic::error(format!("there is no {kind} \"{name}\""));
        unknown.hint(format!("choose from: {}", all.replace(' ', ", "))).suggest(name, all.split(' '))
    })
}

pub struct Arguments<'a> {
    pub positional: Vec<Operand<'a>>,
    pub named: Vec<(&'a str, Operand<'a>)>,
}

impl<'a> Arguments<'a> {
    /// The arguments of `called`, each given by its place or its name.
    pub fn take<const N: usize>(&self, called: &str, names: [&str; N]) -> Outcome<[Option<&Operand<'a>>; N]> {
        if self.positional.len() > N || self.named.iter().any(|(name, _)| !names.contains(name)) {
            let usage = format!("write {called}({})", names.join(", "));
            return Err(Stop::new(format!("{called} does not take these arguments")).hint(usage));
        }
        let by_name = |wanted| self.named.iter().find(|(name, _)| *name == wanted).map(|(_, operand)| operand);
        Ok(std::array::from_fn(|index| self.positional.get(index).or_else(|| by_name(names[index]))))
    }
}

pub fn filter(name: &str, subject: &Operand, arguments: &Arguments, budget: &mut Budget) -> Outcome<Value> {
    if matches!(name, "default" | "d") {
        let [stand_in, also_false] = arguments.take(name, ["default_value", "boolean"])?;
        let is_false = also_false.is_some_and(|flag| flag.value.is_true()) && !subject.value.is_true();
        let stand_in = stand_in.map_or_else(|| "".into(), Operand::whole);
        return Ok(match subject.stored {
            _ if !subject.shows_nothing() && !is_false => subject.whole(),
            // A number that its format hides prints as the stand-in, and still counts as itself.
            Some(_) => formatted::join(subject.with(stand_in).text()?.into(), subject.stored),
            None => stand_in,
        });
    }
    budget.spend_on(&subject.value)?;
    let bare = || arguments.take(name, []).map(|_| subject);
    let result = match name {
        "items" if subject.value.kind() != ValueKind::Map => split(subject, arguments),
        "int" | "float" => convert(name, subject, arguments),
        "round" => round(subject, arguments),
        "abs" => from_number(bare()?.number()?.abs()),
        "bool" => bare()?.truth().map(Value::from),
        "string" => bare()?.text().map(Value::from),
        "format" => format(subject, arguments),
        "join" => lists::join(subject, arguments, budget),
        "sum" => lists::sum(subject, arguments, budget),
        "sort" | "min" | "max" => lists::sort(name, subject, arguments, budget),
        "map" => lists::map(subject, arguments, budget),
        "select" | "reject" | "selectattr" | "rejectattr" => lists::select(name, subject, arguments, budget),
        "unique" | "batch" | "slice" | "zip" | "chain" | "groupby" => {
            built_in(name, &subject.with(subject.list()?.into()), arguments)
        }
        _ => built_in(name, subject, arguments),
    }?;
    budget.spend_on(&result).map(|()| result)
}

fn built_in(name: &str, subject: &Operand, arguments: &Arguments) -> Outcome<Value> {
    let mut values: Vec<Value> =
        [subject].into_iter().chain(&arguments.positional).map(|each| each.value.clone()).collect();
    if !arguments.named.is_empty() {
        values.push(arguments.named.iter().map(|(name, each)| (*name, each.value.clone())).collect::<Kwargs>().into());
    }
    match BUILT_IN.empty_state().apply_filter(name, &values).map_err(|error| failure(name, subject, &error))? {
        nothing if nothing.is_undefined() => Ok("".into()),
        // Some filters answer lazily, and a chain of lazy lists is as deep as it is long.
        lazy if lazy.kind() == ValueKind::Iterable => {
            Ok(lazy.try_iter().into_iter().flatten().take(budget::STEPS + 1).collect::<Vec<_>>().into())
        }
        result => Ok(result),
    }
}

fn failure(name: &str, subject: &Operand, error: &minijinja::Error) -> Stop {
    if error.kind() == ErrorKind::OutOfFuel {
        return budget::exhausted();
    }
    let cause = error.detail().map_or_else(|| error.kind().to_string(), str::to_owned);
    subject.fault(format!("{name} cannot be used on {}: {cause}", shown(&subject.value)))
}

/// `items`. Chinese and Japanese text has its own semicolon and commas.
fn split(subject: &Operand, arguments: &Arguments) -> Outcome<Value> {
    arguments.take("items", [])?;
    if subject.value.as_object().is_some() {
        return Ok(subject.value.clone());
    }
    let text = subject.text()?;
    let items = text.split([';', ',', '；', '，', '、']).map(str::trim).filter(|item| !item.is_empty());
    Ok(items.map(Value::from).collect::<Vec<_>>().into())
}

fn convert(name: &str, subject: &Operand, arguments: &Arguments) -> Outcome<Value> {
    let number = match (subject.number(), arguments.take(name, ["default"])?) {
        (Ok(number), _) => number,
        (Err(_), [Some(stand_in)]) => return Ok(stand_in.value.clone()),
        (Err(_), [None]) if subject.is_blank() => 0.0,
        (Err(stop), [None]) => return Err(stop),
    };
    from_number(if name == "int" { tidy(number).trunc() } else { number })
}

/// Halves go away from zero, as in a spreadsheet.
fn round(subject: &Operand, arguments: &Arguments) -> Outcome<Value> {
    let [precision, method] = arguments.take("round", ["precision", "method"])?;
    let scale = 10_f64.powi(precision.map_or(Ok(0), Operand::integer)?.clamp(-15, 15) as i32);
    let scaled = tidy(subject.number()? * scale);
    let rounded = match method.map(Operand::text).transpose()?.as_deref() {
        None | Some("common") => scaled.round(),
        Some("floor") => scaled.floor(),
        Some("ceil") => scaled.ceil(),
        Some(_) => return Err(Stop::new("round's method is 'common', 'floor' or 'ceil'")),
    };
    from_number(rounded / scale)
}

/// `'%02d' | format(cost)`: a cell is a number wherever the pattern asks for one.
fn format(pattern: &Operand, arguments: &Arguments) -> Outcome<Value> {
    let text = pattern.text()?.replace("%%", "");
    let mut kinds = text.split('%').skip(1).map(|rest| rest.chars().find(char::is_ascii_alphabetic));
    let positional = arguments.positional.iter().map(|argument| match kinds.next().flatten() {
        Some('s' | 'c') | None => Ok(argument.with(argument.text()?.into())),
        Some(_) => Ok(argument.with(from_number(argument.number()?)?)),
    });
    built_in(
        "format",
        pattern,
        &Arguments { positional: positional.collect::<Outcome<_>>()?, named: arguments.named.clone() },
    )
}

pub fn test(name: &str, subject: &Operand, arguments: &[Operand], budget: &mut Budget) -> Outcome<bool> {
    budget.spend_bytes(subject.value.as_str().map_or(0, str::len))?;
    let other = || match arguments {
        [other] => Ok(other),
        _ => {
            Err(Stop::new(format!("the test {name} takes one argument")).hint(format!("write value is {name}(other)")))
        }
    };
    let comparison = match name {
        "eq" | "equalto" | "==" => Comparison::Eq,
        "ne" | "!=" => Comparison::Ne,
        "lt" | "lessthan" | "<" => Comparison::Lt,
        "le" | "<=" => Comparison::Lte,
        "gt" | "greaterthan" | ">" => Comparison::Gt,
        "ge" | ">=" => Comparison::Gte,
        "in" => Comparison::In,
        "true" | "false" => return compare(Comparison::Eq, subject, &subject.with((name == "true").into()), budget),
        "empty" | "none" => return Ok(subject.shows_nothing() || (name == "empty" && subject.value.len() == Some(0))),
        "number" => return Ok(subject.as_number().is_some()),
        "integer" => return Ok(subject.as_number().is_some_and(|number| number.fract() == 0.0)),
        "odd" | "even" => return Ok((subject.integer()? % 2 == 0) == (name == "even")),
        "divisibleby" => return Ok(subject.integer()?.checked_rem(other()?.integer()?) == Some(0)),
        "startingwith" => return Ok(subject.text()?.starts_with(&other()?.text()?)),
        "endingwith" => return Ok(subject.text()?.ends_with(&other()?.text()?)),
        _ => {
            let passes = BUILT_IN.empty_state().perform_test(name, std::slice::from_ref(&subject.value));
            return passes.map_err(|error| failure(name, subject, &error));
        }
    };
    compare(comparison, subject, other()?, budget)
}

pub fn function(name: &str, arguments: &Arguments, budget: &mut Budget) -> Outcome<Value> {
    let result = match name {
        "icon" => icon(arguments.take(name, ["name"])?)?,
        "range" => {
            arguments.take(name, ["start", "stop", "step"])?;
            return lists::range(&arguments.positional, budget).map(Value::from);
        }
        _ if !arguments.positional.is_empty() => {
            return Err(Stop::new(format!("{name} takes only named values")).hint(format!("write {name}(total=0)")));
        }
        _ => Value::from_pairs(arguments.named.iter().map(|(name, operand)| (*name, operand.whole()))),
    };
    budget.spend_on(&result).map(|()| result)
}

fn icon([name]: [Option<&Operand>; 1]) -> Outcome<Value> {
    let name = name.ok_or_else(|| Stop::new("icon needs a name").hint("write icon('fire') or icon(element)"))?;
    let text = name.text()?;
    match text.trim().trim_start_matches('{').trim_end_matches('}') {
        "" => Ok("".into()),
        bare if is_icon_name(bare) => Ok(format!("{{{bare}}}").into()),
        _ => Err(name.fault(format!("{} cannot be an icon's name", shown(&name.value))).hint(format!(
            "for several icons, write {{% for each in {} | items %}}{{{{ icon(each) }}}}{{% endfor %}}",
            name.written
        ))),
    }
}
