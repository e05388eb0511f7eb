// PASSES: print<da>
// OPTIONS: remarks

// CHECK: remark: the loop carries the dependence anti [-1 1] between the 'affine.load' on %A and the 'affine.store' on %A
// CHECK: remark: the loop is parallel
// CHECK: Src:  %0 = affine.load {{.*}} --> Dst:  affine.store
// CHECK-NEXT: da analyze - anti [-1 1]!
func.func @stencil(%A: memref<?x?xf32>, %n: index) {
  affine.for %i = 1 to %n {
    affine.for %j = 0 to %n {
      %v = affine.load %A[%i - 1, %j + 1] : memref<?x?xf32>
      affine.store %v, %A[%i, %j] : memref<?x?xf32>
    }
  }
  return
}

// -----
// Even cells are read and odd ones written; the new buffer is no argument.
// CHECK: remark: the loop is parallel
// CHECK-NOT: confused
func.func @parity(%A: memref<?xf32>, %n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %copy = memref.alloc(%n) : memref<?xf32>
  scf.for %i = %zero to %n step %two {
    %odd = arith.addi %i, %one : index
    %v = memref.load %A[%i] : memref<?xf32>
    memref.store %v, %A[%odd] : memref<?xf32>
    memref.store %v, %copy[%i] : memref<?xf32>
  }
  return
}

// -----
// CHECK: remark: the loop carries the dependence flow [2]
func.func @pointers(%A: !llvm.ptr) {
  affine.for %i = 0 to 100 {
    %index = arith.index_cast %i : index to i64
    %at = llvm.getelementptr %A[%index] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %ahead = llvm.getelementptr %at[16] : (!llvm.ptr) -> !llvm.ptr, i8
    llvm.store %index, %ahead : i64, !llvm.ptr
    %v = llvm.load %at : !llvm.ptr -> i64
  }
  return
}

// -----
// A stride of 0 makes all subscripts one element, and an unknown operation may repeat its region.
// CHECK: output [<>] {{.*}}; it is assumed, as %stride may be 0
// CHECK: [not-plain]
// CHECK-LABEL: 'opaque'
// CHECK-NOT: none
func.func @broadcast(%B: memref<8xf32>, %stride: index, %v: f32) {
  %A = memref.reinterpret_cast %B to offset: [0], sizes: [8], strides: [%stride] : memref<8xf32> to memref<8xf32, strided<[?]>>
  affine.for %i = 0 to 8 {
    affine.store %v, %A[%i] : memref<8xf32, strided<[?]>>
  }
  return
}

func.func @opaque(%A: memref<8xf32>, %v: f32) {
  affine.for %i = 0 to 8 {
    "my.repeat"() ({
      memref.store %v, %A[%i] : memref<8xf32>
      "my.end"() : () -> ()
    }) : () -> ()
  }
  return
}

// -----
// PASSES: print<delinearization>
// CHECK:      ArrayDecl[UnknownSize][UnknownSize][4] with elements of type f32.
// CHECK-NEXT: ArrayRef[{0,+,1}{{.*}}][3][({0,+,1}{{.*}} /u 2)]
func.func @declared(%A: memref<8x?x4xf32>) {
  affine.for %i = 0 to 8 {
    %v = affine.load %A[%i, 3, %i floordiv 2] : memref<8x?x4xf32>
  }
  return
}

// -----
// Objects that are distinct in each iteration may still change roles between two.
// CHECK-LABEL: 'swapped'
// CHECK: affine.load {{.*}} --> Dst:  affine.store
// CHECK-NEXT: da analyze - confused
// CHECK-LABEL: 'fixed'
// CHECK: affine.load {{.*}} --> Dst:  affine.store
// CHECK-NEXT: da analyze - none
func.func @swapped(%a: memref<8xf32>, %b: memref<8xf32>, %c: i1) {
  %last:2 = affine.for %t = 0 to 7 iter_args(%from = %a, %to = %b) -> (memref<8xf32>, memref<8xf32>) {
    %f, %g = memref.distinct_objects %from, %to : memref<8xf32>, memref<8xf32>
    %v = affine.load %f[%t] : memref<8xf32>
    affine.store %v, %g[%t + 1] : memref<8xf32>
    affine.yield %to, %from : memref<8xf32>, memref<8xf32>
  }
  return
}

func.func @fixed(%a: memref<8xf32>, %b: memref<8xf32>, %c: i1) {
  %from = arith.select %c, %a, %b : memref<8xf32>
  %to = arith.select %c, %b, %a : memref<8xf32>
  affine.for %t = 0 to 7 {
    %f, %g = memref.distinct_objects %from, %to : memref<8xf32>, memref<8xf32>
    %v = affine.load %f[%t] : memref<8xf32>
    affine.store %v, %g[%t + 1] : memref<8xf32>
  }
  return
}

// -----
// CHECK: remark: the loop carries the dependence flow [5]
func.func @five_ahead(%A: memref<?xf32>, %x: f32) {
  affine.for %i = 0 to 100 {
    affine.store %x, %A[%i + 5] : memref<?xf32>
    %v = affine.load %A[%i] : memref<?xf32>
  }
  return
}
