// Which layer of a model loses the accuracy.
//
// Four residual layers in f32, with the scopes and source lines that JAX writes
// as `loc`s. One of them keeps its activations in f8. Choose a layer to see its
// ops, and give an error budget of 1e-4 to see what must be kept wide.

!acts = tensor<16x32xf32>
!weights = tensor<32x32xf32>

func.func @main(%x0: !acts, %w: !weights) -> !acts {
  %scale = stablehlo.constant dense<0.125> : !acts

  %dot0 = stablehlo.dot %x0, %w : (!acts, !weights) -> !acts loc("jit(net)/block0/dot"(#dense))
  %scaled0 = stablehlo.multiply %dot0, %scale : !acts loc("jit(net)/block0/mul"(#dense))
  %h0 = stablehlo.tanh %scaled0 : !acts loc("jit(net)/block0/tanh"(#gate))
  %x1 = stablehlo.add %x0, %h0 : !acts loc("jit(net)/block0/add"(#residual))

  %dot1 = stablehlo.dot %x1, %w : (!acts, !weights) -> !acts loc("jit(net)/block1/dot"(#dense))
  %scaled1 = stablehlo.multiply %dot1, %scale : !acts loc("jit(net)/block1/mul"(#dense))
  %h1 = stablehlo.tanh %scaled1 : !acts loc("jit(net)/block1/tanh"(#gate))
  %x2 = stablehlo.add %x1, %h1 : !acts loc("jit(net)/block1/add"(#residual))

  %dot2 = stablehlo.dot %x2, %w : (!acts, !weights) -> !acts loc("jit(net)/block2/dot"(#dense))
  %scaled2 = stablehlo.multiply %dot2, %scale : !acts loc("jit(net)/block2/mul"(#dense))
  %h2 = stablehlo.tanh %scaled2 : !acts loc("jit(net)/block2/tanh"(#gate))
  %narrow = stablehlo.convert %h2 : (!acts) -> tensor<16x32xf8E4M3FN> loc("jit(net)/block2/convert"(#cache))
  %cached = stablehlo.convert %narrow : (tensor<16x32xf8E4M3FN>) -> !acts loc("jit(net)/block2/convert"(#cache))
  %x3 = stablehlo.add %x2, %cached : !acts loc("jit(net)/block2/add"(#residual))

  %dot3 = stablehlo.dot %x3, %w : (!acts, !weights) -> !acts loc("jit(net)/block3/dot"(#dense))
  %scaled3 = stablehlo.multiply %dot3, %scale : !acts loc("jit(net)/block3/mul"(#dense))
  %h3 = stablehlo.tanh %scaled3 : !acts loc("jit(net)/block3/tanh"(#gate))
  %x4 = stablehlo.add %x3, %h3 : !acts loc("jit(net)/block3/add"(#residual))
  return %x4 : !acts
}

#dense = loc("layer"("model.py":12:8))
#gate = loc("layer"("model.py":13:8))
#cache = loc("layer"("model.py":15:12))
#residual = loc("layer"("model.py":16:11))

// RUN: runner run %s --input=normal --input=normal | FileCheck %s
// CHECK: tensor<16x32xf32>
