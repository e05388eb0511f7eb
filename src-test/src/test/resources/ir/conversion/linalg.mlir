// PASSES: convert-linalg-to-affine-loops

// CHECK-LABEL: func.func @convolution
// CHECK: affine.for [[I:%.*]] = 0 to 6 {
// CHECK-NEXT: affine.for [[J:%.*]] = 0 to 3 {
// CHECK-NEXT: [[AT:%.*]] = affine.apply #map([[I]], [[J]])
// CHECK-NEXT: affine.load %arg0{{.}}[[AT]]
// CHECK-NOT: linalg
func.func @convolution(%in: memref<8xi32>, %filter: memref<8xi32>, %out: memref<8xi32>) {
  %taps = memref.subview %filter[0] [3] [1] : memref<8xi32> to memref<3xi32, strided<[1]>>
  %valid = memref.subview %out[1] [6] [1] : memref<8xi32> to memref<6xi32, strided<[1], offset: 1>>
  linalg.conv_1d ins(%in, %taps : memref<8xi32>, memref<3xi32, strided<[1]>>) outs(%valid : memref<6xi32, strided<[1], offset: 1>>)
  return
}

// -----

// mlir-opt fails here, since the counter of an scf.for cannot bound an affine loop.
// CHECK-LABEL: func.func @varying_size
// CHECK: scf.for [[N:%.*]] = %c0 to %arg1
// CHECK: scf.for {{.*}} = %c0 to [[N]]
// CHECK-NOT: linalg
func.func @varying_size(%m: memref<8xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %head = memref.subview %m[0] [%i] [1] : memref<8xi32> to memref<?xi32, strided<[1]>>
    linalg.mul ins(%head, %head : memref<?xi32, strided<[1]>>, memref<?xi32, strided<[1]>>) outs(%head : memref<?xi32, strided<[1]>>)
  }
  return
}

// -----

// PASSES: convert-linalg-to-loops
// OPTIONS: remarks

// CHECK: remark: this 'linalg.fill' works on tensors; {{.*}} [not-bufferized]
// CHECK-LABEL: func.func @indices
// CHECK: scf.for [[I:%.*]] = %c0 to %c8 step %c1
// CHECK-NEXT: arith.index_cast [[I]]
// CHECK: linalg.fill
func.func @indices(%m: memref<8xi32>, %x: i32, %i: index) -> i32 {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m : memref<8xi32>) {
  ^bb0(%old: i32):
    %at = linalg.index 0 : index
    %number = arith.index_cast %at : index to i32
    linalg.yield %number : i32
  }
  %empty = tensor.empty() : tensor<4xi32>
  %filled = linalg.fill ins(%x : i32) outs(%empty : tensor<4xi32>) -> tensor<4xi32>
  %element = tensor.extract %filled[%i] : tensor<4xi32>
  return %element : i32
}
