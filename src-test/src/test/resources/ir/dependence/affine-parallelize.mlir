// PASSES: affine-parallelize
// OPTIONS: remarks

// CHECK: [parallelized]
// CHECK-NEXT: anti [-1] {{.*}} [carried-dependence]
// CHECK-NEXT: [may-alias]
// CHECK-NEXT: [not-plain]
// CHECK-LABEL: @views
// CHECK: affine.parallel (%arg2) = (0) to (4) {
// CHECK: affine.for
// CHECK: affine.for
// CHECK: affine.for
func.func private @use_i32(i32)
func.func @views(%A: memref<8xi32>, %B: memref<8xi32>) {
  %next = memref.subview %A[1] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1], offset: 1>>
  %half = memref.subview %A[4] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1], offset: 4>>
  affine.for %i = 0 to 4 {
    %v = affine.load %A[%i] : memref<8xi32>
    affine.store %v, %half[%i] : memref<4xi32, strided<[1], offset: 4>>
  }
  affine.for %i = 0 to 4 {
    %v = affine.load %A[%i] : memref<8xi32>
    affine.store %v, %next[%i] : memref<4xi32, strided<[1], offset: 1>>
  }
  affine.for %i = 0 to 4 {
    %v = affine.load %A[%i] : memref<8xi32>
    affine.store %v, %B[%i + 1] : memref<8xi32>
  }
  affine.for %i = 0 to 4 {
    %v = affine.load %A[%i] : memref<8xi32>
    func.call @use_i32(%v) : (i32) -> ()
  }
  return
}

// -----
// PASSES: affine-parallelize<max-nested=1>
// CHECK: [parallelized]
// CHECK-NEXT: [max-nested]
// CHECK-NEXT: [attribute-clash]
// CHECK: affine.parallel (%arg3) = (max(0, symbol(%arg1))) to (min(symbol(%arg1) + 4, 8)) step (2) {
// CHECK-NEXT: affine.for
// CHECK: } {kept}
func.func @nest(%A: memref<8xi32>, %n: index, %x: i32) {
  affine.for %i = max affine_map<()[n] -> (0, n)>()[%n] to min affine_map<()[n] -> (n + 4, 8)>()[%n] step 2 {
    affine.for %j = 0 to 2 {
      affine.store %x, %A[%i floordiv 2 * 2 + %j] : memref<8xi32>
    }
  } {kept}
  affine.for %i = 0 to 8 {
  } {steps = 3}
  return
}

// -----
// PASSES: affine-parallelize<distinct-arguments>
// CHECK: [parallelized]
// CHECK-NEXT: [reduction]
func.func @distinct(%A: memref<8xi32>, %B: memref<8xi32>, %x: f32) -> f32 {
  affine.for %i = 0 to 8 {
    %v = affine.load %A[%i] : memref<8xi32>
    affine.store %v, %B[%i] : memref<8xi32>
  }
  %sum = affine.for %i = 0 to 8 iter_args(%total = %x) -> f32 {
    %next = arith.addf %total, %x : f32
    affine.yield %next : f32
  }
  return %sum : f32
}

// -----
// PASSES: affine-parallelize<parallel-reductions>
// The second loop stores its partial sums, and MLIR's verifier has no 'xori' for the third.
// CHECK: [parallelized]
// CHECK-NEXT: [carried-value]
// CHECK-NEXT: [carried-value]
// CHECK: %0:2 = affine.parallel (%arg2) = (0) to (8) reduce ("addi", "ori") -> (i32, i32) {
// CHECK-NEXT: [[V:%[0-9]+]] = affine.load
// CHECK-NEXT: affine.yield [[V]], %arg1 : i32, i32
// CHECK-NEXT: }
// CHECK-NEXT: %1 = arith.addi %arg1, %0#0 : i32
// CHECK-NEXT: %2 = arith.ori %arg1, %0#1 : i32
func.func @reductions(%A: memref<8xi32>, %x: i32) -> (i32, i32) {
  %both:2 = affine.for %i = 0 to 8 iter_args(%sum = %x, %bits = %x) -> (i32, i32) {
    %v = affine.load %A[%i] : memref<8xi32>
    %more = arith.addi %v, %sum overflow<nsw> : i32
    %wider = arith.ori %bits, %x : i32
    affine.yield %more, %wider : i32, i32
  }
  %scan = affine.for %i = 0 to 8 iter_args(%sum = %both#0) -> i32 {
    %more = arith.addi %sum, %x : i32
    affine.store %more, %A[%i] : memref<8xi32>
    affine.yield %more : i32
  }
  %parity = affine.for %i = 0 to 8 iter_args(%bits = %both#1) -> i32 {
    %flipped = arith.xori %bits, %x : i32
    affine.yield %flipped : i32
  }
  return %scan, %parity : i32, i32
}

// -----
// A vector may run on into the next row.
// CHECK: [parallelized]
// CHECK-NEXT: [carried-dependence]
func.func @vectors(%A: memref<8xi32>) {
  %rows = memref.expand_shape %A [[0, 1]] output_shape [4, 2] : memref<8xi32> into memref<4x2xi32>
  affine.for %i = 0 to 4 {
    %v = affine.vector_load %rows[%i, 0] : memref<4x2xi32>, vector<2xi32>
    %twice = arith.addi %v, %v : vector<2xi32>
    affine.vector_store %twice, %rows[%i, 0] : memref<4x2xi32>, vector<2xi32>
  }
  affine.for %i = 0 to 3 {
    %v = affine.vector_load %rows[%i, 0] : memref<4x2xi32>, vector<2xi32>
    affine.vector_store %v, %rows[%i, 1] : memref<4x2xi32>, vector<2xi32>
  }
  return
}

// -----
// CHECK: [convergent]
// CHECK-NOT: affine.parallel
func.func @shuffles(%A: memref<8xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    %other, %valid = gpu.shuffle xor %x, %x, %x : i32
    affine.store %other, %A[%i] : memref<8xi32>
  }
  return
}
