// Sweeps of a stencil between two grids.
// SIDE: 1500
!matrix = memref<?x?xf64>
func.func @kernel(%A: !matrix, %B: !matrix, %C: !matrix) attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %n = memref.dim %A, %c0 : !matrix
  %c1 = arith.constant 1 : index
  %quarter = arith.constant 0.25 : f64
  %last = arith.subi %n, %c1 : index
  affine.for %t = 0 to 40 {
    affine.for %i = 1 to %last {
      affine.for %j = 1 to %last {
        %up = affine.load %A[%i - 1, %j] : !matrix
        %down = affine.load %A[%i + 1, %j] : !matrix
        %left = affine.load %A[%i, %j - 1] : !matrix
        %right = affine.load %A[%i, %j + 1] : !matrix
        %vertical = arith.addf %up, %down : f64
        %horizontal = arith.addf %left, %right : f64
        %all = arith.addf %vertical, %horizontal : f64
        %mean = arith.mulf %all, %quarter : f64
        affine.store %mean, %B[%i, %j] : !matrix
      }
    }
    affine.for %i = 1 to %last {
      affine.for %j = 1 to %last {
        %up = affine.load %B[%i - 1, %j] : !matrix
        %down = affine.load %B[%i + 1, %j] : !matrix
        %left = affine.load %B[%i, %j - 1] : !matrix
        %right = affine.load %B[%i, %j + 1] : !matrix
        %vertical = arith.addf %up, %down : f64
        %horizontal = arith.addf %left, %right : f64
        %all = arith.addf %vertical, %horizontal : f64
        %mean = arith.mulf %all, %quarter : f64
        affine.store %mean, %A[%i, %j] : !matrix
      }
    }
  }
  return
}
