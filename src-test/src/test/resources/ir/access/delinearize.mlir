// PASSES: delinearize-indexing
// OPTIONS: remarks

// CHECK: this 'affine.load' now has 2 subscripts [delinearized]
// CHECK: %[[ROWS:.*]] = memref.reinterpret_cast %arg0 to offset: [0], sizes: [%{{.*}}, %arg2], strides: [%arg2, 1]
// CHECK-NEXT: affine.for %[[I:.*]] = 0 to %arg1
// CHECK-NEXT: affine.for %[[J:.*]] = 0 to %arg2
// CHECK-NEXT: affine.load %[[ROWS]][%[[I]], %[[J]]]
// CHECK-NEXT: affine.store %{{.*}}, %[[ROWS]][%[[I]] + 1, %[[J]]]
func.func @rows(%A: memref<?xi32>, %n: index, %m: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %m {
      %x = affine.load %A[%i * symbol(%m) + %j] : memref<?xi32>
      affine.store %x, %A[%i * symbol(%m) + symbol(%m) + %j] : memref<?xi32>
    }
  }
  return
}

// -----
// CHECK: stays flat, since a subscript may leave its row [invalid-shape]
// CHECK-NOT: memref.reinterpret_cast
// CHECK: return
func.func @overlapping(%A: memref<?xi32>, %n: index, %m: index, %x: i32) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      affine.store %x, %A[%i * symbol(%m) + %j] : memref<?xi32>
    }
  }
  return
}

// -----
// A chosen buffer, with subscripts in arith.
// CHECK: %[[CHOSEN:.*]] = arith.select
// CHECK: memref.reinterpret_cast %[[CHOSEN]]
// CHECK: memref.store %arg5, %{{.*}}[%arg6, %arg7] : memref<?x?xi32>
func.func @chosen(%c: i1, %A: memref<?xi32>, %B: memref<?xi32>, %n: index, %m: index, %x: i32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %buffer = arith.select %c, %A, %B : memref<?xi32>
  scf.for %i = %zero to %n step %one {
    scf.for %j = %zero to %m step %one {
      %start = arith.muli %i, %m : index
      %at = arith.addi %start, %j : index
      memref.store %x, %buffer[%at] : memref<?xi32>
    }
  }
  return
}

// -----
// With so few rows reached, the product may wrap back into the buffer.
// CHECK: stays flat, since its subscript may wrap
func.func @wrapping(%A: memref<?xi32>, %m: index, %x: i32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %four = arith.constant 4 : index
  %five = arith.constant 5 : index
  scf.for %i = %four to %five step %one {
    scf.for %j = %zero to %m step %one {
      %start = arith.muli %i, %m : index
      %at = arith.addi %start, %j : index
      memref.store %x, %A[%at] : memref<?xi32>
    }
  }
  return
}

// -----
// CHECK: memref.reinterpret_cast %arg0 to offset: [0], sizes: [2, 3, 4], strides: [12, 4, 1]
// CHECK: affine.store %arg1, %{{.*}}[%arg2, %arg3, %arg4] : memref<2x3x4xi32>
func.func @fixed(%A: memref<24xi32>, %x: i32) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 3 {
      affine.for %k = 0 to 3 {
        affine.store %x, %A[%i * 12 + %j * 4 + %k] : memref<24xi32>
      }
    }
  }
  return
}

// -----
// PASSES: llvm-to-affine-access,delinearize-indexing
// CHECK: "enzymexla.pointer2memref"(%arg0) : (!llvm.ptr) -> memref<?x4xi32>
// CHECK: affine.store %arg1, %{{.*}}[%arg2, %arg3 + 1]
func.func @pointer(%p: !llvm.ptr, %x: i32) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 3 {
      %row = arith.index_cast %i : index to i64
      %column = arith.index_cast %j : index to i64
      %g = llvm.getelementptr %p[%row, %column] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<4 x i32>
      %h = llvm.getelementptr %g[1] : (!llvm.ptr) -> !llvm.ptr, i32
      llvm.store %x, %h : i32, !llvm.ptr
    }
  }
  return
}

// -----
// The view of a choice between two matrices becomes that choice. The last access lies past their end.
// CHECK: %[[CHOSEN:.*]] = arith.select %arg0, %arg1, %arg2 : memref<3x5xi32>
// CHECK: affine.store %arg3, %[[CHOSEN]][%arg5, 2]
// CHECK: affine.store %arg3, %{{.*}}[15] : memref<?xi32>
func.func @original(%c: i1, %A: memref<3x5xi32>, %B: memref<3x5xi32>, %x: i32, %beyond: i1) {
  %p = "enzymexla.memref2pointer"(%A) : (memref<3x5xi32>) -> !llvm.ptr
  %q = "enzymexla.memref2pointer"(%B) : (memref<3x5xi32>) -> !llvm.ptr
  %s = arith.select %c, %p, %q : !llvm.ptr
  %view = "enzymexla.pointer2memref"(%s) : (!llvm.ptr) -> memref<?xi32>
  affine.for %i = 0 to 3 {
    affine.store %x, %view[%i * 5 + 2] : memref<?xi32>
  }
  scf.if %beyond {
    affine.store %x, %view[15] : memref<?xi32>
  }
  return
}
