// One operation of each family of linalg.
func.func private @printMemrefF32(tensor<*xf32> {bufferization.access = "read"})
func.func private @show(%t: tensor<?x?xf32> {bufferization.writable = false}) {
  %copy = bufferization.alloc_tensor() copy(%t) : tensor<?x?xf32>
  %any = tensor.cast %copy : tensor<?x?xf32> to tensor<*xf32>
  call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
  return
}
func.func @main() {
  %zero = arith.constant 0.0 : f32
  %a = arith.constant dense<[[1.0, -2.0, 3.0], [4.0, 5.5, -6.0]]> : tensor<2x3xf32>
  %bytes = arith.constant dense<[[1, -1], [2, 100], [-128, 0]]> : tensor<3x2xi8>
  %e22 = tensor.empty() : tensor<2x2xf32>
  %z22 = linalg.fill ins(%zero : f32) outs(%e22 : tensor<2x2xf32>) -> tensor<2x2xf32>
  %product = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %bytes : tensor<2x3xf32>, tensor<3x2xi8>) outs(%z22 : tensor<2x2xf32>) -> tensor<2x2xf32>
  %shown1 = tensor.cast %product : tensor<2x2xf32> to tensor<?x?xf32>
  call @show(%shown1) : (tensor<?x?xf32>) -> ()
  %gram = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %a : tensor<2x3xf32>, tensor<2x3xf32>) outs(%product : tensor<2x2xf32>) -> tensor<2x2xf32>
  %shown2 = tensor.cast %gram : tensor<2x2xf32> to tensor<?x?xf32>
  call @show(%shown2) : (tensor<?x?xf32>) -> ()
  %difference = linalg.elementwise kind=#linalg.elementwise_kind<sub> indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>] ins(%gram, %gram : tensor<2x2xf32>, tensor<2x2xf32>) outs(%e22 : tensor<2x2xf32>) -> tensor<2x2xf32>
  %shown3 = tensor.cast %difference : tensor<2x2xf32> to tensor<?x?xf32>
  call @show(%shown3) : (tensor<?x?xf32>) -> ()
  %e23 = tensor.empty() : tensor<2x3xf32>
  %magnitudes = linalg.map { math.absf } ins(%a : tensor<2x3xf32>) outs(%e23 : tensor<2x3xf32>)
  %start = arith.constant dense<1.0> : tensor<2xf32>
  %sums = linalg.reduce { arith.subf } ins(%magnitudes : tensor<2x3xf32>) outs(%start : tensor<2xf32>) dimensions = [1]
  %spread = linalg.broadcast ins(%sums : tensor<2xf32>) outs(%e23 : tensor<2x3xf32>) dimensions = [1]
  %shown4 = tensor.cast %spread : tensor<2x3xf32> to tensor<?x?xf32>
  call @show(%shown4) : (tensor<?x?xf32>) -> ()
  %low = arith.constant -1.0 : f64
  %high = arith.constant 8.0 : f64
  %seed = arith.constant 7 : i32
  %e56 = tensor.empty() : tensor<5x6xf32>
  %noise = linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%e56 : tensor<5x6xf32>) -> tensor<5x6xf32>
  %shown5 = tensor.cast %noise : tensor<5x6xf32> to tensor<?x?xf32>
  call @show(%shown5) : (tensor<?x?xf32>) -> ()
  %image = tensor.expand_shape %noise [[0, 1], [2, 3]] output_shape [1, 5, 6, 1] : tensor<5x6xf32> into tensor<1x5x6x1xf32>
  %filter = tensor.expand_shape %a [[0], [1, 2, 3]] output_shape [2, 3, 1, 1] : tensor<2x3xf32> into tensor<2x3x1x1xf32>
  %z1221 = tensor.expand_shape %z22 [[0, 1], [2, 3]] output_shape [1, 2, 2, 1] : tensor<2x2xf32> into tensor<1x2x2x1xf32>
  %convolved = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>} ins(%image, %filter : tensor<1x5x6x1xf32>, tensor<2x3x1x1xf32>) outs(%z1221 : tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  %pooled = linalg.pooling_nhwc_max {strides = dense<3> : tensor<2xi64>} ins(%image, %e23 : tensor<1x5x6x1xf32>, tensor<2x3xf32>) outs(%convolved : tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  %flat = tensor.collapse_shape %pooled [[0, 1], [2, 3]] : tensor<1x2x2x1xf32> into tensor<2x2xf32>
  %shown6 = tensor.cast %flat : tensor<2x2xf32> to tensor<?x?xf32>
  call @show(%shown6) : (tensor<?x?xf32>) -> ()
  %indexed:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (4 - 2 * i, j floordiv 2)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%noise : tensor<5x6xf32>) outs(%e23, %start : tensor<2x3xf32>, tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32, %total: f32):
    %j = linalg.index 1 : index
    %integer = arith.index_cast %j : index to i32
    %weight = arith.sitofp %integer : i32 to f32
    %term = arith.mulf %in, %weight : f32
    %sum = arith.addf %total, %term : f32
    linalg.yield %sum, %sum : f32, f32
  } -> (tensor<2x3xf32>, tensor<2xf32>)
  %shown7 = tensor.cast %indexed#0 : tensor<2x3xf32> to tensor<?x?xf32>
  call @show(%shown7) : (tensor<?x?xf32>) -> ()
  %shares = linalg.softmax dimension(1) ins(%a : tensor<2x3xf32>) outs(%e23 : tensor<2x3xf32>) -> tensor<2x3xf32>
  %shown8 = tensor.cast %shares : tensor<2x3xf32> to tensor<?x?xf32>
  call @show(%shown8) : (tensor<?x?xf32>) -> ()
  %tiles = tensor.empty() : tensor<2x3x3x2xf32>
  %packed = linalg.pack %noise padding_value(%zero : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 2] into %tiles : tensor<5x6xf32> -> tensor<2x3x3x2xf32>
  %rows = tensor.collapse_shape %packed [[0, 1], [2, 3]] : tensor<2x3x3x2xf32> into tensor<6x6xf32>
  %shown9 = tensor.cast %rows : tensor<6x6xf32> to tensor<?x?xf32>
  call @show(%shown9) : (tensor<?x?xf32>) -> ()
  %e48 = tensor.empty() : tensor<4x8xf32>
  %unpacked = linalg.unpack %packed inner_dims_pos = [1, 0] inner_tiles = [3, 2] into %e48 : tensor<2x3x3x2xf32> -> tensor<4x8xf32>
  %shown10 = tensor.cast %unpacked : tensor<4x8xf32> to tensor<?x?xf32>
  call @show(%shown10) : (tensor<?x?xf32>) -> ()
  return
}
