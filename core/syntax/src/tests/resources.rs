//! The `{-# … #-}` section.

use std::sync::Arc;

use ulpwise_diag::Kind;

use super::ops::{errors, read, reprint};
use crate::PrintOptions;

const CONSTANT: &str = r#""a.b"() {v = dense_resource<w> : tensor<2xi16>} : () -> ()"#;

/// As `mlir-opt` lays it out.
const SECTION: &str = r#"{-#
  dialect_resources: {
    builtin: {
      "not used": "0x0100000007",
      w: "0x020000000100FFFF"
    }
  },
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(cse)",
      disable_threading: true
    }
  }
#-}
"#;

#[test]
fn a_constant_shares_the_bytes_of_its_blob() {
    let comment = r#"// {-# dialect_resources: { builtin: { w: "0x0200000000000000" } } #-}"#;
    for text in [format!("{CONSTANT}\n{comment}\n{SECTION}"), format!("{SECTION}{CONSTANT}")] {
        let module = read(&text).module;
        let op = module.all_ops().nth(1).unwrap();
        let elements = module[op].attrs.get("v").unwrap().to_tensor().unwrap();
        assert_eq!(Vec::from_iter(elements.ints()), [1, -1]);
        assert!(Arc::ptr_eq(elements.buffer(), &module.resources.blob("w").unwrap().data));
        assert!(reprint(&text, PrintOptions::default()).ends_with(&format!("}}\n\n{SECTION}")));
    }
}

#[test]
fn a_bad_blob_is_a_warning_at_the_blob() {
    for (data, message) in [("0100FFFG", "pairs of hex digits"), ("0100FF", "has 3 bytes")] {
        let found = errors(&format!("{CONSTANT}\n{}", SECTION.replace("0100FFFF", data)));
        assert!(
            matches!(&found[..], [(6, Kind::Warning, text)] if text.contains(message)),
            "{found:?}"
        );
    }
}
