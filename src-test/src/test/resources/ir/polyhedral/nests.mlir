// PASSES: polly-opt
// OPTIONS: remarks

// Arguments may be one buffer, so the original stays behind a check.
// CHECK: the region that starts with '%j' is regenerated [regenerated]
// CHECK-NEXT: with '%j' innermost [interchanged]
// CHECK: polly.optimized
// CHECK: memref.extract_aligned_pointer_as_index
// CHECK: scf.if
// CHECK: affine.vector_load
// CHECK: } else {
// CHECK: scf.for
func.func @columns(%sums: memref<32xi32>, %A: memref<32x32xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 32 : index
  scf.for %j = %c0 to %n step %c1 {
    scf.for %i = %c0 to %n step %c1 {
      %a = memref.load %A[%i, %j] : memref<32x32xi32>
      %s = memref.load %sums[%j] : memref<32xi32>
      %t = arith.subi %a, %s : i32
      memref.store %t, %sums[%j] : memref<32xi32>
    }
  }
  return
}

// -----
// A fresh buffer overlaps nothing, so there is no check and the original goes.
// CHECK: [regenerated]
// CHECK-NOT: scf.
// CHECK: return
func.func @fresh(%A: memref<32x32xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 32 : index
  %B = memref.alloca() : memref<32x32xi32>
  scf.for %j = %c0 to %n step %c1 {
    scf.for %i = %c0 to %n step %c1 {
      %a = memref.load %A[%i, %j] : memref<32x32xi32>
      memref.store %a, %B[%i, %j] : memref<32x32xi32>
    }
  }
  %x = affine.load %B[3, 5] : memref<32x32xi32>
  return %x : i32
}

// -----
// Views of one buffer have exact dependences, which here forbid the interchange.
// CHECK: dependence on '%A' from Stmt_0 to Stmt_0 prevents that [dependence]
// CHECK-NOT: [interchanged]
// CHECK: func.func @views
func.func @views(%A: memref<33x33xi32>) {
  %below = memref.subview %A[1, 0] [32, 32] [1, 1] : memref<33x33xi32> to memref<32x32xi32, strided<[33, 1], offset: 33>>
  %right = memref.subview %A[0, 1] [32, 32] [1, 1] : memref<33x33xi32> to memref<32x32xi32, strided<[33, 1], offset: 1>>
  affine.for %j = 0 to 32 {
    affine.for %i = 0 to 32 {
      %a = affine.load %right[%i, %j] : memref<32x32xi32, strided<[33, 1], offset: 1>>
      affine.store %a, %below[%i, %j] : memref<32x32xi32, strided<[33, 1], offset: 33>>
    }
  }
  return
}

// -----
// Linalg has no loops before it is converted.
// CHECK: this 'linalg.matmul' has no loops yet; run convert-linalg-to-affine-loops first [structured-op]
func.func @structured(%A: memref<8x8xf32>, %B: memref<8x8xf32>, %C: memref<8x8xf32>) {
  linalg.matmul ins(%A, %B : memref<8x8xf32>, memref<8x8xf32>) outs(%C : memref<8x8xf32>)
  return
}

// -----
// PASSES: convert-linalg-to-affine-loops,polly-opt<distinct-arguments>
// CHECK: in register tiles of 6 x 16 [packed]
// CHECK-NOT: memref.extract_aligned_pointer_as_index
// CHECK: memref.alloc
// CHECK: vector.broadcast
// CHECK: memref.dealloc
func.func @distinct(%A: memref<20x20xf32>, %B: memref<20x20xf32>) -> f32 {
  %C = memref.alloca() : memref<20x20xf32>
  memref.copy %A, %C : memref<20x20xf32> to memref<20x20xf32>
  linalg.matmul ins(%A, %B : memref<20x20xf32>, memref<20x20xf32>) outs(%C : memref<20x20xf32>)
  %x = affine.load %C[19, 17] : memref<20x20xf32>
  return %x : f32
}

// -----
// PASSES: polly-opt<vector-width=0>
// CHECK: [interchanged]
// CHECK-NOT: vector<
// CHECK: return
func.func @scalar(%A: memref<32x32xi32>, %x: i32) {
  affine.for %j = 0 to 32 {
    affine.for %i = 0 to 32 {
      %a = affine.load %A[%i, %j] : memref<32x32xi32>
      %b = arith.addi %a, %x : i32
      affine.store %b, %A[%i, %j] : memref<32x32xi32>
    }
  }
  return
}

// -----
// PASSES: polly-opt<parallel;min-iterations=0>
// CHECK: the loop '%i' runs on threads [parallelized]
// CHECK: affine.parallel
func.func @threads(%A: memref<8x8xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      affine.store %x, %A[%i, %j] : memref<8x8xi32>
    }
  }
  return
}

// -----
// PASSES: polly-opt<parallel;min-iterations=0>
// CHECK: could run on threads, but the RAW dependence
// CHECK-NOT: .parallel
// CHECK: return
func.func @sequential(%A: memref<9xi32>) {
  affine.for %i = 0 to 8 {
    %a = affine.load %A[%i] : memref<9xi32>
    affine.store %a, %A[%i + 1] : memref<9xi32>
  }
  return
}

// -----
// A parallel loop that has nothing to gain stays as it is.
// CHECK: [no-gain]
// CHECK-NOT: polly.optimized
// CHECK: affine.parallel
func.func @parallel(%A: memref<4096xi32>, %x: i32) {
  affine.parallel (%i) = (0) to (4096) {
    affine.store %x, %A[%i] : memref<4096xi32>
  }
  return
}

// -----
// PASSES: polly-opt,polly-opt
// CHECK: [regenerated]
// CHECK: [already-optimized]
func.func @twice(%A: memref<32x32xi32>, %x: i32) {
  affine.for %j = 0 to 32 {
    affine.for %i = 0 to 32 {
      affine.store %x, %A[%i, %j] : memref<32x32xi32>
    }
  }
  return
}

// -----
// PASSES: polly-codegen
// The nest inside a loop that is left alone is taken. Its bound is no affine symbol there.
// CHECK: the nest from '%t' is left alone: this 'func.call' may have any effect; inline it first [function-call]
// CHECK-NEXT: the region that starts with '%i' is regenerated
// CHECK: func.call
// CHECK: scf.if
// CHECK: memref.store
func.func private @tick() {
  return
}
func.func @inner(%A: memref<8xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 8 : index
  scf.for %t = %c0 to %n step %c1 {
    func.call @tick() : () -> ()
    scf.for %i = %c0 to %t step %c1 {
      memref.store %x, %A[%i] : memref<8xi32>
    }
  }
  return
}

// -----
// PASSES: polly-codegen
// The count of one nest bounds the next, so they are two regions.
// CHECK: starts with '%i' is regenerated
// CHECK-NEXT: starts with '%j' is regenerated
func.func @counted(%A: memref<8xi32>, %x: i32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = affine.for %i = 0 to 8 iter_args(%n = %c0) -> index {
    %a = affine.load %A[%i] : memref<8xi32>
    %less = arith.cmpi slt, %a, %x : i32
    %next = scf.if %less -> index {
      affine.store %x, %A[%i] : memref<8xi32>
      %more = arith.addi %n, %c1 : index
      scf.yield %more : index
    } else {
      scf.yield %n : index
    }
    affine.yield %next : index
  }
  affine.for %j = 0 to %count {
    %a = affine.load %A[%j] : memref<8xi32>
    %b = arith.addi %a, %a : i32
    affine.store %b, %A[%j] : memref<8xi32>
  }
  return %count : index
}

// -----
// PASSES: polly-canonicalize,print<polly-scops>
// A buffer that the loop only passes on is removed first.
// CHECK: Valid Region for Scop
// CHECK: no aliasing: MemRef_arg1, MemRef_arg0
// CHECK: [arg0_size0] -> { Stmt_0[i0] : i0 >= 0 and 2 * i0 <= arg0_size0 - 1 };
// CHECK: MemRef_arg1[2 * i0]
func.func @bufferized(%A: memref<?xi32>, %B: memref<?xi32>) -> memref<?xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %n = memref.dim %A, %c0 : memref<?xi32>
  %last = scf.for %i = %c0 to %n step %c2 iter_args(%out = %A) -> memref<?xi32> {
    %b = memref.load %B[%i] : memref<?xi32>
    memref.store %b, %out[%i] : memref<?xi32>
    scf.yield %out : memref<?xi32>
  }
  return %last : memref<?xi32>
}

// -----
// PASSES: print<polly-dependences>
// CHECK: RAW dependences:
// CHECK-NEXT: MemRef_arg0: { Stmt_0[i0] -> Stmt_0[o0] : o0 = i0 + 2
func.func @distance(%A: memref<10xi32>) {
  affine.for %i = 0 to 8 {
    %a = affine.load %A[%i] : memref<10xi32>
    affine.store %a, %A[%i + 2] : memref<10xi32>
  }
  return
}
