//! Lists of numbers, as people type them and as IREE, numpy, PyTorch and JAX print them.

use super::*;

/// The value must be the one that MLIR's own syntax gives for `literal`.
#[track_caller]
fn assert_means(text: &str, of: &str, literal: &str) {
    let expected = ulpwise_syntax::parse_attr(literal).unwrap().to_tensor().unwrap();
    let found = given(spelled(text), of).unwrap_or_else(|error| panic!("{error:?}"));
    assert!(found.shape() == expected.shape() && found.bits().eq(expected.bits()), "{text}");
}

#[test]
fn arrays_are_read_as_python_prints_them() {
    for (text, ty, elements) in [
        ("array([0.5, 3. ], dtype=float16)", "2xf16", "[0.5, 3.0]"),
        ("array([[1, 2],\n       [3, 4]],\n      dtype=int8)", "2x2xi8", "[[1, 2], [3, 4]]"),
        ("[[[1 2]]\n\n [[3 4]]]", "2x1x2xi32", "[[[1, 2]], [[3, 4]]]"),
        ("[ nan -inf   0.]", "3xf16", "[0x7E00, 0xFC00, 0.0]"),
        ("[False  True]", "2xi1", "[false, true]"),
        ("array([1., 2.], dtype='>f4')", "2xf32", "[1.0, 2.0]"),
        ("array([1, 0.5], dtype='float8_e4m3fn')", "2xf8E4M3FN", "[1.0, 0.5]"),
        ("array([], shape=(0, 3), dtype=float64)", "0x3xf64", ""),
        ("array([200], dtype=uint8)", "1xi8", "[-56]"),
        ("array([-1, 7], dtype=int8)", "2xi4", "[-1, 7]"),
        ("np.float32(1.5)", "f32", "1.5"),
        ("np.True_", "i1", "true"),
        ("[np.int64(1), np.int64(-2)]", "2xi64", "[1, -2]"),
        ("Array(1., dtype=float32, weak_type=True)", "f32", "1.0"),
        ("Array([1, 1], dtype=bfloat16)", "2xbf16", "[1.0, 1.0]"),
        ("tensor([], size=(0, 3))", "0x3xf32", ""),
        ("tensor([1., 2.], device='cuda:0', grad_fn=<AddBackward0>)", "2xf32", "[1.0, 2.0]"),
        ("tensor([0.2500], grad_fn=<A>, dtype=torch.bfloat16)", "1xbf16", "[0.25]"),
        ("Parameter containing:\ntensor([[1.]], requires_grad=True)", "1x1xf32", "[[1.0]]"),
        ("[tensor([1, 2]), tensor([3, 4])]", "2x2xi64", "[[1, 2], [3, 4]]"),
    ] {
        let literal = format!("dense<{elements}> : tensor<{ty}>");
        assert_means(text, &format!("tensor<{ty}>"), &literal);
        let element = ty.trim_start_matches(|c: char| c.is_ascii_digit() || c == 'x');
        assert_means(text, &format!("tensor<*x{element}>"), &literal);
    }
}

#[test]
fn complex_numbers_are_read_in_every_notation() {
    for text in [
        "[1.   +2.j  0.25-10.5j]",
        "array([1.0e+00+2.00e+00j, 2.5e-01-1.05e+01j], dtype=complex64)",
        "tensor([1.0000+2.0000j, 0.2500-10.5000j])",
        "[(1+2j), (0.25-10.5j)]",
        "[np.complex64(1+2j), np.complex64(0.25-10.5j)]",
        "1 + 2j, 0.25 - 10.5j",
        "[(1, 2), (0.25, -10.5)]",
        "[[1, 2], [0.25, -10.5]]",
        "1 2 0.25 -10.5",
    ] {
        let literal = "dense<[(1.0, 2.0), (0.25, -10.5)]> : tensor<2xcomplex<f32>>";
        assert_means(text, "tensor<?xcomplex<f32>>", literal);
    }
    let literal = "dense<[(1.0, 0.0), (0.0, -2.0)]> : tensor<2xcomplex<f32>>";
    assert_means("[1, -2j]", "tensor<?xcomplex<f32>>", literal);
    let literal = "dense<[(1.0, 0.0), (2.0, 0.0)]> : tensor<2xcomplex<f32>>";
    assert_means("array([1., 2.])", "tensor<?xcomplex<f32>>", literal);
}

#[test]
fn a_flat_list_rows_and_irees_brackets_fit_a_matrix() {
    let literal = "dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>";
    for text in
        ["1 2 3 4 5 6", "[1, 2, 3, 4, 5, 6,]", "[1 2 3][4 5 6]", "[1 2 3; 4 5 6]", "1,2,3\r\n4,5,6"]
    {
        assert_means(text, "tensor<2x3xi8>", literal);
    }
    assert_means(
        "[[1 2][3 4]]",
        "tensor<1x2x2xi8>",
        "dense<[[[1, 2], [3, 4]]]> : tensor<1x2x2xi8>",
    );
    assert_means("1 2\n3", "tensor<3xi8>", "dense<[1, 2, 3]> : tensor<3xi8>");
}

#[test]
fn what_contradicts_the_type_or_itself_is_refused() {
    for (text, of, words) in [
        ("[[1], [2, 3, 4]]", "2x2xf32", "ragged"),
        ("[[1, 2], 3, 4]", "4xf32", "ragged"),
        ("[1][2 3 4]", "2x2xf32", "ragged"),
        ("(1, 2, 3), (4)", "2xcomplex<f32>", "ragged"),
        ("1 2 3\n4", "2x2xf32", "row 2 has 1 number"),
        ("[[1, 2], [3, 4]]", "4xf32", "is `2x2xf32`"),
        ("[[[1], [2]], [[3], [4]]]", "2x2xf32", "is `2x2x1xf32`"),
        ("[1 2][3 4][5 6]", "2x3xf32", "is `3x2xf32`"),
        ("1 2\n3 4\n5 6", "2x3xf32", "is `3x2xf32`"),
        ("0,5\n1,7", "?xf32", "is `2x2xf32`"),
        ("0,5 1,7", "?xf32", "decimal point"),
        ("[5]", "2x2xf32", "has 1 element"),
        ("array([1, 2, 3, 4])", "2x2xf32", "is `4xf32`"),
        ("array([1, 2], shape=(3,))", "?xf32", "states the shape"),
        ("[1, 2", "2xf32", "`]` was expected"),
        ("[1, 2)", "2xf32", "a number was expected"),
        ("1,#N/A,2", "?xf32", "`#N/A`"),
        ("1,,2", "2xf32", "a number was expected"),
        ("[0 1 ... 8 9]", "?xi32", "abridged"),
        ("tensor([[1.,  ..., 2.]])", "?x?xf32", "abridged"),
        ("array([1.], dtype=float16)", "1xbf16", "the dtype `float16`"),
        ("tensor([1], dtype=torch.int32)", "1xf32", "the dtype `int32`"),
        ("array([1], dtype=int8)", "1xui8", "the dtype `int8`"),
        ("array([1], dtype=uint8)", "1xsi8", "the dtype `uint8`"),
        ("array([1], dtype='timedelta64[s]')", "1xi64", "the dtype"),
        ("[np.float64(1.5)]", "1xf32", "the dtype `float64`"),
        ("tensor([1.], size=(1,), scale=0.1, zero_point=10)", "1xf32", "`scale=`"),
        ("masked_array(data=[1, --])", "2xi64", "plain array"),
        ("[1.+2.j]", "?xf32", "f32 is real"),
        ("[ True]", "1xi8", "`True`"),
        ("200", "1xsi8", "from -128 to 127"),
    ] {
        assert_misfit(spelled(text), &format!("tensor<{of}>"), words);
    }
    assert_eq!(given(spelled(&"[".repeat(100_000)), "f32").unwrap_err().kind, Kind::Limit);
}

#[test]
fn a_nested_list_fits_its_own_shape_and_no_other() {
    fn nested(shape: &[u64], next: &mut u64, separator: &str) -> String {
        let Some((&length, inner)) = shape.split_first() else {
            *next += 1;
            return next.to_string();
        };
        let items: Vec<_> = (0..length).map(|_| nested(inner, next, separator)).collect();
        format!("[{}]", items.join(separator))
    }
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..500 {
        let shape: Vec<u64> = (0..random.usize(2..5)).map(|_| random.u64(1..4)).collect();
        let mut count = 0;
        let text = nested(&shape, &mut count, random.choice([" ", ", ", ",\n  "]).unwrap());
        let mut other = shape.clone();
        random.shuffle(&mut other);
        let sizes = String::from_iter(other.iter().map(|size| format!("{size}x")));
        match given(spelled(&text), &format!("tensor<{sizes}i32>")) {
            Ok(tensor) => assert!(other == shape && tensor.ints().eq(1..=count as i64), "{text}"),
            Err(_) => assert_ne!(other, shape, "{text}"),
        }
    }
}
