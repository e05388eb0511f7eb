; PASSES: split-selected-access

; CHECK: br i1 %c
; CHECK: atomicrmw add ptr %p, i32 %x seq_cst
; CHECK: atomicrmw add ptr %q, i32 %x seq_cst
; CHECK: phi i32
; CHECK: cmpxchg ptr %p
; CHECK: cmpxchg ptr %q
define i1 @updates(i1 %c, ptr %p, ptr %q, i32 %x) {
  %s = select i1 %c, ptr %p, ptr %q
  %old = atomicrmw add ptr %s, i32 %x seq_cst
  %pair = cmpxchg ptr %s, i32 %old, i32 7 acq_rel monotonic
  %done = extractvalue { i32, i1 } %pair, 1
  ret i1 %done
}
