// Every operation of affine.
#upper = affine_map<(d0)[s0] -> (d0 + 4, s0)>
#inside = affine_set<(d0)[s0] : (d0 - 2 >= 0, s0 - d0 * 2 == 0, d0 <= 9)>
func.func @loops(%m: memref<?x8xf32>, %n: index, %x: f32, %s: memref<f32>) -> f32 {
  affine.for %i = 0 to %n step 4 {
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to min #upper(%i)[%n] {
      %0 = affine.load %m[%i + %j * 2 - symbol(%n), (%j + 1) mod 8] {note} : memref<?x8xf32>
      affine.store %0, %m[%i floordiv 2, 7 - %j ceildiv 3] : memref<?x8xf32>
      affine.if #inside(%j)[%n] {
        affine.store %0, %s[] : memref<f32>
      } {note}
      affine.prefetch %m[%i, %j + 5], write, locality<3>, data : memref<?x8xf32>
    } {note}
  }
  %r = affine.for %i = max affine_map<()[s0] -> (s0, -1)>()[%n] to 10 iter_args(%a = %x) -> f32 {
    %1 = affine.apply affine_map<(d0)[s0] -> (d0 * s0 - 1)>(%i)[%n]
    %2 = affine.min #upper(%1)[%n]
    %3 = affine.max #upper(%1)[%n] {note}
    %4 = affine.if #inside(%i)[%n] -> f32 {
      affine.yield %a : f32
    } else {
      affine.yield %x : f32
    }
    %v = affine.vector_load %m[%i, 0] : memref<?x8xf32>, vector<8xf32>
    affine.vector_store %v, %m[%i + 1, 0] : memref<?x8xf32>, vector<8xf32>
    affine.yield %4 : f32
  }
  return %r : f32
}

// -----
func.func @parallel(%m: memref<?x8xf32>, %n: index) {
  affine.parallel (%i, %j) = (0, max(1, symbol(%n) - 8)) to (min(%n, 20), 8) step (2, 1) {
    %0:2 = affine.parallel (%k) = (%i) to (%i + 2) reduce ("addf", "maximumf") -> (f32, f32) {
      %1 = affine.load %m[%k, %j] : memref<?x8xf32>
      affine.yield %1, %1 : f32, f32
    } {note}
  }
  return
}

// -----
func.func @indices(%i: index, %n: index) {
  %0:3 = affine.delinearize_index %i into (4, %n, 2) : index, index, index
  %1:2 = affine.delinearize_index %i into (%n) {note} : index, index
  %2 = affine.linearize_index disjoint [%0#0, %0#1] by (4, %n) : index
  %3 = affine.linearize_index [%1#0, %1#1] by (8) : index
  return
}

// -----
func.func @transfers(%a: memref<40x8xf32>, %b: memref<16xf32, 1>, %tag: memref<1xi32>, %n: index) {
  affine.for %i = 0 to 8 {
    affine.dma_start %a[%i + 3, %i], %b[%i], %tag[0], %n : memref<40x8xf32>, memref<16xf32, 1>, memref<1xi32>
    affine.dma_start %b[0], %a[%i, symbol(%n)], %tag[0], %n, %n, %n : memref<16xf32, 1>, memref<40x8xf32>, memref<1xi32>
    affine.dma_wait %tag[0], %n : memref<1xi32>
  }
  return
}

// -----
func.func @unusual(%m: memref<4xf32>, %n: index) {
  affine.parallel (%i, %j) = (0, 0) to (symbol(%n), %n + 1) step (1, 2 * 2) {
    %0 = arith.remui %n, %n : index
    %1 = affine.load %m[%0] : memref<4xf32>
  }
  return
}
