//! Finds a function that changes a variable of the script's top level. Moves are tried, taken back and run again, so
//! such a variable would go wrong without a word. It reads what Lua 5.2 compiled.

const HEADER: usize = 18;
const SET_IN_UPVALUE: u32 = 8;
const SET_UPVALUE: u32 = 9;
const FIRST_CONSTANT: usize = 256;

struct Function {
    code: Vec<u32>,
    constants: Vec<String>,
    inner: Vec<Function>,
    /// (whether it is a local of the enclosing function, its index there).
    upvalues: Vec<(bool, usize)>,
    lines: Vec<usize>,
    /// (name, the instruction at which its scope ends).
    locals: Vec<(String, usize)>,
    upvalue_names: Vec<String>,
}

/// The line of the first such change, and the variable's name.
pub fn first_change(bytecode: &[u8]) -> Option<(usize, String)> {
    let main = Reader(bytecode.get(HEADER..)?).function()?;
    main.inner.iter().find_map(|function| change_in(function, &vec![true; function.upvalues.len()]))
}

/// Lua that gives the top level's locals, for the end of the script.
pub fn return_of_locals(bytecode: &[u8]) -> Option<String> {
    let main = Reader(bytecode.get(HEADER..)?).function()?;
    let lasting = main.locals.iter().filter(|(_, end)| *end == main.code.len());
    Some(format!("\nreturn {{ {} }}", lasting.map(|(name, _)| format!("{name} = {name},")).collect::<String>()))
}

fn change_in(function: &Function, is_top_level: &[bool]) -> Option<(usize, String)> {
    let is_top = |upvalue: usize| is_top_level.get(upvalue) == Some(&true);
    let own = function.code.iter().zip(&function.lines).find_map(|(&instruction, &line)| {
        let (a, b) = ((instruction >> 6 & 0xff) as usize, (instruction >> 23) as usize);
        let upvalue = match instruction & 0x3f {
            SET_IN_UPVALUE => a,
            SET_UPVALUE => b,
            _ => return None,
        };
        let name = function.upvalue_names.get(upvalue).filter(|_| is_top(upvalue))?;
        let global = b.checked_sub(FIRST_CONSTANT).and_then(|at| function.constants.get(at)).filter(|_| name == "_ENV");
        Some((line, global.unwrap_or(name).clone()))
    });
    own.or_else(|| {
        function.inner.iter().find_map(|inner| {
            let from_top: Vec<bool> = inner.upvalues.iter().map(|&(is_local, at)| !is_local && is_top(at)).collect();
            change_in(inner, &from_top)
        })
    })
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn number(&mut self) -> Option<u32> {
        self.bytes().map(u32::from_ne_bytes)
    }

    fn text(&mut self) -> Option<String> {
        let length = self.bytes().map(usize::from_ne_bytes)?;
        Some(String::from_utf8_lossy(self.0.split_off(..length)?).trim_end_matches('\0').to_owned())
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }

    fn constant(&mut self) -> Option<String> {
        match self.bytes()? {
            [0] => Some(String::new()),
            [1] => self.bytes::<1>().map(|_| String::new()),
            [3] => self.bytes::<8>().map(|_| String::new()),
            _ => self.text(),
        }
    }

    fn function(&mut self) -> Option<Function> {
        self.bytes::<11>()?;
        let (code, constants, inner) =
            (self.list(Self::number)?, self.list(Self::constant)?, self.list(Self::function)?);
        let upvalues = self.list(|reader| reader.bytes().map(|[is_local, at]| (is_local == 1, at.into())))?;
        self.text()?;
        let lines = self.list(|reader| reader.number().map(|line| line as usize))?;
        let locals = self.list(|reader| Some((reader.text()?, reader.number().and(reader.number())? as usize)))?;
        Some(Function { code, constants, inner, upvalues, lines, locals, upvalue_names: self.list(Self::text)? })
    }
}
