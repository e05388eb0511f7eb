// PASSES: llvm-to-affine-access

// Each point has 6 coefficients if the operator is symmetric, and otherwise 9 and no buffer.
// CHECK-NOT: {{select|mlir.zero|-> \(!llvm.ptr\)}}
// CHECK: affine.for %[[Q:arg[0-9]]] = 0 to 32 {
// CHECK-NEXT: scf.if %arg0 -> (f64) {
// CHECK: [%[[Q]] * 6 + 5]
// CHECK: [%[[Q]] * 9 + 8]
// CHECK: scf.if %arg0 {
// CHECK-NEXT: "enzymexla.pointer2memref"(%arg3)
// CHECK-NEXT: affine.store %{{.*}}[%[[Q]]]
// CHECK-NOT: {{select|llvm\.|else}}
func.func @diagonal(%symmetric: i1, %op: !llvm.ptr {llvm.noalias}, %y: !llvm.ptr {llvm.noalias}, %buffer: !llvm.ptr) {
  %null = llvm.mlir.zero : !llvm.ptr
  %extra = arith.select %symmetric, %buffer, %null : !llvm.ptr
  affine.for %q = 0 to 32 {
    %k = arith.index_cast %q : index to i64
    %last = scf.if %symmetric -> !llvm.ptr {
      %g = llvm.getelementptr %op[%k, 5] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<6 x f64>
      scf.yield %g : !llvm.ptr
    } else {
      %g = llvm.getelementptr %op[%k, 8] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<9 x f64>
      scf.yield %g : !llvm.ptr
    }
    %d = llvm.load %last : !llvm.ptr -> f64
    %out = llvm.getelementptr %y[%k] : (!llvm.ptr, i64) -> !llvm.ptr, f64
    %old = llvm.load %out : !llvm.ptr -> f64
    %sum = arith.addf %old, %d : f64
    llvm.store %sum, %out : f64, !llvm.ptr
    %copy = llvm.getelementptr %extra[%k] : (!llvm.ptr, i64) -> !llvm.ptr, f64
    llvm.store %d, %copy : f64, !llvm.ptr
  }
  return
}
// -----
// PASSES: llvm-to-affine-access,print<da>
// OPTIONS: remarks
// CHECK: [parallel]
// CHECK-NOT: confused
// CHECK: da analyze - {{.*}}anti [0|<]!
// CHECK-NOT: confused
func.func @diagonal(%symmetric: i1, %op: !llvm.ptr {llvm.noalias}, %y: !llvm.ptr {llvm.noalias}, %buffer: !llvm.ptr) {
  %null = llvm.mlir.zero : !llvm.ptr
  %extra = arith.select %symmetric, %buffer, %null : !llvm.ptr
  affine.for %q = 0 to 32 {
    %k = arith.index_cast %q : index to i64
    %last = scf.if %symmetric -> !llvm.ptr {
      %g = llvm.getelementptr %op[%k, 5] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<6 x f64>
      scf.yield %g : !llvm.ptr
    } else {
      %g = llvm.getelementptr %op[%k, 8] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<9 x f64>
      scf.yield %g : !llvm.ptr
    }
    %d = llvm.load %last : !llvm.ptr -> f64
    %out = llvm.getelementptr %y[%k] : (!llvm.ptr, i64) -> !llvm.ptr, f64
    %old = llvm.load %out : !llvm.ptr -> f64
    %sum = arith.addf %old, %d : f64
    llvm.store %sum, %out : f64, !llvm.ptr
    %copy = llvm.getelementptr %extra[%k] : (!llvm.ptr, i64) -> !llvm.ptr, f64
    llvm.store %d, %copy : f64, !llvm.ptr
  }
  return
}
