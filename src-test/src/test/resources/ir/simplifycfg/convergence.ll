; PASSES: simplifycfg
declare void @barrier() convergent
declare i1 @poll()

; Threads meet in %meet before some of them go on to the barrier.
; CHECK-LABEL: @meets_first(
; CHECK:       meet:
; CHECK-NEXT:  %go = phi i1
define void @meets_first(i1 %lane) convergent {
entry:
  br i1 %lane, label %left, label %right
left:
  %l = call i1 @poll()
  br label %meet
right:
  call i1 @poll()
  br label %meet
meet:
  %go = phi i1 [ %l, %left ], [ true, %right ]
  br i1 %go, label %wait, label %done
wait:
  call void @barrier()
  br label %done
done:
  ret void
}

; CHECK-LABEL: @after_the_barrier(
; CHECK-NOT:   phi
define void @after_the_barrier(i1 %lane) convergent {
entry:
  call void @barrier()
  br i1 %lane, label %left, label %right
left:
  %l = call i1 @poll()
  br label %meet
right:
  call i1 @poll()
  br label %meet
meet:
  %go = phi i1 [ %l, %left ], [ true, %right ]
  br i1 %go, label %work, label %done
work:
  call i1 @poll()
  br label %done
done:
  ret void
}

; -----
; INCONCLUSIVE: token|convergence
declare void @barrier() convergent

; CHECK:      @llvm.experimental.convergence.entry()
; CHECK-NEXT: br label %once
; CHECK:      @llvm.experimental.convergence.loop()
; CHECK-NEXT: call void @barrier()
; CHECK-NEXT: ret void
define void @f() convergent {
entry:
  %outer = call token @llvm.experimental.convergence.entry()
  br label %once
once:
  %inner = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  call void @barrier() [ "convergencectrl"(token %inner) ]
  br i1 false, label %once, label %done
done:
  ret void
}

; -----
; PASSES: split-selected-access
; INCONCLUSIVE: token|convergence
; A block that is split keeps its intrinsic.
; CHECK:      entry:
; CHECK:      @llvm.experimental.convergence.entry()
; CHECK-NEXT: br i1 %c
; CHECK:      loop:
; CHECK:      @llvm.experimental.convergence.loop()
; CHECK-NEXT: br i1 %c
define void @f(i1 %c, ptr %p, ptr %q) convergent {
entry:
  %r = select i1 %c, ptr %p, ptr %q
  store i1 false, ptr %r
  %outer = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  %again = load i1, ptr %r
  %inner = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  br i1 %again, label %loop, label %done
done:
  ret void
}
