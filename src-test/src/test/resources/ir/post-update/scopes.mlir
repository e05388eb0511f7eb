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
// PASSES: pto-infer-vpto-vecscope
// CHECK: '%v' is needed outside{{.*}}[vector-escapes]
// CHECK-NEXT: warning: {{.*}} 'pto.vlds' on get no {{.*}} '%v' could not leave it [no-vecscope]
// CHECK-NEXT: '%rest' is needed outside{{.*}}[scalar-escapes]
// CHECK-NEXT: warning: {{.*}} '%rest' could not leave it [no-vecscope]
// CHECK-NOT: vecscope
!p = !pto.ptr<f32, ub>
!v = !pto.vreg<64xf32>
!m = !pto.mask<b32>
func.func @escapes(%b: !p, %i: index, %n: i32) -> i32 {
  %v = pto.vlds %b[%i] : !p -> !v
  pto.barrier #pto.pipe<PIPE_V>
  %mask, %rest = pto.plt_b32 %n : i32 -> !m, i32
  pto.vsts %v, %b[%i], %mask : !v, !p, !m
  return %rest : i32
}
// -----
// The pass looks neither outside functions, nor into unknown operations, nor at unreachable blocks.
// PASSES: pto-infer-vpto-vecscope
// CHECK: [[@LINE+3]]:8: warning: this 'pto.pset_b32' and 2 more vector operations get no {{.*}} [no-vecscope]
// CHECK-NOT: vecscope
!m = !pto.mask<b32>
%top = pto.pset_b32 "PAT_ALL" : !m
func.func @unseen() {
  "my.section"() ({
    %inner = pto.pset_b32 "PAT_ALL" : !m
    "my.end"() : () -> ()
  }) : () -> ()
  return
^dead:
  %dead = pto.pset_b32 "PAT_ALL" : !m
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
