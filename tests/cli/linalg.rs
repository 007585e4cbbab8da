//! Holds random `linalg.generic` ops to a plain nest of loops, whichever kernel they reach.

use fastrand::Rng;

use super::Folder;

/// Each body gives `%r` from `%a`, `%b`, `%sum` and the first loop's counter `%i`.
type Body = (&'static str, fn(i32, i32, i32, i32) -> i32);

const BODIES: [Body; 4] = [
    ("%p = arith.muli %a, %b : i32  %r = arith.addi %sum, %p : i32", |a, b, sum, _| sum + a * b),
    ("%p = arith.subi %b, %sum : i32  %r = arith.xori %p, %a : i32", |a, b, sum, _| (b - sum) ^ a),
    ("%r = arith.subi %a, %i : i32", |a, _, _, i| a - i),
    ("%r = arith.maxsi %sum, %b : i32", |_, b, sum, _| sum.max(b)),
];

/// An operand each of whose indices is the sum of some loops' counters.
struct Operand {
    axes: Vec<Vec<usize>>,
    shape: Vec<usize>,
    elements: Vec<i32>,
}

fn joined<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

impl Operand {
    /// It moves along `rank` of the loops in any order, and sometimes slides along one more.
    fn random(rng: &mut Rng, sizes: &[usize], rank: usize) -> Self {
        let mut axes: Vec<_> = (0..sizes.len()).map(|dim| vec![dim]).collect();
        rng.shuffle(&mut axes);
        axes.truncate(rank);
        if rng.u8(..5) == 0 {
            axes.push(vec![rng.usize(..sizes.len()), rng.usize(..sizes.len())]);
        }
        let size = |dims: &Vec<usize>| 1 + dims.iter().map(|&dim| sizes[dim] - 1).sum::<usize>();
        let shape: Vec<usize> = axes.iter().map(size).collect();
        let elements = (0..shape.iter().product()).map(|_: usize| rng.i32(-99..99)).collect();
        Self { axes, shape, elements }
    }

    fn position(&self, point: &[usize]) -> usize {
        let index = self.axes.iter().map(|dims| dims.iter().map(|&dim| point[dim]).sum::<usize>());
        index.zip(&self.shape).fold(0, |position, (at, size)| position * size + at)
    }

    fn map(&self, loops: usize) -> String {
        let names = |dims: &[usize], by| joined(dims.iter().map(|dim| format!("d{dim}")), by);
        let results = joined(self.axes.iter().map(|dims| names(dims, " + ")), ", ");
        format!("affine_map<({}) -> ({results})>", names(&Vec::from_iter(0..loops), ", "))
    }

    fn ty(&self) -> String {
        joined(self.shape.iter().map(usize::to_string).chain(["i32".into()]), "x")
    }

    fn value(&self) -> String {
        format!("'{}={}'", self.ty(), joined(&self.elements, " "))
    }
}

#[test]
fn a_generic_gives_what_its_loops_give() {
    let (folder, rng) = (Folder::new(), &mut Rng::with_seed(1));
    for &(text, body) in BODIES.iter().cycle().take(120) {
        let sizes: Vec<usize> = (0..rng.usize(1..4)).map(|_| rng.usize(1..7)).collect();
        let loops = sizes.len();
        let ranks = [loops, rng.usize(..=loops), rng.usize(..=loops)];
        let operands = ranks.map(|rank| Operand::random(rng, &sizes, rank));
        let maps = joined(operands.iter().map(|operand| operand.map(loops)), ", ");
        let iterators = joined(vec!["\"reduction\""; loops], ", ");
        let [x, y, z] = operands.each_ref().map(|operand| format!("tensor<{}>", operand.ty()));
        let program = format!(
            "func.func @main(%x: {x}, %y: {y}, %z: {z}) -> {z} {{
               %0 = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{iterators}]}}
                   ins(%x, %y : {x}, {y}) outs(%z : {z}) {{
               ^bb0(%a: i32, %b: i32, %sum: i32):
                 %counter = linalg.index 0 : index
                 %i = arith.index_cast %counter : index to i32
                 {text}
                 linalg.yield %r : i32
               }} -> {z}
               return %0 : {z}
             }}"
        );
        folder.write("generic.mlir", program);
        let inputs = joined(operands.iter().map(|it| format!("--input={}", it.value())), " ");

        let [a, b, mut sums] = operands;
        for mut position in 0..sizes.iter().product() {
            let mut point = sizes.clone();
            for at in point.iter_mut().rev() {
                (position, *at) = (position / *at, position % *at);
            }
            let [a, b, sum] = [&a, &b, &sums].map(|it| it.elements[it.position(&point)]);
            let place = sums.position(&point);
            sums.elements[place] = body(a, b, sum, point[0] as i32);
        }
        folder.run(&format!("run generic.mlir {inputs} --expected_output={}", sums.value()), 0);
    }
}
