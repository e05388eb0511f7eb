// A transposed copy.
// SIDE: 3000
!matrix = memref<?x?xf64>
func.func @kernel(%A: !matrix, %B: !matrix, %C: !matrix) attributes {llvm.emit_c_interface} {
  linalg.transpose ins(%A : !matrix) outs(%B : !matrix) permutation = [1, 0]
  return
}
