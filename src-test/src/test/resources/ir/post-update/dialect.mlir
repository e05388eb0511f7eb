// PASSES: cse

// Streams are never merged, and what is not declared is kept.
// CHECK: (%arg0: !pto.ptr<f32, ub>, %arg1: !pto.ptr<i8, gm>, %arg2: !pto.tile<4>)
// CHECK: pto.init_align
// CHECK-NEXT: pto.init_align
// CHECK-NEXT: pto.vldas
// CHECK-NEXT: pto.vldas
// CHECK-NEXT: "pto.other"
// CHECK-NEXT: pto.vecscope {
// CHECK-NEXT: pto.vstar
!p = !pto.ptr<f32, ub>
func.func @f(%b: !p, %global: !pto.ptr<i8>, %tile: !pto.tile<4>) {
  %0 = pto.init_align : !pto.align
  %1 = pto.init_align : !pto.align
  %2 = pto.vldas %b : !p -> !pto.align
  %3 = pto.vldas %b : !p -> !pto.align
  "pto.other"(%0, %1, %2, %3) : (!pto.align, !pto.align, !pto.align, !pto.align) -> ()
  "pto.vecscope"() ({
    "pto.vstar"(%0, %b) : (!pto.align, !p) -> ()
  }) : () -> ()
  return
}
// -----
// FAILS:
// CHECK: error: a vector register has 2048 bits
func.func @f(%v: !pto.vreg<32xf32>) {
  return
}
// -----
// FAILS:
// CHECK: error: {{.*}}'b8', 'b16' or 'b32'
func.func @f(%m: !pto.mask<b64>) {
  return
}
// -----
// FAILS:
// CHECK: error: {{.*}}outside gm
!v = !pto.vreg<64xf32>
func.func @f(%b: !pto.ptr<f32>, %i: index) {
  %v = pto.vlds %b[%i] : !pto.ptr<f32> -> !v
  return
}
// -----
// FAILS:
// CHECK: error: the result 'updated'
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
func.func @f(%b: !p, %i: index) {
  %v, %q = pto.vlds %b[%i] : !p -> !v, !pto.ptr<i32, ub>
  return
}
// -----
// FAILS:
// CHECK: error: {{.*}}needs a step if
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
func.func @f(%b: !p, %a: !pto.align) {
  %r:3 = pto.vldus %b, %a : !p, !pto.align -> !v, !pto.align, !p
  return
}
// -----
// FAILS:
// CHECK: error: {{.*}}within one space
!p = !pto.ptr<f32, ub>
func.func @f(%b: !p) {
  %q = pto.castptr %b : !p -> !pto.ptr<f32>
  return
}
// -----
// FAILS:
// CHECK: error: {{.*}}cannot be inside 'pto.vecscope'
func.func @f() {
  pto.vecscope { pto.barrier <PIPE_V> }
  return
}
// -----
// FAILS:
// CHECK: error: {{.*}}does not dominate
!p = !pto.ptr<f32, ub>
func.func @f(%b: !p) {
  pto.vecscope {
    pto.vstar %late, %b : !pto.align, !p
    %late = pto.init_align : !pto.align
  }
  return
}
