// Subtracts from each column the sum of its positive cells.
// SIDE: 3000
!matrix = memref<?x?xf64>
func.func @kernel(%A: !matrix, %B: !matrix, %C: !matrix) attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %n = memref.dim %A, %c0 : !matrix
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  scf.for %j = %c0 to %n step %c1 {
    %sum = scf.for %i = %c0 to %n step %c1 iter_args(%old = %zero) -> f64 {
      %cell = memref.load %A[%i, %j] : !matrix
      %counts = arith.cmpf ogt, %cell, %zero : f64
      %new = scf.if %counts -> f64 {
        %more = arith.addf %old, %cell : f64
        scf.yield %more : f64
      } else {
        scf.yield %old : f64
      }
      scf.yield %new : f64
    }
    scf.for %i = %c0 to %n step %c1 {
      %cell = memref.load %A[%i, %j] : !matrix
      %centred = arith.subf %cell, %sum : f64
      memref.store %centred, %B[%i, %j] : !matrix
    }
  }
  return
}
