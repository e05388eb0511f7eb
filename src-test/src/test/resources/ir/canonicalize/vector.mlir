// PASSES: canonicalize
// CHECK-LABEL: @constants(
// CHECK-NOT: vector.
// CHECK: arith.constant dense<[1, 7, 3]>
// CHECK-NOT: vector.
// CHECK: return
func.func private @constants() -> (vector<3xi32>, vector<2x2xi32>, vector<2xi32>, i32) {
  %one = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  %v = arith.constant dense<[1, 2, 3]> : vector<3xi32>
  %h = arith.constant dense<-2> : vector<4xi16>
  %0 = vector.insert %seven, %v[%one] : i32 into vector<3xi32>
  %1 = vector.broadcast %seven : i32 to vector<2x2xi32>
  %2 = vector.bitcast %h : vector<4xi16> to vector<2xi32>
  %3 = vector.extract %v[-1] : i32 from vector<3xi32>
  return %0, %1, %2, %3 : vector<3xi32>, vector<2x2xi32>, vector<2xi32>, i32
}

// -----
// A position out of bounds stays dynamic, and a long constant is not written out.
// CHECK: vector.extract %arg0[%c4]
// CHECK: vector.insert %c1_i8, %cst [5]
func.func private @kept(%v: vector<4xi32>) -> (i32, vector<1000000000xi8>) {
  %four = arith.constant 4 : index
  %one = arith.constant 1 : i8
  %zeros = arith.constant dense<0> : vector<1000000000xi8>
  %0 = vector.extract %v[%four] : i32 from vector<4xi32>
  %1 = vector.insert %one, %zeros[5] : i8 into vector<1000000000xi8>
  return %0, %1 : i32, vector<1000000000xi8>
}


// -----
// CHECK-LABEL: @chains(
// CHECK-NEXT: %0 = vector.extract %arg0[1, 3] : i32
// CHECK-NEXT: %1 = vector.from_elements %arg2, %arg1
// CHECK-NEXT: %2 = vector.interleave %1, %1
// CHECK-NEXT: return %0, %arg0, %2, %1, %arg1
func.func private @chains(%m: vector<2x4xi32>, %a: i32, %b: i32, %v: vector<2xi32>) -> (i32, vector<2x4xi32>, vector<4xi32>, vector<2xi32>, i32) {
  %t = vector.transpose %m, [1, 0] : vector<2x4xi32> to vector<4x2xi32>
  %0 = vector.extract %t[3, 1] : i32 from vector<4x2xi32>
  %1 = vector.transpose %t, [1, 0] : vector<4x2xi32> to vector<2x4xi32>
  %2 = vector.insert %a, %v[1] : i32 into vector<2xi32>
  %3 = vector.insert %b, %2[0] : i32 into vector<2xi32>
  %4 = vector.shuffle %3, %3 [0, 2, 1, 3] : vector<2xi32>, vector<2xi32>
  %5:2 = vector.to_elements %3 : vector<2xi32>
  %6:2 = vector.to_elements %v : vector<2xi32>
  %7 = vector.from_elements %6#0, %6#1 : vector<2xi32>
  %8 = vector.shuffle %7, %3 [2, 3] : vector<2xi32>, vector<2xi32>
  return %0, %1, %4, %8, %5#1 : i32, vector<2x4xi32>, vector<4xi32>, vector<2xi32>, i32
}

// -----
// The insert may or may not be at the position that is read.
// CHECK: %0 = vector.insert %arg1, %arg0 [%arg2]
// CHECK-NEXT: %1 = vector.extract %0[0]
// CHECK-NEXT: return %1, %arg1
func.func private @dynamic(%v: vector<2xi32>, %a: i32, %i: index) -> (i32, i32) {
  %0 = vector.insert %a, %v[%i] : i32 into vector<2xi32>
  %1 = vector.extract %0[0] : i32 from vector<2xi32>
  %2 = vector.extract %0[%i] : i32 from vector<2xi32>
  return %1, %2 : i32, i32
}

// -----
// CHECK-LABEL: @masks(
// CHECK: vector.constant_mask [1, 2] : vector<2x2xi1>
// CHECK: vector.constant_mask [3] : vector<4xi1>
// CHECK: vector.create_mask %c1, %arg0 : vector<4x2xi1>
func.func private @masks(%n: index) -> (vector<2x2xi1>, vector<4xi1>, vector<4xi1>, vector<4x2xi1>) {
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %m = vector.create_mask %one, %three : vector<2x4xi1>
  %0 = vector.extract_strided_slice %m {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x4xi1> to vector<2x2xi1>
  %1 = vector.extract %m[0] : vector<4xi1> from vector<2x4xi1>
  %2 = vector.extract %m[1] : vector<4xi1> from vector<2x4xi1>
  %d = vector.create_mask %n, %one : vector<2x4xi1>
  %3 = vector.transpose %d, [1, 0] : vector<2x4xi1> to vector<4x2xi1>
  return %0, %1, %2, %3 : vector<2x2xi1>, vector<4xi1>, vector<4xi1>, vector<4x2xi1>
}

// -----
// CHECK-LABEL: @uniform(
// CHECK: %0 = vector.load %arg0[%c0] : memref<8xi32>
// CHECK-NEXT: vector.store %arg1, %arg0[%c0]
// CHECK-NEXT: vector.maskedstore %arg0[%c0], %arg2, %0
// CHECK-NEXT: %1 = vector.reduction <add>, %0
// CHECK-NEXT: %2 = arith.select %arg2, %0, %arg1
// CHECK-NEXT: return %1, %2
func.func private @uniform(%m: memref<8xi32>, %v: vector<4xi32>, %k: vector<4xi1>) -> (i32, vector<4xi32>) {
  %zero = arith.constant 0 : index
  %all = vector.constant_mask [4] : vector<4xi1>
  %none = vector.create_mask %zero : vector<4xi1>
  %steps = vector.step : vector<4xindex>
  %any = memref.cast %m : memref<8xi32> to memref<?xi32>
  %0 = vector.maskedload %any[%zero], %all, %v : memref<?xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  %1 = vector.expandload %m[%zero], %none, %v : memref<8xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.compressstore %m[%zero], %all, %1 : memref<8xi32>, vector<4xi1>, vector<4xi32>
  vector.maskedstore %m[%zero], %none, %0 : memref<8xi32>, vector<4xi1>, vector<4xi32>
  vector.scatter %m[%zero][%steps], %k, %0 : memref<8xi32>, vector<4xindex>, vector<4xi1>, vector<4xi32>
  %2 = vector.mask %all { vector.reduction <add>, %0 : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %3 = vector.mask %k, %v { vector.yield %0 : vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %2, %3 : i32, vector<4xi32>
}

// -----
// A plain load needs adjacent elements, and a scalable mask may be longer than it looks.
// CHECK: vector.maskedload
// CHECK: vector.create_mask
func.func private @strided(%m: memref<8xi32, strided<[2]>>, %v: vector<4xi32>, %i: index) -> vector<4xi32> {
  %all = arith.constant dense<true> : vector<4xi1>
  %0 = vector.maskedload %m[%i], %all, %v : memref<8xi32, strided<[2]>>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %0 : vector<4xi32>
}
func.func private @scalable() -> vector<[4]xi1> {
  %four = arith.constant 4 : index
  %0 = vector.create_mask %four : vector<[4]xi1>
  return %0 : vector<[4]xi1>
}

// -----
// CHECK-LABEL: @transfers(
// CHECK: %0 = vector.transfer_write %arg1, %arg0[%c0] {in_bounds = [true]}
// CHECK-NEXT: %1 = vector.transfer_write %arg2, %0[%c4] : vector
// CHECK-NEXT: %2 = vector.transfer_read %1[%c4], %arg3 : tensor
// CHECK-NEXT: return %arg1, %2, %1
func.func private @transfers(%t: tensor<6xi32>, %v: vector<4xi32>, %w: vector<4xi32>, %pad: i32) -> (vector<4xi32>, vector<4xi32>, tensor<6xi32>) {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %all = arith.constant dense<true> : vector<4xi1>
  %0 = vector.transfer_write %w, %t[%zero] : vector<4xi32>, tensor<6xi32>
  %1 = vector.transfer_write %v, %0[%zero], %all : vector<4xi32>, tensor<6xi32>
  %2 = vector.transfer_write %w, %1[%four] : vector<4xi32>, tensor<6xi32>
  %3 = vector.transfer_read %2[%zero], %pad : tensor<6xi32>, vector<4xi32>
  // Two lanes of this are padding.
  %4 = vector.transfer_read %2[%four], %pad : tensor<6xi32>, vector<4xi32>
  %5 = vector.transfer_write %4, %2[%four] : vector<4xi32>, tensor<6xi32>
  return %3, %4, %5 : vector<4xi32>, vector<4xi32>, tensor<6xi32>
}

// -----
// CHECK-LABEL: @reductions(
// CHECK-NEXT: %0 = vector.extract %arg0[0]
// CHECK-NEXT: %1 = arith.maxsi %0, %arg2
// CHECK-NEXT: %2 = arith.addi %arg1, %arg1
// CHECK-NEXT: %3 = vector.contract {{.*}} %arg1, %arg1, %arg2
// CHECK-NEXT: vector.mask %arg3 { vector.reduction <add>, %arg0, %arg2
func.func private @reductions(%one: vector<1xi32>, %v: vector<2xi32>, %a: i32, %k: vector<1xi1>) -> (i32, vector<2xi32>, i32, i32) {
  %zero = arith.constant 0 : i32
  %0 = vector.reduction <maxsi>, %one, %a : vector<1xi32> into i32
  %1 = vector.multi_reduction <add>, %v, %v [] : vector<2xi32> to vector<2xi32>
  %2 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} %v, %v, %zero : vector<2xi32>, vector<2xi32> into i32
  %3 = arith.addi %a, %2 : i32
  %4 = vector.mask %k { vector.reduction <add>, %one, %a : vector<1xi32> into i32 } : vector<1xi1> -> i32
  return %0, %1, %3, %4 : i32, vector<2xi32>, i32, i32
}

// -----
// PASSES: cse
// The masked reduction is not the one outside, but two equal masks are the same.
// CHECK: %0 = vector.reduction
// CHECK-NEXT: %1 = vector.mask %arg1 { vector.reduction
// CHECK-NEXT: return %0, %1, %1
func.func private @masked(%v: vector<4xi32>, %k: vector<4xi1>) -> (i32, i32, i32) {
  %0 = vector.reduction <add>, %v : vector<4xi32> into i32
  %1 = vector.mask %k { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %2 = vector.mask %k { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %0, %1, %2 : i32, i32, i32
}
