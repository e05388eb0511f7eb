; PASSES: polly-opt
; OPTIONS: remarks

; A walk down the columns becomes one along the rows, whose iterations are independent.
; CHECK: remark: the loops of a statement are permuted, with '%i.loop' innermost [interchanged]
; CHECK: br i1 %{{.*}}, label %polly.start
; CHECK-LABEL: polly.start:
; CHECK-NEXT: call void @llvm.experimental.noalias.scope.decl(metadata ![[FROM:[0-9]+]])
; CHECK: load i32, {{.*}} !alias.scope ![[FROM]], !noalias !{{.*}}, !llvm.access.group ![[GROUP:[0-9]+]]
; CHECK: br i1 %polly.loop_cond{{.*}}, !llvm.loop
; CHECK: !{!"llvm.loop.parallel_accesses", ![[GROUP]]}
define void @columns(i4 %size, ptr %A, ptr %B) {
entry:
  %n = zext i4 %size to i64
  br label %i.loop
i.loop:
  %i = phi i64 [ 1, %entry ], [ %i.next, %j.done ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %i.body, label %i.done
i.body:
  br label %j.loop
j.loop:
  %j = phi i64 [ 1, %i.body ], [ %j.next, %j.body ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %j.body, label %j.done
j.body:
  %at1 = getelementptr inbounds [32 x i32], ptr %B, i64 %j, i64 %i
  %b = load i32, ptr %at1
  %at2 = getelementptr inbounds [32 x i32], ptr %A, i64 %j, i64 %i
  store i32 %b, ptr %at2
  %j.next = add nsw i64 %j, 1
  br label %j.loop
j.done:
  %i.next = add nsw i64 %i, 1
  br label %i.loop
i.done:
  ret void
}

; -----

; PASSES: polly-opt<no-annotate;min-iterations=0>
; CHECK-LABEL: polly.start:
; CHECK-NOT: !
define void @unmarked(i4 %size, ptr %A, ptr %B) {
entry:
  %n = zext i4 %size to i64
  br label %i.loop
i.loop:
  %i = phi i64 [ 1, %entry ], [ %i.next, %j.done ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %i.body, label %i.done
i.body:
  br label %j.loop
j.loop:
  %j = phi i64 [ 1, %i.body ], [ %j.next, %j.body ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %j.body, label %j.done
j.body:
  %at1 = getelementptr inbounds [32 x i32], ptr %B, i64 %j, i64 %i
  %b = load i32, ptr %at1
  %at2 = getelementptr inbounds [32 x i32], ptr %A, i64 %j, i64 %i
  store i32 %b, ptr %at2
  %j.next = add nsw i64 %j, 1
  br label %j.loop
j.done:
  %i.next = add nsw i64 %i, 1
  br label %i.loop
i.done:
  ret void
}

; -----

; PASSES: polly-opt<no-skew>
; OPTIONS: remarks
; A[j][i] = A[j + 1][i - 1] has the distance (1, -1).
; CHECK: remark: the loop at '%i.loop' is left alone: the loop '%i.loop' would be better as the innermost, but the RAW dependence on '%A' from '%j.body' to '%j.body' prevents that [dependence]
; CHECK-NOT: [no-gain]
; CHECK-NOT: polly.start
define void @diagonal(i4 %size, ptr noalias %A) {
entry:
  %n = zext i4 %size to i64
  br label %i.loop
i.loop:
  %i = phi i64 [ 1, %entry ], [ %i.next, %j.done ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %i.body, label %i.done
i.body:
  br label %j.loop
j.loop:
  %j = phi i64 [ 1, %i.body ], [ %j.next, %j.body ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %j.body, label %j.done
j.body:
  %below = add nsw i64 %j, 1
  %left = add nsw i64 %i, -1
  %at1 = getelementptr inbounds [32 x i32], ptr %A, i64 %below, i64 %left
  %a = load i32, ptr %at1
  %at2 = getelementptr inbounds [32 x i32], ptr %A, i64 %j, i64 %i
  store i32 %a, ptr %at2
  %j.next = add nsw i64 %j, 1
  br label %j.loop
j.done:
  %i.next = add nsw i64 %i, 1
  br label %i.loop
i.done:
  ret void
}

; -----

; A contiguous sweep without reuse has nothing to gain.
; CHECK-NOT: [dependence]
; CHECK: [no-gain]
; CHECK-NOT: polly.start
define void @rows(i4 %size, ptr noalias %A, ptr noalias %B) {
entry:
  %n = zext i4 %size to i64
  br label %i.loop
i.loop:
  %i = phi i64 [ 1, %entry ], [ %i.next, %j.done ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %i.body, label %i.done
i.body:
  br label %j.loop
j.loop:
  %j = phi i64 [ 1, %i.body ], [ %j.next, %j.body ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %j.body, label %j.done
j.body:
  %at1 = getelementptr inbounds [32 x i32], ptr %B, i64 %i, i64 %j
  %b = load i32, ptr %at1
  %at2 = getelementptr inbounds [32 x i32], ptr %A, i64 %i, i64 %j
  store i32 %b, ptr %at2
  %j.next = add nsw i64 %j, 1
  br label %j.loop
j.done:
  %i.next = add nsw i64 %i, 1
  br label %i.loop
i.done:
  ret void
}

; -----

; PASSES: polly-opt<tile-size=4;no-pack>
; OPTIONS: remarks
; CHECK: the loop '%i.loop' is distributed over its statements [distributed]
; CHECK: with '%j.loop' innermost [interchanged]
; CHECK: the nest from '%i.loop' is tiled by 4 x 4 x 32 [tiled]
; CHECK: the nest from '%i.loop' is unrolled by 2 x 4, and jammed into its innermost loop [jammed]
define void @product(i4 %size, ptr noalias %C, ptr noalias %A, ptr noalias %B) {
entry:
  %n = zext i4 %size to i64
  br label %i.loop
i.loop:
  %i = phi i64 [ 1, %entry ], [ %i.next, %j.done ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %i.body, label %i.done
i.body:
  br label %j.loop
j.loop:
  %j = phi i64 [ 1, %i.body ], [ %j.next, %k.done ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %j.body, label %j.done
j.body:
  %at1 = getelementptr inbounds [32 x float], ptr %C, i64 %i, i64 %j
  store float 0.0, ptr %at1
  br label %k.loop
k.loop:
  %k = phi i64 [ 1, %j.body ], [ %k.next, %k.body ]
  %k.more = icmp slt i64 %k, %n
  br i1 %k.more, label %k.body, label %k.done
k.body:
  %at2 = getelementptr inbounds [32 x float], ptr %A, i64 %i, i64 %k
  %a = load float, ptr %at2
  %at3 = getelementptr inbounds [32 x float], ptr %B, i64 %k, i64 %j
  %b = load float, ptr %at3
  %at4 = getelementptr inbounds [32 x float], ptr %C, i64 %i, i64 %j
  %c = load float, ptr %at4
  %product = fmul float %a, %b
  %sum = fadd float %c, %product
  %at5 = getelementptr inbounds [32 x float], ptr %C, i64 %i, i64 %j
  store float %sum, ptr %at5
  %k.next = add nsw i64 %k, 1
  br label %k.loop
k.done:
  %j.next = add nsw i64 %j, 1
  br label %j.loop
j.done:
  %i.next = add nsw i64 %i, 1
  br label %i.loop
i.done:
  ret void
}

; -----

; PASSES: print<polly-ast><optimize;no-tile>
; A jam's full tiles have no tests, and its partial ones keep their loops.
; CHECK: if ({{.*}}) {
; CHECK: // independent iterations
; CHECK: Stmt_k_body(2 * c0, c2, 4 * c1);
; CHECK-NEXT: Stmt_k_body(2 * c0, c2, 4 * c1 + 1);
; CHECK: else
; CHECK: Stmt_k_body(c2, c4, c3);
define void @listed(i4 %size, ptr noalias %C, ptr noalias %A, ptr noalias %B) {
entry:
  %n = zext i4 %size to i64
  br label %i.loop
i.loop:
  %i = phi i64 [ 1, %entry ], [ %i.next, %j.done ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %i.body, label %i.done
i.body:
  br label %j.loop
j.loop:
  %j = phi i64 [ 1, %i.body ], [ %j.next, %k.done ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %j.body, label %j.done
j.body:
  %at1 = getelementptr inbounds [32 x float], ptr %C, i64 %i, i64 %j
  store float 0.0, ptr %at1
  br label %k.loop
k.loop:
  %k = phi i64 [ 1, %j.body ], [ %k.next, %k.body ]
  %k.more = icmp slt i64 %k, %n
  br i1 %k.more, label %k.body, label %k.done
k.body:
  %at2 = getelementptr inbounds [32 x float], ptr %A, i64 %i, i64 %k
  %a = load float, ptr %at2
  %at3 = getelementptr inbounds [32 x float], ptr %B, i64 %k, i64 %j
  %b = load float, ptr %at3
  %at4 = getelementptr inbounds [32 x float], ptr %C, i64 %i, i64 %j
  %c = load float, ptr %at4
  %product = fmul float %a, %b
  %sum = fadd float %c, %product
  %at5 = getelementptr inbounds [32 x float], ptr %C, i64 %i, i64 %j
  store float %sum, ptr %at5
  %k.next = add nsw i64 %k, 1
  br label %k.loop
k.done:
  %j.next = add nsw i64 %j, 1
  br label %j.loop
j.done:
  %i.next = add nsw i64 %i, 1
  br label %i.loop
i.done:
  ret void
}

; -----

; Each column has its own sum, so a strip of them can advance together.
; CHECK: [interchanged]
; CHECK: the loop '%i.loop' runs in strips of 1024, in which each iteration has its own copy of a scalar [expanded]
; CHECK: alloca [1024 x float]
define void @column_sums(i4 %size, ptr noalias %A, ptr noalias %sums) {
entry:
  %n = zext i4 %size to i64
  br label %i.loop
i.loop:
  %i = phi i64 [ 1, %entry ], [ %i.next, %j.done ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %i.body, label %i.done
i.body:
  br label %j.loop
j.loop:
  %j = phi i64 [ 1, %i.body ], [ %j.next, %j.body ]
  %sum = phi float [ 0.0, %i.body ], [ %new, %j.body ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %j.body, label %j.done
j.body:
  %at1 = getelementptr inbounds [32 x float], ptr %A, i64 %j, i64 %i
  %a = load float, ptr %at1
  %new = fadd float %sum, %a
  %j.next = add nsw i64 %j, 1
  br label %j.loop
j.done:
  %at2 = getelementptr inbounds float, ptr %sums, i64 %i
  store float %sum, ptr %at2
  %i.next = add nsw i64 %i, 1
  br label %i.loop
i.done:
  ret void
}

; -----

; One sum of floats over all columns must keep its order.
; CHECK: would be better as the innermost, but the RAW dependence on '%{{sum|total}}'
; CHECK-NOT: [interchanged]
define float @float_total(i4 %size, ptr noalias %A, ptr noalias %B) {
entry:
  %n = zext i4 %size to i64
  br label %i.loop
i.loop:
  %i = phi i64 [ 1, %entry ], [ %i.next, %j.done ]
  %total = phi float [ 0.0, %entry ], [ %sum, %j.done ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %i.body, label %i.done
i.body:
  br label %j.loop
j.loop:
  %j = phi i64 [ 1, %i.body ], [ %j.next, %j.body ]
  %sum = phi float [ %total, %i.body ], [ %new, %j.body ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %j.body, label %j.done
j.body:
  %at1 = getelementptr inbounds [32 x float], ptr %A, i64 %j, i64 %i
  %a = load float, ptr %at1
  %at2 = getelementptr inbounds [32 x float], ptr %B, i64 %j, i64 %i
  store float %a, ptr %at2
  %new = fadd float %sum, %a
  %j.next = add nsw i64 %j, 1
  br label %j.loop
j.done:
  %i.next = add nsw i64 %i, 1
  br label %i.loop
i.done:
  ret float %total
}

; -----

; One of integers need not, but other partial sums may overflow.
; CHECK: [interchanged]
; CHECK: %p_new = add i32
define i32 @integer_total(i4 %size, ptr noalias %A, ptr noalias %B) {
entry:
  %n = zext i4 %size to i64
  br label %i.loop
i.loop:
  %i = phi i64 [ 1, %entry ], [ %i.next, %j.done ]
  %total = phi i32 [ 0, %entry ], [ %sum, %j.done ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %i.body, label %i.done
i.body:
  br label %j.loop
j.loop:
  %j = phi i64 [ 1, %i.body ], [ %j.next, %j.body ]
  %sum = phi i32 [ %total, %i.body ], [ %new, %j.body ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %j.body, label %j.done
j.body:
  %at1 = getelementptr inbounds [32 x i32], ptr %A, i64 %j, i64 %i
  %a = load i32, ptr %at1
  %at2 = getelementptr inbounds [32 x i32], ptr %B, i64 %j, i64 %i
  store i32 %a, ptr %at2
  %new = add nsw i32 %sum, %a
  %j.next = add nsw i64 %j, 1
  br label %j.loop
j.done:
  %i.next = add nsw i64 %i, 1
  br label %i.loop
i.done:
  ret i32 %total
}

; -----

; Unless a partial sum is looked at.
; CHECK: [dependence]
; CHECK-NOT: [interchanged]
define i32 @running_total(i4 %size, ptr noalias %A, ptr noalias %B) {
entry:
  %n = zext i4 %size to i64
  br label %i.loop
i.loop:
  %i = phi i64 [ 1, %entry ], [ %i.next, %j.done ]
  %total = phi i32 [ 0, %entry ], [ %sum, %j.done ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %i.body, label %i.done
i.body:
  br label %j.loop
j.loop:
  %j = phi i64 [ 1, %i.body ], [ %j.next, %j.body ]
  %sum = phi i32 [ %total, %i.body ], [ %new, %j.body ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %j.body, label %j.done
j.body:
  %at1 = getelementptr inbounds [32 x i32], ptr %A, i64 %j, i64 %i
  %a = load i32, ptr %at1
  %at2 = getelementptr inbounds [32 x i32], ptr %B, i64 %j, i64 %i
  store i32 %sum, ptr %at2
  %new = add i32 %sum, %a
  %j.next = add nsw i64 %j, 1
  br label %j.loop
j.done:
  %i.next = add nsw i64 %i, 1
  br label %i.loop
i.done:
  ret i32 %total
}

; -----

; PASSES: polly-opt<tile-size=2>
; OPTIONS: remarks
; Sweeps that repeat are tiled in time.
; CHECK: the nest from '%t.loop' is tiled by 2 x 32 [tiled]
; CHECK: the loop '%i.loop' is skewed by an outer one [skewed]
define void @steps(i4 %size, ptr noalias %A, ptr noalias %B) {
entry:
  %n = zext i4 %size to i64
  br label %t.loop
t.loop:
  %t = phi i64 [ 1, %entry ], [ %t.next, %j.done ]
  %t.more = icmp slt i64 %t, %n
  br i1 %t.more, label %t.body, label %t.done
t.body:
  br label %i.loop
i.loop:
  %i = phi i64 [ 1, %t.body ], [ %i.next, %i.body ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %i.body, label %i.done
i.body:
  %right = add nsw i64 %i, 1
  %at1 = getelementptr inbounds i32, ptr %A, i64 %right
  %a = load i32, ptr %at1
  %at2 = getelementptr inbounds i32, ptr %B, i64 %i
  store i32 %a, ptr %at2
  %i.next = add nsw i64 %i, 1
  br label %i.loop
i.done:
  br label %j.loop
j.loop:
  %j = phi i64 [ 1, %i.done ], [ %j.next, %j.body ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %j.body, label %j.done
j.body:
  %other = add nsw i64 %j, 1
  %at3 = getelementptr inbounds i32, ptr %B, i64 %other
  %b = load i32, ptr %at3
  %c = mul i32 %b, 3
  %at4 = getelementptr inbounds i32, ptr %A, i64 %j
  store i32 %c, ptr %at4
  %j.next = add nsw i64 %j, 1
  br label %j.loop
j.done:
  %t.next = add nsw i64 %t, 1
  br label %t.loop
t.done:
  ret void
}

; -----

; No skew or shift makes up for a mirror.
; CHECK: the nest from '%t.loop' would gain from tiling, but the {{.*}} [dependence]
; CHECK-NOT: [tiled]
define void @mirrored_steps(i4 %size, ptr noalias %A, ptr noalias %B) {
entry:
  %n = zext i4 %size to i64
  br label %t.loop
t.loop:
  %t = phi i64 [ 1, %entry ], [ %t.next, %j.done ]
  %t.more = icmp slt i64 %t, %n
  br i1 %t.more, label %t.body, label %t.done
t.body:
  br label %i.loop
i.loop:
  %i = phi i64 [ 1, %t.body ], [ %i.next, %i.body ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %i.body, label %i.done
i.body:
  %right = add nsw i64 %i, 1
  %at1 = getelementptr inbounds i32, ptr %A, i64 %right
  %a = load i32, ptr %at1
  %at2 = getelementptr inbounds i32, ptr %B, i64 %i
  store i32 %a, ptr %at2
  %i.next = add nsw i64 %i, 1
  br label %i.loop
i.done:
  br label %j.loop
j.loop:
  %j = phi i64 [ 1, %i.done ], [ %j.next, %j.body ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %j.body, label %j.done
j.body:
  %other = sub nsw i64 %n, %j
  %at3 = getelementptr inbounds i32, ptr %B, i64 %other
  %b = load i32, ptr %at3
  %c = mul i32 %b, 3
  %at4 = getelementptr inbounds i32, ptr %A, i64 %j
  store i32 %c, ptr %at4
  %j.next = add nsw i64 %j, 1
  br label %j.loop
j.done:
  %t.next = add nsw i64 %t, 1
  br label %t.loop
t.done:
  ret void
}

; -----

; The second loop lags by one.
; CHECK: the loop '%i.loop' is fused with what follows it, in strips of 1024 [fused]
define void @passes(i4 %size, ptr noalias %A, ptr noalias %B, ptr noalias %C) {
entry:
  %n = zext i4 %size to i64
  br label %i.loop
i.loop:
  %i = phi i64 [ 1, %entry ], [ %i.next, %i.body ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %i.body, label %i.done
i.body:
  %at1 = getelementptr inbounds i32, ptr %A, i64 %i
  %a = load i32, ptr %at1
  %at2 = getelementptr inbounds i32, ptr %B, i64 %i
  store i32 %a, ptr %at2
  %i.next = add nsw i64 %i, 1
  br label %i.loop
i.done:
  br label %j.loop
j.loop:
  %j = phi i64 [ 1, %i.done ], [ %j.next, %j.body ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %j.body, label %j.done
j.body:
  %other = add nsw i64 %j, 1
  %at3 = getelementptr inbounds i32, ptr %B, i64 %other
  %b = load i32, ptr %at3
  %at4 = getelementptr inbounds i32, ptr %C, i64 %j
  store i32 %b, ptr %at4
  %j.next = add nsw i64 %j, 1
  br label %j.loop
j.done:
  ret void
}

; -----

; It would have to lag by a parameter.
; CHECK: the loop '%j.loop' would gain from fusion with the one before, but the {{.*}} on '%B'
; CHECK-NOT: [fused]
define void @far_passes(i4 %size, ptr noalias %A, ptr noalias %B, ptr noalias %C) {
entry:
  %n = zext i4 %size to i64
  %half = lshr i64 %n, 1
  br label %i.loop
i.loop:
  %i = phi i64 [ 1, %entry ], [ %i.next, %i.body ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %i.body, label %i.done
i.body:
  %at1 = getelementptr inbounds i32, ptr %A, i64 %i
  %a = load i32, ptr %at1
  %at2 = getelementptr inbounds i32, ptr %B, i64 %i
  store i32 %a, ptr %at2
  %i.next = add nsw i64 %i, 1
  br label %i.loop
i.done:
  br label %j.loop
j.loop:
  %j = phi i64 [ 1, %i.done ], [ %j.next, %j.body ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %j.body, label %j.done
j.body:
  %other = add nsw i64 %j, %half
  %at3 = getelementptr inbounds i32, ptr %B, i64 %other
  %b = load i32, ptr %at3
  %at4 = getelementptr inbounds i32, ptr %C, i64 %j
  store i32 %b, ptr %at4
  %j.next = add nsw i64 %j, 1
  br label %j.loop
j.done:
  ret void
}

; -----

; PASSES: polly-opt<tile-size=2>
; OPTIONS: remarks
; Rows that each wait for their last element run side by side, if each lags behind the one above.
; CHECK: [jammed]
; CHECK: the loop '%j.loop' is skewed by an outer one [skewed]
define void @wavefront(i4 %size, ptr noalias %A) {
entry:
  %n = zext i4 %size to i64
  br label %i.loop
i.loop:
  %i = phi i64 [ 1, %entry ], [ %i.next, %j.done ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %i.body, label %i.done
i.body:
  br label %j.loop
j.loop:
  %j = phi i64 [ 1, %i.body ], [ %j.next, %j.body ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %j.body, label %j.done
j.body:
  %up = add nsw i64 %i, -1
  %left = add nsw i64 %j, -1
  %right = add nsw i64 %j, 1
  %at1 = getelementptr inbounds [32 x float], ptr %A, i64 %up, i64 %right
  %a = load float, ptr %at1
  %at2 = getelementptr inbounds [32 x float], ptr %A, i64 %i, i64 %left
  %b = load float, ptr %at2
  %c = fadd float %a, %b
  %at3 = getelementptr inbounds [32 x float], ptr %A, i64 %i, i64 %j
  store float %c, ptr %at3
  %j.next = add nsw i64 %j, 1
  br label %j.loop
j.done:
  %i.next = add nsw i64 %i, 1
  br label %i.loop
i.done:
  ret void
}

; -----

; Only the iteration j == k changes A[k].
; CHECK: [split]
; CHECK: %polly.held = alloca i32
define void @pivot(i4 %size, ptr noalias %A) {
entry:
  %n = zext i4 %size to i64
  br label %k.loop
k.loop:
  %k = phi i64 [ 1, %entry ], [ %k.next, %j.done ]
  %k.more = icmp slt i64 %k, %n
  br i1 %k.more, label %k.body, label %k.done
k.body:
  br label %j.loop
j.loop:
  %j = phi i64 [ 1, %k.body ], [ %j.next, %j.body ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %j.body, label %j.done
j.body:
  %at1 = getelementptr inbounds i32, ptr %A, i64 %k
  %pivot = load i32, ptr %at1
  %at2 = getelementptr inbounds i32, ptr %A, i64 %j
  %a = load i32, ptr %at2
  %b = add i32 %a, %pivot
  %at3 = getelementptr inbounds i32, ptr %A, i64 %j
  store i32 %b, ptr %at3
  %j.next = add nsw i64 %j, 1
  br label %j.loop
j.done:
  %k.next = add nsw i64 %k, 1
  br label %k.loop
k.done:
  ret void
}

; -----

; Here each iteration needs the one before in any case.
; CHECK-NOT: [split]
; CHECK-NOT: parallel_accesses
define void @chained_pivot(i4 %size, ptr noalias %A) {
entry:
  %n = zext i4 %size to i64
  br label %k.loop
k.loop:
  %k = phi i64 [ 1, %entry ], [ %k.next, %j.done ]
  %k.more = icmp slt i64 %k, %n
  br i1 %k.more, label %k.body, label %k.done
k.body:
  br label %j.loop
j.loop:
  %j = phi i64 [ 1, %k.body ], [ %j.next, %j.body ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %j.body, label %j.done
j.body:
  %at1 = getelementptr inbounds i32, ptr %A, i64 %k
  %pivot = load i32, ptr %at1
  %at2 = getelementptr inbounds i32, ptr %A, i64 %j
  %a = load i32, ptr %at2
  %b = add i32 %a, %pivot
  %right = add nsw i64 %j, 1
  %at3 = getelementptr inbounds i32, ptr %A, i64 %right
  store i32 %b, ptr %at3
  %j.next = add nsw i64 %j, 1
  br label %j.loop
j.done:
  %k.next = add nsw i64 %k, 1
  br label %k.loop
k.done:
  ret void
}

; -----

; PASSES: polly-opt<no-jam>
; OPTIONS: remarks
; CHECK: keeps an element that it writes in a register [held]
; CHECK: store i32 %p_new, ptr %polly.held
; CHECK-LABEL: polly.loop_stores:
; CHECK-NEXT: load i32, ptr %polly.held
define void @row_sums(i4 %size, ptr %A, ptr %sums) {
entry:
  %n = zext i4 %size to i64
  br label %i.loop
i.loop:
  %i = phi i64 [ 1, %entry ], [ %i.next, %j.done ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %i.body, label %i.done
i.body:
  br label %j.loop
j.loop:
  %j = phi i64 [ 1, %i.body ], [ %j.next, %j.body ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %j.body, label %j.done
j.body:
  %at1 = getelementptr inbounds [32 x i32], ptr %A, i64 %i, i64 %j
  %a = load i32, ptr %at1
  %at2 = getelementptr inbounds i32, ptr %sums, i64 %i
  %old = load i32, ptr %at2
  %new = add i32 %old, %a
  %at3 = getelementptr inbounds i32, ptr %sums, i64 %i
  store i32 %new, ptr %at3
  %j.next = add nsw i64 %j, 1
  br label %j.loop
j.done:
  %i.next = add nsw i64 %i, 1
  br label %i.loop
i.done:
  ret void
}

; -----

; A store under a branch must not become one that always happens.
; CHECK-NOT: [held]
; CHECK-NOT: polly.held
define void @some_row_sums(i4 %size, ptr %A, ptr %sums) {
entry:
  %n = zext i4 %size to i64
  br label %i.loop
i.loop:
  %i = phi i64 [ 1, %entry ], [ %i.next, %j.done ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %i.body, label %i.done
i.body:
  br label %j.loop
j.loop:
  %j = phi i64 [ 1, %i.body ], [ %j.next, %join ]
  %j.more = icmp slt i64 %j, %n
  br i1 %j.more, label %j.body, label %j.done
j.body:
  %at1 = getelementptr inbounds [32 x i32], ptr %A, i64 %i, i64 %j
  %a = load i32, ptr %at1
  %at2 = getelementptr inbounds i32, ptr %sums, i64 %i
  %old = load i32, ptr %at2
  %new = add i32 %old, %a
  %counts = icmp sgt i32 %a, 0
  br i1 %counts, label %then, label %join
then:
  %at3 = getelementptr inbounds i32, ptr %sums, i64 %i
  store i32 %new, ptr %at3
  br label %join
join:
  %j.next = add nsw i64 %j, 1
  br label %j.loop
j.done:
  %i.next = add nsw i64 %i, 1
  br label %i.loop
i.done:
  ret void
}

; -----

; Only the first and the last column have work, so the inner loop skips from one to the other.
; PASSES: print<polly-ast><optimize>
; CHECK: for (long c0 = 0; c0 <= m - 1; c0 += 1)
; CHECK: for (long c1 = 0; c1 <= n - 1; c1 += 1) /* only 0 to 0; max(n - 1, 1) to n - 1 */
define void @borders(ptr %A, i64 %n, i64 %m) {
entry:
  br label %i.loop
i.loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %j.done ]
  %i.more = icmp slt i64 %i, %n
  br i1 %i.more, label %i.body, label %i.done
i.body:
  %i.next = add nsw i64 %i, 1
  %is.first = icmp eq i64 %i, 0
  %is.last = icmp eq i64 %i.next, %n
  %is.border = or i1 %is.first, %is.last
  br i1 %is.border, label %j.loop, label %j.done
j.loop:
  %j = phi i64 [ 0, %i.body ], [ %j.next, %j.body ]
  %j.more = icmp slt i64 %j, %m
  br i1 %j.more, label %j.body, label %j.done
j.body:
  %at = getelementptr inbounds [512 x i32], ptr %A, i64 %j, i64 %i
  store i32 1, ptr %at
  %j.next = add nsw i64 %j, 1
  br label %j.loop
j.done:
  br label %i.loop
i.done:
  ret void
}

; -----

; PASSES: polly-opt
; With the hint on every loop it comes from the flag, and goes.
; CHECK: !llvm.loop ![[FIRST:[0-9]+]]
; CHECK: ![[FIRST]] = distinct !{![[FIRST]], !{{[0-9]+}}}
define void @first(ptr %A, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i64, ptr %A, i64 %i
  store i64 %i, ptr %at
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}
define void @second(ptr %A, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i64, ptr %A, i64 %i
  store i64 %i, ptr %at
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !1
done:
  ret void
}
!0 = distinct !{!0, !2, !3}
!1 = distinct !{!1, !3}
!2 = !{!"llvm.loop.mustprogress"}
!3 = !{!"llvm.loop.unroll.disable"}

; -----

; PASSES: polly-opt
; On only one loop it is a pragma, and stays.
; CHECK: !llvm.loop !0
; CHECK: !0 = distinct !{!0, !2, !3}
define void @first(ptr %A, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i64, ptr %A, i64 %i
  store i64 %i, ptr %at
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}
define void @second(ptr %A, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i64, ptr %A, i64 %i
  store i64 %i, ptr %at
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !1
done:
  ret void
}
!0 = distinct !{!0, !2, !3}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.mustprogress"}
!3 = !{!"llvm.loop.unroll.disable"}
