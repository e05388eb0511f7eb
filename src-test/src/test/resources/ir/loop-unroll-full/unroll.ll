; PASSES: loop-unroll-full,instsimplify,simplifycfg
; OPTIONS: remarks

; CHECK: remark: unrolled the loop '%loop', whose header runs at most 3 times [unrolled]
; CHECK-LABEL: define i32 @three(
; CHECK: call void @use(i32 0)
; CHECK-NEXT: call void @use(i32 1)
; CHECK-NEXT: call void @use(i32 2)
; CHECK-NEXT: ret i32 3
define i32 @three() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret i32 %next
}
declare void @use(i32)

; -----
; PASSES: loop-unroll-full

; CHECK: [unroll-disabled]
; CHECK: [unknown-trip-count]
; CHECK: [too-large]
; CHECK: [not-duplicable]
; CHECK-NOT: [unrolled]
define void @disabled() {
entry:
  br label %loop
loop:
  %i = phi i1 [ true, %entry ], [ false, %loop ]
  br i1 %i, label %loop, label %end, !llvm.loop !0
end:
  ret void
}
define void @unknown(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @long() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, 17
  br i1 %more, label %loop, label %end
end:
  ret void
}
define void @unique() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @barrier()
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, 2
  br i1 %more, label %loop, label %end
end:
  ret void
}
declare void @barrier() noduplicate
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}

; -----
; PASSES: polly-canonicalize

; Only the inner loop over the local array goes, in spite of its metadata.
; CHECK-LABEL: define void @nest(
; CHECK-NOT: alloca
; CHECK: %k = phi i64
; CHECK-NOT: %j = phi
define void @nest(ptr %out, i8 %x) {
entry:
  %a = alloca [2 x i8]
  br label %outer
outer:
  %i = phi i8 [ 0, %entry ], [ %i.next, %latch ]
  %second = getelementptr i8, ptr %a, i64 1
  store i8 %i, ptr %a
  store i8 %x, ptr %second
  br label %other
other:
  %k = phi i64 [ 0, %outer ], [ %k.next, %other ]
  %q = getelementptr i8, ptr %out, i64 %k
  store i8 %i, ptr %q
  %k.next = add i64 %k, 1
  %k.more = icmp ne i64 %k.next, 2
  br i1 %k.more, label %other, label %local
local:
  %j = phi i64 [ 0, %other ], [ %j.next, %local ]
  %p = getelementptr i8, ptr %a, i64 %j
  %v = load i8, ptr %p
  call void @use(i8 %v)
  %j.next = add i64 %j, 1
  %j.more = icmp ne i64 %j.next, 2
  br i1 %j.more, label %local, label %latch, !llvm.loop !0
latch:
  %i.next = add i8 %i, 1
  %i.more = icmp ne i8 %i.next, 3
  br i1 %i.more, label %outer, label %end
end:
  ret void
}
declare void @use(i8)
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
