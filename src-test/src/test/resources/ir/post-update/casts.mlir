// OPTIONS: remarks
// PASSES: vpto-soft-postupdate
// The step is converted to the elements after the cast, which is repeated before the loop.
// CHECK: %[[FIRST:[0-9]+]] = pto.addptr %arg0, %c128
// CHECK-NEXT: %[[CAST:[0-9]+]] = pto.castptr %[[FIRST]]
// CHECK-NEXT: scf.for {{.*}} iter_args(%[[P:arg[0-9]+]] = %[[CAST]])
// CHECK-NEXT: pto.vsts %arg1, %[[P]][%c64]
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
!h = !pto.ptr<f16, ub>
func.func @elements(%b: !h, %v: !v, %mask: !m) {
  %c128 = arith.constant 128 : index
  %c512 = arith.constant 512 : index
  %c0 = arith.constant 0 : index
  pto.vecscope {
    scf.for %i = %c128 to %c512 step %c128 {
      %half = pto.addptr %b, %i : !h -> !h
      %p = pto.castptr %half : !h -> !p
      pto.vsts %v, %p[%c0], %mask : !v, !p, !m
    }
  }
  return
}
// -----
// CHECK: %[[CAST:[0-9]+]] = pto.castptr %c1024_i64
// CHECK-NEXT: scf.for {{.*}} iter_args(%[[P:arg[0-9]+]] = %[[CAST]])
// CHECK-NEXT: pto.vsts %arg0, %[[P]][%c64]
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
func.func @numbers(%v: !v, %mask: !m) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %row = arith.constant 256 : i64
  %start = arith.constant 1024 : i64
  pto.vecscope {
    scf.for %i = %c0 to %c3 step %c1 {
      %k = arith.index_cast %i : index to i64
      %bytes = arith.muli %k, %row : i64
      %address = arith.addi %start, %bytes : i64
      %p = pto.castptr %address : i64 -> !p
      pto.vsts %v, %p[%c0], %mask : !v, !p, !m
    }
  }
  return
}
// -----
// Half an element is no step, and a narrow address may wrap.
// CHECK: [unknown-step]
// CHECK-NEXT: [unknown-step]
// CHECK-NOT: iter_args
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
!h = !pto.ptr<f16, ub>
func.func @refused(%b: !h, %v: !v, %mask: !m, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  pto.vecscope {
    scf.for %i = %c0 to %n step %c1 {
      %half = pto.addptr %b, %i : !h -> !h
      %p = pto.castptr %half : !h -> !p
      pto.vsts %v, %p[%c0], %mask : !v, !p, !m
      %narrow = arith.index_cast %i : index to i8
      %q = pto.castptr %narrow : i8 -> !p
      pto.vsts %v, %q[%i], %mask : !v, !p, !m
    }
  }
  return
}
// -----
// Accesses with a cast each form a run. Those that share their casts stay in one run for each.
// CHECK-LABEL: func.func @own
// CHECK: %[[A:[0-9]+]] = pto.vsts %arg0, %{{[0-9]+}}[%c128]
// CHECK-NEXT: %[[B:[0-9]+]] = pto.vsts %arg0, %[[A]][%c128]
// CHECK-NEXT: pto.vsts %arg0, %[[B]][%c0]
// CHECK-LABEL: func.func @shared
// CHECK: %[[A:[0-9]+]] = pto.vsts %arg0, %{{[0-9]+}}[%c64]
// CHECK-NEXT: %[[B:[0-9]+]] = pto.vsts %arg0, %{{[0-9]+}}[%c64]
// CHECK-NEXT: pto.vsts %arg0, %[[A]][%c64]
// CHECK-NEXT: pto.vsts %arg0, %[[B]][%c64]
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
func.func @own(%v: !v, %mask: !m) {
  %c0 = arith.constant 0 : index
  %a = arith.constant 256 : i64
  %b = arith.constant 768 : i64
  %c = arith.constant 1280 : i64
  pto.vecscope {
    %p = pto.castptr %a : i64 -> !p
    pto.vsts %v, %p[%c0], %mask : !v, !p, !m
    %q = pto.castptr %b : i64 -> !p
    pto.vsts %v, %q[%c0], %mask : !v, !p, !m
    %r = pto.castptr %c : i64 -> !p
    pto.vsts %v, %r[%c0], %mask : !v, !p, !m
  }
  return
}
func.func @shared(%v: !v, %mask: !m) {
  %c0 = arith.constant 0 : index
  %c64 = arith.constant 64 : index
  %c128 = arith.constant 128 : index
  %a = arith.constant 0 : i64
  %b = arith.constant 4096 : i64
  %p = pto.castptr %a : i64 -> !p
  %q = pto.castptr %b : i64 -> !p
  pto.vecscope {
    pto.vsts %v, %p[%c0], %mask : !v, !p, !m
    pto.vsts %v, %q[%c0], %mask : !v, !p, !m
    pto.vsts %v, %p[%c64], %mask : !v, !p, !m
    pto.vsts %v, %q[%c64], %mask : !v, !p, !m
    pto.vsts %v, %p[%c128], %mask : !v, !p, !m
    pto.vsts %v, %q[%c128], %mask : !v, !p, !m
  }
  return
}
