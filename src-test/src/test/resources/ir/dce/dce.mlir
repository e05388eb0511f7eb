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
// INCONCLUSIVE: no function
// CHECK: module {
// CHECK-NEXT: "my.anything"()
// CHECK-NEXT: }
%0 = arith.constant 1 : i32
%1 = "my.anything"() : () -> i32

// -----
// A counter that is sure to fail its test ends the loop, even if it has to wrap first.
// CHECK-NOT: scf.while
func.func @below(%start: i8, %n: i8) -> i8 {
  %step = arith.constant 1 : i8
  %last = scf.while (%i = %start) : (i8) -> i8 {
    %more = arith.cmpi slt, %i, %n : i8
    scf.condition(%more) %i : i8
  } do {
  ^bb0(%j: i8):
    %next = arith.addi %j, %step : i8
    scf.yield %next : i8
  }
  return %start : i8
}
func.func @odd_step(%start: i8, %n: i8) -> i8 {
  %step = arith.constant -3 : i8
  %last = scf.while (%i = %start) : (i8) -> i8 {
    %more = arith.cmpi ne, %n, %i : i8
    scf.condition(%more) %i : i8
  } do {
  ^bb0(%j: i8):
    %next = arith.addi %j, %step : i8
    scf.yield %next : i8
  }
  return %start : i8
}
func.func @room_above(%start: i8, %n: i8) -> i8 {
  %step = arith.constant 4 : i8
  %limit = arith.constant 251 : i8
  %last = scf.while (%i = %start) : (i8) -> i8 {
    %more = arith.cmpi ule, %i, %limit : i8
    scf.condition(%more) %i : i8
  } do {
  ^bb0(%j: i8):
    %next = arith.addi %j, %step : i8
    scf.yield %next : i8
  }
  return %start : i8
}
