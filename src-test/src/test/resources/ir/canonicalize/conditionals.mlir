// PASSES: canonicalize
// OPTIONS: remarks
// CHECK: remark: rewrote this 'scf.if' by the rule 'known-branch' [known-branch]
// CHECK-LABEL: @known(
// CHECK-NEXT: call @use_i32(%arg1)
// CHECK-NEXT: return %arg0, %arg1, %arg0
func.func private @use_i32(i32)
func.func @known(%a: i32, %b: i32) -> (i32, i32, i32) {
  %false = arith.constant false
  %two = arith.constant 2 : index
  %0 = scf.if %false -> i32 {
    scf.yield %b : i32
  } else {
    scf.execute_region {
      func.call @use_i32(%b) : (i32) -> ()
      scf.yield
    }
    scf.yield %a : i32
  }
  %1 = scf.index_switch %two -> i32
  case 2 { scf.yield %b : i32 }
  default { scf.yield %a : i32 }
  %2 = memref.alloca_scope -> (i32) {
    memref.alloca_scope.return %a : i32
  }
  return %0, %1, %2 : i32, i32, i32
}

// -----
// CHECK-LABEL: @results(
// CHECK-NEXT: %0 = arith.select %arg0, %arg2, %arg1 : i32
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: func.call @use_i32(%arg1)
// CHECK-NEXT: }
// CHECK-NEXT: return %0, %arg1
func.func private @use_i32(i32)
func.func @results(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %0:3 = scf.if %not -> (i32, i32, i32) {
    scf.yield %a, %a, %b : i32, i32, i32
  } else {
    func.call @use_i32(%a) : (i32) -> ()
    scf.yield %b, %a, %a : i32, i32, i32
  }
  return %0#0, %0#1 : i32, i32
}

// -----
// CHECK-LABEL: @merged(
// CHECK: scf.if %arg0 {
// CHECK-NEXT: func.call @use_i1(%true)
// CHECK-NEXT: func.call @use_i1(%arg1)
// CHECK-NEXT: }
// CHECK-NEXT: %0 = arith.select %arg1, %arg0, %false : i1
// CHECK-NEXT: scf.if %0 {
// CHECK-NEXT: func.call
func.func private @use_i1(i1)
func.func @merged(%c: i1, %d: i1, %e: i1) {
  scf.if %c {
    func.call @use_i1(%c) : (i1) -> ()
  }
  scf.if %c {
    func.call @use_i1(%d) : (i1) -> ()
  }
  scf.if %d {
    scf.if %c {
      func.call @use_i1(%e) : (i1) -> ()
    }
  }
  return
}

// -----
// Something stands between the two, and the values are computed in the arms.
// CHECK-LABEL: @apart(
// CHECK: scf.if %arg0 -> (i32)
// CHECK: } else {
// CHECK: call @use_i32(%0)
// CHECK: scf.if %arg0 {
// CHECK-NEXT: func.call @use_i32(%arg1)
// CHECK-NEXT: scf.if %arg2 {
func.func private @use_i32(i32)
func.func @apart(%c: i1, %a: i32, %d: i1) {
  %0 = scf.if %c -> i32 {
    %1 = arith.muli %a, %a : i32
    scf.yield %1 : i32
  } else {
    scf.yield %a : i32
  }
  call @use_i32(%0) : (i32) -> ()
  scf.if %c {
    func.call @use_i32(%a) : (i32) -> ()
    scf.if %d {
      func.call @use_i32(%0) : (i32) -> ()
    }
  }
  return
}

// -----
// CHECK: remark: the next 'scf.if' has affine operations, to which results of this one may be symbols [affine-symbol]
// CHECK: remark: this 'scf.execute_region' is marked no_inline [no-inline]
// CHECK: remark: this 'scf.execute_region' does not simply run one block and yield [several-blocks]
// CHECK: remark: this 'memref.alloca_scope' releases stack memory that would otherwise stay [may-allocate]
func.func @declined(%c: i1, %m: memref<8xi32>, %a: i32, %n: index) {
  %0 = scf.if %c -> index {
    %1 = "my.size"() : () -> index
    scf.yield %1 : index
  } else {
    scf.yield %n : index
  }
  scf.if %c {
    affine.store %a, %m[symbol(%0)] : memref<8xi32>
  }
  scf.execute_region no_inline {
    "my.work"() : () -> ()
    scf.yield
  }
  scf.execute_region {
    "my.branch"()[^next] : () -> ()
  ^next:
    scf.yield
  }
  memref.alloca_scope {
    %1 = memref.alloca() : memref<i32>
    "my.use"(%1) : (memref<i32>) -> ()
  }
  "my.work"() : () -> ()
  return
}
