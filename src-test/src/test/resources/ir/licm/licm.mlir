// PASSES: loop-invariant-code-motion
// OPTIONS: remarks
// CHECK: remark: moved this 'arith.muli' out of the 'scf.for' [hoisted]
// CHECK-LABEL: @nest(
// CHECK: arith.muli %arg1, %arg1
// CHECK: arith.divsi
// CHECK-NEXT: affine.for
// CHECK-NEXT: arith.index_cast
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.for
// CHECK-NEXT: memref.store
func.func @nest(%m: memref<8xi32>, %a: i32, %n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  affine.for %i = 0 to 2 {
    scf.for %j = %zero to %n step %one {
      %0 = arith.muli %a, %a : i32
      %three = arith.constant 3 : i32
      %1 = arith.divsi %0, %three : i32
      %2 = arith.index_cast %i : index to i32
      %3 = arith.addi %1, %2 : i32
      memref.store %3, %m[%j] : memref<8xi32>
    }
  }
  return
}

// -----
// The loop does not run if the divisor is 0.
// CHECK: remark: this 'arith.divui' does not depend on the 'scf.for', but may be undefined {{.*}} [not-speculatable]
// CHECK: remark: this 'memref.load' does not depend on the 'scf.for', but may read, write or allocate memory [has-effects]
// CHECK: scf.for %
// CHECK-NEXT: arith.divui
// CHECK-NEXT: memref.load
func.func @stay(%m: memref<8xi32>, %n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %i = %zero to %n step %one {
    %0 = arith.divui %one, %n : index
    %1 = memref.load %m[%zero] : memref<8xi32>
    %2 = arith.addi %1, %1 : i32
    memref.store %2, %m[%0] : memref<8xi32>
  }
  return
}
