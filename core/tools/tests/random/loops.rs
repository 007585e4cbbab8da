//! Writes a random nest of two scalar loops over memrefs, as lowering leaves them.
//!
//! The nests are about as large as the optimized tier needs before it runs one as kernels. Some have
//! dependences, races, uninitialized memory, poison or an index out of bounds.

use fastrand::Rng;

const SIDE: usize = 26;

struct Nest {
    rng: Rng,
    elem: &'static str,
    body: String,
    /// The number of scalars that the body has made, which are `%v0`, `%v1` and so on.
    count: usize,
}

pub fn program(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let elem = rng.choice(["f16", "f16", "bf16", "f32", "i32"]).unwrap();
    let (rows, columns) = rng.choice([(24, 24), (24, 24), (25, 22), (7, 24), (3, 5)]).unwrap();
    let mut nest = Nest { rng, elem, body: String::new(), count: 0 };
    let ty = nest.memref();
    for _ in 0..nest.rng.usize(1..3) {
        let source =
            nest.rng.choice(["%a", "%a", "%b", "%b", "%a", "%b", "%u", "%w", "%c"]).unwrap();
        let index = nest.index();
        nest.emit(format!("memref.load {source}[{index}] : {ty}"));
    }
    for _ in 0..nest.rng.usize(1..5) {
        nest.arithmetic();
    }
    let (last, add) = (nest.last(), if elem == "i32" { "arith.addi" } else { "arith.addf" });
    let (mut inner, mut after) =
        ("scf.for %j = %c0 to %columns step %c1".to_owned(), String::new());
    match nest.rng.u8(..4) {
        0 => {
            // A sum that the inner loop carries.
            inner = format!("%sum = {inner} iter_args(%s = %k) -> {elem}");
            let next = nest.emit(format!("{add} %s, {last} : {elem}"));
            nest.body += &format!("scf.yield {next} : {elem}\n");
            after = format!("memref.store %sum, %c[%i, %c0] : {ty}");
        }
        1 => {
            // A sum in memory.
            let index = nest.rng.choice(["%i, %c0", "%c1, %j", "%c0, %c0"]).unwrap();
            let old = nest.emit(format!("memref.load %c[{index}] : {ty}"));
            let next = nest.emit(format!("{add} {old}, {last} : {elem}"));
            nest.body += &format!("memref.store {next}, %c[{index}] : {ty}\n");
        }
        _ => {
            let index = nest.index();
            nest.body += &format!("memref.store {last}, %c[{index}] : {ty}\n");
        }
    }
    let outer = match nest.rng.u8(..4) {
        0 => "scf.parallel (%i) = (%c0) to (%rows) step (%c1)",
        _ => "scf.for %i = %c0 to %rows step %c1",
    };
    let (body, far) = (nest.body, SIDE - 20);
    format!(
        "func.func @main(%a: {ty}, %b: {ty}, %c: {ty}, %k: {elem}) -> {ty} {{
           %c0 = arith.constant 0 : index
           %c1 = arith.constant 1 : index
           %far = arith.constant {far} : index
           %rows = arith.constant {rows} : index
           %columns = arith.constant {columns} : index
           %u = memref.alloc() : {ty}
           %w = memref.alloc() : {ty}
           {outer} {{
             {inner} {{
               %next = arith.addi %j, %c1 : index
               %past = arith.addi %j, %far : index
               {body}
             }}
             {after}
           }}
           return %c : {ty}
         }}"
    )
}

impl Nest {
    fn memref(&self) -> String {
        format!("memref<{SIDE}x{SIDE}x{}>", self.elem)
    }

    fn emit(&mut self, op: String) -> String {
        self.body += &format!("%v{} = {op}\n", self.count);
        self.count += 1;
        self.last()
    }

    fn last(&self) -> String {
        format!("%v{}", self.count - 1)
    }

    fn index(&mut self) -> &'static str {
        match self.rng.u8(..24) {
            0 => "%i, %past",
            1 => "%c0, %j",
            2 => "%i, %c1",
            3..6 => "%i, %next",
            6..9 => "%j, %i",
            _ => "%i, %j",
        }
    }

    fn arithmetic(&mut self) {
        let (elem, a, id) = (self.elem, self.last(), self.count);
        let b = match self.rng.usize(..=self.count) {
            0 => "%k".to_owned(),
            number => format!("%v{}", number - 1),
        };
        if elem == "i32" {
            let name = self
                .rng
                .choice(["addi", "muli", "xori", "maxsi", "subi", "divsi", "shli"])
                .unwrap();
            self.emit(format!("arith.{name} {a}, {b} : i32"));
            return;
        }
        let op = match self.rng.u8(..10) {
            0 => {
                self.body += &format!("%t{id} = arith.fptosi {a} : {elem} to i16\n");
                format!("arith.sitofp %t{id} : i16 to {elem}")
            }
            1 => {
                self.body += &format!("%t{id} = arith.extf {a} : {elem} to f64\n");
                format!("arith.truncf %t{id} : f64 to {elem}")
            }
            2 => {
                self.body += &format!("%t{id} = arith.cmpf olt, {a}, {b} : {elem}\n");
                format!("arith.select %t{id}, {a}, {b} : {elem}")
            }
            3 => format!("math.{} {a} : {elem}", self.rng.choice(["tanh", "absf"]).unwrap()),
            4 => format!("math.fma {a}, {b}, %k : {elem}"),
            _ => {
                let name =
                    self.rng.choice(["addf", "addf", "mulf", "subf", "divf", "maxnumf"]).unwrap();
                format!("arith.{name} {a}, {b} : {elem}")
            }
        };
        self.emit(op);
    }
}
