; PASSES: licm,early-cse,simplifycfg
; OPTIONS: remarks
; INCONCLUSIVE: coro
; Once a coroutine is handed over, its frame may be gone, and its caller goes on.
declare i8 @llvm.coro.suspend(token, i1) nounwind willreturn
declare void @show(i32) memory(inaccessiblemem: readwrite)

; CHECK: remark: {{.*}} a 'call' in the loop may hand the coroutine over{{.*}} [may-suspend]
; CHECK-LABEL: @counts(
; CHECK:       loop:
; CHECK:       store i32 %new, ptr %own
; CHECK:       %twice = mul
; CHECK:       switch i8 %state
; CHECK-NOT:   store
define i32 @counts() presplitcoroutine {
entry:
  %own = alloca i32
  store i32 0, ptr %own
  br label %loop
loop:
  %old = load i32, ptr %own
  %new = add i32 %old, 1
  store i32 %new, ptr %own
  %twice = mul i32 %new, 2
  %state = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %state, label %suspend [ i8 0, label %loop ]
suspend:
  ret i32 %twice
}

; CHECK-LABEL: @shares_with_its_caller(
; CHECK:       %v = load i32, ptr %p
define void @shares_with_its_caller(ptr noalias %p) presplitcoroutine {
  %sum = add i32 1, 2
  store i32 %sum, ptr %p
  %state = call i8 @llvm.coro.suspend(token none, i1 false)
  %v = load i32, ptr %p
  call void @show(i32 %v)
  ret void
}

; CHECK-LABEL: @reads_when_resumed(
; CHECK:       resumed:
; CHECK-NEXT:  load i32, ptr %own
define i32 @reads_when_resumed() presplitcoroutine {
entry:
  %own = alloca i32
  %state = call i8 @llvm.coro.suspend(token none, i1 false)
  %again = icmp eq i8 %state, 0
  br i1 %again, label %resumed, label %end
resumed:
  %x = load i32, ptr %own
  br label %end
end:
  %v = phi i32 [ 0, %entry ], [ %x, %resumed ]
  ret i32 %v
}

; -----
; PASSES: licm
; A loop that calls nothing is like any other.
; CHECK:      end:
; CHECK:      store i32 %{{.*}}, ptr %p
define void @f(ptr %p) presplitcoroutine {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret void
}
