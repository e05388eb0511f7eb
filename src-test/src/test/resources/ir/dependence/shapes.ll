; PASSES: print<delinearization>
; OPTIONS: remarks

; The start is 17 elements before the base, which is a row up and 3 columns on.
; CHECK: remark: this 'store' accesses %A[{-1,+,1}<%rows>][{3,+,1}<%columns>] in [?][20] [shape]
; CHECK:      Base offset: %A
; CHECK-NEXT: ArrayDecl[UnknownSize][20] with elements of 4 bytes.
; CHECK:      Delinearization validation: Succeeded
define void @recentred(ptr %A) {
entry:
  br label %rows
rows:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  br label %columns
columns:
  %j = phi i64 [ 0, %rows ], [ %j.next, %columns ]
  %cell = getelementptr inbounds [20 x i32], ptr %A, i64 %i, i64 %j
  %moved = getelementptr i8, ptr %cell, i64 -68
  store i32 0, ptr %moved
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 8
  br i1 %j.more, label %columns, label %latch
latch:
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 8
  br i1 %i.more, label %rows, label %end
end:
  ret void
}

; -----
; CHECK: [invalid-shape]
; CHECK: Delinearization validation: Failed
define void @overflows(ptr %A) {
entry:
  br label %rows
rows:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  br label %columns
columns:
  %j = phi i64 [ 0, %rows ], [ %j.next, %columns ]
  %cell = getelementptr inbounds [20 x i32], ptr %A, i64 %i, i64 %j
  store i32 0, ptr %cell
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 21
  br i1 %j.more, label %columns, label %latch
latch:
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 8
  br i1 %i.more, label %rows, label %end
end:
  ret void
}

; -----
; CHECK:      ArrayDecl[UnknownSize][%m] with elements of 4 bytes.
; CHECK:      Delinearization validation: Succeeded
define void @parametric(ptr %A, i64 range(i64 1, 1000) %m) {
entry:
  br label %rows
rows:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  br label %columns
columns:
  %j = phi i64 [ 0, %rows ], [ %j.next, %columns ]
  %row = mul nsw i64 %i, %m
  %flat = add nsw i64 %row, %j
  %cell = getelementptr inbounds i32, ptr %A, i64 %flat
  store i32 0, ptr %cell
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, %m
  br i1 %j.more, label %columns, label %latch
latch:
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 8
  br i1 %i.more, label %rows, label %end
end:
  ret void
}

; -----
; Rows of any length may add up to more than an offset holds.
; CHECK:      ArrayDecl[UnknownSize][%m] with elements of 4 bytes.
; CHECK:      Delinearization validation: Failed
define void @unbounded(ptr %A, i64 range(i64 1, 4611686018427387904) %m) {
entry:
  br label %rows
rows:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  br label %columns
columns:
  %j = phi i64 [ 0, %rows ], [ %j.next, %columns ]
  %row = mul nsw i64 %i, %m
  %flat = add nsw i64 %row, %j
  %cell = getelementptr inbounds i32, ptr %A, i64 %flat
  store i32 0, ptr %cell
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, %m
  br i1 %j.more, label %columns, label %latch
latch:
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 8
  br i1 %i.more, label %rows, label %end
end:
  ret void
}

; -----
; CHECK: [no-shape]
; CHECK: failed to delinearize
define void @misaligned(ptr %A) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, ptr %A, i64 %i
  store i32 0, ptr %at
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 8
  br i1 %more, label %loop, label %end
end:
  ret void
}

; -----
; PASSES: compare-delinearization
; CHECK: remark: steps give %A[{0,+,1}<%rows>][{0,+,1}<%columns>] in [?][20]; the type gives no valid shape [steps-only]
; CHECK: remark: steps give %A[{0,+,21}<%rows>] in [?]; the type gives {{.*}} in [?][20] [different-shapes]
; CHECK: remark: steps give no valid shape; {{.*}} [types-only]
; CHECK-NOT: store i32 0,
; CHECK: steps-only:  store i32 1,
define void @ways(ptr %A, i64 range(i64 0, 9) %k) {
entry:
  br label %rows
rows:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  br label %columns
columns:
  %j = phi i64 [ 0, %rows ], [ %j.next, %columns ]
  %cell = getelementptr inbounds [20 x i32], ptr %A, i64 %i, i64 %j
  store i32 0, ptr %cell
  %row = getelementptr inbounds [20 x i32], ptr %A, i64 %i
  %hoisted = getelementptr inbounds i32, ptr %row, i64 %j
  store i32 1, ptr %hoisted
  %diagonal = getelementptr inbounds [20 x i32], ptr %A, i64 %i, i64 %i
  store i32 2, ptr %diagonal
  %picked = getelementptr inbounds [20 x i32], ptr %A, i64 %k, i64 %j
  store i32 3, ptr %picked
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, 8
  br i1 %j.more, label %columns, label %latch
latch:
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 8
  br i1 %i.more, label %rows, label %end
end:
  ret void
}
