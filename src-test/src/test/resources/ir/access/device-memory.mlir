// PASSES: llvm-to-affine-access

// CHECK-LABEL: func.func @written
// CHECK-NEXT: return
func.func @written(%host: memref<8xi32>, %x: i32) {
  %bytes = arith.constant 16 : index
  %device = gpu.alloc() : memref<8xi32>
  gpu.memset %device, %x : memref<8xi32>, i32
  enzymexla.memcpy %device, %host, %bytes : memref<8xi32>, memref<8xi32>
  affine.store %x, %device[1] : memref<8xi32>
  gpu.dealloc %device : memref<8xi32>
  return
}

// -----
// What waited for the writes still waits for what they did.
// CHECK-NOT: gpu.alloc
// CHECK: %[[FIRST:.*]] = gpu.wait async
// CHECK-NEXT: %[[SECOND:.*]] = gpu.wait async [%[[FIRST]]]
// CHECK-NEXT: %[[THIRD:.*]] = gpu.wait async [%[[SECOND]]]
// CHECK-NEXT: gpu.wait [%[[THIRD]]]
func.func @tokens(%host: memref<8xi32>) {
  %start = gpu.wait async
  %device, %made = gpu.alloc async [%start] () : memref<8xi32>
  %copied = gpu.memcpy async [%made] %device, %host : memref<8xi32>, memref<8xi32>
  gpu.wait [%copied]
  return
}

// -----
// CHECK: gpu.alloc
// CHECK-NEXT: gpu.memset
// CHECK-NEXT: enzymexla.memcpy
func.func @read(%host: memref<8xi32>, %x: i32) {
  %bytes = arith.constant 12 : index
  %unused = arith.constant 0 : index
  %device = gpu.alloc() : memref<8xi32>
  gpu.memset %device, %x : memref<8xi32>, i32
  enzymexla.memcpy %host, %device, %bytes : memref<8xi32>, memref<8xi32>
  return
}
