// RUN: runner run %s | FileCheck %s --match-full-lines
// RUN: runner opt %s | runner run - | FileCheck %s --match-full-lines

// The expected lines are what mlir-runner 22 prints.

func.func @main() {
  %x = arith.constant dense<[-2.5, -0.25, 0.5, 1.75]> : tensor<4xf32>
  %positive = arith.constant dense<[0.25, 2.0, 3.0, 9.0]> : tensor<4xf32>
  %floats = tensor.empty() : tensor<4xf32>

  %abs = linalg.abs ins(%x : tensor<4xf32>) outs(%floats : tensor<4xf32>) -> tensor<4xf32>
  call @print_f32(%abs) : (tensor<4xf32>) -> ()  // CHECK: ( 2.5, 0.25, 0.5, 1.75 )
  %ceil = linalg.ceil ins(%x : tensor<4xf32>) outs(%floats : tensor<4xf32>) -> tensor<4xf32>
  call @print_f32(%ceil) : (tensor<4xf32>) -> ()  // CHECK-NEXT: ( -2, -0, 1, 2 )
  %floor = linalg.floor ins(%x : tensor<4xf32>) outs(%floats : tensor<4xf32>) -> tensor<4xf32>
  call @print_f32(%floor) : (tensor<4xf32>) -> ()  // CHECK-NEXT: ( -3, -1, 0, 1 )
  %round = linalg.round ins(%x : tensor<4xf32>) outs(%floats : tensor<4xf32>) -> tensor<4xf32>
  call @print_f32(%round) : (tensor<4xf32>) -> ()  // CHECK-NEXT: ( -3, -0, 1, 2 )
  %negf = linalg.negf ins(%x : tensor<4xf32>) outs(%floats : tensor<4xf32>) -> tensor<4xf32>
  call @print_f32(%negf) : (tensor<4xf32>) -> ()  // CHECK-NEXT: ( 2.5, 0.25, -0.5, -1.75 )
  %reciprocal = linalg.reciprocal ins(%x : tensor<4xf32>) outs(%floats : tensor<4xf32>) -> tensor<4xf32>
  call @print_f32(%reciprocal) : (tensor<4xf32>) -> ()  // CHECK-NEXT: ( -0.4, -4, 2, 0.571429 )
  %square = linalg.square ins(%x : tensor<4xf32>) outs(%floats : tensor<4xf32>) -> tensor<4xf32>
  call @print_f32(%square) : (tensor<4xf32>) -> ()  // CHECK-NEXT: ( 6.25, 0.0625, 0.25, 3.0625 )
  %tanh = linalg.tanh ins(%x : tensor<4xf32>) outs(%floats : tensor<4xf32>) -> tensor<4xf32>
  call @print_f32(%tanh) : (tensor<4xf32>) -> ()  // CHECK-NEXT: ( -0.986614, -0.244919, 0.462117, 0.941376 )
  %erf = linalg.erf ins(%x : tensor<4xf32>) outs(%floats : tensor<4xf32>) -> tensor<4xf32>
  call @print_f32(%erf) : (tensor<4xf32>) -> ()  // CHECK-NEXT: ( -0.999593, -0.276326, 0.5205, 0.986672 )
  %log = linalg.log ins(%positive : tensor<4xf32>) outs(%floats : tensor<4xf32>) -> tensor<4xf32>
  call @print_f32(%log) : (tensor<4xf32>) -> ()  // CHECK-NEXT: ( -1.38629, 0.693147, 1.09861, 2.19722 )
  %sqrt = linalg.sqrt ins(%positive : tensor<4xf32>) outs(%floats : tensor<4xf32>) -> tensor<4xf32>
  call @print_f32(%sqrt) : (tensor<4xf32>) -> ()  // CHECK-NEXT: ( 0.5, 1.41421, 1.73205, 3 )
  %rsqrt = linalg.rsqrt ins(%positive : tensor<4xf32>) outs(%floats : tensor<4xf32>) -> tensor<4xf32>
  call @print_f32(%rsqrt) : (tensor<4xf32>) -> ()  // CHECK-NEXT: ( 2, 0.707107, 0.57735, 0.333333 )

  %mul = linalg.mul ins(%positive, %x : tensor<4xf32>, tensor<4xf32>)
    outs(%floats : tensor<4xf32>) -> tensor<4xf32>
  call @print_f32(%mul) : (tensor<4xf32>) -> ()  // CHECK-NEXT: ( -0.625, -0.5, 1.5, 15.75 )
  %div = linalg.div ins(%positive, %x : tensor<4xf32>, tensor<4xf32>)
    outs(%floats : tensor<4xf32>) -> tensor<4xf32>
  call @print_f32(%div) : (tensor<4xf32>) -> ()  // CHECK-NEXT: ( -0.1, -8, 6, 5.14286 )
  %powf = linalg.powf ins(%positive, %x : tensor<4xf32>, tensor<4xf32>)
    outs(%floats : tensor<4xf32>) -> tensor<4xf32>
  call @print_f32(%powf) : (tensor<4xf32>) -> ()  // CHECK-NEXT: ( 32, 0.840896, 1.73205, 46.7654 )
  %min = linalg.min ins(%x, %reciprocal : tensor<4xf32>, tensor<4xf32>)
    outs(%floats : tensor<4xf32>) -> tensor<4xf32>
  call @print_f32(%min) : (tensor<4xf32>) -> ()  // CHECK-NEXT: ( -2.5, -4, 0.5, 0.571429 )

  %mask = arith.constant dense<[true, false, false, true]> : tensor<4xi1>
  %select = linalg.select ins(%mask, %positive, %x : tensor<4xi1>, tensor<4xf32>, tensor<4xf32>)
    outs(%floats : tensor<4xf32>) -> tensor<4xf32>
  call @print_f32(%select) : (tensor<4xf32>) -> ()  // CHECK-NEXT: ( 0.25, -0.25, 0.5, 9 )

  // Read as unsigned, -7 is 249 and -2 is 254.
  %a = arith.constant dense<[7, -7, 7, -7]> : tensor<4xi8>
  %b = arith.constant dense<[2, 2, -2, -2]> : tensor<4xi8>
  %ints = tensor.empty() : tensor<4xi8>
  %signed_div = linalg.div ins(%a, %b : tensor<4xi8>, tensor<4xi8>)
    outs(%ints : tensor<4xi8>) -> tensor<4xi8>
  call @print_i8(%signed_div) : (tensor<4xi8>) -> ()  // CHECK-NEXT: ( 3, -3, -3, 3 )
  %unsigned_div = linalg.div_unsigned ins(%a, %b : tensor<4xi8>, tensor<4xi8>)
    outs(%ints : tensor<4xi8>) -> tensor<4xi8>
  call @print_i8(%unsigned_div) : (tensor<4xi8>) -> ()  // CHECK-NEXT: ( 3, 124, 0, 0 )
  %signed_min = linalg.min ins(%a, %b : tensor<4xi8>, tensor<4xi8>)
    outs(%ints : tensor<4xi8>) -> tensor<4xi8>
  call @print_i8(%signed_min) : (tensor<4xi8>) -> ()  // CHECK-NEXT: ( 2, -7, -2, -7 )
  return
}

func.func private @print_f32(%tensor: tensor<4xf32>) {
  %start = arith.constant 0 : index
  %padding = arith.constant 0.0 : f32
  %vector = vector.transfer_read %tensor[%start], %padding : tensor<4xf32>, vector<4xf32>
  vector.print %vector : vector<4xf32>
  return
}

func.func private @print_i8(%tensor: tensor<4xi8>) {
  %start = arith.constant 0 : index
  %padding = arith.constant 0 : i8
  %vector = vector.transfer_read %tensor[%start], %padding : tensor<4xi8>, vector<4xi8>
  vector.print %vector : vector<4xi8>
  return
}
