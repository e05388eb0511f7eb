// Forward substitution for each column, whose sum a loop carries.
// SIDE: 700
!matrix = memref<?x?xf64>
func.func @kernel(%A: !matrix, %B: !matrix, %C: !matrix) attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %n = memref.dim %A, %c0 : !matrix
  %scale = arith.constant 0.01 : f64
  affine.for %j = 0 to %n {
    affine.for %i = 0 to %n {
      %start = affine.load %B[%i, %j] : !matrix
      %rest = affine.for %k = 0 to affine_map<(i) -> (i)>(%i) iter_args(%old = %start) -> f64 {
        %factor = affine.load %A[%i, %k] : !matrix
        %known = affine.load %B[%k, %j] : !matrix
        %term = arith.mulf %factor, %known : f64
        %new = arith.subf %old, %term : f64
        affine.yield %new : f64
      }
      %solved = arith.mulf %rest, %scale : f64
      affine.store %solved, %B[%i, %j] : !matrix
    }
  }
  return
}
