; PASSES: licm
; OPTIONS: remarks
@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)
declare noalias ptr @malloc(i64)

; The last store may turn the cell into a float, and a store at the exit would undo that.
define void @reused(ptr %p, ptr %q, i32 %k) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
; CHECK: [[@LINE+1]]:3: remark: {{.*}} a later 'store' in the loop may reuse the memory for another type [may-alias]
  store i32 %i, ptr %p, !tbaa !4
  %step = mul i32 %i, %k
  %at = getelementptr float, ptr %q, i32 %step
  store float 2.0, ptr %at, !tbaa !5
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The load would be undefined if the store before it had reused the cell.
; CHECK-LABEL: @counted(
; CHECK:       loop:
; CHECK-NOT:   ptr %p
; CHECK:       end:
; CHECK:       store i32 %{{.*}}, ptr %p
define void @counted(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr float, ptr %q, i32 %i
  store float 2.0, ptr %at, !tbaa !5
  %old = load i32, ptr %p, !tbaa !4
  %new = add i32 %old, 1
  store i32 %new, ptr %p, !tbaa !4
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Both stores leave the loop, in their order.
; CHECK-LABEL: @both(
; CHECK:       end:
; CHECK:       store i32 %{{.*}}, ptr %p
; CHECK-NEXT:  store float 3.0{{.*}}, ptr %q
define void @both(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i32 %i, ptr %p, !tbaa !4
  store float 3.0, ptr %q, !tbaa !5
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret void
}

define i32 @main() {
  %m = call ptr @malloc(i64 4)
  call void @reused(ptr %m, ptr %m, i32 0)
  %a = load i32, ptr %m
  call i32 (ptr, ...) @printf(ptr @format, i32 %a)
  call void @both(ptr %m, ptr %m)
  %b = load i32, ptr %m
  call i32 (ptr, ...) @printf(ptr @format, i32 %b)
  ret i32 0
}

!0 = !{!"types"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
!6 = !{!1, !1, i64 0}
