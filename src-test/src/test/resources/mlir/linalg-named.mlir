// Every named operation of linalg. The generic form shows the maps and the body that a name implies.
!b_2 = tensor<?x?xi1>
!f_0 = tensor<f32>
!f_1 = tensor<?xf32>
!f_2 = tensor<?x?xf32>
!f_3 = tensor<?x?x?xf32>
!f_4 = tensor<?x?x?x?xf32>
!f_5 = tensor<?x?x?x?x?xf32>
!f_6 = tensor<?x?x?x?x?x?xf32>
!i_1 = tensor<?xi32>
!i_2 = tensor<?x?xi32>
!i_3 = tensor<?x?x?xi32>
!i_4 = tensor<?x?x?x?xi32>
!i_5 = tensor<?x?x?x?x?xi32>
func.func @named(%b_2: !b_2, %f32: f32, %f64: f64, %f_0: !f_0, %f_1: !f_1, %f_2: !f_2, %f_3: !f_3, %f_4: !f_4, %f_5: !f_5, %f_6: !f_6, %i32: i32, %i_1: !i_1, %i_2: !i_2, %i_3: !i_3, %i_4: !i_4, %i_5: !i_5) {
  %abs = linalg.abs ins(%f_2 : !f_2) outs(%f_2 : !f_2) -> !f_2
  %add = linalg.add ins(%f_2, %f_2 : !f_2, !f_2) outs(%f_2 : !f_2) -> !f_2
  %batch_matmul = linalg.batch_matmul ins(%f_3, %f_3 : !f_3, !f_3) outs(%f_3 : !f_3) -> !f_3
  %batch_matvec = linalg.batch_matvec ins(%f_3, %f_2 : !f_3, !f_2) outs(%f_2 : !f_2) -> !f_2
  %batch_mmt4d = linalg.batch_mmt4d ins(%f_5, %f_5 : !f_5, !f_5) outs(%f_5 : !f_5) -> !f_5
  %batch_reduce_matmul = linalg.batch_reduce_matmul ins(%f_3, %f_3 : !f_3, !f_3) outs(%f_2 : !f_2) -> !f_2
  %batch_vecmat = linalg.batch_vecmat ins(%f_2, %f_3 : !f_2, !f_3) outs(%f_2 : !f_2) -> !f_2
  %ceil = linalg.ceil ins(%f_2 : !f_2) outs(%f_2 : !f_2) -> !f_2
  %conv_1d_ncw_fcw = linalg.conv_1d_ncw_fcw {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%f_3, %f_3 : !f_3, !f_3) outs(%f_3 : !f_3) -> !f_3
  %conv_1d_nwc_wcf = linalg.conv_1d_nwc_wcf {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%f_3, %f_3 : !f_3, !f_3) outs(%f_3 : !f_3) -> !f_3
  %conv_1d = linalg.conv_1d ins(%f_1, %f_1 : !f_1, !f_1) outs(%f_1 : !f_1) -> !f_1
  %conv_2d_nchw_fchw = linalg.conv_2d_nchw_fchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%f_4, %f_4 : !f_4, !f_4) outs(%f_4 : !f_4) -> !f_4
  %conv_2d_nchw_fchw_q = linalg.conv_2d_nchw_fchw_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%i_4, %i_4, %i32, %i32 : !i_4, !i_4, i32, i32) outs(%i_4 : !i_4) -> !i_4
  %conv_2d_ngchw_fgchw = linalg.conv_2d_ngchw_fgchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%f_5, %f_5 : !f_5, !f_5) outs(%f_5 : !f_5) -> !f_5
  %conv_2d_ngchw_gfchw = linalg.conv_2d_ngchw_gfchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%f_5, %f_5 : !f_5, !f_5) outs(%f_5 : !f_5) -> !f_5
  %conv_2d_ngchw_gfchw_q = linalg.conv_2d_ngchw_gfchw_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%i_5, %i_5, %i32, %i32 : !i_5, !i_5, i32, i32) outs(%i_5 : !i_5) -> !i_5
  %conv_2d_nhwc_fhwc = linalg.conv_2d_nhwc_fhwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%f_4, %f_4 : !f_4, !f_4) outs(%f_4 : !f_4) -> !f_4
  %conv_2d_nhwc_fhwc_q = linalg.conv_2d_nhwc_fhwc_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%i_4, %i_4, %i32, %i32 : !i_4, !i_4, i32, i32) outs(%i_4 : !i_4) -> !i_4
  %conv_2d_nhwc_hwcf = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%f_4, %f_4 : !f_4, !f_4) outs(%f_4 : !f_4) -> !f_4
  %conv_2d_nhwc_hwcf_q = linalg.conv_2d_nhwc_hwcf_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%i_4, %i_4, %i32, %i32 : !i_4, !i_4, i32, i32) outs(%i_4 : !i_4) -> !i_4
  %conv_2d_nhwgc_gfhwc = linalg.conv_2d_nhwgc_gfhwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%f_5, %f_5 : !f_5, !f_5) outs(%f_5 : !f_5) -> !f_5
  %conv_2d_nhwgc_gfhwc_q = linalg.conv_2d_nhwgc_gfhwc_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%i_5, %i_5, %i32, %i32 : !i_5, !i_5, i32, i32) outs(%i_5 : !i_5) -> !i_5
  %conv_2d = linalg.conv_2d ins(%f_2, %f_2 : !f_2, !f_2) outs(%f_2 : !f_2) -> !f_2
  %conv_3d_ncdhw_fcdhw = linalg.conv_3d_ncdhw_fcdhw {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>} ins(%f_5, %f_5 : !f_5, !f_5) outs(%f_5 : !f_5) -> !f_5
  %conv_3d_ndhwc_dhwcf = linalg.conv_3d_ndhwc_dhwcf {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>} ins(%f_5, %f_5 : !f_5, !f_5) outs(%f_5 : !f_5) -> !f_5
  %conv_3d_ndhwc_dhwcf_q = linalg.conv_3d_ndhwc_dhwcf_q {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>} ins(%i_5, %i_5, %i32, %i32 : !i_5, !i_5, i32, i32) outs(%i_5 : !i_5) -> !i_5
  %conv_3d = linalg.conv_3d ins(%f_3, %f_3 : !f_3, !f_3) outs(%f_3 : !f_3) -> !f_3
  %copy = linalg.copy ins(%f_2 : !f_2) outs(%f_2 : !f_2) -> !f_2
  %depthwise_conv_1d_ncw_cw = linalg.depthwise_conv_1d_ncw_cw {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%f_3, %f_2 : !f_3, !f_2) outs(%f_3 : !f_3) -> !f_3
  %depthwise_conv_1d_nwc_wc = linalg.depthwise_conv_1d_nwc_wc {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%f_3, %f_2 : !f_3, !f_2) outs(%f_3 : !f_3) -> !f_3
  %depthwise_conv_1d_nwc_wcm = linalg.depthwise_conv_1d_nwc_wcm {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%f_3, %f_3 : !f_3, !f_3) outs(%f_4 : !f_4) -> !f_4
  %depthwise_conv_2d_nchw_chw = linalg.depthwise_conv_2d_nchw_chw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%f_4, %f_3 : !f_4, !f_3) outs(%f_4 : !f_4) -> !f_4
  %depthwise_conv_2d_nhwc_hwc = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%f_4, %f_3 : !f_4, !f_3) outs(%f_4 : !f_4) -> !f_4
  %depthwise_conv_2d_nhwc_hwc_q = linalg.depthwise_conv_2d_nhwc_hwc_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%i_4, %i_3, %i32, %i32 : !i_4, !i_3, i32, i32) outs(%i_4 : !i_4) -> !i_4
  %depthwise_conv_2d_nhwc_hwcm = linalg.depthwise_conv_2d_nhwc_hwcm {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%f_4, %f_4 : !f_4, !f_4) outs(%f_5 : !f_5) -> !f_5
  %depthwise_conv_2d_nhwc_hwcm_q = linalg.depthwise_conv_2d_nhwc_hwcm_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%i_4, %i_4, %i32, %i32 : !i_4, !i_4, i32, i32) outs(%i_5 : !i_5) -> !i_5
  %depthwise_conv_3d_ncdhw_cdhw = linalg.depthwise_conv_3d_ncdhw_cdhw {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>} ins(%f_5, %f_4 : !f_5, !f_4) outs(%f_5 : !f_5) -> !f_5
  %depthwise_conv_3d_ndhwc_dhwc = linalg.depthwise_conv_3d_ndhwc_dhwc {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>} ins(%f_5, %f_4 : !f_5, !f_4) outs(%f_5 : !f_5) -> !f_5
  %depthwise_conv_3d_ndhwc_dhwcm = linalg.depthwise_conv_3d_ndhwc_dhwcm {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>} ins(%f_5, %f_5 : !f_5, !f_5) outs(%f_6 : !f_6) -> !f_6
  %div = linalg.div ins(%f_2, %f_2 : !f_2, !f_2) outs(%f_2 : !f_2) -> !f_2
  %div_unsigned = linalg.div_unsigned ins(%i_2, %i_2 : !i_2, !i_2) outs(%i_2 : !i_2) -> !i_2
  %dot = linalg.dot ins(%f_1, %f_1 : !f_1, !f_1) outs(%f_0 : !f_0) -> !f_0
  %erf = linalg.erf ins(%f_2 : !f_2) outs(%f_2 : !f_2) -> !f_2
  %exp = linalg.exp ins(%f_2 : !f_2) outs(%f_2 : !f_2) -> !f_2
  %fill = linalg.fill ins(%f32 : f32) outs(%f_2 : !f_2) -> !f_2
  %fill_rng_2d = linalg.fill_rng_2d ins(%f64, %f64, %i32 : f64, f64, i32) outs(%f_2 : !f_2) -> !f_2
  %floor = linalg.floor ins(%f_2 : !f_2) outs(%f_2 : !f_2) -> !f_2
  %log = linalg.log ins(%f_2 : !f_2) outs(%f_2 : !f_2) -> !f_2
  %matmul = linalg.matmul ins(%f_2, %f_2 : !f_2, !f_2) outs(%f_2 : !f_2) -> !f_2
  %matvec = linalg.matvec ins(%f_2, %f_1 : !f_2, !f_1) outs(%f_1 : !f_1) -> !f_1
  %max = linalg.max ins(%f_2, %f_2 : !f_2, !f_2) outs(%f_2 : !f_2) -> !f_2
  %min = linalg.min ins(%f_2, %f_2 : !f_2, !f_2) outs(%f_2 : !f_2) -> !f_2
  %mmt4d = linalg.mmt4d ins(%f_4, %f_4 : !f_4, !f_4) outs(%f_4 : !f_4) -> !f_4
  %mul = linalg.mul ins(%f_2, %f_2 : !f_2, !f_2) outs(%f_2 : !f_2) -> !f_2
  %negf = linalg.negf ins(%f_2 : !f_2) outs(%f_2 : !f_2) -> !f_2
  %pooling_nchw_max = linalg.pooling_nchw_max {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%f_4, %f_2 : !f_4, !f_2) outs(%f_4 : !f_4) -> !f_4
  %pooling_nchw_sum = linalg.pooling_nchw_sum {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%f_4, %f_2 : !f_4, !f_2) outs(%f_4 : !f_4) -> !f_4
  %pooling_ncw_max = linalg.pooling_ncw_max {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%f_3, %f_1 : !f_3, !f_1) outs(%f_3 : !f_3) -> !f_3
  %pooling_ncw_sum = linalg.pooling_ncw_sum {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%f_3, %f_1 : !f_3, !f_1) outs(%f_3 : !f_3) -> !f_3
  %pooling_ndhwc_max = linalg.pooling_ndhwc_max {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>} ins(%f_5, %f_3 : !f_5, !f_3) outs(%f_5 : !f_5) -> !f_5
  %pooling_ndhwc_min = linalg.pooling_ndhwc_min {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>} ins(%f_5, %f_3 : !f_5, !f_3) outs(%f_5 : !f_5) -> !f_5
  %pooling_ndhwc_sum = linalg.pooling_ndhwc_sum {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>} ins(%f_5, %f_3 : !f_5, !f_3) outs(%f_5 : !f_5) -> !f_5
  %pooling_nhwc_max = linalg.pooling_nhwc_max {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%f_4, %f_2 : !f_4, !f_2) outs(%f_4 : !f_4) -> !f_4
  %pooling_nhwc_max_unsigned = linalg.pooling_nhwc_max_unsigned {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%i_4, %i_2 : !i_4, !i_2) outs(%i_4 : !i_4) -> !i_4
  %pooling_nhwc_min = linalg.pooling_nhwc_min {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%f_4, %f_2 : !f_4, !f_2) outs(%f_4 : !f_4) -> !f_4
  %pooling_nhwc_min_unsigned = linalg.pooling_nhwc_min_unsigned {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%i_4, %i_2 : !i_4, !i_2) outs(%i_4 : !i_4) -> !i_4
  %pooling_nhwc_sum = linalg.pooling_nhwc_sum {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%f_4, %f_2 : !f_4, !f_2) outs(%f_4 : !f_4) -> !f_4
  %pooling_nwc_max = linalg.pooling_nwc_max {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%f_3, %f_1 : !f_3, !f_1) outs(%f_3 : !f_3) -> !f_3
  %pooling_nwc_max_unsigned = linalg.pooling_nwc_max_unsigned {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%i_3, %i_1 : !i_3, !i_1) outs(%i_3 : !i_3) -> !i_3
  %pooling_nwc_min = linalg.pooling_nwc_min {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%f_3, %f_1 : !f_3, !f_1) outs(%f_3 : !f_3) -> !f_3
  %pooling_nwc_min_unsigned = linalg.pooling_nwc_min_unsigned {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%i_3, %i_1 : !i_3, !i_1) outs(%i_3 : !i_3) -> !i_3
  %pooling_nwc_sum = linalg.pooling_nwc_sum {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%f_3, %f_1 : !f_3, !f_1) outs(%f_3 : !f_3) -> !f_3
  %powf = linalg.powf ins(%f_2, %f_2 : !f_2, !f_2) outs(%f_2 : !f_2) -> !f_2
  %quantized_batch_matmul = linalg.quantized_batch_matmul ins(%i_3, %i_3, %i32, %i32 : !i_3, !i_3, i32, i32) outs(%i_3 : !i_3) -> !i_3
  %quantized_matmul = linalg.quantized_matmul ins(%i_2, %i_2, %i32, %i32 : !i_2, !i_2, i32, i32) outs(%i_2 : !i_2) -> !i_2
  %reciprocal = linalg.reciprocal ins(%f_2 : !f_2) outs(%f_2 : !f_2) -> !f_2
  %round = linalg.round ins(%f_2 : !f_2) outs(%f_2 : !f_2) -> !f_2
  %rsqrt = linalg.rsqrt ins(%f_2 : !f_2) outs(%f_2 : !f_2) -> !f_2
  %select = linalg.select ins(%b_2, %f_2, %f_2 : !b_2, !f_2, !f_2) outs(%f_2 : !f_2) -> !f_2
  %sqrt = linalg.sqrt ins(%f_2 : !f_2) outs(%f_2 : !f_2) -> !f_2
  %square = linalg.square ins(%f_2 : !f_2) outs(%f_2 : !f_2) -> !f_2
  %sub = linalg.sub ins(%f_2, %f_2 : !f_2, !f_2) outs(%f_2 : !f_2) -> !f_2
  %tanh = linalg.tanh ins(%f_2 : !f_2) outs(%f_2 : !f_2) -> !f_2
  %vecmat = linalg.vecmat ins(%f_1, %f_2 : !f_1, !f_2) outs(%f_1 : !f_1) -> !f_1
  return
}
