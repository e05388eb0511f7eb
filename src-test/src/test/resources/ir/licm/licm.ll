; PASSES: licm

@g = global i32 0
@flag = global i32 0
declare void @use(i32) memory(inaccessiblemem: readwrite)

; CHECK-LABEL: @harmless(
; CHECK-NEXT:  entry:
; CHECK-NEXT:  %a = load i32, ptr @g, align 4{{$}}
; CHECK-NEXT:  %b = mul nsw
; CHECK-NEXT:  br label %loop
define void @harmless(i8 %n, i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i8 %i, %n
  br i1 %more, label %body, label %end
body:
  %a = load i32, ptr @g, !noundef !{}
  %b = mul nsw i32 %a, %x
  call void @use(i32 %b)
  %next = add nsw i8 %i, 1
  br label %loop
end:
  ret void
}

; The first iteration always runs, but the call may not return.
; CHECK-LABEL: @certain(
; CHECK-NEXT:  entry:
; CHECK-NEXT:  load i32, ptr %p, align 4, !noundef
; CHECK-NEXT:  sdiv
; CHECK:       body:
; CHECK:       udiv
define void @certain(i8 %n, i32 %x, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i8 %i, 3
  br i1 %more, label %body, label %end
body:
  %a = load i32, ptr %p, !noundef !{}
  %b = sdiv i32 %a, %x
  call void @use(i32 %b)
  %c = udiv i32 %x, %a
  call void @use(i32 %c)
  %next = add nsw i8 %i, 1
  br label %loop
end:
  ret void
}

; CHECK-LABEL: @volatile(
; CHECK:       body:
; CHECK-NEXT:  load volatile
; CHECK-NEXT:  store volatile
define void @volatile(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i8 %i, 3
  br i1 %more, label %body, label %end
body:
  %a = load volatile i32, ptr @g
  store volatile i32 %a, ptr @flag
  %next = add nsw i8 %i, 1
  br label %loop
end:
  ret void
}

; CHECK-LABEL: @acquires(
; CHECK:       body:
; CHECK-NEXT:  load atomic
; CHECK-NEXT:  load i32, ptr @g
define void @acquires(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i8 %i, %n
  br i1 %more, label %body, label %end
body:
  %a = load atomic i32, ptr @flag acquire, align 4
  %b = load i32, ptr @g
  call void @use(i32 %b)
  %next = add nsw i8 %i, 1
  br label %loop
end:
  ret void
}

; CHECK-LABEL: @accumulates(
; CHECK-NEXT:  entry:
; CHECK-NEXT:  load i32, ptr %sum
; CHECK-NOT:   ptr %sum
; CHECK:       end:
; CHECK:       store i32 %{{.*}}, ptr %sum
define void @accumulates(i8 %n, ptr noalias %sum, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i8 %i, 3
  br i1 %more, label %body, label %end
body:
  %at = getelementptr i32, ptr %p, i8 %i
  %a = load i32, ptr %at
  %old = load i32, ptr %sum
  %new = add i32 %old, %a
  store i32 %new, ptr %sum
  %next = add nsw i8 %i, 1
  br label %loop
end:
  ret void
}

; Nobody else can see the store that a loop of no iterations gains.
; CHECK-LABEL: @private(
; CHECK:       loop:
; CHECK-NOT:   ptr %own
; CHECK:       end:
; CHECK:       store i32 %{{.*}}, ptr %own
define i32 @private(i8 %n) {
entry:
  %own = alloca i32
  store i32 1, ptr %own
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i8 %i, %n
  br i1 %more, label %body, label %end
body:
  %old = load i32, ptr %own
  call void @use(i32 %old)
  %new = add i32 %old, 3
  store i32 %new, ptr %own
  %next = add nsw i8 %i, 1
  br label %loop
end:
  %r = load i32, ptr %own
  ret i32 %r
}

; CHECK-LABEL: @sinks(
; CHECK:       end:
; CHECK-NEXT:  %i.lcssa = phi i8
; CHECK-NEXT:  %a = mul i8 %i.lcssa, 3
; CHECK-NEXT:  %b = add i8 %a, 1
; CHECK-NEXT:  ret i8 %b
define i8 @sinks(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %a = mul i8 %i, 3
  %b = add i8 %a, 1
  %next = add i8 %i, 1
  %more = icmp ult i8 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i8 %b
}

; -----
; OPTIONS: remarks
@g = global i32 0
@flag = global i32 0
declare void @use(i32) memory(inaccessiblemem: readwrite)

define void @skipped(i8 %n, i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i8 %i, %n
  br i1 %more, label %body, label %end
body:
; CHECK: [[@LINE+1]]:3: remark: the operands of this 'sdiv' do not change in the loop, but the loop might not run it{{.*}} [not-speculatable]
  %a = sdiv i32 7, %x
  call void @use(i32 %a)
  %next = add nsw i8 %i, 1
  br label %loop
end:
  ret void
}


define void @overlaps(i8 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i8 %i, %n
  br i1 %more, label %body, label %end
body:
  %at = getelementptr i32, ptr %p, i8 %i
; CHECK: [[@LINE+1]]:3: remark: {{.*}} but a 'store' in the loop may change what it reads [may-alias]
  %a = load i32, ptr @g
  store i32 %a, ptr %at
  %next = add nsw i8 %i, 1
  br label %loop
end:
  ret void
}


define void @races(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i8 %i, %n
  br i1 %more, label %body, label %end
body:
; CHECK: [[@LINE+1]]:3: remark: the address of this store does not change in the loop, but the loop might be left {{.*}} [not-speculatable]
  store i32 1, ptr @g
  %next = add nsw i8 %i, 1
  br label %loop
end:
  ret void
}


define void @throws(i8 %n) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i8 %i, 3
  br i1 %more, label %body, label %end
body:
; CHECK: [[@LINE+1]]:3: remark: {{.*}} but a 'call' in the loop may throw or not return{{.*}} [may-not-return]
  store i32 1, ptr @g
  call void @use(i32 0)
  %next = add nsw i8 %i, 1
  br label %loop
end:
  ret void
}

; -----
; PASSES: licm<no-allowspeculation>
; CHECK:      body:
; CHECK-NEXT: mul
define void @f(i8 %n, i32 %x, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i8 %i, %n
  br i1 %more, label %body, label %end
body:
  %a = mul i32 %x, %x
  store volatile i32 %a, ptr %p
  %next = add nsw i8 %i, 1
  br label %loop
end:
  ret void
}

; -----
; A longjmp out of the call would find the variable as it was before the loop.
; CHECK:      body:
; CHECK-NEXT: load i32, ptr %own
; CHECK:      store i32 %new, ptr %own
declare i32 @_setjmp(ptr) returns_twice
declare void @unknown()

define void @f(i8 %n, ptr %state) {
entry:
  %own = alloca i32
  store i32 0, ptr %own
  %jumped = call i32 @_setjmp(ptr %state)
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i8 %i, 3
  br i1 %more, label %body, label %end
body:
  %old = load i32, ptr %own
  %new = add i32 %old, 1
  store i32 %new, ptr %own
  call void @unknown()
  %next = add nsw i8 %i, 1
  br label %loop
end:
  ret void
}

; -----
; CHECK:      %a = mul i32 %x, %x{{$}}
; CHECK:      body:
; CHECK-NEXT: #dbg_value(i32 %a,
define void @f(i8 %n, i32 %x, ptr %p) !dbg !3 {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i8 %i, %n
  br i1 %more, label %body, label %end
body:
  %a = mul i32 %x, %x, !dbg !5
    #dbg_value(i32 %a, !4, !DIExpression(), !5)
  store volatile i32 %a, ptr %p
  %next = add nsw i8 %i, 1
  br label %loop
end:
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "f.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocalVariable(name: "v", scope: !3)
!5 = !DILocation(line: 7, column: 5, scope: !3)
