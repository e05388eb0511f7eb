// PASSES: llvm-to-affine-access

// CHECK: func.func @scratch(
// CHECK-NOT: llvm.
// CHECK: %[[A:.+]] = memref.alloca() {alignment = 32 : i64} : memref<6xf32>
// CHECK-NEXT: affine.store %arg0, %[[A]][2]
// CHECK-NEXT: affine.load %[[A]][symbol(
// CHECK-NEXT: return
func.func @scratch(%v: f32, %i: i64) -> f32 {
  %two = llvm.mlir.constant(2 : i32) : i32
  %a = llvm.alloca %two x !llvm.array<3 x f32> {alignment = 32 : i64} : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %a : !llvm.ptr
  %w = llvm.getelementptr %a[2] : (!llvm.ptr) -> !llvm.ptr, f32
  llvm.store %v, %w : f32, !llvm.ptr
  %r = llvm.getelementptr %a[%i] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %x = llvm.load %r : !llvm.ptr -> f32
  llvm.intr.lifetime.end %a : !llvm.ptr
  return %x : f32
}
// -----
// CHECK: func.func @forwarded(
// CHECK-NEXT: return %arg0
func.func @forwarded(%v: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %b = llvm.alloca %one x !llvm.ptr : (i32) -> !llvm.ptr
  %heap = memref.alloc() : memref<2xi32>
  llvm.store %a, %b : !llvm.ptr, !llvm.ptr
  llvm.store %v, %a : i32, !llvm.ptr
  %x = llvm.load %a : !llvm.ptr -> i32
  affine.store %x, %heap[1] : memref<2xi32>
  memref.dealloc %heap : memref<2xi32>
  return %x : i32
}
// -----
// The store is conditional, and the access counts on the alignment of the old type.
// CHECK: memref.alloca() {alignment = 8 : i64} : memref<2xi32>
// CHECK: affine.load
func.func @maybe(%c: i1, %v: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x f64 : (i32) -> !llvm.ptr
  scf.if %c {
    llvm.store %v, %a {alignment = 8 : i64} : i32, !llvm.ptr
  }
  %x = llvm.load %a : !llvm.ptr -> i32
  return %x : i32
}
// -----
// CHECK-LABEL: @two_types(
// CHECK: llvm.alloca
func.func @two_types(%v: i32) -> f32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %v, %a : i32, !llvm.ptr
  %x = llvm.load %a : !llvm.ptr -> f32
  return %x : f32
}
// The loop would release a memref.alloca.
// CHECK-LABEL: @outlives(
// CHECK: llvm.alloca
func.func @outlives(%m: memref<?xi32>, %v: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %last = affine.for %i = 0 to 2 iter_args(%old = %m) -> memref<?xi32> {
    %a = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
    llvm.store %v, %a : i32, !llvm.ptr
    %view = "enzymexla.pointer2memref"(%a) : (!llvm.ptr) -> memref<?xi32>
    affine.yield %view : memref<?xi32>
  }
  %x = affine.load %last[0] : memref<?xi32>
  return %x : i32
}
// -----
// CHECK: %[[A:.+]] = memref.alloca() : memref<4xi32, 5>
// CHECK-NEXT: %[[M:.+]] = memref.memory_space_cast %[[A]] : memref<4xi32, 5> to memref<4xi32>
// CHECK-NEXT: affine.store %arg0, %[[M]][3]
// CHECK-NEXT: affine.load %[[M]][3]
func.func @other_space(%v: i32) -> i32 {
  %bytes = memref.alloca() : memref<16xi8, 5>
  %p = "enzymexla.memref2pointer"(%bytes) : (memref<16xi8, 5>) -> !llvm.ptr
  %m = "enzymexla.pointer2memref"(%p) : (!llvm.ptr) -> memref<?xi32>
  affine.store %v, %m[3] : memref<?xi32>
  %x = affine.load %m[3] : memref<?xi32>
  return %x : i32
}
// -----
// PASSES: canonicalize
// CHECK: %[[CAST:.+]] = memref.cast %arg0 : memref<8xi32> to memref<?xi32>
// CHECK-NEXT: affine.store %arg3, %arg0[1]
// CHECK-NEXT: "enzymexla.memref2pointer"(%arg1)
// CHECK-NEXT: "enzymexla.pointer2memref"
// CHECK: return %[[CAST]], %arg2
func.func @there_and_back(%row: memref<8xi32>, %grid: memref<2x4xi32>, %p: !llvm.ptr, %v: i32) -> (memref<?xi32>, !llvm.ptr) {
  %start = "enzymexla.memref2pointer"(%row) : (memref<8xi32>) -> !llvm.ptr
  %m = "enzymexla.pointer2memref"(%start) : (!llvm.ptr) -> memref<?xi32>
  affine.store %v, %m[1] : memref<?xi32>
  %corner = "enzymexla.memref2pointer"(%grid) : (memref<2x4xi32>) -> !llvm.ptr
  %flat = "enzymexla.pointer2memref"(%corner) : (!llvm.ptr) -> memref<?xi32>
  affine.store %v, %flat[7] : memref<?xi32>
  %view = "enzymexla.pointer2memref"(%p) : (!llvm.ptr) -> memref<?xi32>
  %q = "enzymexla.memref2pointer"(%view) : (memref<?xi32>) -> !llvm.ptr
  return %m, %q : memref<?xi32>, !llvm.ptr
}
