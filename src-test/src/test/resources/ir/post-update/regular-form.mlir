// PASSES: verify
// Unlisted operations print back on one line, wherever the input broke them.
// CHECK: %0 = pto.alloc_tile valid_row = %arg0 : !pto.tile_buf<vec, 8x8xf32, valid=?x8>
// CHECK-NEXT: %1 = pto.make_tensor_view %arg1, shape = [%arg0], strides = [%arg0] {layout = #pto.layout<nd>} : !pto.tensor_view<?xf32>
// CHECK-NEXT: pto.tload ins(%1 : !pto.tensor_view<?xf32>) outs(%0 : !pto.tile_buf<vec, 8x8xf32, valid=?x8>)
// CHECK-NEXT: pto.set_atomic_none
// CHECK-NEXT: %2:2 = pto.split %arg1[%arg0], "LOW" : <f32, gm> -> f32, i1
// CHECK-NEXT: pto.rls_buf[<TLOAD>, 0, -1]
// CHECK-NEXT: "pto.generic"()
// CHECK-NEXT: pto.tpush(%0 : !pto.tile_buf<vec, 8x8xf32, valid=?x8>) {id = 0, split = 1}
// CHECK-NEXT: pto.launch @take<<<%arg0, %arg0>>>(%2#0) : (f32) -> ()
// CHECK-NEXT: call @take(%0)
// CHECK-NEXT: pto.last %arg0
// CHECK-NEXT: return
func.func private @take(!pto.tile_buf<vec,8x8xf32,valid=?x8>)
func.func @f(%n: index, %g: !pto.ptr<f32>) {
  %tile = pto.alloc_tile valid_row = %n
    : !pto.tile_buf<vec, 8x8xf32, // The rows are dynamic.
                    valid = ?x8>
  %view = pto.make_tensor_view %g,
    shape = [%n], strides = [%n]
    {layout = #pto.layout<nd>} : !pto.tensor_view<?xf32>
  pto.tload ins(
      %view : !pto.tensor_view<?xf32>
    )
    outs(%tile : !pto.tile_buf<vec, 8x8xf32, valid=?x8>)
  pto.set_atomic_none
  %x, %ok = pto.split %g[%n], "LOW" : <f32, gm>
    -> f32, i1
  pto.rls_buf[<TLOAD>, 0, -1]
  "pto.generic"() : () -> ()
  pto.tpush(%tile : !pto.tile_buf<vec, 8x8xf32, valid=?x8>) {id = 0, split = 1}
  pto.launch @take<<<%n, %n>>>(%x) : (f32) -> ()
  call @take(%tile) : (!pto.tile_buf<vec, 8x8xf32, valid=?x8>) -> ()
  pto.last %n loc("kernel.py":1:2)
  return
}
// -----
// The generic form keeps what only the custom syntax said.
// OPTIONS: generic
// CHECK: "pto.set_loop_size_outtoub"(%arg0, %arg0) {fast} : (i64, i64) -> ()
// CHECK-NEXT: "pto.get_buf"() <{literals = ["PIPE_V"], syntax = "#, 1, 0"}> : () -> ()
func.func @f(%a: i64) {
  pto.set_loop_size_outtoub %a, %a {fast} : i64, i64
  pto.get_buf "PIPE_V", 1, 0
  return
}
// -----
// An unlisted operation may have any effect, and keeps what it names. A listed one is merged.
// PASSES: cse,symbol-dce
// CHECK: func.func private @named
// CHECK: pto.get_ctrl
// CHECK-NEXT: pto.get_ctrl
// CHECK-NEXT: %[[LT:[0-9]+]] = pto.vcmp %arg0, %arg0, %arg1, "lt"
// CHECK-NEXT: %[[LE:[0-9]+]] = pto.vcmp %arg0, %arg0, %arg1, "le"
// CHECK-NEXT: pto.show @named, %[[LT]], %[[LT]], %[[LE]]
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
func.func private @named()
func.func @f(%v: !v, %mask: !m) {
  %0 = pto.get_ctrl : i64
  %1 = pto.get_ctrl : i64
  %2 = pto.vcmp %v, %v, %mask, "lt" : !v, !v, !m -> !m
  %3 = pto.vcmp %v, %v, %mask, "lt" : !v, !v, !m -> !m
  %4 = pto.vcmp %v, %v, %mask, "le" : !v, !v, !m -> !m
  pto.show @named, %2, %3, %4
  return
}
// -----
// CHECK: nburst(%arg0, %arg0, %arg0) loop(%arg0, %arg1, %arg1) loop(%arg1, %arg0, %arg0) pad(%arg2, %arg0, %arg1) : {{.*}}ub>, i64, i64, i64, i64, i64, loop i64, i64, i64, loop i64, i64, i64, pad f32, i64, i64
// CHECK-NEXT: nburst(%arg0, %arg0, %arg0) pad(%arg2) : {{.*}}, i64, pad f32
// CHECK-NEXT: l2_cache_ctl(%arg1) loop(%arg0, %arg0, %arg1) : {{.*}}gm>, i64, i64, i64, i64, i64, loop i64, i64, i64
// CHECK-NEXT: pto.section.simt<<<32, 1, 1>>> {
// CHECK: pto.fusion_region {
// CHECK-NEXT: pto.yield(%arg0) : (i64) -> ()
// CHECK-NEXT: } : i64
// CHECK: pto.yield() : () -> ()
// CHECK: pto.vzunpack %arg5, %arg6 : !pto.vreg<256xui8> -> !pto.vreg<128xui16>
// CHECK-NEXT: pto.vstsx2 %{{.*}}, %arg3[%arg6], "INTLV_B16", %arg7 :
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
!w = !pto.vreg<128xui16>
func.func @f(%a: i64, %c: i64, %x: f32, %b: !p, %g: !pto.ptr<f32>, %v: !pto.vreg<256xui8>, %i: index, %mask: !m) {
  pto.mte_gm_ub %g, %b, %a, %a nburst(%a, %a, %a) loop(%a, %c, %c) loop(%c, %a, %a) pad(%x, %a, %c)
    : !pto.ptr<f32>, !p, i64, i64, i64, i64, i64, loop i64, i64, i64, loop i64, i64, i64, pad f32, i64, i64
  pto.mte_gm_ub %g, %b, %a, %a nburst(%a, %a, %a) pad(%x) : !pto.ptr<f32>, !p, i64, i64, i64, i64, i64, pad f32
  pto.mte_ub_gm %b, %g, %a nburst(%a, %a, %a) l2_cache_ctl(%c) loop(%a, %a, %c)
    : !p, !pto.ptr<f32>, i64, i64, i64, i64, i64, loop i64, i64, i64
  pto.section.simt<<<32, 1, 1>>> {
    %id = pto.get_tid_x : i32
  }
  %r = pto.fusion_region {
    pto.yield(%a) : (i64) -> ()
  } : i64
  pto.fusion_region {
    pto.yield() : () -> ()
  } :
  %w = pto.vzunpack %v, %i : !pto.vreg<256xui8> -> !w
  pto.vstsx2 %w, %w, %b[%i], "INTLV_B16", %mask : !w, !w, !p, index, !m
  return
}
// -----
// FAILS:
// CHECK: error: {{.*}}does not give the whole type of each result
func.func @f(%a: i64, %b: !pto.ptr<f32, ub>, %g: !pto.ptr<f32>) {
  %r = pto.query %a
  return
}
// -----
// FAILS:
// CHECK: error: 'pto.set_ctrl' has no operand of the type {{.*}}i32
func.func @f(%a: i64, %b: !pto.ptr<f32, ub>, %g: !pto.ptr<f32>) {
  pto.set_ctrl %a : i32
  return
}
// -----
// FAILS:
// CHECK: error: '%c' is not defined before this use
func.func @f(%a: i64, %b: !pto.ptr<f32, ub>, %g: !pto.ptr<f32>) {
  pto.set_ctrl %c : i64
  return
}
// -----
// FAILS:
// CHECK: error: expected ')'
func.func @f(%a: i64, %b: !pto.ptr<f32, ub>, %g: !pto.ptr<f32>) {
  pto.tneg ins(%a : i64]
  return
}
// -----
// FAILS:
// CHECK: error: {{.*}}has a region; post it in the generic form
func.func @f(%a: i64, %b: !pto.ptr<f32, ub>, %g: !pto.ptr<f32>) {
  pto.task { pto.set_ctrl %a : i64 }
  return
}
// -----
// FAILS:
// CHECK: error: {{.*}}has 1 results, but 2 are named
func.func @f(%a: i64, %b: !pto.ptr<f32, ub>, %g: !pto.ptr<f32>) {
  %x, %y = pto.one %a : i64 -> i64
  return
}
// -----
// FAILS:
// CHECK: error: this clause takes a count and two strides
func.func @f(%a: i64, %b: !pto.ptr<f32, ub>, %g: !pto.ptr<f32>) {
  pto.mte_ub_gm %b, %g, %a nburst(%a, %a, %a) loop(%a, %a) : !pto.ptr<f32, ub>, !pto.ptr<f32>
  return
}
// -----
// FAILS:
// CHECK: error: {{.*}}needs an argument of the same type
func.func @f(%a: i64, %b: !pto.ptr<f32, ub>, %g: !pto.ptr<f32>) {
  pto.strict_vecscope(%a) { ^bb0(%x: i32): } : (i64) -> ()
  return
}
