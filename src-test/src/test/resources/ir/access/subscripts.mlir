// PASSES: llvm-to-affine-access
// OPTIONS: remarks

// In an affine loop an access to a memref becomes affine. A gather does not.
// CHECK: [subscripts-raised]
// CHECK: [not-a-symbol]
// CHECK: affine.load %arg0[%arg2 * 2 + 1, -%arg2 + 3]
// CHECK: memref.store
func.func @existing(%A: memref<8x4xi32>, %B: memref<4xi32>) {
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  affine.for %i = 0 to 4 {
    %twice = arith.addi %i, %i : index
    %row = arith.addi %twice, %one : index
    %column = arith.subi %three, %i : index
    %x = memref.load %A[%row, %column] : memref<8x4xi32>
    %wide = arith.index_cast %x : i32 to index
    %at = arith.andi %wide, %three : index
    memref.store %x, %B[%at] : memref<4xi32>
  }
  return
}

// -----
// MLIR would drop the alignment of an affine access, so only the subscript is raised.
// CHECK: affine.apply
// CHECK: memref.load {{.*}} {alignment = 1 : i64}
func.func @unaligned(%A: memref<8xi32>, %B: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %twice = arith.addi %i, %i : index
    %x = memref.load %A[%twice] {alignment = 1 : i64} : memref<8xi32>
    affine.store %x, %B[%i] : memref<4xi32>
  }
  return
}

// -----
// The conditional keeps its store, and its result becomes a symbol.
// CHECK: [hoisted]
// CHECK: arith.select %arg0
// CHECK: affine.for
// CHECK: scf.if %arg0
// CHECK: affine.store
// CHECK: affine.load %arg1[%arg3 + symbol(
func.func @hoisted(%c: i1, %A: memref<8xi32>, %x: i32) {
  affine.for %i = 0 to 4 {
    %shift = scf.if %c -> index {
      affine.store %x, %A[7] : memref<8xi32>
      %two = arith.constant 2 : index
      scf.yield %two : index
    } else {
      %one = arith.constant 1 : index
      scf.yield %one : index
    }
    %at = arith.addi %i, %shift : index
    %y = memref.load %A[%at] : memref<8xi32>
    affine.store %y, %A[%i] : memref<8xi32>
  }
  return
}

// -----
// A division may be undefined where the loop does not run, so it stays inside.
// CHECK-NOT: [hoisted]
// CHECK: affine.for
// CHECK-NEXT: arith.divui
func.func @division(%n: index, %by: index, %A: memref<8xi32>, %x: i32) {
  %one = arith.constant 1 : index
  affine.for %i = 0 to %n {
    %q = arith.divui %one, %by : index
    memref.store %x, %A[%q] : memref<8xi32>
  }
  return
}

// -----
// A gather is a subscript of its base.
// CHECK: func.func @gather
// CHECK-NOT: llvm.getelementptr
// CHECK: "enzymexla.pointer2memref"(%arg1)
// CHECK-NEXT: memref.load
func.func @gather(%indices: memref<4xi8>, %p: !llvm.ptr, %out: memref<4xf32>) {
  %mask = arith.constant 3 : i8
  affine.for %i = 0 to 4 {
    %raw = affine.load %indices[%i] : memref<4xi8>
    %k = arith.andi %raw, %mask : i8
    %g = llvm.getelementptr %p[%k, 1] : (!llvm.ptr, i8) -> !llvm.ptr, !llvm.array<2 x f32>
    %x = llvm.load %g : !llvm.ptr -> f32
    affine.store %x, %out[%i] : memref<4xf32>
  }
  return
}

// -----
// Only the part of a gather that is whole elements is folded.
// CHECK: %[[ROW:.*]] = llvm.getelementptr %arg1{{.*}}, i8
// CHECK-NOT: llvm.getelementptr
// CHECK: "enzymexla.pointer2memref"(%[[ROW]])
func.func @pitch(%n: i64, %p: !llvm.ptr, %x: i16) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %three = arith.constant 3 : i64
  %bytes = arith.andi %n, %three : i64
  scf.for %j = %zero to %three step %one : i64 {
    %row = llvm.getelementptr %p[%bytes] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %g = llvm.getelementptr %row[%j] : (!llvm.ptr, i64) -> !llvm.ptr, i16
    llvm.store %x, %g {alignment = 1 : i64} : i16, !llvm.ptr
  }
  return
}

// -----
// CHECK: [select-distributed]
// CHECK: affine.load %{{.*}}[%arg3 * symbol(%{{.*}}) + symbol(%{{.*}})]
func.func @strides(%c: i1, %p: !llvm.ptr, %out: memref<3xi32>) {
  %two = arith.constant 2 : i64
  %three = arith.constant 3 : i64
  %one = arith.constant 1 : i64
  affine.for %i = 0 to 3 {
    %k = arith.index_cast %i : index to i64
    %a = arith.muli %k, %two : i64
    %b = arith.muli %three, %k : i64
    %left = arith.addi %a, %one : i64
    %right = arith.addi %b, %two : i64
    %at = arith.select %c, %left, %right : i64
    %g = llvm.getelementptr %p[%at] : (!llvm.ptr, i64) -> !llvm.ptr, i32
    %x = llvm.load %g : !llvm.ptr -> i32
    affine.store %x, %out[%i] : memref<3xi32>
  }
  return
}

// -----
// A flag holds only if both sums have it, and a sum with another use stays.
// CHECK: func.func @flags
// CHECK: arith.addi %{{[0-9]+}}, %{{[0-9]+}} : i8
// CHECK: %[[KEPT:.*]] = arith.subi %arg1, %arg2
// CHECK: arith.select %arg0, %[[KEPT]]
func.func @flags(%c: i1, %a: i8, %b: i8, %x: i8, %y: i8) -> (i8, i8, i8) {
  %0 = arith.addi %a, %b overflow<nsw> : i8
  %1 = arith.addi %x, %y : i8
  %2 = arith.select %c, %0, %1 : i8
  %3 = arith.subi %a, %b : i8
  %4 = arith.subi %x, %y : i8
  %5 = arith.select %c, %3, %4 : i8
  return %2, %3, %5 : i8, i8, i8
}

// -----
// In a kernel the ids are symbols, wherever they are read.
// CHECK: gpu.launch
// CHECK: affine.store %{{.*}}[%{{.*}} + symbol(%{{.*}}) * 2]
func.func @kernel(%p: !llvm.ptr, %x: i32) {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one) threads(%tx, %ty, %tz) in (%sx = %two, %sy = %one, %sz = %one) {
    affine.for %j = 0 to 2 {
      %id = gpu.thread_id x
      %row = arith.index_cast %id : index to i64
      %column = arith.index_cast %j : index to i64
      %g = llvm.getelementptr %p[%row, %column] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<2 x i32>
      llvm.store %x, %g : i32, !llvm.ptr
    }
    gpu.terminator
  }
  return
}
