// PASSES: print<da>
// What the analysis cannot express must not make two accesses look independent.

// CHECK-LABEL: 'divided_by_a_symbol'
// CHECK:       da analyze - output [<>]
// CHECK-NOT:   none
func.func @divided_by_a_symbol(%A: memref<?xf32>, %v: f32, %n: index) {
  affine.for %i = 0 to 8 {
    affine.store %v, %A[%i floordiv symbol(%n)] : memref<?xf32>
    affine.store %v, %A[%i ceildiv symbol(%n)] : memref<?xf32>
    affine.store %v, %A[%i mod symbol(%n)] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: 'clamped'
// CHECK:       da analyze - output [<>]
func.func @clamped(%A: memref<?xf32>, %v: f32) {
  affine.for %i = 0 to 8 {
    %j = affine.min affine_map<(d0) -> (d0, 3)>(%i)
    memref.store %v, %A[%j] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: 'scalable'
// CHECK:       da analyze - confused
func.func @scalable(%A: !llvm.ptr, %v: vector<[4]xi32>) {
  affine.for %i = 0 to 8 {
    %index = arith.index_cast %i : index to i64
    %at = llvm.getelementptr inbounds %A[%index] : (!llvm.ptr, i64) -> !llvm.ptr, vector<4xi32>
    llvm.store %v, %at : vector<[4]xi32>, !llvm.ptr
  }
  return
}

// The index is cut to the width of a pointer, so it is always 0.
// CHECK-LABEL: 'wide_index'
// CHECK:       da analyze - output [<>]
func.func @wide_index(%A: !llvm.ptr, %v: i8) {
  %shift = arith.constant 64 : i128
  affine.for %i = 0 to 8 {
    %wide = arith.index_cast %i : index to i128
    %index = arith.shli %wide, %shift overflow<nsw> : i128
    %at = llvm.getelementptr %A[%index] : (!llvm.ptr, i128) -> !llvm.ptr, i8
    llvm.store %v, %at : i8, !llvm.ptr
  }
  return
}

// -----
// The exact test runs out of steps. There are more iterations than elements, so some collide.
// CHECK: da analyze - output [* * * * * *]
func.func @knapsack(%A: memref<?x?xf32>, %v: f32) {
  affine.for %a = 0 to 1000 {
    affine.for %b = 0 to 1000 {
      affine.for %c = 0 to 1000 {
        affine.for %d = 0 to 1000 {
          affine.for %e = 0 to 1000 {
            affine.for %f = 0 to 1000 {
              affine.store %v, %A[
                %a * 10007 + %b * 12011 + %c * 14009 + %d * 16001 + %e * 18013 + %f * 20011,
                %a * 9001 + %b * 7013 + %c * 5003 + %d * 3011 + %e * 8009 + %f * 6007] : memref<?x?xf32>
            }
          }
        }
      }
    }
  }
  return
}
