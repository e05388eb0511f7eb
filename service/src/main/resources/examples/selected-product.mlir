// Adds a * b or b * a to c. All three are pointers to 24 by 24 floats.
func.func @product(%swap: i1, %a: !llvm.ptr, %b: !llvm.ptr, %c: !llvm.ptr) {
  %left = arith.select %swap, %b, %a : !llvm.ptr
  %right = arith.select %swap, %a, %b : !llvm.ptr
  affine.for %i = 0 to 24 {
    affine.for %j = 0 to 24 {
      affine.for %k = 0 to 24 {
        %row = arith.index_cast %i : index to i64
        %column = arith.index_cast %j : index to i64
        %step = arith.index_cast %k : index to i64
        %p = llvm.getelementptr inbounds %left[%row, %step] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<24 x f32>
        %q = llvm.getelementptr inbounds %right[%step, %column] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<24 x f32>
        %r = llvm.getelementptr inbounds %c[%row, %column] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<24 x f32>
        %x = llvm.load %p : !llvm.ptr -> f32
        %y = llvm.load %q : !llvm.ptr -> f32
        %old = llvm.load %r : !llvm.ptr -> f32
        %term = arith.mulf %x, %y : f32
        %new = arith.addf %old, %term : f32
        llvm.store %new, %r : f32, !llvm.ptr
      }
    }
  }
  return
}
