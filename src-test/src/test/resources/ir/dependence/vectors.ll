; PASSES: print<da>
; OPTIONS: remarks

; CHECK: remark: the loop carries the dependence flow [1 -2] between the 'store' on %A and the 'load' on %A [carried-dependence]
; CHECK: remark: the loop is parallel: it carries no dependence [parallel]
; CHECK: da analyze - none!
; CHECK: da analyze - flow [1 -2]!
; CHECK: da analyze - none!
define void @shifted(ptr %A) {
entry:
  br label %rows
rows:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  br label %columns
columns:
  %j = phi i64 [ 0, %rows ], [ %j.next, %columns ]
  %cell = getelementptr inbounds [20 x i32], ptr %A, i64 %i, i64 %j
  %below = getelementptr inbounds i32, ptr %cell, i64 18
  store i32 0, ptr %below
  %v = load i32, ptr %cell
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
; CHECK: da analyze - none!
; CHECK: da analyze - flow [1 0]!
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
  %below = getelementptr inbounds i32, ptr %cell, i64 %m
  store i32 0, ptr %below
  %v = load i32, ptr %cell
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
; Below the diagonal is written, and above it is read.
; CHECK: da analyze - none!
; CHECK: da analyze - none!
define void @triangles(ptr %A) {
entry:
  br label %rows
rows:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %height = add nsw i64 %i, 1
  br label %columns
columns:
  %j = phi i64 [ 0, %rows ], [ %j.next, %columns ]
  %lower = getelementptr inbounds [20 x i32], ptr %A, i64 %height, i64 %j
  store i32 0, ptr %lower
  %upper = getelementptr inbounds [20 x i32], ptr %A, i64 %j, i64 %height
  %v = load i32, ptr %upper
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, %height
  br i1 %j.more, label %columns, label %latch
latch:
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 8
  br i1 %i.more, label %rows, label %end
end:
  ret void
}

; -----
; The stride may be 0.
; CHECK: da analyze - output [<>]!
define void @stride(ptr %A, i64 %s) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %offset = mul nsw i64 %i, %s
  %at = getelementptr inbounds i8, ptr %A, i64 %offset
  store i8 0, ptr %at
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 8
  br i1 %more, label %loop, label %end
end:
  ret void
}

; -----
; Every fourth iteration comes back to an address, and the others skip the store.
; CHECK: da analyze - output [<>]!
define void @wraps(ptr %A) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %offset = shl i64 %i, 62
  %at = getelementptr inbounds i8, ptr %A, i64 %offset
  %low = trunc i64 %i to i2
  %home = icmp eq i2 %low, 0
  br i1 %home, label %write, label %latch
write:
  store i8 0, ptr %at
  br label %latch
latch:
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 8
  br i1 %more, label %loop, label %end
end:
  ret void
}

; -----
; Nothing bounds the counter but the object that the store walks through.
; CHECK: da analyze - none!
define void @walks(ptr %A, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %A, i64 %i
  store i32 0, ptr %at
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; -----
; The starts differ, but the bytes overlap.
; CHECK: da analyze - none!
; CHECK: da analyze - flow [0|<]!
define void @sizes(ptr %A) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %word = getelementptr inbounds i32, ptr %A, i64 %i
  store i32 0, ptr %word
  %byte = getelementptr inbounds i8, ptr %word, i64 3
  %v = load i8, ptr %byte
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 8
  br i1 %more, label %loop, label %end
end:
  ret void
}

; -----
; CHECK: [varying-base]
; CHECK: da analyze - confused!
define void @swaps(ptr noalias %A, ptr noalias %B) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = phi ptr [ %A, %entry ], [ %to, %loop ]
  %to = phi ptr [ %B, %entry ], [ %from, %loop ]
  store i8 0, ptr %from
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 8
  br i1 %more, label %loop, label %end
end:
  ret void
}

; -----
; CHECK: [may-alias]
; CHECK: [carried-value]
; CHECK: [not-plain]
; CHECK-LABEL: 'distinct'
; CHECK: Dst:  %v = load
; CHECK-NEXT: da analyze - none!
define void @unknown(ptr %A, ptr %B) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr i8, ptr %A, i64 %i
  store i8 0, ptr %to
  %v = load i8, ptr %B
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 8
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @distinct(ptr noalias %A, ptr %B) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i8 [ 0, %entry ], [ %total, %loop ]
  %to = getelementptr i8, ptr %A, i64 %i
  store i8 0, ptr %to
  %v = load i8, ptr %B
  %total = add i8 %sum, %v
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 8
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @ordered(ptr %A) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i8 0, ptr %A
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 8
  br i1 %more, label %loop, label %end
end:
  ret void
}

; -----
; The cycle has two entries, so it is no loop, and yet the store repeats.
; CHECK: da analyze - confused!
define void @irreducible(ptr %A, i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  store i8 0, ptr %A
  br label %right
right:
  br label %left
}
