// PASSES: canonicalize
// Constants are shared at the top of the function, and named as mlir-opt names them.
// CHECK-LABEL: @constants(
// CHECK-NEXT: %c-56_i8 = arith.constant -56 : i8
// CHECK-NEXT: %c7_i32 = arith.constant 7 : i32
// CHECK-NEXT: scf.if
// CHECK-NEXT: func.call @use_i32(%c7_i32)
// CHECK: return %c7_i32, %c-56_i8
func.func private @use_i32(i32)
func.func @constants(%c: i1) -> (i32, i8) {
  scf.if %c {
    %seven = arith.constant 7 : i32
    func.call @use_i32(%seven) : (i32) -> ()
  }
  %seven = arith.constant 7 : i32
  %hundred = arith.constant 100 : i8
  %wrapped = arith.addi %hundred, %hundred : i8
  return %seven, %wrapped : i32, i8
}

// -----
// CHECK-LABEL: @identities(
// CHECK-NEXT: %c5_i32 = arith.constant 5 : i32
// CHECK-NEXT: %0 = arith.addi %arg0, %c5_i32 : i32
// CHECK-NEXT: %1 = arith.cmpi sge, %arg0, %arg1 : i32
// CHECK-NEXT: return %arg0, %0, %1, %arg2, %arg3
func.func @identities(%a: i32, %b: i32, %n: i8, %x: f32) -> (i32, i32, i1, i8, f32) {
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %true = arith.constant true
  %minus = arith.constant -0.0 : f32
  %0 = arith.subi %a, %b : i32
  %1 = arith.addi %0, %b : i32
  %2 = arith.addi %two, %a : i32
  %3 = arith.addi %2, %three : i32
  %4 = arith.cmpi slt, %a, %b : i32
  %5 = arith.xori %4, %true : i1
  %6 = arith.extsi %n : i8 to i32
  %7 = arith.trunci %6 : i32 to i8
  %8 = arith.addf %x, %minus : f32
  return %1, %3, %5, %7, %8 : i32, i32, i1, i8, f32
}

// -----
// Each of these looks like an identity and is none.
// CHECK-LABEL: @traps(
// CHECK: arith.addf %arg0, %cst : f32
// CHECK: arith.mulf %arg0, %cst : f32
// CHECK: arith.index_cast %{{.*}} : index to i8
// CHECK: arith.index_cast %{{.*}} : i8 to index
// CHECK: arith.divsi
// CHECK: arith.addi %arg2, %c-56_i8 : i8
// CHECK: index.shl
func.func @traps(%x: f32, %a: i32, %n: i8) -> (f32, f32, index, i32, i8, index) {
  %zero = arith.constant 0.0 : f32
  %0 = arith.addf %x, %zero : f32
  %1 = arith.mulf %x, %zero : f32
  %wide = arith.index_cast %a : i32 to index
  %2 = arith.index_cast %wide : index to i8
  %3 = arith.index_cast %2 : i8 to index
  %four = arith.constant 4 : i32
  %4 = arith.muli %a, %four : i32
  %5 = arith.divsi %4, %four : i32
  %hundred = arith.constant 100 : i8
  %least = arith.constant -100 : i8
  %small = arith.minsi %n, %least : i8
  %6 = arith.addi %n, %hundred : i8
  %7 = arith.addi %6, %hundred : i8
  %forty = index.constant 40
  %8 = index.shl %forty, %forty
  return %0, %1, %3, %5, %7, %8 : f32, f32, index, i32, i8, index
}

// -----
// The sum of the constants wraps, so the promise of the two additions is not that of one.
// CHECK: arith.addi %0, %c-56_i8 : i8
func.func @flags(%n: i8) -> i8 {
  %hundred = arith.constant 100 : i8
  %least = arith.constant -100 : i8
  %small = arith.minsi %n, %least : i8
  %0 = arith.addi %small, %hundred overflow<nsw> : i8
  %1 = arith.addi %0, %hundred overflow<nsw> : i8
  return %1 : i8
}

// -----
// What is undefined stays as it is.
// CHECK: arith.divsi
// CHECK: arith.divui
// CHECK: arith.shli
// CHECK: arith.fptosi
%zero = arith.constant 0 : i8
%least = arith.constant -128 : i8
%minus = arith.constant -1 : i8
%large = arith.constant 300.0 : f32
%0 = arith.divsi %least, %minus : i8
%1 = arith.divui %least, %zero : i8
%2 = arith.shli %minus, %minus : i8
%3 = arith.fptosi %large : f32 to i8
"my.use"(%0, %1, %2, %3) : (i8, i8, i8, i8) -> ()

// -----
// INCONCLUSIVE: no function
// CHECK: dense<[4, 6]> : vector<2xi32>
// CHECK-NOT: arith.addi
%a = arith.constant dense<[1, 3]> : vector<2xi32>
%b = arith.constant dense<3> : vector<2xi32>
%0 = arith.addi %a, %b : vector<2xi32>
"my.use"(%0) : (vector<2xi32>) -> ()

// -----
// CHECK-LABEL: @functions(
// CHECK-NOT: math.
// CHECK: arith.cmpi sle, %arg0, %c2_i32
func.func @functions(%a: i32) -> (f32, f32, i32, i1, index) {
  %x = arith.constant 2.5 : f32
  %twelve = arith.constant 12 : i32
  %0 = math.round %x : f32
  %1 = math.sqrt %x : f32
  %2 = math.cttz %twelve : i32
  %3 = arith.sitofp %a : i32 to f32
  %4 = arith.cmpf olt, %3, %x : f32
  %nine = index.constant 9
  %5 = index.mul %nine, %nine
  return %0, %1, %2, %4, %5 : f32, f32, i32, i1, index
}

// -----
// CHECK-LABEL: @aggregates(
// CHECK: llvm.getelementptr %{{.*}}[1] :
// CHECK-NOT: llvm.extractvalue
// CHECK: return %arg0,
func.func @aggregates(%a: i32, %b: i32) -> (i32, i32) {
  %0 = llvm.mlir.poison : !llvm.struct<(i32, i32)>
  %1 = llvm.insertvalue %a, %0[0] : !llvm.struct<(i32, i32)>
  %2 = llvm.insertvalue %b, %1[1] : !llvm.struct<(i32, i32)>
  %3 = llvm.extractvalue %2[0] : !llvm.struct<(i32, i32)>
  %one = llvm.mlir.constant(1 : i64) : i64
  %p = llvm.alloca %one x !llvm.array<2 x i32> : (i64) -> !llvm.ptr
  %q = llvm.getelementptr %p[%one] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  llvm.store %b, %q : i32, !llvm.ptr
  %4 = llvm.load %q : !llvm.ptr -> i32
  return %3, %4 : i32, i32
}

// -----
// An extraction passes other members, but stops at the last insertion of its own or of a part of it.
// CHECK-LABEL: @insertion_chains(
// CHECK: [[PART:%[0-9]+]] = llvm.insertvalue %arg2, %{{[0-9]+}}[0, 1]
// CHECK-NOT: llvm.insertvalue
// CHECK: llvm.extractvalue [[PART]][0]
// CHECK-NOT: llvm.extractvalue
// CHECK: return %arg0, %arg1, %arg2, %arg2, %arg1
!pairs = !llvm.array<3 x array<2 x i32>>
func.func @insertion_chains(%a: i32, %b: i32, %c: i32) -> (i32, i32, i32, i32, i32, i32) {
  %0 = llvm.mlir.zero : !pairs
  %1 = llvm.insertvalue %a, %0[0, 0] : !pairs
  %2 = llvm.insertvalue %b, %1[0, 1] : !pairs
  %3 = llvm.insertvalue %a, %2[1, 0] : !pairs
  %4 = llvm.insertvalue %c, %3[0, 1] : !pairs
  %5 = llvm.insertvalue %c, %4[1, 1] : !pairs
  %6 = llvm.insertvalue %b, %5[2, 0] : !pairs
  %branch = llvm.insertvalue %c, %3[2, 1] : !pairs
  %first = llvm.extractvalue %6[0, 0] : !pairs
  %earlier = llvm.extractvalue %3[0, 1] : !pairs
  %later = llvm.extractvalue %6[0, 1] : !pairs
  %near = llvm.extractvalue %6[1, 1] : !pairs
  %aside = llvm.extractvalue %branch[0, 1] : !pairs
  %pair = llvm.extractvalue %6[0] : !pairs
  %one = llvm.mlir.constant(1 : i64) : i64
  %p = llvm.alloca %one x !llvm.array<2 x i32> : (i64) -> !llvm.ptr
  llvm.store %pair, %p : !llvm.array<2 x i32>, !llvm.ptr
  %q = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %read = llvm.load %q : !llvm.ptr -> i32
  return %first, %earlier, %later, %near, %aside, %read : i32, i32, i32, i32, i32, i32
}

// -----
// INCONCLUSIVE: unrealized_conversion_cast. cannot be executed
// CHECK-LABEL: @several_results(
// CHECK-NOT: unrealized_conversion_cast
// CHECK: call @twice(%arg0)
// CHECK: arith.muli %arg0, %arg1
// CHECK: arith.addui_extended
// CHECK: affine.delinearize_index %arg2 into (2) :
func.func private @twice(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}
func.func @several_results(%a: i32, %b: i32, %i: index) -> (i32, i32, i1, index, index) {
  %there = builtin.unrealized_conversion_cast %a : i32 to f32
  %back = builtin.unrealized_conversion_cast %there : f32 to i32
  %f = func.constant @twice : (i32) -> i32
  %0 = func.call_indirect %f(%back) : (i32) -> i32
  %low, %high = arith.mulsi_extended %a, %b : i32
  %sum, %carry = arith.addui_extended %a, %b : i32, i1
  %two = arith.constant 2 : index
  %seven = arith.constant 7 : index
  %1:2 = affine.delinearize_index %i into (%two) : index, index
  %2:2 = affine.delinearize_index %seven into (4, 3) : index, index
  %3 = affine.linearize_index [%2#1, %2#0] by (3, 5) : index
  return %0, %low, %carry, %1#1, %3 : i32, i32, i1, index, index
}

// -----
// A cast through another type is not known to come back, nor is an unknown callee direct.
// CHECK: unrealized_conversion_cast %{{.*}} : i32 to f32
// CHECK: unrealized_conversion_cast %{{.*}} : f32 to i64
// CHECK: call_indirect
func.func @unknown(%a: i32, %f: (i64) -> ()) {
  %0 = builtin.unrealized_conversion_cast %a : i32 to f32
  %1 = builtin.unrealized_conversion_cast %0 : f32 to i64
  func.call_indirect %f(%1) : (i64) -> ()
  return
}

// -----
// OPTIONS: remarks
// Outside functions, values may feed each other.
// CHECK: remark: '%0' is used before its definition, {{.*}} [unordered-values]
// CHECK: scf.execute_region
// CHECK: return %arg0
%0 = scf.execute_region -> i32 {
  scf.yield %0 : i32
}
"my.use"(%0) : (i32) -> ()
func.func @still_folded(%a: i32) -> i32 {
  %1 = arith.andi %a, %a : i32
  return %1 : i32
}

// -----
// PASSES: canonicalize{region-simplify=disabled}
// And so may those in a block that nothing reaches.
// CHECK: no predecessors
func.func @unreachable() {
  return
^dead:
  %0 = builtin.unrealized_conversion_cast %0 : i32 to i32
  %1 = arith.ori %1, %1 : i32
  "my.end"(%0, %1) : (i32, i32) -> ()
}
