; PASSES: print<polly-ast>
; Without inbounds, two offsets may be one address, so the check must rule out that it wraps.
; CHECK-LABEL: Function may_wrap
; CHECK:       A + max(7, {{.*}}8 * n - 1{{.*}}) <= 18446744073709551615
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

; CHECK-LABEL: Function in_bounds
; CHECK-NOT:   A + 8
; CHECK:       Stmt_loop(c0)
define void @in_bounds(ptr %A, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i64, ptr %A, i64 %i
  store i64 %i, ptr %at
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
