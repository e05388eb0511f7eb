// PASSES: print<scalar-evolution>
// OPTIONS: remarks

// CHECK:      %0 = result of scf.for : i32
// CHECK-NEXT: -->  (12 + %arg1) U:
// CHECK-NEXT: %arg2 = argument of scf.for : index
// CHECK-NEXT: -->  {2,+,3}<nuw><nsw><%arg2> U: [2,12) S: [2,12){{.*}}Exits: 11
// CHECK-NEXT: %arg3 = argument of scf.for : i32
// CHECK-NEXT: -->  {%arg1,+,3}<nw><%arg2> U:
// CHECK:      Loop %arg2: backedge-taken count is i64 3
// CHECK:      Loop %arg2: Trip multiple is 4
func.func @counted(%n: index, %x: i32) -> i32 {
  %two = arith.constant 2 : index
  %three = arith.constant 3 : index
  %end = arith.constant 13 : index
  %step = arith.constant 3 : i32
  %r = scf.for %i = %two to %end step %three iter_args(%sum = %x) -> i32 {
    %next = arith.addi %sum, %step : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----
// CHECK:      affine.apply
// CHECK-NEXT: -->  {{\{\{}}1,+,64}{{.*}}<%arg1>,+,2}{{.*}}<%arg2> U:
// CHECK:      Loop %arg2: constant max backedge-taken count is i64 31
// CHECK:      Loop %arg1: backedge-taken count is ((-1 + %arg0) /u 32)
func.func @tiles(%n: index) {
  affine.for %tile = 0 to %n step 32 {
    affine.for %i = affine_map<(d0) -> (d0)>(%tile) to min affine_map<(d0)[s0] -> (d0 + 32, s0)>(%tile)[%n] {
      %odd = affine.apply affine_map<(d0) -> (2 * d0 + 1)>(%i)
    }
  }
  return
}

// -----
// CHECK: remark: '%branched' is %obj + (%c ? 42 : 24) [choice]
// CHECK: remark: '%selected' is %obj + (%c ? 0 : 42) [choice]
func.func @choices(%c: i1, %obj: !llvm.ptr) {
  %far = llvm.getelementptr %obj[42] : (!llvm.ptr) -> !llvm.ptr, i8
  %branched = scf.if %c -> !llvm.ptr {
    scf.yield %far : !llvm.ptr
  } else {
    %near = llvm.getelementptr %obj[6] : (!llvm.ptr) -> !llvm.ptr, i32
    scf.yield %near : !llvm.ptr
  }
  %selected = arith.select %c, %obj, %far : !llvm.ptr
  return
}

// -----
// CHECK: remark: the loop repeats %n times
func.func @repeated(%n: i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %r = scf.while (%i = %zero) : (i32) -> i32 {
    %more = arith.cmpi ult, %i, %n : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %next = arith.addi %j, %one : i32
    scf.yield %next : i32
  }
  return
}

// -----
// A negative number rounds down, which no unsigned quotient does.
// CHECK: remark: the loop has no exact count: {{.*}} [too-complex]
func.func @halves(%n: index) {
  affine.for %i = 0 to affine_map<()[s0] -> (s0 floordiv 3)>()[%n] {
  }
  return
}
