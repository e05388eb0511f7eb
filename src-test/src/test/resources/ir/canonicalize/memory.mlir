// PASSES: canonicalize
// OPTIONS: remarks
// CHECK-LABEL: @sizes(
// CHECK: %alloca = memref.alloca() : memref<4xi32>
// CHECK-NEXT: memref.store %arg1, %alloca[%c0] : memref<4xi32>
// CHECK-NOT: memref.alloc
// CHECK-NOT: memref.copy
// CHECK: return %0, %c4, %arg2
func.func @sizes(%m: memref<8xi32>, %a: i32, %n: index) -> (i32, index, index) {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %small = memref.alloca(%four) : memref<?xi32>
  memref.store %a, %small[%zero] : memref<?xi32>
  %0 = memref.load %small[%zero] : memref<?xi32>
  %unread = memref.alloc(%n) : memref<?xi32>
  %1 = memref.dim %small, %zero : memref<?xi32>
  %2 = memref.dim %unread, %zero : memref<?xi32>
  memref.dealloc %unread : memref<?xi32>
  memref.copy %m, %m : memref<8xi32> to memref<8xi32>
  return %0, %1, %2 : i32, index, index
}

// -----
// CHECK-LABEL: @views(
// CHECK: memref.subview %arg0[2] [3] [2] : memref<8xi32> to memref<3xi32, strided<[2], offset: 2>>
// CHECK: memref.reinterpret_cast %arg0 to offset: [0], sizes: [2], strides: [2]
// CHECK-NOT: memref.cast
// CHECK-NOT: memref.extract_strided_metadata
// CHECK: return %c2
func.func @views(%m: memref<8xi32>, %a: i32) -> index {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %vague = memref.cast %m : memref<8xi32> to memref<?xi32>
  %0 = memref.subview %vague[%two] [3] [%two] : memref<?xi32> to memref<3xi32, strided<[?], offset: ?>>
  memref.store %a, %0[%one] : memref<3xi32, strided<[?], offset: ?>>
  %1 = memref.reinterpret_cast %m to offset: [0], sizes: [%two], strides: [%two] : memref<8xi32> to memref<?xi32, strided<[?]>>
  memref.store %a, %1[%one] : memref<?xi32, strided<[?]>>
  %2:4 = memref.extract_strided_metadata %0 : memref<3xi32, strided<[?], offset: ?>> -> memref<i32>, index, index, index
  return %2#1 : index
}

// -----
// Only the constant global is known, and memory that is read or copied is needed.
// CHECK-LABEL: @globals(
// CHECK: arith.constant 20 : i32
// CHECK: memref.get_global @variable
// CHECK: affine.load
// CHECK: memref.alloca()
// CHECK: memref.copy
memref.global "private" constant @table : memref<2xi32> = dense<[10, 20]>
memref.global "private" @variable : memref<2xi32> = dense<[10, 20]>
func.func @globals(%m: memref<8xi32>, %n: index) -> (i32, i32, i32) {
  %0 = memref.get_global @table : memref<2xi32>
  %1 = affine.load %0[1] : memref<2xi32>
  %2 = memref.get_global @variable : memref<2xi32>
  %3 = affine.load %2[1] : memref<2xi32>
  %copy = memref.alloca() : memref<8xi32>
  memref.copy %m, %copy : memref<8xi32> to memref<8xi32>
  %4 = memref.load %copy[%n] : memref<8xi32>
  return %1, %3, %4 : i32, i32, i32
}

// -----
// With these numbers in its type, the result would not be valid.
// CHECK: remark: with what is known of its operands, this 'memref.subview' reaches outside its source [out-of-bounds]
// CHECK: memref.alloc(%c-1)
func.func @outside(%m: memref<8xi32>) {
  %nine = arith.constant 9 : index
  %minus = arith.constant -1 : index
  %0 = memref.subview %m[%nine] [1] [1] : memref<8xi32> to memref<1xi32, strided<[1], offset: ?>>
  %1 = memref.alloc(%minus) : memref<?xi32>
  "my.use"(%0, %1) : (memref<1xi32, strided<[1], offset: ?>>, memref<?xi32>) -> ()
  return
}
