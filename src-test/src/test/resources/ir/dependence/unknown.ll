; PASSES: print<da>
; After the loop, a value is that of the last iteration, and an earlier one may have been one more.
; CHECK-LABEL: 'used_after_its_loop'
; CHECK:       Src:  store {{.*}} Dst:  %v = load
; CHECK-NEXT:  da analyze - flow
define void @used_after_its_loop(ptr %A, ptr noalias %indices) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i64, ptr %indices, i64 %i
  %j = load i64, ptr %from
  %at = getelementptr inbounds i8, ptr %A, i64 %j
  store i8 0, ptr %at
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 8
  br i1 %more, label %loop, label %end
end:
  %beside = getelementptr inbounds i8, ptr %at, i64 1
  %v = load i8, ptr %beside
  ret void
}

; The same, with the load first in the text.
; CHECK-LABEL: 'exit_block_first'
; CHECK:       Src:  %v = load {{.*}} Dst:  store
; CHECK-NEXT:  da analyze - anti
define void @exit_block_first(ptr %A, ptr noalias %indices) {
entry:
  br label %loop
end:
  %beside = getelementptr inbounds i8, ptr %at, i64 1
  %v = load i8, ptr %beside
  ret void
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr inbounds i64, ptr %indices, i64 %i
  %j = load i64, ptr %from
  %at = getelementptr inbounds i8, ptr %A, i64 %j
  store i8 0, ptr %at
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 8
  br i1 %more, label %loop, label %end
}

; They meet if vscale is 2.
; CHECK-LABEL: 'scalable_step'
; CHECK:       Src:  store {{.*}} Dst:  %v = load
; CHECK-NEXT:  da analyze - flow
define void @scalable_step(ptr %A) {
  %second = getelementptr inbounds <vscale x 4 x i32>, ptr %A, i64 1
  store i8 0, ptr %second
  %far = getelementptr inbounds i8, ptr %A, i64 32
  %v = load i8, ptr %far
  ret void
}
