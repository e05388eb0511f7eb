// OPTIONS: remarks
// PASSES: pto-infer-vpto-vecscope,vpto-soft-postupdate
// CHECK: [scopes]
// CHECK: pto.wait_flag["PIPE_MTE2", "PIPE_V", "EVENT_ID0"]
// CHECK-NEXT: %[[OUT:[0-9]+]] = pto.castptr
// CHECK-NEXT: pto.vecscope {
// CHECK-NEXT: pto.pset_b32
// CHECK-NEXT: scf.for
// CHECK-NEXT: pto.vlds %{{.*}}[%c64]
// CHECK: pto.barrier #pto.pipe<PIPE_ALL>
// CHECK-NEXT: pto.mte_ub_gm %[[OUT]]
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
func.func @kernel(%input: !pto.ptr<f32>, %output: !pto.ptr<f32>) {
  %c0 = arith.constant 0 : index
  %c64 = arith.constant 64 : index
  %c128 = arith.constant 128 : index
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c512_i64 = arith.constant 512 : i64
  %in = pto.castptr %c0_i64 : i64 -> !p
  pto.mte_gm_ub %input, %in, %c0_i64, %c512_i64 nburst(%c1_i64, %c0_i64, %c0_i64) : !pto.ptr<f32>, !p, i64, i64, i64, i64, i64
  pto.set_flag["PIPE_MTE2", "PIPE_V", "EVENT_ID0"]
  pto.wait_flag[<PIPE_MTE2>, <PIPE_V>, <EVENT_ID0>]
  %mask = pto.pset_b32 "PAT_ALL" : !m
  %out = pto.castptr %c512_i64 : i64 -> !p
  scf.for %i = %c0 to %c128 step %c64 {
    %v = pto.vlds %in[%i] : !p -> !v
    %a = pto.vabs %v, %mask : !v, !m -> !v
    %r = pto.vsqrt %a, %mask : !v, !m -> !v
    pto.vsts %r, %out[%i], %mask : !v, !p, !m
  }
  pto.barrier <PIPE_ALL>
  pto.mte_ub_gm %out, %output, %c512_i64 nburst(%c1_i64, %c0_i64, %c0_i64) : !p, !pto.ptr<f32>, i64, i64, i64, i64
  return
}
// -----
// A loop with a barrier is no part of a run, but has its own. A symbol stays at the top.
// PASSES: pto-infer-vpto-vecscope
// CHECK: arith.index_cast
// CHECK-NEXT: pto.vecscope {
// CHECK: scf.for
// CHECK-NEXT: pto.barrier
// CHECK-NEXT: pto.vecscope {
// CHECK-NEXT: pto.vsts
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
func.func @inside(%b: !p, %v: !v, %mask: !m, %n: i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = pto.vrelu %v, %mask : !v, !m -> !v
  %bound = arith.index_cast %n : i8 to index
  affine.for %i = 0 to %bound {
    pto.vsts %r, %b[%i], %mask : !v, !p, !m
  }
  scf.for %i = %c0 to %c3 step %c1 {
    pto.barrier #pto.pipe<PIPE_V>
    pto.vsts %v, %b[%i], %mask : !v, !p, !m
  }
  return
}
// -----
// A mask and a broadcast are made anew in each scope, and not kept where nothing uses them.
// PASSES: pto-infer-vpto-vecscope
// CHECK: [rematerialized]
// CHECK: func.func @anew
// CHECK-NOT: pto.vecscope
// CHECK: %[[TWICE:[0-9]+]] = arith.addf
// CHECK-NEXT: pto.barrier
// CHECK-NEXT: pto.vecscope {
// CHECK-NEXT: pto.plt_b32 %arg3
// CHECK-NEXT: pto.plt_b32
// CHECK-NEXT: pto.vdup %[[TWICE]]
// CHECK-NEXT: pto.vsts
// CHECK-NEXT: }
// CHECK-NEXT: scf.for
// CHECK-NEXT: pto.barrier
// CHECK-NEXT: pto.vecscope {
// CHECK-NEXT: pto.plt_b32 %arg3
// CHECK-NEXT: pto.plt_b32
// CHECK-NEXT: pto.vdup %[[TWICE]]
// CHECK-NEXT: pto.vcadd
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
func.func @anew(%b: !p, %i: index, %x: f32, %n: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %head, %rest = pto.plt_b32 %n : i32 -> !m, i32
  %tail, %none = pto.plt_b32 %rest : i32 -> !m, i32
  %twice = arith.addf %x, %x : f32
  %v = pto.vdup %twice, %tail : f32, !m -> !v
  pto.barrier <PIPE_ALL>
  pto.vsts %v, %b[%c0], %head : !v, !p, !m
  scf.for %k = %c0 to %c2 step %c1 {
    pto.barrier <PIPE_ALL>
    %sum = pto.vcadd %v, %head : !v, !m -> !v
    pto.vsts %sum, %b[%k], %tail : !v, !p, !m
  }
  return
}
// -----
// Control flow whose scalar result is needed later gets its scopes inside. Otherwise it is wrapped.
// PASSES: pto-infer-vpto-vecscope
// CHECK: %[[COUNT:[0-9]+]] = scf.for
// CHECK-NEXT: pto.vecscope {
// CHECK-NEXT: pto.pset_b32
// CHECK: }
// CHECK-NEXT: arith.addi
// CHECK: scf.if
// CHECK-NEXT: pto.vecscope {
// CHECK: scf.yield %[[COUNT]]
// CHECK: pto.vecscope {
// CHECK-NEXT: pto.pset_b32
// CHECK-NEXT: scf.for
// CHECK-NOT: pto.vecscope
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
func.func @results(%b: !p, %v: !v, %flag: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %mask = pto.pset_b32 "PAT_VL2" : !m
  %count = scf.for %i = %c0 to %c3 step %c1 iter_args(%k = %c0) -> index {
    pto.vsts %v, %b[%k], %mask : !v, !p, !m
    %next = arith.addi %k, %c3 : index
    scf.yield %next : index
  }
  %chosen = scf.if %flag -> index {
    pto.vsts %v, %b[%count], %mask : !v, !p, !m
    scf.yield %count : index
  } else {
    scf.yield %c1 : index
  }
  %local = scf.for %i = %c0 to %c3 step %c1 iter_args(%k = %c0) -> index {
    pto.vsts %v, %b[%k], %mask : !v, !p, !m
    scf.yield %i : index
  }
  pto.vsts %v, %b[%local], %mask : !v, !p, !m
  return %chosen : index
}
// -----
// Block queries and sections stay outside. A memory barrier and an unlisted vector operation go in.
// PASSES: pto-infer-vpto-vecscope
// CHECK: pto.section.vector {
// CHECK-NEXT: pto.get_block_idx
// CHECK-NEXT: scf.for
// CHECK-NEXT: pto.vecscope {
// CHECK-NEXT: pto.vlds
// CHECK-NEXT: pto.mem_bar "VLD_VST"
// CHECK-NEXT: arith.cmpi
// CHECK: pto.get_buf "PIPE_V", 0, 0
// CHECK-NEXT: pto.vecscope {
// CHECK-NEXT: pto.vnew
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
func.func @queries(%b: !p, %mask: !m) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i64
  pto.section.vector {
    scf.for %i = %c0 to %c2 step %c1 {
      %v = pto.vlds %b[%i] : !p -> !v
      pto.mem_bar "VLD_VST"
      %block = pto.get_block_idx
      %first = arith.cmpi sge, %block, %zero : i64
      scf.if %first {
        pto.vsts %v, %b[%c0], %mask : !v, !p, !m
      }
    }
    pto.get_buf "PIPE_V", 0, 0
    pto.vnew %mask, %b : !m, !p
  }
  return
}
// -----
// A load is never repeated.
// PASSES: pto-infer-vpto-vecscope
// FAILS:
// CHECK: error: this 'pto.vlds' gets no {{.*}} '%v' is needed by a 'pto.vabs' {{.*}} [no-vecscope]
// CHECK: [vector-escapes]
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
func.func @loaded(%b: !p, %i: index, %mask: !m) {
  %v = pto.vlds %b[%i] : !p -> !v
  %a = pto.vabs %v, %mask : !v, !m -> !v
  pto.barrier #pto.pipe<PIPE_V>
  pto.vsts %a, %b[%i], %mask : !v, !p, !m
  return
}
// -----
// Nor is a conversion, since a control register may have changed.
// PASSES: pto-infer-vpto-vecscope
// FAILS:
// CHECK: error: this 'pto.vcvt' gets no {{.*}} cannot be computed again
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
func.func @converted(%b: !p, %i: index, %mask: !m, %w: !pto.vreg<64xi32>, %bits: i64) {
  %v = pto.vcvt %w, %mask {rnd = "R"} : !pto.vreg<64xi32>, !m -> !v
  pto.set_ctrl %bits : i64
  pto.vsts %v, %b[%i], %mask : !v, !p, !m
  return
}
// -----
// PASSES: pto-infer-vpto-vecscope
// FAILS:
// CHECK: error: {{.*}} '%rest' is needed by a 'func.return' {{.*}} [no-vecscope]
// CHECK: [scalar-escapes]
func.func @counted(%n: i32) -> i32 {
  %mask, %rest = pto.plt_b32 %n : i32 -> !pto.mask<b32>, i32
  return %rest : i32
}
// -----
// PASSES: pto-infer-vpto-vecscope
// FAILS:
// CHECK: error: this 'scf.if' gets no {{.*}} [no-vecscope]
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
func.func @chosen(%b: !p, %i: index, %flag: i1, %given: !v, %mask: !m) {
  %v = scf.if %flag -> !v {
    %loaded = pto.vlds %b[%i] : !p -> !v
    scf.yield %loaded : !v
  } else {
    scf.yield %given : !v
  }
  pto.barrier <PIPE_V>
  pto.vsts %v, %b[%i], %mask : !v, !p, !m
  return
}
// -----
// PASSES: pto-infer-vpto-vecscope
// FAILS:
// CHECK: [[@LINE+3]]:14: error: this 'pto.pset_b32' gets no {{.*}} unknown operation {{.*}} [no-vecscope]
func.func @unseen() {
  "my.section"() ({
    %inner = pto.pset_b32 "PAT_ALL" : !pto.mask<b32>
    "my.end"() : () -> ()
  }) : () -> ()
  return
}
// -----
// PASSES: pto-infer-vpto-vecscope
// CHECK: warning: {{.*}} cannot be reached [no-vecscope]
// CHECK-NOT: vecscope
func.func @unreachable() {
  return
^dead:
  %dead = pto.pset_b32 "PAT_ALL" : !pto.mask<b32>
  return
}
// -----
// Nothing is left without a scope here.
// PASSES: pto-infer-vpto-vecscope
// CHECK-NOT: warning
// CHECK: func.func @scoped
!m = !pto.mask<b32>
func.func private @take(!m)
func.func @scoped(%given: !m) -> !m {
  "pto.strict_vecscope"() ({
    %inner = pto.pset_b32 "PAT_ALL" : !m
  }) : () -> ()
  call @take(%given) : (!m) -> ()
  return %given : !m
}
