// Three elementwise operations, each on the result of the one before.
// SIDE: 2000
!matrix = memref<?x?xf64>
func.func @kernel(%A: !matrix, %B: !matrix, %C: !matrix) attributes {llvm.emit_c_interface} {
  linalg.add ins(%A, %B : !matrix, !matrix) outs(%C : !matrix)
  linalg.mul ins(%C, %B : !matrix, !matrix) outs(%A : !matrix)
  linalg.sub ins(%C, %A : !matrix, !matrix) outs(%B : !matrix)
  return
}
