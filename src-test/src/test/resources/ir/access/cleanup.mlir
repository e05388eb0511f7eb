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
// CHECK: affine.store %arg3, %arg0[1]
// CHECK-NEXT: "enzymexla.memref2pointer"(%arg1)
// CHECK-NEXT: "enzymexla.pointer2memref"
// CHECK: return %arg2
func.func @there_and_back(%row: memref<8xi32>, %grid: memref<2x4xi32>, %p: !llvm.ptr, %v: i32) -> !llvm.ptr {
  %start = "enzymexla.memref2pointer"(%row) : (memref<8xi32>) -> !llvm.ptr
  %m = "enzymexla.pointer2memref"(%start) : (!llvm.ptr) -> memref<?xi32>
  affine.store %v, %m[1] : memref<?xi32>
  %corner = "enzymexla.memref2pointer"(%grid) : (memref<2x4xi32>) -> !llvm.ptr
  %flat = "enzymexla.pointer2memref"(%corner) : (!llvm.ptr) -> memref<?xi32>
  affine.store %v, %flat[7] : memref<?xi32>
  %view = "enzymexla.pointer2memref"(%p) : (!llvm.ptr) -> memref<?xi32>
  %q = "enzymexla.memref2pointer"(%view) : (memref<?xi32>) -> !llvm.ptr
  return %q : !llvm.ptr
}
// -----
// A pointer may leave a memref for the rest of its allocation, but a subscript may not.
// CHECK-LABEL: @before_the_view(
// CHECK: %[[M:.+]] = "enzymexla.pointer2memref"
// CHECK-NEXT: affine.load %[[M]][-1]
// CHECK-LABEL: @past_the_view(
// CHECK: %[[M:.+]] = "enzymexla.pointer2memref"
// CHECK-NEXT: affine.load %[[M]][%{{.*}} + 1]
// CHECK-LABEL: @within_the_view(
// CHECK: affine.load %view[%
func.func @before_the_view(%bytes: memref<32xi8>) -> i32 {
  %half = arith.constant 16 : index
  %m = memref.view %bytes[%half][] : memref<32xi8> to memref<4xi32>
  %p = "enzymexla.memref2pointer"(%m) : (memref<4xi32>) -> !llvm.ptr
  %q = llvm.getelementptr %p[-1] : (!llvm.ptr) -> !llvm.ptr, i32
  %x = llvm.load %q : !llvm.ptr -> i32
  return %x : i32
}
func.func @past_the_view(%bytes: memref<32xi8>, %first: i32) -> i32 {
  %zero = arith.constant 0 : index
  %m = memref.view %bytes[%zero][] : memref<32xi8> to memref<4xi32>
  %p = "enzymexla.memref2pointer"(%m) : (memref<4xi32>) -> !llvm.ptr
  %total = affine.for %i = 0 to 4 iter_args(%sum = %first) -> i32 {
    %k = arith.index_cast %i : index to i64
    %q = llvm.getelementptr %p[%k, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<1 x i32>
    %x = llvm.load %q : !llvm.ptr -> i32
    %next = arith.addi %sum, %x : i32
    affine.yield %next : i32
  }
  return %total : i32
}
func.func @within_the_view(%bytes: memref<32xi8>, %first: i32) -> i32 {
  %zero = arith.constant 0 : index
  %m = memref.view %bytes[%zero][] : memref<32xi8> to memref<4xi32>
  %p = "enzymexla.memref2pointer"(%m) : (memref<4xi32>) -> !llvm.ptr
  %total = affine.for %i = 0 to 3 iter_args(%sum = %first) -> i32 {
    %k = arith.index_cast %i : index to i64
    %q = llvm.getelementptr %p[%k, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<1 x i32>
    %x = llvm.load %q : !llvm.ptr -> i32
    %next = arith.addi %sum, %x : i32
    affine.yield %next : i32
  }
  return %total : i32
}
// -----
// MLIR lowers an affine access with the alignment of its type, so the allocation must have that.
// CHECK: memref.alloca() {alignment = 16 : i64} : memref<2xvector<4xf32>>
func.func @under_aligned(%v: vector<4xf32>, %w: vector<4xf32>) -> vector<4xf32> {
  %one = llvm.mlir.constant(1 : i64) : i64
  %a = llvm.alloca %one x !llvm.array<8 x f32> {alignment = 4} : (i64) -> !llvm.ptr
  %b = llvm.getelementptr %a[1] : (!llvm.ptr) -> !llvm.ptr, vector<4xf32>
  llvm.store %v, %a {alignment = 4} : vector<4xf32>, !llvm.ptr
  llvm.store %w, %b {alignment = 4} : vector<4xf32>, !llvm.ptr
  %x = llvm.load %b {alignment = 4} : !llvm.ptr -> vector<4xf32>
  return %x : vector<4xf32>
}
// -----
// The alignment of a parameter cannot be raised, so an access that states less keeps its view.
// CHECK-LABEL: @packed(
// CHECK: %[[M:.+]] = "enzymexla.pointer2memref"
// CHECK-NEXT: affine.load %[[M]][1] {alignment = 1 : i64
// CHECK-NEXT: affine.store %{{.*}}, %arg0[0] {alignment = 4 : i64
func.func @packed(%m: memref<8xi32>) {
  %p = "enzymexla.memref2pointer"(%m) : (memref<8xi32>) -> !llvm.ptr
  %q = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %x = llvm.load %q {alignment = 1} : !llvm.ptr -> i32
  llvm.store %x, %p {alignment = 4} : i32, !llvm.ptr
  return
}
