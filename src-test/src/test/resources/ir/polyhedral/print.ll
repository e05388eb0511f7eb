; PASSES: print<polly-scops>,print<polly-dependences>,print<polly-ast>

; CHECK: Valid Region for Scop: rows => done
; CHECK: in bounds: {{.*}}ld
; CHECK: no aliasing: {{.*}}peak{{.*}} >= {{.*}} or {{.*}} >=
; CHECK: no aliasing: MemRef_A, MemRef_peak
; CHECK: MemRef_A[*][ld]; // Element size 4
; CHECK: Stmt_body__TO__latch
; CHECK-NEXT: Domain :=
; CHECK-NEXT: [n, ld] -> { Stmt_body__TO__latch[i0, i1] : {{.*}}i1 <= i0
; CHECK-NEXT: Schedule :=
; CHECK-NEXT: -> [0, i0, 0, i1, 0] };
; CHECK-NEXT: ReadAccess := [Scalar: 0]
; CHECK-NEXT: -> MemRef_A[i0, i1] };
; CHECK-NEXT: MustWriteAccess := [Scalar: 0]
; CHECK-NEXT: -> MemRef_A[i0 + 1, i1] };
; CHECK-NEXT: MayWriteAccess := [Scalar: 0]
; CHECK-NEXT: -> MemRef_peak[0] };
; CHECK: RAW dependences:
; CHECK-NEXT: MemRef_A: [n, ld] -> { Stmt_body__TO__latch[i0, i1] -> Stmt_body__TO__latch[o0, o1] : {{.*}}o0 = i0 + 1
; CHECK-NEXT: WAR dependences:
; CHECK-NEXT: WAW dependences:
; CHECK-NEXT: MemRef_peak:
; CHECK: for (long c0 = 0; c0 <= n - 1; c0 += 1)
; CHECK-NEXT: for (long c1 = 0; c1 <= c0; c1 += 1)
; CHECK-NEXT: Stmt_body__TO__latch(c0, c1);
; CHECK: { /* original code */ }
define void @triangle(i32 %n, i32 %ld, ptr %A, ptr %peak) {
entry:
  br label %rows
rows:
  %i = phi i32 [ 0, %entry ], [ %i.next, %next ]
  %i.more = icmp slt i32 %i, %n
  br i1 %i.more, label %body, label %done
body:
  %j = phi i32 [ 0, %rows ], [ %j.next, %latch ]
  %row = mul nsw i32 %i, %ld
  %index = add nsw i32 %row, %j
  %at = getelementptr inbounds float, ptr %A, i32 %index
  %value = load float, ptr %at
  %below = getelementptr inbounds float, ptr %at, i32 %ld
  store float %value, ptr %below
  %positive = fcmp ogt float %value, 0.0
  br i1 %positive, label %note, label %latch
note:
  store float %value, ptr %peak
  br label %latch
latch:
  %j.next = add nsw i32 %j, 1
  %j.more = icmp sle i32 %j.next, %i
  br i1 %j.more, label %body, label %next
next:
  %i.next = add nsw i32 %i, 1
  br label %rows
done:
  ret void
}

; -----

; PASSES: print<polly-scops>
; An inequality as the test, a failed assertion, an odd offset, a memset and a sum in a slot.
; CHECK: bounded loops: n >= 1
; CHECK-NEXT: no error block: {{.*}}limit
; CHECK: MemRef_A[*]; // Element size 2
; CHECK: Stmt_head
; CHECK: -> MemRef_sum__phi[] };
; CHECK: -> MemRef_A[2 * i0 + 1 .. 2 * i0 + 2] };
; CHECK: -> MemRef_A[2 * i0 .. 2 * i0 + 2] };
; CHECK: -> MemRef_sum__phi[] };
declare void @abort()
define i32 @checked(i32 %n, i32 %limit, ptr %A) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %sum = phi i32 [ 0, %entry ], [ %total, %body ]
  %fits = icmp slt i32 %i, %limit
  br i1 %fits, label %body, label %fail
body:
  %at = getelementptr inbounds i32, ptr %A, i32 %i
  %odd = getelementptr inbounds i8, ptr %at, i32 2
  %value = load i32, ptr %odd, align 2
  %total = add i32 %sum, %value
  call void @llvm.memset.p0.i64(ptr %at, i8 0, i64 6, i1 false)
  %next = add nsw i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %head, label %done
fail:
  call void @abort()
  unreachable
done:
  ret i32 %total
}

; -----

; PASSES: print<polly-scops>
; Rows of a constant length come from the strides, and a counter keeps its last value after its loop.
; CHECK: MemRef_A[*][64]; // Element size 1
; CHECK: -> MemRef_A[i0, i1] };
; CHECK: -> MemRef_A[i0, max(0, n)] };
define void @rows(i32 %n, ptr %A) {
entry:
  br label %rows
rows:
  %i = phi i32 [ 0, %entry ], [ %i.next, %end ]
  %row = getelementptr inbounds [64 x i8], ptr %A, i32 %i
  br label %head
head:
  %j = phi i32 [ 0, %rows ], [ %j.next, %body ]
  %at = getelementptr inbounds i8, ptr %row, i32 %j
  %j.more = icmp slt i32 %j, %n
  br i1 %j.more, label %body, label %end
body:
  store i8 32, ptr %at
  %j.next = add nsw i32 %j, 1
  br label %head
end:
  store i8 0, ptr %at
  %i.next = add nsw i32 %i, 1
  %i.more = icmp slt i32 %i.next, 9
  br i1 %i.more, label %rows, label %done
done:
  ret void
}

; -----

; PASSES: print<regions>
; CHECK: [0] entry => <Function Return>
; CHECK-NEXT: [1] head => done
; CHECK-NEXT: [2] head => latch
; CHECK-NEXT: End region tree
define void @nested(i1 %c) {
entry:
  br label %head
head:
  br i1 %c, label %then, label %latch
then:
  br label %latch
latch:
  br i1 %c, label %head, label %done
done:
  ret void
}
