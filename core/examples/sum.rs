// Sums 5120 ones in f16, and asks why the answer is 2048.

use ulpwise_core::{ElementType, Error, Module, RunOptions, Tensor};

const PROGRAM: &str = "
func.func @main(%x: tensor<5120xf16>) -> tensor<1xf16> {
  %sum = tosa.reduce_sum %x axis(0) : (tensor<5120xf16>) -> tensor<1xf16>
  return %sum : tensor<1xf16>
}";

fn main() -> Result<(), Error> {
    let sum = Module::parse(PROGRAM)?.function("main")?;
    let ones = [Tensor::from_f64(ElementType::F16, &[1.0; 5120], [5120])?];

    // Past 2048, adding 1 in f16 changes nothing.
    let output = sum.run(&ones)?;
    assert_eq!(output.results[0].to_f64()?, [2048.0]);

    for finding in sum.explain(&ones)?.findings {
        println!("{}: {}", finding.op, finding.message);
    }

    let widened = RunOptions::default().accumulator(ElementType::F32);
    let output = sum.call(&ones, &widened)?.run()?;
    assert_eq!(output.results[0].to_f64()?, [5120.0]);
    println!("with an f32 accumulator: {}", output.results[0]);
    Ok(())
}
