// PASSES: llvm-to-affine-access
// OPTIONS: remarks

// CHECK: '%q' is now computed from the induction variable of this 'affine.for' [closed-form]
// CHECK-NOT: iter_args
// CHECK: affine.store %arg1, %{{.*}}[%arg2 * 2 - 2]
func.func @pointer(%p: !llvm.ptr, %x: i32) {
  %end = affine.for %i = 1 to 4 iter_args(%q = %p) -> !llvm.ptr {
    llvm.store %x, %q : i32, !llvm.ptr
    %next = llvm.getelementptr %q[2] : (!llvm.ptr) -> !llvm.ptr, i32
    affine.yield %next : !llvm.ptr
  }
  llvm.store %x, %end : i32, !llvm.ptr
  return
}

// -----
// The sum of the running values is no induction, and stays.
// CHECK: scf.for {{.*}} -> (i8) : i8 {
func.func @steps(%from: i8, %to: i8, %start: i8, %by: i8) -> (i8, i8, i8) {
  %three = arith.constant 3 : i8
  %limit = arith.constant 100 : i8
  %end = arith.minsi %to, %limit : i8
  %r:3 = scf.for %i = %from to %end step %three iter_args(%up = %start, %down = %start, %sum = %start) -> (i8, i8, i8) : i8 {
    %more = arith.addi %by, %up : i8
    %less = arith.subi %down, %by overflow<nsw> : i8
    %total = arith.addi %sum, %up : i8
    scf.yield %more, %less, %total : i8, i8, i8
  }
  return %r#0, %r#1, %r#2 : i8, i8, i8
}

// -----
// CHECK-NOT: iter_args
// CHECK: return
func.func @unsigned(%from: i8, %to: i8, %start: i32) -> i32 {
  %one = arith.constant 1 : i8
  %five = arith.constant 5 : i32
  %r = scf.for unsigned %i = %from to %to step %one iter_args(%k = %start) -> i32 : i8 {
    %next = arith.addi %k, %five : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----
// An index that runs through two loops.
// CHECK: affine.store %arg1, %arg0[%arg2 * 3 + %arg3]
func.func @nested(%A: memref<12xi32>, %x: i32) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %r = affine.for %i = 0 to 4 iter_args(%k = %zero) -> index {
    %s = affine.for %j = 0 to 3 iter_args(%l = %k) -> index {
      memref.store %x, %A[%l] : memref<12xi32>
      %next = arith.addi %l, %one : index
      affine.yield %next : index
    }
    affine.yield %s : index
  }
  return %r : index
}

// -----
// Subtracting the argument from an amount alternates, and has no such form.
// CHECK-NOT: [closed-form]
// CHECK: iter_args
func.func @alternating(%a: i32) -> i32 {
  %r = affine.for %i = 0 to 3 iter_args(%k = %a) -> i32 {
    %next = arith.subi %a, %k : i32
    affine.yield %next : i32
  }
  return %r : i32
}
