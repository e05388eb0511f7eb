// PASSES: canonicalize
// OPTIONS: remarks
// CHECK-LABEL: @trivial(
// CHECK-NOT: .for
// CHECK: arith.muli %arg0, %arg0
// CHECK-NOT: .for
// CHECK: return %arg0, %0, %arg1
func.func @trivial(%a: i32, %b: i32, %n: index) -> (i32, i32, i32) {
  %four = arith.constant 4 : index
  %five = arith.constant 5 : index
  %0 = scf.for %i = %n to %n step %four iter_args(%x = %a) -> i32 {
    %y = arith.addi %x, %b : i32
    scf.yield %y : i32
  }
  %1 = scf.for %i = %four to %five step %four iter_args(%x = %a) -> i32 {
    %y = arith.muli %x, %x : i32
    scf.yield %y : i32
  }
  %2 = affine.for %i = 0 to 9 iter_args(%x = %a) -> i32 {
    affine.yield %b : i32
  }
  return %0, %1, %2 : i32, i32, i32
}

// -----
// The distance between these bounds does not fit their type, and unsigned bounds compare otherwise.
// CHECK: remark: this 'scf.for' only yields, but what it gives depends on how often it runs [unknown-trip-count]
// CHECK-LABEL: @not_trivial(
// CHECK: scf.for %{{.*}} = %c-100_i8 to %c60_i8
// CHECK: scf.for unsigned
// CHECK: scf.for
func.func private @use_i8(i8)
func.func @not_trivial(%a: i32, %b: i32, %n: index) -> i32 {
  %low = arith.constant -100 : i8
  %high = arith.constant 60 : i8
  %step = arith.constant 50 : i8
  scf.for %i = %low to %high step %step : i8 {
    func.call @use_i8(%i) : (i8) -> ()
  }
  scf.for unsigned %i = %high to %low step %step : i8 {
    func.call @use_i8(%i) : (i8) -> ()
  }
  %one = arith.constant 1 : index
  %0 = scf.for %i = %one to %n step %one iter_args(%x = %a) -> i32 {
    scf.yield %b : i32
  }
  return %0 : i32
}

// -----
// CHECK-LABEL: @carried(
// CHECK: %0 = scf.for {{.*}} iter_args(%arg4 = %arg0) -> (i32) {
// CHECK-NEXT: arith.addi %arg4, %arg1
// CHECK: return %0, %arg1
func.func @carried(%a: i32, %b: i32, %n: index) -> (i32, i32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %0:3 = scf.for %i = %zero to %n step %one iter_args(%sum = %a, %same = %b, %unused = %a) -> (i32, i32, i32) {
    %next = arith.addi %sum, %same : i32
    scf.yield %next, %same, %sum : i32, i32, i32
  }
  return %0#0, %0#1 : i32, i32
}

// -----
// CHECK-LABEL: @while(
// CHECK: scf.while (%arg2 = %c0) : (index) -> index {
// CHECK: func.call @use_i1(%true)
// CHECK-NOT: scf.while
// CHECK: return %0, %arg0, %arg0
func.func private @use_i1(i1)
func.func @while(%a: i32, %n: index) -> (index, i32, i32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %false = arith.constant false
  %0:3 = scf.while (%i = %zero, %same = %a) : (index, i32) -> (index, i32, i1) {
    %more = arith.cmpi slt, %i, %n : index
    scf.condition(%more) %i, %same, %more : index, i32, i1
  } do {
  ^bb0(%i: index, %same: i32, %more: i1):
    func.call @use_i1(%more) : (i1) -> ()
    %next = arith.addi %i, %one : index
    scf.yield %next, %same : index, i32
  }
  %1 = scf.while (%x = %a) : (i32) -> i32 {
    scf.condition(%false) %x : i32
  } do {
  ^bb0(%x: i32):
    %y = arith.muli %x, %x : i32
    scf.yield %y : i32
  }
  return %0#0, %0#1, %1 : index, i32, i32
}

// -----
// CHECK-LABEL: @parallel(
// CHECK: scf.parallel (%arg3, %arg4) = (%c0, %c0) to (%arg2, %c2)
// CHECK-NOT: scf.parallel
// CHECK: arith.muli %arg1, %arg1
// CHECK-NEXT: scf.forall (%arg3) in (2) {
func.func private @use_index(index)
func.func @parallel(%m: memref<8xi32>, %a: i32, %n: index) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  scf.parallel (%i, %once) = (%zero, %one) to (%n, %two) step (%one, %one) {
    scf.parallel (%j) = (%zero) to (%two) step (%one) {
      %k = affine.apply affine_map<(i, j, k) -> (i * 2 + j + k)>(%i, %j, %once)
      memref.store %a, %m[%k] : memref<8xi32>
    }
  }
  %0 = scf.parallel (%i) = (%zero) to (%one) step (%one) init (%a) -> i32 {
    scf.reduce(%a : i32) {
    ^bb0(%l: i32, %r: i32):
      %p = arith.muli %l, %r : i32
      scf.reduce.return %p : i32
    }
  }
  scf.forall (%i, %j) in (%two, 1) {
    func.call @use_index(%i) : (index) -> ()
  }
  return %0 : i32
}

// -----
// CHECK: remark: the bounds of the inner 'scf.parallel' depend on the outer one [dependent-bounds]
// CHECK: remark: the dimensions of this 'scf.forall' are mapped to processors [mapped-loop]
func.func @declined(%n: index, %one: index) {
  scf.parallel (%i) = (%one) to (%n) step (%one) {
    scf.parallel (%j) = (%one) to (%i) step (%one) {
      "my.use"(%j) : (index) -> ()
    }
  }
  scf.forall (%i) in (1) {
    "my.use"(%i) : (index) -> ()
  } {mapping = [#gpu.thread<x>]}
  return
}

// -----
// PASSES: canonicalize{max-iterations=1}
// CHECK: remark: the last of 1 rounds still changed something; raise max-iterations to go on [not-converged]
func.func @once(%a: i32) -> i32 {
  %0 = arith.andi %a, %a : i32
  return %0 : i32
}
