// PASSES: canonicalize

// Two transpositions join, and go if they cancel.
// CHECK-LABEL: func.func @transposes
// CHECK: linalg.transpose ins(%generated {{.*}} permutation = [2, 0, 1]
// CHECK-NOT: linalg.transpose
// CHECK: return
func.func @transposes(%i: index) -> (index, index) {
  %c1 = arith.constant 1 : index
  %cube = tensor.generate {
  ^bb0(%a: index, %b: index, %c: index):
    %n = affine.apply affine_map<(a, b, c) -> (a * 100 + b * 10 + c)>(%a, %b, %c)
    tensor.yield %n : index
  } : tensor<4x4x4xindex>
  %empty = tensor.empty() : tensor<4x4x4xindex>
  %once = linalg.transpose ins(%cube : tensor<4x4x4xindex>) outs(%empty : tensor<4x4x4xindex>) permutation = [1, 2, 0]
  %twice = linalg.transpose ins(%once : tensor<4x4x4xindex>) outs(%empty : tensor<4x4x4xindex>) permutation = [1, 2, 0]
  %back = linalg.transpose ins(%twice : tensor<4x4x4xindex>) outs(%empty : tensor<4x4x4xindex>) permutation = [1, 2, 0]
  %0 = tensor.extract %twice[%i, %c1, %c1] : tensor<4x4x4xindex>
  %1 = tensor.extract %back[%i, %c1, %c1] : tensor<4x4x4xindex>
  return %0, %1 : index, index
}

// -----

// A body that passes its input on is no copy if the maps differ.
// CHECK-LABEL: func.func @copies
// CHECK: linalg.generic {{.*}} ins(%from_elements
// CHECK-NOT: linalg.generic
// CHECK: return
func.func @copies(%x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = tensor.from_elements %x, %y, %x, %x : tensor<2x2xi32>
  %empty = tensor.empty() : tensor<2x2xi32>
  %same = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]} ins(%t : tensor<2x2xi32>) outs(%empty : tensor<2x2xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<2x2xi32>
  %turned = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%same : tensor<2x2xi32>) outs(%empty : tensor<2x2xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<2x2xi32>
  %0 = tensor.extract %turned[%c1, %c0] : tensor<2x2xi32>
  return %0 : i32
}

// -----

// A filled tensor stays filled, unless it is padded with another value.
// CHECK-LABEL: func.func @fills
// CHECK: linalg.fill {{.*}} -> tensor<2xi32>
// CHECK-NEXT: tensor.pad
// CHECK: return %arg0, %extracted
func.func @fills(%x: i32, %y: i32, %i: index) -> (i32, i32) {
  %empty = tensor.empty() : tensor<2xi32>
  %filled = linalg.fill ins(%x : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  %same = tensor.pad %filled low[1] high[1] {
  ^bb0(%j: index):
    tensor.yield %x : i32
  } : tensor<2xi32> to tensor<4xi32>
  %other = tensor.pad %filled low[1] high[1] {
  ^bb0(%j: index):
    tensor.yield %y : i32
  } : tensor<2xi32> to tensor<4xi32>
  %0 = tensor.extract %same[%i] : tensor<4xi32>
  %1 = tensor.extract %other[%i] : tensor<4xi32>
  return %0, %1 : i32, i32
}

// -----

// On memrefs, casts are skipped, and what copies nothing is erased.
// CHECK-LABEL: func.func @buffers
// CHECK-NEXT: linalg.add ins(%arg0, %arg0 : memref<8xi32>, memref<8xi32>)
// CHECK-NEXT: return
func.func @buffers(%m: memref<8xi32>, %x: i32) {
  %any = memref.cast %m : memref<8xi32> to memref<?xi32>
  %none = memref.subview %m[0] [0] [1] : memref<8xi32> to memref<0xi32, strided<[1]>>
  linalg.add ins(%any, %any : memref<?xi32>, memref<?xi32>) outs(%any : memref<?xi32>)
  linalg.copy ins(%m : memref<8xi32>) outs(%m : memref<8xi32>)
  linalg.fill ins(%x : i32) outs(%none : memref<0xi32, strided<[1]>>)
  return
}
