// Torch values enter and leave a program as the builtin types that hold the same values.
// RUN: runner run %s --input="2xi64=4 5" --input=1.5 --input="[2, 3, 4]" | FileCheck %s
// CHECK: dense<[4, 5]> : tensor<2xi64>
// CHECK-NEXT: 1.5 : f64
// CHECK-NEXT: dense<[2, 3, 4]> : tensor<3xi64>
// CHECK-NEXT: 2 : i64

// They print as torch-mlir prints them.
// RUN: runner opt %s | FileCheck %s --check-prefix=TEXT
// TEXT: (%arg0: !torch.vtensor<[?],si64>, %arg1: !torch.float, %arg2: !torch.list<int>)
// TEXT-NEXT: %none = torch.constant.none
// TEXT-NEXT: %str = torch.constant.str "mean"
// TEXT-NEXT: torch.constant.device "cpu"
// TEXT-NEXT: torch.constant.number 2
// TEXT-NEXT: torch.derefine %none : !torch.none to !torch.optional<list<vtensor<[2,?],unk>>>
// TEXT: torch.operator "acme.loop"(%arg0) {n = 1 : i64} : (!torch.vtensor<*,f16>) -> !torch.tensor {
// TEXT-NEXT: torch.operator_terminator %arg0 : !torch.vtensor<*,f16>
func.func @main(%x: !torch.vtensor<[?],si64>, %f: !torch.float, %sizes: !torch.list<int>)
    -> (!torch.tuple<vtensor<[?],si64>, float>, !torch.none, !torch.list<int>, !torch.number) {
  %0 = torch.constant.none
  %1 = torch.constant.str "mean"
  %2 = torch.constant.device "cpu"
  %3 = torch.constant.number 2
  %4 = torch.derefine %0 : !torch.none to !torch.optional<!torch.list<vtensor<[2, ?], unk>>>
  %5 = torch.prim.TupleConstruct %x, %f : !torch.vtensor<[?],si64>, !torch.float -> !torch.tuple<vtensor<[?],si64>, float>
  return %5, %0, %sizes, %3 : !torch.tuple<vtensor<[?],si64>, float>, !torch.none, !torch.list<int>, !torch.number
}

func.func private @unused(%x: !torch.vtensor<*,f16>) {
  %0 = torch.operator "acme.loop"(%x) {n = 1} : (!torch.vtensor<*,f16>) -> !torch.tensor {
    torch.operator_terminator %x : !torch.vtensor<*,f16>
  }
  return
}
