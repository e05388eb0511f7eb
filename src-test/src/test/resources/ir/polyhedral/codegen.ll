; PASSES: polly-codegen
; OPTIONS: remarks

; CHECK: remark: the region from '%head' to '%done' is regenerated [regenerated]
; CHECK-LABEL: polly.split_new_and_old:
; CHECK: ptrtoint ptr
; CHECK: br i1 %{{.*}}, label %polly.start, label %head.pre_entry_bb
; CHECK-LABEL: polly.loop_if:
; CHECK-NEXT: %polly.loop_guard = icmp sle i64 0, %[[LAST:.+]]
; CHECK-LABEL: polly.loop_header:
; CHECK-NEXT: %polly.indvar = phi i64 [ 0, %polly.loop_preheader ], [ %polly.indvar_next, %polly.stmt.body ]
; CHECK: %value_p_scalar_ = load i32
; CHECK-NOT: noalias
; CHECK: %polly.loop_cond = icmp sle i64 %polly.indvar_next, %[[LAST]]
define void @copy(i8 %count, ptr %to, ptr %from) {
entry:
  %n = sext i8 %count to i32
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %wide = sext i32 %i to i64
  %source = getelementptr inbounds i32, ptr %from, i64 %wide
  %target = getelementptr inbounds i32, ptr %to, i64 %wide
  %value = load i32, ptr %source, !noalias !0
  store i32 %value, ptr %target
  %next = add nsw i32 %i, 1
  br label %head
done:
  ret void
}
!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}

; -----

; Phis that swap: all slots are read before any is written. Lifetime markers go from both versions.
; CHECK-NOT: call void @llvm.lifetime
; CHECK-LABEL: polly.stmt.loop:
; CHECK-NEXT: phiops.reload = load
; CHECK-NEXT: phiops.reload = load
; CHECK: store float %b.phiops.reload, ptr %a.phiops
; CHECK-NOT: call void @llvm.lifetime
define float @swap(ptr %out, float %x, float %y) {
entry:
  %local = alloca float
  call void @llvm.lifetime.start.p0(ptr %local)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %a = phi float [ %x, %entry ], [ %b, %loop ]
  %b = phi float [ %y, %entry ], [ %a, %loop ]
  %at = getelementptr inbounds float, ptr %out, i64 %i
  store float %a, ptr %at
  call void @llvm.lifetime.end.p0(ptr %local)
  %next = add nsw i64 %i, 1
  %more = icmp ne i64 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret float %b
}

; -----

; A guarded division is a parameter, and does not trap in the check.
; CHECK-LABEL: polly.split_new_and_old:
; CHECK: %[[SAFE:.+]] = select i1 %{{.*}}, i8 1, i8
; CHECK-NEXT: %polly.share = sdiv i8 %{{.*}}, %[[SAFE]]
define void @shares(i8 %n, i8 %d, ptr %out) {
entry:
  br label %guard
guard:
  %none = icmp eq i8 %d, 0
  br i1 %none, label %done, label %divide
divide:
  %share = sdiv i8 %n, %d
  br label %loop
loop:
  %i = phi i8 [ 0, %divide ], [ %next, %loop ]
  %at = getelementptr inbounds i8, ptr %out, i8 %i
  store i8 %i, ptr %at
  %next = add nsw i8 %i, 1
  %more = icmp slt i8 %next, %share
  br i1 %more, label %loop, label %done
done:
  ret void
}

; -----

; The second region takes its bound from the first, and must see the merged value.
; CHECK: %last.merge = phi i8
; CHECK-LABEL: polly.split_new_and_old1:
; CHECK-NEXT: freeze i8 %last.merge
define void @two(ptr %a) {
entry:
  br label %first
first:
  %i = phi i64 [ 0, %entry ], [ %i.next, %first ]
  %at = getelementptr inbounds i8, ptr %a, i64 %i
  %last = load i8, ptr %at
  store i8 1, ptr %at
  %i.next = add nsw i64 %i, 1
  %i.more = icmp slt i64 %i.next, 2
  br i1 %i.more, label %first, label %second
second:
  %j = phi i8 [ 0, %first ], [ %j.next, %second ]
  %to = getelementptr inbounds i8, ptr %a, i8 %j
  store i8 %j, ptr %to
  %j.next = add nsw i8 %j, 1
  %j.more = icmp slt i8 %j.next, %last
  br i1 %j.more, label %second, label %done
done:
  ret void
}

; -----

; A pointer is both the base of an array and a value in a slot, and the loop runs between two pointers.
; CHECK: %found.phiops = alloca ptr
; CHECK: polly.stmt.loop
define ptr @walk(ptr %begin, i3 %count) {
entry:
  %n = zext i3 %count to i64
  %end = getelementptr inbounds i16, ptr %begin, i64 %n
  br label %head
head:
  %p = phi ptr [ %begin, %entry ], [ %next, %loop ]
  %found = phi ptr [ %begin, %entry ], [ %chosen, %loop ]
  %over = icmp eq ptr %p, %end
  br i1 %over, label %done, label %loop
loop:
  %value = load i16, ptr %p
  store i16 0, ptr %p
  %odd = trunc i16 %value to i1
  %chosen = select i1 %odd, ptr %p, ptr %found
  %next = getelementptr inbounds i16, ptr %p, i64 1
  br label %head
done:
  ret ptr %found
}

; -----

; PASSES: polly-codegen<process-unprofitable>
; A value whose statement never runs is merged all the same.
; CHECK: %result.ph.merge = phi i32
; CHECK-NOT: polly.stmt.never
define i32 @never(i8 %n, ptr %a) {
entry:
  br label %test
test:
  %more = add nsw i8 %n, 1
  %impossible = icmp slt i8 %more, %n
  br i1 %impossible, label %never, label %done
never:
  %value = load i32, ptr %a
  br label %done
done:
  %result = phi i32 [ 0, %test ], [ %value, %never ]
  ret i32 %result
}

; -----

; A loop without a store is left as it is.
; CHECK: remark: the region from '%loop' to '%done' is left alone: it has no store
; CHECK-NOT: polly
define i32 @sum(ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i32, ptr %a, i64 %i
  %value = load i32, ptr %at
  %next = add nsw i64 %i, 1
  %more = icmp slt i64 %next, 4
  br i1 %more, label %loop, label %done
done:
  ret i32 %value
}

; -----

; PASSES: polly-canonicalize
; CHECK-LABEL: define
; CHECK-NEXT: entry:
; CHECK-NEXT: %buffer = alloca [4 x i32]
; CHECK-NEXT: br label %entry.split
; CHECK: entry.split:
; CHECK-NEXT: call void @fill(ptr %buffer)
; CHECK-NEXT: br i1 %c
; CHECK-LABEL: define
; CHECK-NOT: split
declare void @fill(ptr)
define void @prepared(i1 %c) {
entry:
  %flag = alloca i1
  %buffer = alloca [4 x i32]
  store i1 %c, ptr %flag
  call void @fill(ptr %buffer)
  %again = load i1, ptr %flag
  br i1 %again, label %twice, label %done
twice:
  call void @fill(ptr %buffer)
  br label %done
done:
  ret void
}
define i32 @straight(i32 %x) {
entry:
  %y = add i32 %x, 1
  ret i32 %y
}

; -----

; Some intrinsics are allowed only in the entry block.
; PASSES: polly-canonicalize
; INCONCLUSIVE: cannot be executed
; CHECK-LABEL: define void @entry_only(
; CHECK-NEXT: entry:
; CHECK-NEXT: %token = call token @llvm.experimental.convergence.entry()
; CHECK-NEXT: %root = alloca ptr
; CHECK-NEXT: call void @llvm.gcroot(ptr %root, ptr null)
; CHECK-NEXT: br label %entry.split
; CHECK: call void @sync() [ "convergencectrl"(token %token) ]
declare void @sync() convergent
define void @entry_only(ptr %p, i1 %c) convergent gc "shadow-stack" {
entry:
  %token = call token @llvm.experimental.convergence.entry()
  %root = alloca ptr
  call void @llvm.gcroot(ptr %root, ptr null)
  call void @sync() [ "convergencectrl"(token %token) ]
  br i1 %c, label %then, label %done
then:
  store i32 0, ptr %p
  br label %done
done:
  ret void
}

; -----

; The scope holds for one call of the function, also for the accesses after the region.
; CHECK-LABEL: define void @scoped(
; CHECK: call void @llvm.experimental.noalias.scope.decl(metadata ![[SCOPE:[0-9]+]])
; CHECK-LABEL: polly.exiting:
; CHECK-NEXT: call void @llvm.experimental.noalias.scope.decl(metadata ![[SCOPE]])
; CHECK-NEXT: br label %polly.merge_new_and_old
define void @scoped(ptr %table, ptr %a, ptr %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  %at = getelementptr inbounds i32, ptr %table, i64 %i
  store i32 0, ptr %at
  %i.next = add nsw i64 %i, 1
  %more = icmp slt i64 %i.next, 16
  br i1 %more, label %loop, label %done
done:
  %old = load i32, ptr %b, !noalias !2
  store i32 %old, ptr %a, !alias.scope !2
  ret void
}
!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
