; PASSES: print<polly-scops>
; The listing has all that the check tests, including the parts about addresses.
; CHECK-LABEL: Function may_wrap
; CHECK:       no wrapping: A + max(7, {{.*}}8 * n - 1{{.*}}) <= 18446744073709551615
; CHECK-NEXT:  64-bit counters: n >=
define void @may_wrap(ptr %A, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i64, ptr %A, i64 %i
  store i64 %i, ptr %at
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: Function rows
; CHECK:       no aliasing: each row of %T, each row of %T
; CHECK-NEXT:  no aliasing: %B, each row of %T
define void @rows(ptr noalias %T, ptr %B) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %row.at = getelementptr inbounds ptr, ptr %T, i64 %i
  %row = load ptr, ptr %row.at
  br label %inner
inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %inner ]
  %from = getelementptr inbounds i64, ptr %B, i64 %j
  %value = load i64, ptr %from
  %to = getelementptr inbounds i64, ptr %row, i64 %j
  store i64 %value, ptr %to
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 100
  br i1 %j.more, label %inner, label %latch
latch:
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 100
  br i1 %i.more, label %outer, label %end
end:
  ret void
}
