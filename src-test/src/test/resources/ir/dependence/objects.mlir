// PASSES: print<da>

// A select is based on both of its operands, and on nothing else.
// CHECK-LABEL: 'selected'
// CHECK: affine.load {{.*}} --> Dst:  affine.store {{.*}}[1]
// CHECK-NEXT: da analyze - none
// CHECK: affine.load {{.*}} --> Dst:  affine.store {{.*}}[2]
// CHECK-NEXT: da analyze - confused
func.func @selected(%a: memref<8xf32>, %c: i1) {
  %b = memref.alloc() : memref<8xf32>
  %other = memref.alloc() : memref<8xf32>
  %either = arith.select %c, %a, %b : memref<8xf32>
  %v = affine.load %either[0] : memref<8xf32>
  affine.store %v, %other[1] : memref<8xf32>
  affine.store %v, %b[2] : memref<8xf32>
  return
}

// -----
// A loaded memref can be an allocation only if that has escaped, here through a view of it.
// CHECK-LABEL: 'loaded'
// CHECK: affine.load {{.*}}[3] {{.*}} --> Dst:  affine.store {{.*}}[1]
// CHECK-NEXT: da analyze - none
// CHECK: affine.load {{.*}}[3] {{.*}} --> Dst:  affine.store {{.*}}[2]
// CHECK-NEXT: da analyze - confused
func.func @loaded(%cell: memref<memref<?xf32>>) {
  %kept = memref.alloca() : memref<8xf32>
  %shared = memref.alloca() : memref<8xf32>
  %k, %s = memref.distinct_objects %kept, %shared : memref<8xf32>, memref<8xf32>
  %view = memref.cast %s : memref<8xf32> to memref<?xf32>
  memref.store %view, %cell[] : memref<memref<?xf32>>
  %m = memref.load %cell[] : memref<memref<?xf32>>
  %v = affine.load %m[3] : memref<?xf32>
  affine.store %v, %k[1] : memref<8xf32>
  affine.store %v, %shared[2] : memref<8xf32>
  return
}

// -----
// The same holds for the result of a call, which may be any of its arguments.
// CHECK-LABEL: 'returned'
// CHECK: affine.load {{.*}} --> Dst:  affine.store {{.*}}[1]
// CHECK-NEXT: da analyze - none
// CHECK: affine.load {{.*}} --> Dst:  affine.store {{.*}}[2]
// CHECK-NEXT: da analyze - confused
func.func private @pick(memref<8xf32>) -> memref<8xf32>
func.func @returned() {
  %kept = memref.alloc() : memref<8xf32>
  %passed = memref.alloc() : memref<8xf32>
  %m = func.call @pick(%passed) : (memref<8xf32>) -> memref<8xf32>
  %v = affine.load %m[0] : memref<8xf32>
  affine.store %v, %kept[1] : memref<8xf32>
  affine.store %v, %passed[2] : memref<8xf32>
  return
}

// -----
// A block argument is no function argument: it may be an allocation.
// CHECK-LABEL: 'forwarded'
// CHECK: affine.load {{.*}} --> Dst:  affine.store
// CHECK-NEXT: da analyze - confused
func.func @forwarded() {
  %a = memref.alloc() : memref<8xf32>
  cf.br ^next(%a : memref<8xf32>)
^next(%m: memref<8xf32>):
  %v = affine.load %m[0] : memref<8xf32>
  affine.store %v, %a[0] : memref<8xf32>
  return
}

// -----
// Globals are told apart by their names, not by the operations that name them.
// CHECK-LABEL: 'globals'
// CHECK: affine.load {{.*}} --> Dst:  affine.store {{.*}}[1]
// CHECK-NEXT: da analyze - none
// CHECK: affine.load {{.*}} --> Dst:  affine.store {{.*}}[0]
// CHECK-NEXT: da analyze - anti
memref.global @g : memref<8xf32>
memref.global @h : memref<8xf32>
func.func @globals() {
  %g = memref.get_global @g : memref<8xf32>
  %h = memref.get_global @h : memref<8xf32>
  %again = memref.get_global @g : memref<8xf32>
  %v = affine.load %g[0] : memref<8xf32>
  affine.store %v, %h[1] : memref<8xf32>
  affine.store %v, %again[0] : memref<8xf32>
  return
}

// -----
// A cast to another memory space keeps different elements different, unless a stride may be 0.
// CHECK-LABEL: 'spaces'
// CHECK-NEXT: affine.store
// CHECK-NEXT: da analyze - none
// CHECK-LABEL: 'anyStride'
// CHECK-NEXT: affine.store
// CHECK-NEXT: da analyze - output [<>]
func.func @spaces(%a: memref<16xf32>, %v: f32) {
  %even = memref.subview %a[0] [8] [2] : memref<16xf32> to memref<8xf32, strided<[2]>>
  %m = memref.memory_space_cast %even : memref<8xf32, strided<[2]>> to memref<8xf32, strided<[2]>, 1>
  affine.for %i = 0 to 8 {
    affine.store %v, %m[%i] : memref<8xf32, strided<[2]>, 1>
  }
  return
}

func.func @anyStride(%a: memref<16xf32>, %v: f32, %s: index) {
  %some = memref.subview %a[0] [8] [%s] : memref<16xf32> to memref<8xf32, strided<[?]>>
  %m = memref.memory_space_cast %some : memref<8xf32, strided<[?]>> to memref<8xf32, strided<[?]>, 1>
  affine.for %i = 0 to 8 {
    affine.store %v, %m[%i] : memref<8xf32, strided<[?]>, 1>
  }
  return
}

// -----
// A bitcast of a pointer stays within its object.
// CHECK-LABEL: 'bitcast'
// CHECK: llvm.load {{.*}} --> Dst:  llvm.store
// CHECK-NEXT: da analyze - none
llvm.func @bitcast(%a: !llvm.ptr {llvm.noalias}, %b: !llvm.ptr) {
  %p = llvm.bitcast %b : !llvm.ptr to !llvm.ptr
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.store %v, %a : i32, !llvm.ptr
  llvm.return
}

// -----
// An operation with a region is an access if it has effects of its own.
// CHECK-LABEL: 'ownEffects'
// CHECK-NEXT: Src:  %0 = memref.generic_atomic_rmw
// CHECK-NOT: scf.execute_region
func.func @ownEffects(%a: memref<f32>) {
  %old = memref.generic_atomic_rmw %a[] : memref<f32> {
  ^body(%x: f32):
    memref.atomic_yield %x : f32
  }
  scf.execute_region {
    memref.store %old, %a[] : memref<f32>
    scf.yield
  }
  return
}
