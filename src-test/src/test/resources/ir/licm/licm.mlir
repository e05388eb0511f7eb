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

// -----
// The loop does not run if the divisor is 0, so only the divisions by 3 leave it.
// CHECK-LABEL: @divisors(
// CHECK: affine.apply #{{.*}}[%arg0, %c3]
// CHECK-NEXT: affine.delinearize_index %arg0 into (%arg1, 3)
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.apply
// CHECK-NEXT: affine.min
// CHECK-NEXT: affine.delinearize_index
// CHECK-NEXT: affine.if
// CHECK: affine.for
func.func private @use_index(index)
func.func @divisors(%x: index, %d: index) {
  %three = arith.constant 3 : index
  affine.for %i = 0 to %d {
    %0 = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%x, %three]
    %1:2 = affine.delinearize_index %x into (%d, 3) : index, index
    %2 = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%x, %d]
    %3 = affine.min affine_map<()[s0, s1] -> (s0 mod s1, 1)>()[%x, %d]
    %4:2 = affine.delinearize_index %x into (%d) : index, index
    %5 = affine.if affine_set<()[s0, s1] : (s0 ceildiv s1 - 1 >= 0)>()[%x, %d] -> index {
      affine.yield %x : index
    } else {
      affine.yield %d : index
    }
    %6 = affine.for %j = 0 to affine_map<()[s0, s1] -> (s0 mod s1)>()[%three, %d] iter_args(%k = %x) -> index {
      affine.yield %j : index
    }
    func.call @use_index(%0) : (index) -> ()
    func.call @use_index(%1#1) : (index) -> ()
    func.call @use_index(%2) : (index) -> ()
    func.call @use_index(%3) : (index) -> ()
    func.call @use_index(%4#1) : (index) -> ()
    func.call @use_index(%5) : (index) -> ()
    func.call @use_index(%6) : (index) -> ()
  }
  return
}

// -----
// A negative power of 0 divides by zero, and a branch on an overflow is undefined.
// CHECK-LABEL: @undefined(
// CHECK: math.ipowi %arg0, %c2_i32
// CHECK: scf.for
// CHECK-NEXT: math.ipowi %arg0, %c-1_i32
// CHECK-NEXT: scf.if
func.func @undefined(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %minus = arith.constant -1 : i32
  %low = arith.andi %x, %two : i32
  %small = arith.cmpi ult, %x, %two : i32
  %trips = arith.select %small, %x, %zero : i32
  %r = scf.for %i = %zero to %trips step %one iter_args(%sum = %low) -> i32 : i32 {
    %square = math.ipowi %x, %two : i32
    %inverse = math.ipowi %x, %minus : i32
    %next = arith.addi %x, %one overflow<nsw> : i32
    %positive = arith.cmpi sgt, %next, %zero : i32
    %either = scf.if %positive -> i32 {
      scf.yield %square : i32
    } else {
      scf.yield %zero : i32
    }
    %both = arith.addi %either, %inverse : i32
    scf.yield %both : i32
  }
  return %r : i32
}
