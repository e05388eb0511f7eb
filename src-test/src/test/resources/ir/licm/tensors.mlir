// PASSES: loop-invariant-code-motion
// OPTIONS: remarks

// An element is read early only if the loop is sure to read it.
// CHECK: remark: moved this 'tensor.extract' out
// CHECK: remark: this 'tensor.extract' does not depend on the 'scf.for', but may be undefined
// CHECK-LABEL: func.func @elements
// CHECK: tensor.extract
// CHECK-NEXT: affine.for
// CHECK: scf.for
// CHECK-NEXT: tensor.extract
func.func @elements(%m: memref<8xi32>, %i: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  affine.for %j = 0 to 8 {
    %0 = tensor.extract %t[%i] : tensor<4xi32>
    affine.store %0, %m[%j] : memref<8xi32>
  }
  %last = arith.subi %n, %c1 : index
  scf.for %j = %c0 to %n step %c1 {
    %0 = tensor.extract %t[%last] : tensor<4xi32>
    memref.store %0, %m[%j] : memref<8xi32>
  }
  return
}
