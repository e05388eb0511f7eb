// The operations of tensor and bufferization that generated programs leave out.
func.func private @printMemrefF32(tensor<*xf32> {bufferization.access = "read"})
func.func private @show(%t: tensor<?x?xf32> {bufferization.writable = false}) {
  %copy = bufferization.alloc_tensor() copy(%t) : tensor<?x?xf32>
  %any = tensor.cast %copy : tensor<?x?xf32> to tensor<*xf32>
  call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %a = arith.constant dense<[[1.0, -2.0, 3.0], [4.0, 5.5, -6.0]]> : tensor<2x3xf32>
  %shape = tensor.from_elements %c3, %c1 : tensor<2xindex>
  %row = tensor.extract_slice %a[1, 0] [1, 3] [1, 1] : tensor<2x3xf32> to tensor<3xf32>
  %column = tensor.reshape %row(%shape) : (tensor<3xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %shown1 = tensor.cast %column : tensor<?x?xf32> to tensor<?x?xf32>
  call @show(%shown1) : (tensor<?x?xf32>) -> ()
  %rank = tensor.rank %column : tensor<?x?xf32>
  vector.print %rank : index
  %zero = arith.constant dense<0.0> : tensor<2x3xf32>
  %negative = arith.cmpf olt, %a, %zero : tensor<2x3xf32>
  %squares = arith.mulf %a, %a : tensor<2x3xf32>
  %chosen = arith.select %negative, %squares, %a : tensor<2x3xi1>, tensor<2x3xf32>
  %shown2 = tensor.cast %chosen : tensor<2x3xf32> to tensor<?x?xf32>
  call @show(%shown2) : (tensor<?x?xf32>) -> ()
  %padded = tensor.pad %a low[1, 0] high[0, %c1] {
  ^bb0(%i: index, %j: index):
    %at = arith.index_cast %j : index to i32
    %x = arith.sitofp %at : i32 to f32
    tensor.yield %x : f32
  } : tensor<2x3xf32> to tensor<3x?xf32>
  %shown3 = tensor.cast %padded : tensor<3x?xf32> to tensor<?x?xf32>
  call @show(%shown3) : (tensor<?x?xf32>) -> ()
  %blank = tensor.empty() : tensor<3x2xf32>
  %turned = scf.forall (%i) in (2) shared_outs(%shared = %blank) -> (tensor<3x2xf32>) {
    %part = tensor.extract_slice %a[%i, 0] [1, 3] [1, 1] : tensor<2x3xf32> to tensor<3xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %shared[0, %i] [3, 1] [1, 1] : tensor<3xf32> into tensor<3x2xf32>
    }
  }
  %shown4 = tensor.cast %turned : tensor<3x2xf32> to tensor<?x?xf32>
  call @show(%shown4) : (tensor<?x?xf32>) -> ()
  %diagonal = scf.for %i = %c0 to %c3 step %c1 iter_args(%t = %a) -> (tensor<2x3xf32>) {
    %corner = tensor.extract %a[%c1, %c1] : tensor<2x3xf32>
    %next = tensor.insert %corner into %t[%c0, %i] : tensor<2x3xf32>
    scf.yield %next : tensor<2x3xf32>
  }
  %shown5 = tensor.cast %diagonal : tensor<2x3xf32> to tensor<?x?xf32>
  call @show(%shown5) : (tensor<?x?xf32>) -> ()
  %shown6 = tensor.cast %a : tensor<2x3xf32> to tensor<?x?xf32>
  call @show(%shown6) : (tensor<?x?xf32>) -> ()
  %buffer = memref.alloc() : memref<2x3xf32>
  bufferization.materialize_in_destination %squares in writable %buffer : (tensor<2x3xf32>, memref<2x3xf32>) -> ()
  %clone = bufferization.clone %buffer : memref<2x3xf32> to memref<2x3xf32>
  %again = bufferization.to_tensor %clone restrict : memref<2x3xf32> to tensor<2x3xf32>
  %shown7 = tensor.cast %again : tensor<2x3xf32> to tensor<?x?xf32>
  call @show(%shown7) : (tensor<?x?xf32>) -> ()
  %view = bufferization.to_buffer %chosen read_only : tensor<2x3xf32> to memref<2x3xf32>
  %element = memref.load %view[%c0, %c1] : memref<2x3xf32>
  vector.print %element : f32
  %true = arith.constant true
  %owned = bufferization.dealloc (%buffer : memref<2x3xf32>) if (%true) retain (%clone : memref<2x3xf32>)
  vector.print %owned : i1
  return
}
