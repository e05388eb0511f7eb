// Copies 6 rows of 8 numbers without the last two of each.
func.func @crop(%from: memref<48xf32>, %to: memref<36xf32>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %width = arith.constant 8 : index
  %copied = affine.for %i = 0 to 6 iter_args(%start = %zero) -> index {
    %row = arith.muli %i, %width : index
    %end = affine.for %j = 0 to 6 iter_args(%k = %start) -> index {
      %at = arith.addi %row, %j : index
      %x = memref.load %from[%at] : memref<48xf32>
      memref.store %x, %to[%k] : memref<36xf32>
      %next = arith.addi %k, %one : index
      affine.yield %next : index
    }
    affine.yield %end : index
  }
  return
}
