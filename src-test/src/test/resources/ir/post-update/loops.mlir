// PASSES: vpto-soft-postupdate
// OPTIONS: remarks

// One address shares a pointer, which starts at the first address. Another offset or unit does not.
// CHECK: [converted]
// CHECK: %[[A:[0-9]+]] = pto.addptr %arg0, %c128 :
// CHECK-NEXT: %[[B:[0-9]+]] = pto.addptr %arg0, %c136 :
// CHECK-NEXT: %[[C:[0-9]+]] = pto.addptr %arg0, %c32 :
// CHECK-NEXT: iter_args(%[[P:arg[0-9]]] = %[[A]], %[[Q:arg[0-9]]] = %[[B]], %[[R:arg[0-9]]] = %[[C]])
// CHECK-NEXT: pto.vlds %[[P]][%c64] {dist = "NORM", mark}
// CHECK-NEXT: %[[NEXT:[0-9]+]] = pto.vsts %{{.*}}, %[[P]][%c64]
// CHECK-NEXT: pto.vsts %{{.*}}, %[[Q]][%c64]
// CHECK-NEXT: pto.psts %arg1, %[[R]][%c64]
// CHECK-NEXT: scf.yield %[[NEXT]],
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
func.func @groups(%b: !p, %mask: !m) {
  %c8 = arith.constant 8 : index
  %c64 = arith.constant 64 : index
  %c128 = arith.constant 128 : index
  %c320 = arith.constant 320 : index
  pto.vecscope {
    scf.for %i = %c128 to %c320 step %c64 {
      %v = pto.vlds %b[%i] {mark, dist = "NORM"} : !p -> !v
      pto.vsts %v, %b[%i], %mask : !v, !p, !m
      %o = arith.addi %i, %c8 : index
      pto.vsts %v, %b[%o], %mask : !v, !p, !m
      pto.psts %mask, %b[%i], "NORM" : !m, !p, index
    }
  }
  return
}
// -----
// A late increment is copied. Of two carried offsets, the one that is read afterwards stays.
// CHECK: %[[L:[0-9]+]]:3 = scf.for %[[I:arg[0-9]]]
// CHECK-NEXT: %[[D:[0-9]+]] = arith.andi %[[I]], %arg3
// CHECK-NEXT: pto.vsts %arg1, %{{.*}}[%[[D]]]
// CHECK-NEXT: pto.vsts %arg1, %{{.*}}[%c8]
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.yield
// CHECK: pto.vsts %arg1, %arg0[%[[L]]#0]
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
func.func @carried(%b: !p, %v: !v, %mask: !m, %bits: index) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  pto.vecscope {
    %r:2 = scf.for %i = %c0 to %c32 step %c8 iter_args(%o = %c0, %kept = %c0) -> (index, index) {
      pto.vsts %v, %b[%o], %mask : !v, !p, !m
      pto.vsts %v, %b[%kept], %mask : !v, !p, !m
      %d = arith.andi %i, %bits : index
      %next = arith.addi %o, %d : index
      %more = arith.addi %kept, %c8 : index
      scf.yield %next, %more : index, index
    }
    pto.vsts %v, %b[%r#1], %mask : !v, !p, !m
  }
  return
}
// -----
// An unsigned counter that adds 224 moves by -32. A run-time pitch is multiplied by a run-time step.
// CHECK: %[[S:[0-9]+]] = arith.muli %{{.*}}, %{{.*}} : index
// CHECK: pto.vsts %arg1, %{{.*}}[%c-32]
// CHECK-NEXT: pto.vsts %arg1, %{{.*}}[%[[S]]]
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
func.func @changes(%b: !p, %v: !v, %mask: !m, %pitch: index, %step: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c96_i8 = arith.constant 96 : i8
  %cm32_i8 = arith.constant -32 : i8
  pto.vecscope {
    %outer = scf.for %j = %c0 to %c3 step %c1 iter_args(%x = %c96_i8) -> i8 {
      %o = arith.index_castui %x : i8 to index
      pto.vsts %v, %b[%o], %mask : !v, !p, !m
      %scaled = arith.muli %j, %step : index
      %row = arith.muli %scaled, %pitch : index
      pto.vsts %v, %b[%row], %mask : !v, !p, !m
      %next = arith.addi %x, %cm32_i8 : i8
      scf.yield %next : i8
    }
  }
  return
}
// -----
// CHECK: [unknown-step]
// CHECK-NEXT: [unknown-step]
// CHECK-NEXT: [zero-step]
// CHECK-NEXT: [unavailable-step]
// CHECK-NEXT: [inexact-step]
// CHECK-NEXT: [step-range]
// CHECK-NEXT: [inexact-start]
// CHECK-NEXT: [other-amount]
// CHECK-NEXT: [short-run]
// CHECK-NOT: -> !pto.ptr<f32, ub>, !pto.ptr
// CHECK: scf.yield %{{[0-9]+}}, %{{[0-9]+}} : index, i8
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
func.func @refused(%b: !p, %v: !v, %mask: !m, %by: index, %c: i1, %state: !pto.align) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c12 = arith.constant 12 : index
  %c400000 = arith.constant 400000 : index
  %c0_i16 = arith.constant 0 : i16
  %c100_i8 = arith.constant 100 : i8
  %c3_i32 = arith.constant 3 : i32
  pto.vecscope {
    %r:2 = scf.for %i = %c0 to %c12 step %c4 iter_args(%o = %c0, %x = %c100_i8) -> (index, i8) {
      %square = arith.muli %i, %i : index
      %a = pto.vlds %b[%square] : !p -> !v
      %wraps = arith.index_cast %x : i8 to index
      %w = pto.vlds %b[%wraps] : !p -> !v
      pto.vsts %v, %b[%c4], %mask : !v, !p, !m
      pto.vsts %v, %b[%o], %mask : !v, !p, !m
      %near = pto.addptr %b, %i : !p -> !p
      pto.vsstb %v, %near, %c0_i16, %c0_i16, %mask : !v, !p, i16, i16, !m
      %much = arith.muli %i, %c400000 : index
      %far = pto.addptr %b, %much : !p -> !p
      pto.vsstb %v, %far, %c0_i16, %c0_i16, %mask : !v, !p, i16, i16, !m
      pto.psts %mask, %near[%c2], "NORM" : !m, !p, index
      %s = pto.vstus %state, %c3_i32, %v, %near : !pto.align, i32, !v, !p -> !pto.align
      scf.if %c {
        pto.vsts %v, %b[%i], %mask : !v, !p, !m
      }
      %d = arith.remui %i, %by : index
      %next = arith.addi %o, %d : index
      %more = arith.addi %x, %c100_i8 : i8
      scf.yield %next, %more : index, i8
    }
  }
  return
}
// -----
// Streams: the load gains its step, and the store keeps its amount. An i32 offset is signed.
// CHECK: pto.addptr %arg2, %c-3 :
// CHECK: pto.vldus %{{.*}}, %{{.*}}, %c48 : !pto.ptr<f32, ub>, !pto.align, index
// CHECK-NEXT: pto.vstus %{{.*}}, %c48_i32, {{.*}} -> !pto.align, !pto.ptr
// CHECK-NEXT: pto.sprsti "AR", %{{.*}}[%c48_i32]
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
func.func @streams(%from: !p, %to: !p, %words: !pto.ptr<ui32, ub>) {
  %c0 = arith.constant 0 : index
  %c48 = arith.constant 48 : index
  %c144 = arith.constant 144 : index
  %c48_i32 = arith.constant 48 : i32
  %cm3_i32 = arith.constant -3 : i32
  pto.vecscope {
    %open = pto.vldas %from : !p -> !pto.align
    %empty = pto.init_align : !pto.align
    %last = scf.for %i = %c0 to %c144 step %c48 iter_args(%state = %empty) -> !pto.align {
      %p = pto.addptr %from, %i : !p -> !p
      %q = pto.addptr %to, %i : !p -> !p
      %r = pto.addptr %words, %i : <ui32, ub> -> <ui32, ub>
      %v, %unused = pto.vldus %p, %open : !p, !pto.align -> !v, !pto.align
      %next = pto.vstus %state, %c48_i32, %v, %q : !pto.align, i32, !v, !p -> !pto.align
      pto.sprsti "AR", %r[%cm3_i32] : !pto.ptr<ui32, ub>, i32
      scf.yield %next : !pto.align
    }
    pto.vstar %last, %to : !pto.align, !p
  }
  return
}
// -----
// A strict scope gets its own constants.
// PASSES: vpto-soft-postupdate,canonicalize,cse
// CHECK: pto.strict_vecscope(%arg0) {
// CHECK: %c128 = arith.constant 128
// CHECK: pto.vsts %{{.*}}[%c128], {{.*}} -> !pto.ptr<f32, ub>
// CHECK: } : (!pto.ptr<f32, ub>) -> ()
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
func.func @strict(%outer: !p) {
  pto.strict_vecscope(%outer) {
  ^bb0(%b: !p):
    %c0 = arith.constant 0 : index
    %c64 = arith.constant 64 : index
    %c192 = arith.constant 192 : index
    %one = arith.constant 1.0 : f32
    %mask = pto.pge_b32 "PAT_VL4" : !m
    %v = pto.vdup %one, %mask : f32, !m -> !v
    scf.for %i = %c0 to %c192 step %c64 {
      %k = arith.addi %i, %i : index
      pto.vsts %v, %b[%k], %mask : !v, !p, !m
    }
  } : (!p) -> ()
  return
}
