; PASSES: mem2reg
; OPTIONS: remarks

declare void @take(ptr)

define void @f(ptr %out) {
; CHECK: [[@LINE+1]]:3: remark: promoted '%fine' to a register [promoted]
  %fine = alloca i32
  %shared = alloca i32
  %punned = alloca i32
  %array = alloca [2 x i32]
  %passed = alloca i32
  %stored = alloca ptr
; CHECK: [[@LINE+1]]:3: remark: '%shared' stays in memory: this 'store' is volatile [volatile-access]
  store volatile i32 0, ptr %shared
; CHECK: [[@LINE+1]]:3: remark: '%punned' stays in memory: this 'load' accesses it as another type than its own, 'i32' [mixed-types]
  load float, ptr %punned
; CHECK: [[@LINE+1]]:3: remark: '%array' stays in memory: this 'getelementptr' addresses a part of it, {{.*}} [partial-access]
  %first = getelementptr [2 x i32], ptr %array, i32 0, i32 0
  store i32 0, ptr %first
; CHECK: [[@LINE+1]]:3: remark: '%passed' stays in memory: this 'call' takes its address [address-escapes]
  call void @take(ptr %passed)
; CHECK: [[@LINE+1]]:3: remark: '%stored' stays in memory: this 'store' takes its address [address-escapes]
  store ptr %stored, ptr %stored
  br label %later
later:
; CHECK: [[@LINE+1]]:3: remark: '%late' stays in memory: this 'alloca' is not in the entry block, {{.*}} [not-in-entry-block]
  %late = alloca i32
  ret void
}

; CHECK:      define void @f(
; CHECK-NEXT: %shared = alloca
; CHECK-NEXT: %punned = alloca
; CHECK-NEXT: %array = alloca
; CHECK-NEXT: %passed = alloca
; CHECK-NEXT: %stored = alloca
; CHECK:      %late = alloca

; -----
; CHECK: [[@LINE+2]]:1: warning: 'f' and 1 more are 'optnone', {{.*}} ignoreOptnone {{.*}} [optnone-skipped]
; CHECK: alloca
define void @f() #0 {
  alloca i32
  ret void
}
define void @g() #0 {
  ret void
}
attributes #0 = { noinline optnone }

; -----
; OPTIONS: ignoreOptnone
; CHECK-NOT: {{alloca|optnone}}
; CHECK:     attributes #0 = { noinline }
; CHECK-NOT: optnone
define void @f() #0 {
  alloca i32
  ret void
}
attributes #0 = { noinline optnone }
