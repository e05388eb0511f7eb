// PASSES: canonicalize
// CHECK-LABEL: @constants(
// CHECK-NOT: extended
// CHECK: return %c97_i8, %true, %c-44_i8, %c-2_i8, %c-44_i8, %c98_i8
func.func @constants() -> (i8, i1, i8, i8, i8, i8) {
  %a = arith.constant -3 : i8
  %b = arith.constant 100 : i8
  %0:2 = arith.addui_extended %a, %b : i8, i1
  %1:2 = arith.mulsi_extended %a, %b : i8
  %2:2 = arith.mului_extended %a, %b : i8
  return %0#0, %0#1, %1#0, %1#1, %2#0, %2#1 : i8, i1, i8, i8, i8, i8
}

// -----
// CHECK-LABEL: @neutral(
// CHECK-NOT: extended
// CHECK: %0 = arith.cmpi slt, %arg0, %c0_i8
// CHECK-NEXT: %1 = arith.extsi %0
// CHECK-NEXT: return %arg0, %false, %c0_i8, %arg0, %1, %arg0, %c0_i8
func.func @neutral(%x: i8) -> (i8, i1, i8, i8, i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %0:2 = arith.addui_extended %zero, %x : i8, i1
  %1:2 = arith.mulsi_extended %x, %zero : i8
  %2:2 = arith.mulsi_extended %one, %x : i8
  %3:2 = arith.mului_extended %x, %one : i8
  return %0#0, %0#1, %1#1, %2#0, %2#1, %3#0, %3#1 : i8, i1, i8, i8, i8, i8, i8
}

// -----
// CHECK-LABEL: @lanes(
// CHECK: arith.constant dense<[true, false]>
// CHECK-NOT: extended
func.func @lanes() -> i1 {
  %a = arith.constant dense<[-1, 100]> : vector<2xi8>
  %one = arith.constant dense<1> : vector<2xi8>
  %0:2 = arith.addui_extended %a, %one : vector<2xi8>, vector<2xi1>
  %1 = "my.use"(%0#1) : (vector<2xi1>) -> i1
  return %1 : i1
}

// -----
// A true i1 is -1, an index cannot be extended to, and adding 1 may carry.
// CHECK-LABEL: @kept(
// CHECK: arith.mulsi_extended %arg0, %true
// CHECK: arith.mulsi_extended %arg1, %c1
// CHECK: arith.addui_extended %arg0, %true
func.func @kept(%b: i1, %i: index) -> (i1, index, i1) {
  %true = arith.constant true
  %one = arith.constant 1 : index
  %0:2 = arith.mulsi_extended %b, %true : i1
  %1:2 = arith.mulsi_extended %i, %one : index
  %2:2 = arith.addui_extended %b, %true : i1, i1
  return %0#1, %1#1, %2#1 : i1, index, i1
}
