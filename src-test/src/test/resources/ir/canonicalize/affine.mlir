// PASSES: canonicalize
// CHECK-LABEL: @composed(
// CHECK-NEXT: affine.for %arg3 = 0 to 3 {
// CHECK-NEXT: affine.store %arg1, %arg0[%arg3 * 2 + symbol(%arg2)] :
func.func @composed(%m: memref<8xi32>, %a: i32, %n: index) {
  %three = arith.constant 3 : index
  affine.for %i = 0 to min affine_map<()[s0] -> (s0, 9)>()[%three] {
    %j = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    affine.store %a, %m[%j * 2 + %n - 2] : memref<8xi32>
  }
  return
}

// -----
// The first quotient is 0 in this range, and the second is not.
// CHECK-LABEL: @ranges(
// CHECK: affine.store %arg1, %arg0[%arg2] :
// CHECK: affine.store %arg1, %arg0[%arg2 floordiv 3 + 4] :
func.func @ranges(%m: memref<8xi32>, %a: i32) {
  affine.for %i = 0 to 4 {
    affine.store %a, %m[%i floordiv 4 + %i mod 4] : memref<8xi32>
    affine.store %a, %m[%i floordiv 3 + 4] : memref<8xi32>
  }
  return
}

// -----
// CHECK: #map = affine_map<()[s0] -> (s0 + 1)>
// CHECK-LABEL: @conditions(
// CHECK-NEXT: affine.store %arg1, %arg0[0] :
// CHECK-NEXT: affine.if #set()[%arg2] {
// CHECK-NEXT: affine.store %arg1, %arg0[1] :
// CHECK-NEXT: }
// CHECK-NEXT: affine.apply #map()[%arg2]
// CHECK-NEXT: affine.min
// CHECK-NEXT: affine.parallel (%arg3) = (2) to (4) {
func.func @conditions(%m: memref<8xi32>, %a: i32, %n: index) -> (index, index) {
  %two = arith.constant 2 : index
  affine.if affine_set<(d0) : (d0 - 1 >= 0)>(%two) {
    affine.store %a, %m[0] : memref<8xi32>
  }
  affine.if affine_set<(d0, d1) : (d0 - d1 >= 0)>(%n, %two) {
    affine.store %a, %m[1] : memref<8xi32>
  } else {
  }
  %0 = affine.min affine_map<(d0, d1) -> (d0 + 1, d1 + 1)>(%n, %n)
  %1 = affine.min affine_map<(d0) -> (d0, 2)>(%n)
  affine.parallel (%i) = (%two) to (%two * 2) {
    affine.store %a, %m[%i] : memref<8xi32>
  }
  return %0, %1 : index, index
}

// -----
// A loaded index may stand in an affine.apply, but not in the access that uses the result.
// CHECK: affine.apply
// CHECK: memref.store
func.func @loaded(%m: memref<8xi32>, %a: i32) {
  affine.for %i = 0 to 2 {
    %0 = affine.load %m[%i + 4] : memref<8xi32>
    %1 = arith.index_cast %0 : i32 to index
    %2 = affine.apply affine_map<(d0) -> (d0 mod 2)>(%1)
    memref.store %a, %m[%2] : memref<8xi32>
  }
  return
}
