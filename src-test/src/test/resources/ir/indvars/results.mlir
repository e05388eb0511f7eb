// PASSES: indvars,dce
// OPTIONS: remarks

// CHECK-LABEL: func.func @sum(
// CHECK-NOT:   scf.for
// CHECK:       arith.select
// CHECK-NOT:   scf.for
func.func @sum(%n: index, %x: i32) -> i32 {
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : index
  %first = arith.constant 5 : i32
  %r = scf.for %i = %zero to %n step %two iter_args(%sum = %first) -> i32 {
    %next = arith.addi %sum, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----
// CHECK: remark: after the loop, '%r' is 45 [replaced]
// CHECK-LABEL: func.func @triangle(
// CHECK-NEXT:  arith.constant 45
// CHECK-NEXT:  return
func.func @triangle() -> index {
  %zero = arith.constant 0 : index
  %r = affine.for %i = 0 to 10 iter_args(%sum = %zero) -> index {
    %next = arith.addi %sum, %i : index
    affine.yield %next : index
  }
  return %r : index
}

// -----
// CHECK: remark: after the loop, '%last' is 12 [replaced]
func.func @blocks() -> i32 {
  %zero = arith.constant 0 : i32
  %three = arith.constant 3 : i32
  %ten = arith.constant 10 : i32
  cf.br ^loop(%zero : i32)
^loop(%i: i32):
  %next = arith.addi %i, %three : i32
  %more = arith.cmpi slt, %next, %ten : i32
  cf.cond_br %more, ^loop(%next : i32), ^end(%next : i32)
^end(%last: i32):
  return %last : i32
}

// -----
// The step may be poison where the loop never reads it, and arith cannot freeze.
// CHECK: remark: '%r' stays: {{.*}} cannot be computed safely outside the loop [not-expandable]
// CHECK: scf.while
func.func @unread_step(%x: i32, %n: i8) -> i32 {
  %zero = arith.constant 0 : i32
  %first = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %r:2 = scf.while (%sum = %zero, %i = %first) : (i32, i8) -> (i32, i8) {
    %more = arith.cmpi ult, %i, %n : i8
    scf.condition(%more) %sum, %i : i32, i8
  } do {
  ^bb0(%sum: i32, %i: i8):
    %added = arith.addi %sum, %x : i32
    %next = arith.addi %i, %one : i8
    scf.yield %added, %next : i32, i8
  }
  return %r#0 : i32
}

// -----
// A function of the llvm dialect may still hold an index, which only arith can cast.
// CHECK-LABEL: llvm.func @mixed(
// CHECK-NOT: scf.for
// CHECK: llvm.return
llvm.func @mixed(%count: i32, %step: i32) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  %few = arith.andi %count, %seven : i32
  %n = arith.index_cast %few : i32 to index
  %k = arith.index_cast %step : i32 to index
  %r = scf.for %i = %zero to %n step %one iter_args(%sum = %zero) -> index {
    %next = arith.addi %sum, %k : index
    scf.yield %next : index
  }
  %low = arith.index_cast %r : index to i32
  llvm.return %low : i32
}
func.func @calls_mixed(%count: i32, %step: i32) -> i32 {
  %r = llvm.call @mixed(%count, %step) : (i32, i32) -> i32
  return %r : i32
}
