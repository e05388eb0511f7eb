; PASSES: loop-simplify
; OPTIONS: remarks
; The metadata of a back edge speaks of the cycles through that edge, and may not spread to others.
define i8 @f(i8 %n) {
entry:
  br label %head
head:
  %k = phi i8 [ 0, %entry ], [ %k, %inner ], [ %k.next, %outer ]
  %i = phi i8 [ 0, %entry ], [ %i.next, %inner ], [ 0, %outer ]
  %more = icmp ult i8 %i, 3
  br i1 %more, label %inner, label %outer
inner:
  %i.next = add i8 %i, 1
; CHECK: [[@LINE+1]]:3: remark: the new latch gets no '!llvm.loop'{{.*}} [mixed-hints]
  br label %head, !llvm.loop !0
outer:
  %k.next = add i8 %k, 2
  %hit = icmp eq i8 %k.next, %n
  br i1 %hit, label %exit, label %head
exit:
  ret i8 %k
}
; CHECK-LABEL: define i8 @f(
; CHECK-NOT:   !llvm.loop

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}

; -----
; PASSES: simplifycfg
; OPTIONS:
declare i1 @more()

; CHECK-LABEL: @inner_loop_goes(
; CHECK-NOT:   !llvm.loop
define void @inner_loop_goes() {
entry:
  br label %outer
outer:
  %go = call i1 @more()
  br i1 %go, label %inner, label %end
inner:
  call i1 @more()
  br i1 false, label %inner, label %outer, !llvm.loop !0
end:
  ret void
}

; CHECK-LABEL: @outer_latch_is_empty(
; CHECK:       br i1 %again, label %inner, label %latch, !llvm.loop
define void @outer_latch_is_empty() {
entry:
  br label %outer
outer:
  %go = call i1 @more()
  br i1 %go, label %inner, label %end
inner:
  %again = call i1 @more()
  br i1 %again, label %inner, label %latch, !llvm.loop !0
latch:
  br label %outer
end:
  ret void
}

; CHECK-LABEL: @outer_latch_has_the_hint(
; CHECK:       br i1 %again, label %inner, label %latch{{$}}
; CHECK:       br label %outer, !llvm.loop
define void @outer_latch_has_the_hint() {
entry:
  br label %outer
outer:
  %go = call i1 @more()
  br i1 %go, label %inner, label %end
inner:
  %again = call i1 @more()
  br i1 %again, label %inner, label %latch
latch:
  br label %outer, !llvm.loop !0
end:
  ret void
}

; CHECK-LABEL: @two_latches_in_a_row(
; CHECK:       br i1 %first, label %head, label %next{{$}}
define void @two_latches_in_a_row() {
entry:
  br label %head
head:
  %first = call i1 @more()
  %second = call i1 @more()
  br i1 %first, label %head, label %next
next:
  br i1 %second, label %head, label %end, !llvm.loop !0
end:
  ret void
}

; CHECK-LABEL: @latch_around_an_arm(
; CHECK:       arm:
; CHECK:       br label %head{{$}}
define void @latch_around_an_arm(i1 %c) {
entry:
  br label %head
head:
  %i = phi i8 [ 0, %entry ], [ 1, %body ], [ %x, %arm ]
  %go = call i1 @more()
  br i1 %go, label %body, label %end
body:
  call i1 @more()
  br i1 %c, label %head, label %arm, !llvm.loop !0
arm:
  %x = add i8 %i, 2
  br label %head
end:
  ret void
}

; CHECK-LABEL: @follows_its_edge(
; CHECK:       br i1 %go, label %head, label %end, !llvm.loop
define void @follows_its_edge() {
entry:
  br label %head
head:
  %go = call i1 @more()
  br i1 %go, label %latch, label %end
latch:
  br label %head, !llvm.loop !0
end:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}

; -----
; PASSES: print<scalar-evolution>
; OPTIONS:
; The promise is the inner loop's. The outer one never ends for an odd %n.
; CHECK: Loop %outer: Unpredictable backedge-taken count
define void @f(i8 %n) {
entry:
  br label %outer
outer:
  %k = phi i8 [ 0, %entry ], [ %k.next, %inner ]
  %k.next = add i8 %k, 2
  %hit = icmp eq i8 %k, %n
  br i1 %hit, label %exit, label %inner
inner:
  %i = phi i8 [ 0, %outer ], [ %i.next, %inner ]
  %i.next = add i8 %i, 1
  %more = icmp ult i8 %i.next, 3
  br i1 %more, label %inner, label %outer, !llvm.loop !0
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
