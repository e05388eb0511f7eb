; PASSES: split-selected-access
; OPTIONS: remarks

; The alloca stays in the entry block, and the loop's hints on its back edge.
; CHECK-LABEL: entry:
; CHECK-NEXT: %late = alloca i32
; CHECK-NEXT: br i1 %c, label %[[THEN:[^,]+]], label %[[ELSE:.+]]
; CHECK: [[THEN]]:
; CHECK-NEXT: %[[A:.+]] = load i32, ptr %p
; CHECK: [[ELSE]]:
; CHECK-NEXT: br label
; CHECK: %x = phi i32 [ %[[A]], %[[THEN]] ], [ 0, %[[ELSE]] ]
; CHECK: br i1 %c, label %[[STORE:[^,]+]], label %[[JOIN:.+]]
; CHECK: [[STORE]]:
; CHECK-NEXT: getelementptr inbounds i32, ptr %p, i64 %i
; CHECK: [[JOIN]]:
; CHECK: br i1 %more, label %loop, label %end, !llvm.loop
define i32 @optional(i1 %c, ptr %p) {
entry:
  %s = select i1 %c, ptr %p, ptr null
  %x = load i32, ptr %s
  %late = alloca i32
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %g = getelementptr inbounds i32, ptr %s, i64 %i
  store i32 %x, ptr %g
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 3
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret i32 %x
}
!0 = distinct !{!0}
; -----
; CHECK: join:
; CHECK-NEXT: br i1 %c
; CHECK: store i8 1, ptr %p
; CHECK: store i8 1, ptr null
define void @triangle(i1 %c, ptr %p) null_pointer_is_valid {
entry:
  br i1 %c, label %join, label %other
other:
  br label %join
join:
  %s = phi ptr [ null, %other ], [ %p, %entry ]
  store i8 1, ptr %s
  ret void
}
; -----
; CHECK: [made-in-arm]
; CHECK-NEXT: [undef-condition]
; CHECK-NEXT: [no-guard]
; CHECK-NOT: split.
define void @stays(i1 %c, i8 %k, ptr %p, ptr %q) {
entry:
  br i1 %c, label %arm, label %join
arm:
  %t = load ptr, ptr %q
  br label %join
join:
  %s = phi ptr [ %t, %arm ], [ %p, %entry ]
  store i8 1, ptr %s
  %u = select i1 undef, ptr %p, ptr %q
  store i8 2, ptr %u
  switch i8 %k, label %end [ i8 0, label %case ]
case:
  br label %end
end:
  %w = phi ptr [ %p, %join ], [ %q, %case ]
  store i8 3, ptr %w
  ret void
}

; -----
; Memory may hold undef, and then the store is still defined if the two pointers are equal.
; CHECK-LABEL: @loaded_condition(
; CHECK: [[FROZEN:%[0-9]+]] = freeze i1 %c
; CHECK-NEXT: br i1 [[FROZEN]]
define void @loaded_condition(ptr %flag, ptr %p, ptr %q) {
  %byte = load i8, ptr %flag
  %c = icmp eq i8 %byte, 0
  %either = select i1 %c, ptr %p, ptr %q
  store i32 1, ptr %either
  ret void
}
