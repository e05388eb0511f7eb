// A convolution with a window of 7 by 7, on views.
// SIDE: 1500
!matrix = memref<?x?xf64>
func.func @kernel(%A: !matrix, %B: !matrix, %C: !matrix) attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %n = memref.dim %A, %c0 : !matrix
  %c6 = arith.constant 6 : index
  %m = arith.subi %n, %c6 : index
  %window = memref.subview %B[0, 0] [7, 7] [1, 1] : !matrix to memref<7x7xf64, strided<[?, 1]>>
  %out = memref.subview %C[0, 0] [%m, %m] [1, 1] : !matrix to memref<?x?xf64, strided<[?, 1]>>
  linalg.conv_2d ins(%A, %window : !matrix, memref<7x7xf64, strided<[?, 1]>>) outs(%out : memref<?x?xf64, strided<[?, 1]>>)
  return
}
