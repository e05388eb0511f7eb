// Sums each row's positive elements from the left.
func.func @prefix(%A: memref<32x32xi32>) {
  %zero = arith.constant 0 : i32
  affine.for %i = 0 to 32 {
    affine.for %j = 1 to 32 {
      %left = affine.load %A[%i, %j - 1] : memref<32x32xi32>
      %here = affine.load %A[%i, %j] : memref<32x32xi32>
      %positive = arith.cmpi sgt, %here, %zero : i32
      scf.if %positive {
        %sum = arith.addi %left, %here : i32
        affine.store %sum, %A[%i, %j] : memref<32x32xi32>
      }
    }
  }
  return
}
