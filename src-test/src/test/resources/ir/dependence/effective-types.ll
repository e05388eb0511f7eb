; PASSES: print<da>
; Each store reuses a cell that the iteration before has read as another type.
; CHECK-LABEL: 'converts_in_place'
; CHECK:       Src:{{.*}}load i32{{.*}}Dst:{{.*}}store float
; CHECK-NEXT:  anti [1]
define void @converts_in_place(ptr %cells) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %p = getelementptr inbounds i32, ptr %cells, i64 %next
  %q = getelementptr inbounds float, ptr %cells, i64 %i
  %v = load i32, ptr %p, align 4, !tbaa !0
  %w = sitofp i32 %v to float
  store float %w, ptr %q, align 4, !tbaa !3
  %more = icmp ult i64 %next, 8
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: 'reads_another_type'
; CHECK:       Src:{{.*}}store i32{{.*}}Dst:{{.*}}load i32
; CHECK-NEXT:  none
define i32 @reads_another_type(ptr %p, ptr %q) {
  store i32 1, ptr %p, align 4, !tbaa !0
  %v = load i32, ptr %q, align 4, !tbaa !3
  ret i32 %v
}

!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2, i64 0}
!2 = !{!"types"}
!3 = !{!4, !4, i64 0}
!4 = !{!"float", !2, i64 0}
