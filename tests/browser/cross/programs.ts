// Programs whose bits a browser could change. WebAssembly leaves the sign and the payload of a new
// NaN open, and each browser compiles vector and conversion instructions in its own way.

const UNARY = ["exp", "log", "sin", "tanh", "erf", "sqrt", "rsqrt", "roundeven", "floor"];
const BINARY = ["addf", "subf", "mulf", "divf", "remf", "minimumf", "maxnumf"];

/** Elementwise ops and a matrix product, on two arguments of `type`. */
export function kernels(type: string): string {
  const tensor = `tensor<48x48x${type}>`;
  const ops = [
    ...UNARY.map((name) => `math.${name} %x : ${tensor}`),
    ...BINARY.map((name) => `arith.${name} %x, %y : ${tensor}`),
    `math.fma %x, %y, %x : ${tensor}`,
    `linalg.matmul ins(%x, %y : ${tensor}, ${tensor}) outs(%x : ${tensor}) -> ${tensor}`,
  ];
  const types = ops.map(() => tensor).join(", ");
  return `func.func @main(%x: ${tensor}, %y: ${tensor}) -> (${types}) {
${ops.map((op, at) => `  %r${at} = ${op}`).join("\n")}
  return ${ops.map((_, at) => `%r${at}`).join(", ")} : ${types}
}`;
}

/**
 * A loop that makes floats of `type` from the bits of a hash, so that they include NaNs, infinities
 * and subnormals, and mixes the bits of every result back in. It is too long to be interpreted.
 */
export function hotLoop(type: string, int: string): string {
  const ops = [
    ...["addf", "subf", "mulf", "divf", "minimumf", "maxnumf"].map((it) => `arith.${it} %x, %y`),
    ...["math.sqrt %x", "math.roundeven %x", "math.fma %x, %y, %x", "math.copysign %x, %y"],
  ];
  const mix = (op: string, at: number) => `
    %r${at} = ${op} : ${type}
    %bits${at} = arith.bitcast %r${at} : ${type} to ${int}
    %scaled${at} = arith.muli %h${at}, %odd : ${int}
    %h${at + 1} = arith.addi %scaled${at}, %bits${at} : ${int}`;
  return `func.func @main(%seed: ${int}, %odd: ${int}) -> ${int} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = arith.constant 100000 : index
  %last:2 = scf.for %i = %c0 to %count step %c1 iter_args(%h0 = %seed, %g = %odd) -> (${int}, ${int}) {
    %x = arith.bitcast %h0 : ${int} to ${type}
    %y = arith.bitcast %g : ${int} to ${type}${ops.map(mix).join("")}
    %next = arith.addi %g, %scaled0 : ${int}
    scf.yield %h${ops.length}, %next : ${int}, ${int}
  }
  return %last#0 : ${int}
}`;
}
