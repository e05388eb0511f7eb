// A product in linalg, with the dynamic strides that bufferization gives to arguments.
// SIDE: 700
!matrix = memref<?x?xf64, strided<[?, ?], offset: ?>>
func.func @kernel(%A: !matrix, %B: !matrix, %C: !matrix) attributes {llvm.emit_c_interface} {
  linalg.matmul ins(%A, %B : !matrix, !matrix) outs(%C : !matrix)
  return
}
