// Row operations in scf, with the factor in a register.
// SIDE: 900
!matrix = memref<?x?xf64>
func.func @kernel(%A: !matrix, %B: !matrix, %C: !matrix) attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %n = memref.dim %A, %c0 : !matrix
  %c1 = arith.constant 1 : index
  %scale = arith.constant 0.01 : f64
  scf.for %k = %c0 to %n step %c1 {
    %next = arith.addi %k, %c1 : index
    scf.for %i = %next to %n step %c1 {
      %pivot = memref.load %A[%i, %k] : !matrix
      %factor = arith.mulf %pivot, %scale : f64
      memref.store %factor, %A[%i, %k] : !matrix
      scf.for %j = %next to %n step %c1 {
        %above = memref.load %A[%k, %j] : !matrix
        %old = memref.load %A[%i, %j] : !matrix
        %term = arith.mulf %factor, %above : f64
        %new = arith.subf %old, %term : f64
        memref.store %new, %A[%i, %j] : !matrix
      }
    }
  }
  return
}
