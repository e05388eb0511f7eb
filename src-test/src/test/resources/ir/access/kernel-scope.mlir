// PASSES: llvm-to-affine-access

// The loop's bound shows that this kernel is meant to be a scope. Plain mlir-opt refuses it.
// CHECK: %[[K:[0-9]+]] = affine.load %{{.*}}[0]
// CHECK-NEXT: %[[S:[0-9]+]] = arith.index_cast %[[K]]
// CHECK: affine.store %{{.*}}[symbol(%[[S]])]
func.func @relied_on(%p: !llvm.ptr, %size: index) {
  %status = "enzymexla.gpu_wrapper"(%size) ({
    %k = llvm.load %p : !llvm.ptr -> i8
    %bound = arith.index_castui %k : i8 to index
    affine.for %i = 0 to %bound {
      %g = llvm.getelementptr %p[%k] : (!llvm.ptr, i8) -> !llvm.ptr, i8
      llvm.store %k, %g : i8, !llvm.ptr
    }
    "enzymexla.polygeist_yield"() : () -> ()
  }) : (index) -> index
  return
}
// -----
// PASSES: llvm-to-affine-access{kernel-scope=always}
// CHECK: affine.store %{{.*}}[symbol(
func.func @asked_for(%p: !llvm.ptr, %size: index) {
  %status = "enzymexla.gpu_wrapper"(%size) ({
    %k = llvm.load %p : !llvm.ptr -> i8
    %g = llvm.getelementptr %p[%k] : (!llvm.ptr, i8) -> !llvm.ptr, i8
    llvm.store %k, %g : i8, !llvm.ptr
    "enzymexla.polygeist_yield"() : () -> ()
  }) : (index) -> index
  return
}
