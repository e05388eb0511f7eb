// PASSES: dce
// CHECK-LABEL: @unused(
// CHECK-NEXT: memref.store
// CHECK-NEXT: call @use_i32
// CHECK-NEXT: return
func.func private @use_i32(i32)
func.func @unused(%m: memref<8xi32>, %a: i32, %i: index) {
  %0 = arith.muli %a, %a : i32
  %1 = affine.for %j = 0 to 4 iter_args(%sum = %a) -> i32 {
    %2 = affine.load %m[%j] : memref<8xi32>
    %3 = arith.addi %2, %0 : i32
    affine.yield %3 : i32
  }
  %4 = memref.alloc() : memref<i32>
  memref.store %a, %m[%i] : memref<8xi32>
  call @use_i32(%a) : (i32) -> ()
  return
}

// -----
// CHECK: module {
// CHECK-NEXT: "my.anything"()
// CHECK-NEXT: }
%0 = arith.constant 1 : i32
%1 = "my.anything"() : () -> i32
