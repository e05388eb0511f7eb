// PASSES: print<da><no-pairs>
// OPTIONS: remarks

// MLIR promises that the layout of an argument has no internal aliasing, unless its type shows it.
// CHECK: [parallel]
// CHECK-NEXT: [carried-dependence]
// CHECK-NEXT: [parallel]
func.func @arguments(%A: memref<?xf32, strided<[?], offset: ?>>, %B: memref<?x?xf32, strided<[1, 1]>>, %n: index, %x: f32) {
  affine.for %i = 0 to %n {
    affine.store %x, %A[%i] : memref<?xf32, strided<[?], offset: ?>>
  }
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      affine.store %x, %B[%i, %j] : memref<?x?xf32, strided<[1, 1]>>
    }
  }
  return
}

// -----
// Tiles of a dynamic size, in a buffer that the loop passes on, as bufferization leaves them.
// CHECK: [parallel]
// CHECK-NEXT: [parallel]
!tile = memref<?xf32, strided<[1], offset: ?>>
func.func @tiles(%A: memref<?xf32>, %m: index, %x: f32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %n = memref.dim %A, %zero : memref<?xf32>
  %last = scf.for %i = %zero to %n step %m iter_args(%B = %A) -> memref<?xf32> {
    %size = affine.min affine_map<(i)[n, m] -> (n - i, m)>(%i)[%n, %m]
    %tile = memref.subview %B[%i] [%size] [1] : memref<?xf32> to !tile
    scf.for %j = %zero to %size step %one {
      memref.store %x, %tile[%j] : !tile
    }
    scf.yield %B : memref<?xf32>
  }
  return
}

// -----
// A product cannot wrap if each iteration uses it as a subscript. It can if some skip that.
// CHECK: [parallel]
// CHECK-NEXT: it is assumed, as a subscript may wrap around
func.func @products(%A: memref<?xf32>, %n: index, %x: f32, %big: index) {
  %four = arith.constant 4 : index
  affine.for %i = 0 to %n {
    %at = arith.muli %i, %four : index
    memref.store %x, %A[%at] : memref<?xf32>
  }
  affine.for %i = 0 to %n {
    %at = arith.muli %i, %four : index
    %fits = arith.cmpi ult, %at, %big : index
    scf.if %fits {
      memref.store %x, %A[%at] : memref<?xf32>
    }
  }
  return
}

// -----
// CHECK: [parallel]
// CHECK-NEXT: [parallel]
// CHECK-NEXT: it is assumed, as %j may leave its row
func.func @rows(%A: memref<?x?xf32>, %n: index, %other: index, %x: f32) {
  %one = arith.constant 1 : index
  %m = memref.dim %A, %one : memref<?x?xf32>
  %same = memref.reinterpret_cast %A to offset: [0], sizes: [%n, %m], strides: [%m, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1]>>
  %any = memref.reinterpret_cast %A to offset: [0], sizes: [%n, %m], strides: [%other, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1]>>
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %m {
      %v = affine.load %A[%i, %j] : memref<?x?xf32>
      affine.store %v, %same[%i, %j] : memref<?x?xf32, strided<[?, 1]>>
    }
  }
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %m {
      affine.store %x, %any[%i, %j] : memref<?x?xf32, strided<[?, 1]>>
    }
  }
  return
}

// -----
// An allocation is private to its iteration, unless the loop hands it to the next.
// CHECK: [parallel]
// CHECK-NEXT: [may-alias]
func.func @scratch(%A: memref<8x?xf32>, %m: index) {
  affine.for %i = 0 to 8 {
    %copy = memref.alloc(%m) : memref<?xf32>
    %row = memref.subview %A[%i, 0] [1, %m] [1, 1] : memref<8x?xf32> to memref<?xf32, strided<[1], offset: ?>>
    memref.copy %row, %copy : memref<?xf32, strided<[1], offset: ?>> to memref<?xf32>
    memref.copy %copy, %row : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
    memref.dealloc %copy : memref<?xf32>
  }
  %first = memref.alloc() : memref<f32>
  %last = affine.for %i = 0 to 8 iter_args(%old = %first) -> memref<f32> {
    %new = memref.alloc() : memref<f32>
    memref.copy %old, %new : memref<f32> to memref<f32>
    affine.yield %new : memref<f32>
  }
  return
}

// -----
// The inner loop keeps the root that the outer one changes.
// CHECK: [varying-base]
// CHECK-NEXT: [parallel]
func.func @chosen(%A: memref<8xf32>, %B: memref<8xf32>, %k: index, %x: f32) {
  affine.for %i = 0 to 8 {
    %isEarly = arith.cmpi slt, %i, %k : index
    %C = arith.select %isEarly, %A, %B : memref<8xf32>
    affine.for %j = 0 to 8 {
      affine.store %x, %C[%j] : memref<8xf32>
    }
  }
  return
}

// -----
// PASSES: print<da><no-pairs>,print<da><no-pairs;distinct-arguments>
// CHECK: [may-alias]
// CHECK-NEXT: [parallel]
func.func @two_arguments(%A: memref<8xf32>, %B: memref<8xf32>) {
  affine.for %i = 0 to 8 {
    %v = affine.load %A[%i] : memref<8xf32>
    affine.store %v, %B[%i] : memref<8xf32>
  }
  return
}

// -----
// A layout that tiles keeps elements apart. One that only divides does not.
// CHECK: [parallel]
// CHECK-NEXT: [carried-dependence]
!tiled = memref<8xf32, affine_map<(d0) -> (d0 mod 2, d0 floordiv 2)>>
!halved = memref<8xf32, affine_map<(d0) -> (d0 floordiv 2)>>
func.func @maps(%A: !tiled, %B: !halved, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %A[%i] : !tiled
  }
  affine.for %i = 0 to 8 {
    affine.store %x, %B[%i] : !halved
  }
  return
}

// -----
// A memref of unknown origin can be an allocation only if it is made after that.
// CHECK: [parallel]
// CHECK-NEXT: [may-alias]
func.func @origins() {
  %before = "my.buffer"() : () -> memref<8xf32>
  %A = memref.alloc() : memref<8xf32>
  %after = "my.buffer"(%A) : (memref<8xf32>) -> memref<8xf32>
  affine.for %i = 0 to 8 {
    %v = affine.load %before[%i] : memref<8xf32>
    affine.store %v, %A[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 8 {
    %v = affine.load %after[%i] : memref<8xf32>
    affine.store %v, %A[%i] : memref<8xf32>
  }
  return
}

// -----
// A transfer stays in its row, but a load or store of a vector need not.
// CHECK: [parallel]
// CHECK-NEXT: [carried-dependence]
func.func @vectors(%A: memref<?x?xf32>, %n: index, %j: index, %v: vector<4xf32>) {
  affine.for %i = 0 to %n {
    vector.transfer_write %v, %A[%i, %j] {in_bounds = [true]} : vector<4xf32>, memref<?x?xf32>
  }
  affine.for %i = 0 to %n {
    vector.store %v, %A[%i, %j] : memref<?x?xf32>, vector<4xf32>
  }
  return
}

// -----
// CHECK: [parallel]
// CHECK-NEXT: anti [-1] between the 'linalg.add' on %row and the 'linalg.add' on %next
!row = memref<4xf32, strided<[1], offset: ?>>
func.func @structured(%A: memref<9x4xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    %row = memref.subview %A[%i, 0] [1, 4] [1, 1] : memref<9x4xf32> to !row
    linalg.fill ins(%x : f32) outs(%row : !row)
  }
  affine.for %i = 0 to 8 {
    %j = affine.apply affine_map<(i) -> (i + 1)>(%i)
    %row = memref.subview %A[%i, 0] [1, 4] [1, 1] : memref<9x4xf32> to !row
    %next = memref.subview %A[%j, 0] [1, 4] [1, 1] : memref<9x4xf32> to !row
    linalg.add ins(%row, %row : !row, !row) outs(%next : !row)
  }
  return
}
