// PASSES: llvm-to-affine-access
// OPTIONS: remarks

// CHECK: scf.if %arg0
// CHECK: memref.atomic_rmw addi %{{.*}}, %{{.*}}[%{{.*}}] : (i32, memref<?xi32>)
// CHECK: } else {
// CHECK: memref.atomic_rmw addi
func.func @selected(%c: i1, %p: !llvm.ptr, %q: !llvm.ptr, %x: i32) -> i32 {
  %s = arith.select %c, %p, %q : !llvm.ptr
  %g = llvm.getelementptr %s[2] : (!llvm.ptr) -> !llvm.ptr, i32
  %old = llvm.atomicrmw sub %g, %x monotonic : !llvm.ptr, i32
  return %old : i32
}

// -----
// memref's updates are acq_rel, so a stronger one keeps its order by fences.
// CHECK: llvm.fence syncscope("agent") seq_cst
// CHECK: arith.negf
// CHECK-NEXT: memref.atomic_rmw addf
// CHECK-NEXT: llvm.fence syncscope("agent") seq_cst
func.func @ordered(%p: !llvm.ptr, %x: f32) {
  affine.for %i = 0 to 3 {
    %k = arith.index_cast %i : index to i64
    %g = llvm.getelementptr %p[%k] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %old = llvm.atomicrmw fsub %g, %x syncscope("agent") seq_cst : !llvm.ptr, f32
  }
  return
}

// -----
// CHECK-NOT: llvm.fence
// CHECK: memref.generic_atomic_rmw
// CHECK: memref.atomic_yield
// CHECK-NOT: llvm.extractvalue
// CHECK: return
func.func @exchange(%p: !llvm.ptr, %expected: i8, %new: i8) -> (i8, i1) {
  %g = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %pair = llvm.cmpxchg %g, %expected, %new acq_rel monotonic : !llvm.ptr, i8
  %old = llvm.extractvalue %pair[0] : !llvm.struct<(i8, i1)>
  %done = llvm.extractvalue %pair[1] : !llvm.struct<(i8, i1)>
  return %old, %done : i8, i1
}

// -----
// CHECK: since it is volatile [volatile-or-atomic]
// CHECK-NEXT: since 'nand' is none of its kinds [volatile-or-atomic]
// CHECK-NEXT: less aligned than its size [volatile-or-atomic]
// CHECK-NOT: memref.
// CHECK: return
func.func @kept(%p: !llvm.ptr, %x: i32) {
  %0 = llvm.atomicrmw volatile add %p, %x monotonic : !llvm.ptr, i32
  %1 = llvm.atomicrmw nand %p, %x monotonic : !llvm.ptr, i32
  %2 = llvm.atomicrmw add %p, %x monotonic {alignment = 2 : i64} : !llvm.ptr, i32
  return
}

// -----
// Each arm yields the pair of its own exchange.
// CHECK: memref.generic_atomic_rmw
// CHECK: llvm.insertvalue
// CHECK: } else {
// CHECK: memref.generic_atomic_rmw
func.func @either(%c: i1, %p: !llvm.ptr, %q: !llvm.ptr, %expected: i8, %new: i8) -> i1 {
  %s = arith.select %c, %p, %q : !llvm.ptr
  %pair = llvm.cmpxchg %s, %expected, %new monotonic monotonic : !llvm.ptr, i8
  %done = llvm.extractvalue %pair[1] : !llvm.struct<(i8, i1)>
  return %done : i1
}
