// Every operation of tensor and bufferization.
func.func @tensors(%t: tensor<4x?xf32>, %i: index, %s: f32, %ix: tensor<2x1xindex>, %sh: tensor<2xindex>, %u: tensor<4xf32>) {
  %6 = tensor.bitcast %t : tensor<4x?xf32> to tensor<4x?xi32>
  %7 = tensor.cast %t : tensor<4x?xf32> to tensor<*xf32>
  %8 = tensor.collapse_shape %t [[0,1]] : tensor<4x?xf32> into tensor<?xf32>
  %9 = tensor.concat dim(0) %t, %t : (tensor<4x?xf32>, tensor<4x?xf32>) -> tensor<8x?xf32>
  %10 = tensor.dim {a} %t, %i : tensor<4x?xf32>
  %11 = tensor.empty(%i) {a} : tensor<?xf32>
  %12 = tensor.expand_shape %8 [[0,1]] output_shape [4, %i] : tensor<?xf32> into tensor<4x?xf32>
  %13 = tensor.extract %t[%i, %i] : tensor<4x?xf32>
  %14 = tensor.extract_slice %t[0, %i][1, 2][1, 1] {a} : tensor<4x?xf32> to tensor<2xf32>
  %15 = tensor.from_elements %s : tensor<f32>
  %16 = tensor.gather %u[%ix] gather_dims([0]) unique : (tensor<4xf32>, tensor<2x1xindex>) -> tensor<2xf32>
  %17 = tensor.generate %i { ^bb0(%j: index): tensor.yield %s : f32 } {a} : tensor<?xf32>
  %117 = tensor.generate { ^bb0(%j: index): tensor.yield %s : f32 } : tensor<3xf32>
  %18 = tensor.insert %s into %u[%i] : tensor<4xf32>
  %19 = tensor.insert_slice %14 into %u[0][2][1] : tensor<2xf32> into tensor<4xf32>
  %20 = tensor.pad %u nofold low[1] high[%i] { ^bb0(%j: index): tensor.yield %s : f32 } {a} : tensor<4xf32> to tensor<?xf32>
  %21 = tensor.rank %t : tensor<4x?xf32>
  %22 = tensor.reshape %u(%sh) : (tensor<4xf32>, tensor<2xindex>) -> tensor<2x2xf32>
  %23 = tensor.scatter %16 into %u[%ix] scatter_dims([0]) unique : (tensor<2xf32>, tensor<4xf32>, tensor<2x1xindex>) -> tensor<4xf32>
  %24 = tensor.splat %s[%i] : tensor<?xf32>
  %25 = tensor.from_elements : tensor<0xf32>
  return
}
// -----
func.func @constant_operands(%t: tensor<4x8xf32>, %row: tensor<8xf32>, %x: f32) -> tensor<4x8xf32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.extract %t[%c1, %c1] : tensor<4x8xf32>
  %1 = tensor.insert %x into %row[%c1] : tensor<8xf32>
  %2 = tensor.dim %t, %c1 : tensor<4x8xf32>
  %3 = tensor.concat dim(0) %row, %row : (tensor<8xf32>, tensor<8xf32>) -> tensor<16xf32>
  %4 = scf.forall (%i) in (4) shared_outs(%shared = %t) -> (tensor<4x8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %shared[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
    }
  }
  return %4 : tensor<4x8xf32>
}
// -----
func.func @buffers(%t: tensor<4x?xf32>, %i: index, %m: memref<4x?xf32>, %c: i1) {
  %0 = bufferization.alloc_tensor(%i) {memory_space = 1, z} : tensor<?xf32>
  %1 = bufferization.alloc_tensor() copy(%t) size_hint=%i : tensor<4x?xf32>
  %2 = bufferization.clone %m : memref<4x?xf32> to memref<4x?xf32>
  %3:2 = bufferization.dealloc (%m : memref<4x?xf32>) if (%c) retain (%m, %m : memref<4x?xf32>, memref<4x?xf32>) {a}
  bufferization.dealloc
  %33 = bufferization.dealloc retain (%m : memref<4x?xf32>)
  bufferization.dealloc_tensor %t : tensor<4x?xf32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<4x?xf32>, memref<4x?xf32>) -> ()
  %4 = bufferization.to_buffer %t read_only : tensor<4x?xf32> to memref<4x?xf32>
  %5 = bufferization.to_tensor %m restrict writable : memref<4x?xf32> to tensor<4x?xf32>
  %7 = bufferization.materialize_in_destination %t in %t : (tensor<4x?xf32>, tensor<4x?xf32>) -> tensor<4x?xf32>
  %8 = bufferization.to_buffer %t : tensor<4x?xf32> to memref<4x?xf32, strided<[?, ?], offset: ?>>
  return
}
