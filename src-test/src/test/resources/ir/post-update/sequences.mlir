// PASSES: vpto-soft-postupdate
// OPTIONS: remarks

// The last member of a refused run heads the next, and the last of a run stays plain.
// CHECK: [short-run]
// CHECK: pto.vsts %arg1, %arg0[%c8]
// CHECK-NEXT: %[[A:[0-9]+]] = pto.addptr %arg0, %c200
// CHECK-NEXT: %[[B:[0-9]+]] = pto.vsts %arg1, %[[A]][%c64]
// CHECK-NEXT: %[[C:[0-9]+]] = pto.vsts %arg1, %[[B]][%c64]
// CHECK-NEXT: {{^ *}}pto.vsts %arg1, %[[C]][%c0]
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
func.func @restart(%b: !p, %v: !v, %mask: !m) {
  %c8 = arith.constant 8 : index
  %c200 = arith.constant 200 : index
  %c264 = arith.constant 264 : index
  %c328 = arith.constant 328 : index
  pto.vecscope {
    pto.vsts %v, %b[%c8], %mask : !v, !p, !m
    pto.vsts %v, %b[%c200], %mask : !v, !p, !m
    pto.vsts %v, %b[%c264], %mask : !v, !p, !m
    pto.vsts %v, %b[%c328], %mask : !v, !p, !m
  }
  return
}
// -----
// A second run of the pass does not join what lies on both sides of a finished chain.
// PASSES: vpto-soft-postupdate,vpto-soft-postupdate
// CHECK: {{^ *}}pto.vsts %arg1, %arg0[%c0]
// CHECK-NEXT: {{^ *}}pto.vsts %arg1, %arg0[%c64]
// CHECK-NEXT: pto.addptr %arg0, %c1000
// CHECK: {{^ *}}pto.vsts %arg1, %arg0[%c128]
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
func.func @twice(%b: !p, %v: !v, %mask: !m) {
  %c0 = arith.constant 0 : index
  %c64 = arith.constant 64 : index
  %c128 = arith.constant 128 : index
  %c1000 = arith.constant 1000 : index
  %c1008 = arith.constant 1008 : index
  %c1016 = arith.constant 1016 : index
  pto.vecscope {
    pto.vsts %v, %b[%c0], %mask : !v, !p, !m
    pto.vsts %v, %b[%c64], %mask : !v, !p, !m
    pto.vsts %v, %b[%c1000], %mask : !v, !p, !m
    pto.vsts %v, %b[%c1008], %mask : !v, !p, !m
    pto.vsts %v, %b[%c1016], %mask : !v, !p, !m
    pto.vsts %v, %b[%c128], %mask : !v, !p, !m
  }
  return
}
// -----
// The step is the second result of an operation that comes too late, so that is copied.
// CHECK: %{{[0-9]+}}, %[[REST:[0-9]+]] = pto.plt_b32 %arg3
// CHECK-NEXT: %[[K:[0-9]+]] = arith.index_cast %[[REST]]
// CHECK-NEXT: pto.vsts %arg1, %arg0[%[[K]]]
// CHECK-NOT: arith.addi
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
func.func @late(%b: !p, %v: !v, %mask: !m, %count: i32) {
  %c0 = arith.constant 0 : index
  pto.vecscope {
    pto.vsts %v, %b[%c0], %mask : !v, !p, !m
    %unused, %rest = pto.plt_b32 %count : i32 -> !m, i32
    %k = arith.index_cast %rest : i32 to index
    %twice = arith.addi %k, %k : index
    pto.vsts %v, %b[%k], %mask : !v, !p, !m
    pto.vsts %v, %b[%twice], %mask : !v, !p, !m
  }
  return
}
// -----
// 8 * k elements are k blocks, but 16 * k might not fit in 16 bits.
// CHECK: [converted]
// CHECK: [step-range]
// CHECK: pto.vsstb %arg1, %arg0, %c0_i16, %arg3,
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
func.func @blocks(%b: !p, %v: !v, %mask: !m, %k: i16) {
  %c8 = arith.constant 8 : index
  %c0_i16 = arith.constant 0 : i16
  %wide = arith.index_castui %k : i16 to index
  %step = arith.muli %wide, %c8 : index
  %p1 = pto.addptr %b, %step : !p -> !p
  %p2 = pto.addptr %p1, %step : !p -> !p
  %p3 = pto.addptr %p2, %step : !p -> !p
  %p4 = pto.addptr %p3, %step : !p -> !p
  pto.vecscope {
    pto.vsstb %v, %b, %c0_i16, %c0_i16, %mask : !v, !p, i16, i16, !m
    pto.vsstb %v, %p1, %c0_i16, %c0_i16, %mask : !v, !p, i16, i16, !m
    pto.vsstb %v, %p2, %c0_i16, %c0_i16, %mask : !v, !p, i16, i16, !m
    %from_b = pto.vsldb %b, %c0_i16, %c0_i16, %mask : !p, i16, i16, !m -> !v
    %from_p2 = pto.vsldb %p2, %c0_i16, %c0_i16, %mask : !p, i16, i16, !m -> !v
    %from_p4 = pto.vsldb %p4, %c0_i16, %c0_i16, %mask : !p, i16, i16, !m -> !v
  }
  return
}
// -----
// CHECK: [unknown-element]
// CHECK-NEXT: [unknown-element]
// CHECK-NEXT: [mixed-elements]
// CHECK-NEXT: [unknown-unit]
// CHECK-NEXT: warning: this 'pto.vlds' is outside{{.*}}'pto-infer-vpto-vecscope' first [outside-vecscope]
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
func.func @no_candidates(%b: !p, %half: !pto.ptr<f16, ub>, %small: !pto.ptr<!pto.hif8, ub>, %row: memref<64xf32>, %i: index) {
  pto.vecscope {
    %0 = pto.vlds %small[%i] : !pto.ptr<!pto.hif8, ub> -> !pto.vreg<256x!pto.hif8>
    %1 = pto.vlds %row[%i] : memref<64xf32> -> !v
    %2 = pto.vlds %half[%i] : !pto.ptr<f16, ub> -> !v
    %3 = pto.pldi %b[%i], "NORM" : !p, index -> !m
  }
  %4 = pto.vlds %b[%i] : !p -> !v
  return
}
