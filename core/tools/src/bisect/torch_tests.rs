//! Logs in the forms that torch-mlir's pipelines write.

use super::tests::run;
use crate::summary::Conclusion;

const LIBRARY: &str = "  func.func private @__torch_mlir_shape_fn.aten.neg(%s: !torch.list<int>) -> !torch.list<int> {
    %int0 = torch.constant.int 0
    %0 = torch.aten.append.t %s, %int0 : !torch.list<int>, !torch.int -> !torch.list<int>
    return %0 : !torch.list<int>
  }\n";

fn module(library: &str, body: &str) -> String {
    let text = format!(
        "module {{\n{library}  func.func @main(%x: T) -> T {{\n{body}    return %y : T\n  }}\n}}"
    );
    text.replace(" T", " !torch.vtensor<[2],f32>")
}

fn plain(op: &str) -> String {
    module("", &format!("    %y = torch.aten.{op} %x : T -> T\n"))
}

fn reified(op: &str) -> String {
    let body = format!(
        "    %y = torch.shape.calculate {{
      %0 = torch.aten.{op} %x : T -> T
      torch.shape.calculate.yield %0 : T
    }} shapes {{
      %0 = torch.aten.size %x : T -> !torch.list<int>
      %1 = func.call @__torch_mlir_shape_fn.aten.neg(%0) : (!torch.list<int>) -> !torch.list<int>
      torch.shape.calculate.yield.shapes %1 : !torch.list<int>
    }} : T\n"
    );
    module(LIBRARY, &body)
}

#[test]
fn a_dump_is_checked_whatever_its_shape_calculations_use() {
    let around = |op| {
        let tidied = ("After canonicalize", LIBRARY.into());
        run(&[
            ("", plain("neg")),
            ("After reify", reified(op)),
            tidied,
            ("After drop", plain("neg")),
        ])
    };
    let summary = around("neg").summary();
    assert_eq!(summary.conclusion, Conclusion::Passed, "{summary:?}");
    assert_eq!(around("abs").culprit.unwrap().pass.unwrap(), "reify");
}

#[test]
fn an_op_that_pytorch_refuses_is_a_fault_only_if_the_last_dump_is_wrong() {
    let refused = module(
        "",
        "    %int5 = torch.constant.int 5\n    \
         %y = torch.aten.transpose.int %x, %int5, %int5 : T, !torch.int, !torch.int -> T\n",
    );
    let ending_in = |last: String| {
        run(&[("", plain("neg")), ("After convert", refused.clone()), ("After lower", last)])
    };
    let mended = ending_in(plain("neg"));
    assert_eq!((mended.culprit.is_none(), mended.unchecked()), (true, 1));
    for last in [plain("abs"), refused.clone()] {
        assert_eq!(ending_in(last).culprit.unwrap().pass.unwrap(), "convert");
    }
}
