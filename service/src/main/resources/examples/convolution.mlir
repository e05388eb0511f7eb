func.func private @unused(f32) -> f32

func.func @blur(%image: memref<?x?xf32>, %window: memref<3x3xf32>, %out: memref<?x?xf32>) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%out : memref<?x?xf32>)
  linalg.conv_2d ins(%image, %window : memref<?x?xf32>, memref<3x3xf32>) outs(%out : memref<?x?xf32>)
  return
}
