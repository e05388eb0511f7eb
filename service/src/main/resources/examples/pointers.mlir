// out[q] = op[q][5] * op[q][index[q]], with rows of 6.
func.func @diagonal(%op: !llvm.ptr {llvm.noalias}, %index: !llvm.ptr, %out: !llvm.ptr {llvm.noalias}) {
  affine.for %q = 0 to 32 {
    %row = arith.index_cast %q : index to i64
    %last = llvm.getelementptr %op[%row, 5] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<6 x f64>
    %x = llvm.load %last : !llvm.ptr -> f64
    %slot = llvm.getelementptr %index[%row] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    %column = llvm.load %slot : !llvm.ptr -> i64
    %any = llvm.getelementptr %op[%row, %column] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<6 x f64>
    %y = llvm.load %any : !llvm.ptr -> f64
    %product = arith.mulf %x, %y : f64
    %place = llvm.getelementptr %out[%row] : (!llvm.ptr, i64) -> !llvm.ptr, f64
    llvm.store %product, %place : f64, !llvm.ptr
  }
  return
}
