// Reads one buffer and writes the other; %even says which is which.
func.func @step(%even: i1, %a: memref<64xf32>, %b: memref<64xf32>) {
  %from = arith.select %even, %a, %b : memref<64xf32>
  %to = arith.select %even, %b, %a : memref<64xf32>
  affine.for %i = 1 to 64 {
    %left = affine.load %from[%i - 1] : memref<64xf32>
    affine.store %left, %to[%i] : memref<64xf32>
  }
  return
}
