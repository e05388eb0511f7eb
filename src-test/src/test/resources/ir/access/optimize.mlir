// PASSES: llvm-to-affine-access,polly-opt
// OPTIONS: remarks

// Each choice of buffers gets a statement of its own, whose loops are vectorised.
// CHECK: with '%j' innermost [interchanged]
// CHECK: scf.if
// CHECK: affine.if
// CHECK: affine.vector_store
// CHECK: affine.if
// CHECK: affine.vector_store
// CHECK: } else {
func.func @sweeps(%a: !llvm.ptr, %b: !llvm.ptr) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  affine.for %t = 0 to 3 {
    %r = arith.remui %t, %c2 : index
    %even = arith.cmpi eq, %r, %c0 : index
    %from = arith.select %even, %a, %b : !llvm.ptr
    %to = arith.select %even, %b, %a : !llvm.ptr
    affine.for %j = 1 to 35 {
      affine.for %i = 1 to 35 {
        %ii = arith.index_cast %i : index to i64
        %jj = arith.index_cast %j : index to i64
        %p = llvm.getelementptr inbounds %from[%ii, %jj] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<36 x f32>
        %pl = llvm.getelementptr inbounds %p[-1] : (!llvm.ptr) -> !llvm.ptr, f32
        %pu = llvm.getelementptr inbounds %p[36] : (!llvm.ptr) -> !llvm.ptr, f32
        %q = llvm.getelementptr inbounds %to[%ii, %jj] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<36 x f32>
        %x = llvm.load %pl : !llvm.ptr -> f32
        %y = llvm.load %pu : !llvm.ptr -> f32
        %s = arith.addf %x, %y : f32
        llvm.store %s, %q : f32, !llvm.ptr
      }
    }
  }
  return
}
