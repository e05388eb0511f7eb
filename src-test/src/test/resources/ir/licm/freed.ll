; PASSES: licm,simplifycfg
; An argument is dereferenceable on entry, and stays so only until something may have freed it.
@flag = global i32 0
declare void @free(ptr allocptr captures(none)) nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite)
declare void @signal() nofree
declare void @work() nofree nosync

; CHECK-LABEL: @freed(
; CHECK:       then:
; CHECK-NEXT:  load i32, ptr %p
define i32 @freed(ptr align 4 dereferenceable(4) %p, ptr %owner, i1 %c) {
entry:
  call void @free(ptr %owner)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %x = load i32, ptr %p, align 4
  br label %latch
latch:
  %v = phi i32 [ 0, %loop ], [ %x, %then ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret i32 %v
}

; Another thread may free it once it has been told.
; CHECK-LABEL: @signalled(
; CHECK:       then:
; CHECK-NEXT:  load i32, ptr %p
define i32 @signalled(ptr align 4 dereferenceable(4) %p, i1 %c) {
entry:
  call void @signal()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %x = load i32, ptr %p, align 4
  br label %latch
latch:
  %v = phi i32 [ 0, %loop ], [ %x, %then ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret i32 %v
}

; CHECK-LABEL: @released(
; CHECK:       then:
; CHECK-NEXT:  load i32, ptr %p
define i32 @released(ptr align 4 dereferenceable(4) %p, i1 %c) {
entry:
  store atomic i32 1, ptr @flag release, align 4
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %x = load i32, ptr %p, align 4
  br label %latch
latch:
  %v = phi i32 [ 0, %loop ], [ %x, %then ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret i32 %v
}

; CHECK-LABEL: @harmless_call(
; CHECK:       load i32, ptr %p
; CHECK:       loop:
define i32 @harmless_call(ptr align 4 dereferenceable(4) %p, i1 %c) {
entry:
  call void @work()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %x = load i32, ptr %p, align 4
  br label %latch
latch:
  %v = phi i32 [ 0, %loop ], [ %x, %then ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret i32 %v
}

; CHECK-LABEL: @never_frees(
; CHECK:       load i32, ptr %p
; CHECK:       loop:
define i32 @never_frees(ptr align 4 dereferenceable(4) %p, i1 %c) nofree nosync {
entry:
  call void @signal()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %x = load i32, ptr %p, align 4
  br label %latch
latch:
  %v = phi i32 [ 0, %loop ], [ %x, %then ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  ret i32 %v
}

; CHECK-LABEL: @freed_later(
; CHECK:       load i32, ptr %p
; CHECK:       loop:
define i32 @freed_later(ptr align 4 dereferenceable(4) %p, ptr %owner, i1 %c) {
entry:
  store i32 0, ptr @flag
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %then, label %latch
then:
  %x = load i32, ptr %p, align 4
  br label %latch
latch:
  %v = phi i32 [ 0, %loop ], [ %x, %then ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %end
end:
  call void @free(ptr %owner)
  ret i32 %v
}

; CHECK-LABEL: @combined(
; CHECK:       next:
; CHECK-NEXT:  load i32, ptr %p
define i32 @combined(ptr align 4 dereferenceable(4) %p, ptr %owner, i1 %c) {
entry:
  call void @free(ptr %owner)
  br i1 %c, label %next, label %no
next:
  %x = load i32, ptr %p, align 4
  %set = icmp ne i32 %x, 0
  br i1 %set, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}
