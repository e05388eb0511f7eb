// Every operation of memref.
memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]> {alignment = 16 : i64}
memref.global @scratch : memref<4xf32> = uninitialized
memref.global "private" @external : memref<f64>
func.func @storage(%n: index, %x: f32, %i: i32) {
  %0 = memref.alloc(%n) {alignment = 64 : i64} : memref<?x4xf32>
  %1 = memref.alloca()[%n] : memref<8xf32, affine_map<(d0)[s0] -> (d0 + s0)>>
  %2 = memref.get_global @table : memref<2x2xi32>
  %3 = memref.load %0[%n, %n] {nontemporal = true, alignment = 4 : i64} : memref<?x4xf32>
  memref.store %3, %1[%n] : memref<8xf32, affine_map<(d0)[s0] -> (d0 + s0)>>
  %4 = memref.alloc() : memref<8xf32>
  %5 = memref.realloc %4(%n) : memref<8xf32> to memref<?xf32>
  %6 = memref.realloc %5 {alignment = 8 : i64} : memref<?xf32> to memref<2xf32>
  memref.copy %4, %5 : memref<8xf32> to memref<?xf32>
  %7 = memref.atomic_rmw addf %x, %4[%n] : (f32, memref<8xf32>) -> f32
  %8 = memref.generic_atomic_rmw %4[%n] : memref<8xf32> {
  ^bb0(%old: f32):
    %new = arith.addf %old, %x : f32
    memref.atomic_yield %new : f32
  } {note}
  memref.prefetch %0[%n, %n], read, locality<0>, instr : memref<?x4xf32>
  %9 = memref.alloca_scope -> (f32) {
    memref.alloca_scope.return %x : f32
  }
  memref.alloca_scope {
    %10 = memref.alloca() : memref<i32>
  }
  memref.dealloc %0 : memref<?x4xf32>
  return
}

// -----
func.func @views(%m: memref<8x?xf32>, %b: memref<64xi8>, %s: memref<1xindex>, %n: index) {
  %0 = memref.cast %m : memref<8x?xf32> to memref<*xf32>
  %1 = memref.rank %0 : memref<*xf32>
  %2 = memref.dim {note} %m, %n : memref<8x?xf32>
  %3 = memref.memory_space_cast %m : memref<8x?xf32> to memref<8x?xf32, 3>
  %4 = memref.subview %m[1, %n] [1, 4] [1, 2] : memref<8x?xf32> to memref<4xf32, strided<[2], offset: ?>>
  %5 = memref.view %b[%n][%n] : memref<64xi8> to memref<?x2xf32>
  %6 = memref.reinterpret_cast %0 to offset: [0], sizes: [%n, 2], strides: [2, 1] : memref<*xf32> to memref<?x2xf32>
  %7 = memref.reshape %m(%s) : (memref<8x?xf32>, memref<1xindex>) -> memref<?xf32>
  %8 = memref.collapse_shape %m [[0, 1]] : memref<8x?xf32> into memref<?xf32>
  %9 = memref.expand_shape %m [[0, 1], [2]] output_shape [2, 4, %n] : memref<8x?xf32> into memref<2x4x?xf32>
  %10 = memref.transpose %m (i, j) -> (j, i) : memref<8x?xf32> to memref<?x8xf32, strided<[1, ?]>>
  %11:6 = memref.extract_strided_metadata %m : memref<8x?xf32> -> memref<f32>, index, index, index, index, index
  %12 = memref.extract_aligned_pointer_as_index %m : memref<8x?xf32> -> index
  %13 = memref.assume_alignment %m, 16 : memref<8x?xf32>
  %14:2 = memref.distinct_objects %m, %b : memref<8x?xf32>, memref<64xi8>
  return
}

// -----
func.func @transfers(%a: memref<4x8xf32>, %b: memref<16xf32, 1>, %tag: memref<1xi32>, %n: index) {
  memref.dma_start %a[%n, %n], %b[%n], %n, %tag[%n] : memref<4x8xf32>, memref<16xf32, 1>, memref<1xi32>
  memref.dma_start %b[%n], %a[%n, %n], %n, %tag[%n], %n, %n : memref<16xf32, 1>, memref<4x8xf32>, memref<1xi32>
  memref.dma_wait %tag[%n], %n : memref<1xi32>
  return
}
