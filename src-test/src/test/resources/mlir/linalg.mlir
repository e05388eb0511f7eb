// The operations of linalg that have a syntax of their own, and conversions in named ones.
#id = affine_map<(i,j)->(i,j)>
#t = affine_map<(i,j)->(j,i)>
func.func @structured(%a: tensor<4x4xf32>, %m: memref<4x4xf32>, %v: tensor<4xf32>, %s: f32, %b: tensor<4x4xi1>, %i: tensor<4x4xi8>, %c4: tensor<1x4x4x1xf32>, %k: tensor<1x1x1x1xf32>, %b3: tensor<4x4x4xf32>, %mv: memref<4xf32>) {
  %0 = linalg.matmul {x, cast = #linalg.type_fn<cast_unsigned>} ins(%i, %i : tensor<4x4xi8>, tensor<4x4xi8>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) {y, cast = #linalg.type_fn<cast_signed>} -> tensor<4x4xf32>
  linalg.matmul ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  %2 = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] {z} ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %3 = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%a : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %4 = linalg.elementwise kind=#linalg.elementwise_kind<add> indexing_maps = [#t, #id, #id] {q} ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %5 = linalg.map { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) {w}
  %6 = linalg.map ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) {w} (%x: f32, %y: f32, %z: f32) {
    %r = arith.subf %y, %x : f32
    linalg.yield %r : f32
  }
  %7 = linalg.map outs(%a : tensor<4x4xf32>) (%z: f32) {
    linalg.yield %s : f32
  }
  linalg.map { math.exp } ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  %8 = linalg.reduce { arith.addf } ins(%a : tensor<4x4xf32>) outs(%v : tensor<4xf32>) dimensions = [1] {u}
  %9:2 = linalg.reduce ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%v, %v : tensor<4xf32>, tensor<4xf32>) dimensions = [1] {u} (%x: f32, %y: f32, %z: f32, %w: f32) {
    linalg.yield %x, %y : f32, f32
  }
  %10 = linalg.transpose ins(%a : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) permutation = [1, 0] {t}
  %11 = linalg.broadcast ins(%v : tensor<4xf32>) outs(%a : tensor<4x4xf32>) dimensions = [1] {t}
  %12:2 = linalg.generic {doc = "d", library_call = "l", indexing_maps = [#id, affine_map<(i,j)->()>, #id, #t], iterator_types = ["parallel", "parallel"], extra = 1} ins(%a, %s : tensor<4x4xf32>, f32) outs(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) attrs = {k = 2} {
  ^bb0(%x: f32, %y: f32, %z: f32, %w: f32):
    %ix = linalg.index 0 : index
    linalg.yield %x, %y {p} : f32, f32
  } -> (tensor<4x4xf32>, tensor<4x4xf32>)
  %13 = linalg.conv_2d_nhwc_hwcf ins(%c4, %k : tensor<1x4x4x1xf32>, tensor<1x1x1x1xf32>) outs(%c4 : tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  %14 = linalg.conv_2d_nhwc_hwcf {strides = dense<1> : vector<2xi64>, dilations = dense<1> : tensor<2xi64>} ins(%c4, %k : tensor<1x4x4x1xf32>, tensor<1x1x1x1xf32>) outs(%c4 : tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  %15 = linalg.copy {cast = #linalg.type_fn<cast_signed>} ins(%i : tensor<4x4xi8>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %16 = linalg.copy ins(%s : f32) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %17 = linalg.softmax {o} dimension(1) ins(%a : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %18 = linalg.batch_matmul ins(%b3, %b3 : tensor<4x4x4xf32>, tensor<4x4x4xf32>) outs(%b3 : tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
  %19 = linalg.batch_reduce_matmul ins(%b3, %b3 : tensor<4x4x4xf32>, tensor<4x4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %20 = linalg.matvec {foo} ins(%a, %v : tensor<4x4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  %e = tensor.empty() : tensor<2x2x2x2xf32>
  %21 = linalg.pack %a padding_value(%s : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %e {g} : tensor<4x4xf32> -> tensor<2x2x2x2xf32>
  %22 = linalg.unpack %e inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %a : tensor<2x2x2x2xf32> -> tensor<4x4xf32>
  %23 = linalg.reduce ins(%a : tensor<4x4xf32>) outs(%v : tensor<4xf32>) dimensions = [1] (%x: f32, %z: f32) {
    %r = arith.addf %x, %z : f32
    linalg.yield %r : f32
  }
  %24 = linalg.fill ins(%s : f32) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %25 = linalg.add ins(%b, %b : tensor<4x4xi1>, tensor<4x4xi1>) outs(%b : tensor<4x4xi1>) -> tensor<4x4xi1>
  %26 = linalg.mul ins(%b, %b : tensor<4x4xi1>, tensor<4x4xi1>) outs(%b : tensor<4x4xi1>) -> tensor<4x4xi1>
  return
}
// -----
func.func @others(%m: memref<4x?xf32>, %v: memref<4xf32>, %t: tensor<?x8xf32>, %n: index) {
  linalg.softmax dimension(0) ins(%m : memref<4x?xf32>) outs(%m : memref<4x?xf32>)
  linalg.reduce { arith.maximumf } ins(%m : memref<4x?xf32>) outs(%v : memref<4xf32>) dimensions = [1]
  linalg.broadcast ins(%v : memref<4xf32>) outs(%m : memref<4x?xf32>) dimensions = [1]
  %tiles = tensor.empty(%n, %n) : tensor<?x8x?xf32>
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [%n] into %tiles : tensor<?x8xf32> -> tensor<?x8x?xf32>
  return
}
// -----
func.func @winograd(%filter: tensor<2x3x3x5xf32>, %input: tensor<2x10x10x5xf32>, %f: tensor<6x6x5x2xf32>, %i: tensor<6x6x2x2x2x5xf32>, %o: tensor<2x8x8x5xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%filter : tensor<2x3x3x5xf32>) outs(%f : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  %1 = linalg.winograd_input_transform fmr(F_4_3) ins(%input : tensor<2x10x10x5xf32>) outs(%i : tensor<6x6x2x2x2x5xf32>) -> tensor<6x6x2x2x2x5xf32>
  %2 = linalg.winograd_output_transform fmr(F_4_3) ins(%1 : tensor<6x6x2x2x2x5xf32>) outs(%o : tensor<2x8x8x5xf32>) -> tensor<2x8x8x5xf32>
  return
}
