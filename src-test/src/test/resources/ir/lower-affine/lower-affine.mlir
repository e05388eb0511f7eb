// PASSES: lower-affine
// CHECK-LABEL: @divisions(
// CHECK: arith.remsi
// CHECK: arith.cmpi slt
// CHECK: arith.divsi
// CHECK: arith.cmpi sle
// CHECK: arith.minsi
// CHECK: arith.maxsi
// CHECK-NOT: affine
func.func @divisions(%x: i8) -> (index, index, index, index, index) {
  %i = arith.index_cast %x : i8 to index
  %0 = affine.apply affine_map<(d0) -> (d0 * 2 + d0 mod 3)>(%i)
  %1 = affine.apply affine_map<(d0) -> (d0 floordiv 3)>(%i)
  %2 = affine.apply affine_map<(d0) -> (d0 ceildiv 4)>(%i)
  %3 = affine.min affine_map<(d0) -> (d0, 4, -d0)>(%i)
  %4 = affine.max affine_map<(d0) -> (d0, 4)>(%i)
  return %0, %1, %2, %3, %4 : index, index, index, index, index
}

// -----
// CHECK-LABEL: @control(
// CHECK: scf.for {{.*}} iter_args
// CHECK: scf.if
// CHECK: memref.store
// CHECK: memref.load
// CHECK: scf.parallel
// CHECK: scf.reduce(
// CHECK: arith.addi
// CHECK: arith.muli
// CHECK-NOT: affine
func.func @control(%x: i8) -> (i8, i8, i8) {
  %m = memref.alloca() : memref<16xi8>
  %n = arith.index_cast %x : i8 to index
  %sum = affine.for %i = max affine_map<()[s0] -> (s0, 1)>()[%n] to 12 step 2 iter_args(%s = %x) -> i8 {
    affine.if affine_set<(d0) : (d0 - 4 >= 0, d0 mod 3 == 0)>(%i) {
      affine.store %x, %m[%i + 1] : memref<16xi8>
    } else {
      affine.store %s, %m[%i + 1] : memref<16xi8>
    }
    %v = affine.load %m[%i + 1] : memref<16xi8>
    %next = arith.addi %s, %v : i8
    affine.yield %next : i8
  }
  %p:2 = affine.parallel (%i, %j) = (0, 1) to (3, min(4, symbol(%n))) reduce ("addi", "muli") -> (i8, i8) {
    affine.yield %x, %sum : i8, i8
  }
  return %sum, %p#0, %p#1 : i8, i8, i8
}

// -----
// CHECK-LABEL: @linear(
// CHECK: arith.floordivsi
// CHECK: arith.muli {{.*}} overflow<nsw>
// CHECK-NOT: affine
func.func @linear(%x: i8) -> index {
  %i = arith.index_cast %x : i8 to index
  %two = arith.constant 2 : index
  %size = arith.maxsi %i, %two : index
  %d:3 = affine.delinearize_index %i into (%size, 3) : index, index, index
  %l = affine.linearize_index [%d#2, %d#1, %d#0] by (5, %size) : index
  return %l : index
}

// -----
// CHECK-LABEL: @transfers(
// CHECK: memref.prefetch %arg0[%0], read, locality<3>, data
// CHECK: vector.load
// CHECK: vector.store
// CHECK: memref.dma_start %arg0[%{{.*}}], %arg0[%{{.*}}], %arg2, %arg1[%{{.*}}] :
// CHECK: memref.dma_wait
// INCONCLUSIVE: dma_start
func.func @transfers(%m: memref<64xf32>, %tag: memref<1xi32>, %n: index) {
  affine.prefetch %m[%n + 1], read, locality<3>, data : memref<64xf32>
  %v = affine.vector_load %m[1] : memref<64xf32>, vector<4xf32>
  affine.vector_store %v, %m[8] : memref<64xf32>, vector<4xf32>
  affine.dma_start %m[0], %m[32], %tag[0], %n : memref<64xf32>, memref<64xf32>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  "my.use"() : () -> ()
  return
}

// -----
// Constants fold, but only one step, and not in the dialects that are the target.
// CHECK-LABEL: @folds(
// CHECK: %c4 = arith.constant 4 : index
// CHECK: arith.muli %c4, %c2
// CHECK: arith.addi %c3, %c3
func.func @folds() -> (index, index) {
  %three = arith.constant 3 : index
  %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%three)
  %1 = affine.apply affine_map<(d0) -> (d0 * 2)>(%0)
  %2 = arith.addi %three, %three : index
  return %1, %2 : index, index
}

// -----
// So do a load of a constant, a cast under an access, a basis, a bound and a loop that only yields.
// CHECK-LABEL: @more_folds(
// CHECK-NOT: memref.load
// CHECK: memref.store %c7_i32, %arg0[%{{.*}}] : memref<8xi32>
// CHECK-NOT: arith.remsi
// CHECK-NOT: scf.for
memref.global "private" constant @table : memref<2xi32> = dense<[5, 7]>
func.func @more_folds(%m: memref<8xi32>) -> (i32, index) {
  %five = arith.constant 5 : index
  %table = memref.get_global @table : memref<2xi32>
  %x = affine.load %table[1] : memref<2xi32>
  %cast = memref.cast %m : memref<8xi32> to memref<?xi32>
  affine.store %x, %cast[2] : memref<?xi32>
  %d:2 = affine.delinearize_index %five into (2) : index, index
  %r = affine.for %i = %five to 3 iter_args(%s = %x) -> i32 {
    affine.store %s, %m[0] : memref<8xi32>
    affine.yield %s : i32
  }
  return %r, %d#1 : i32, index
}
