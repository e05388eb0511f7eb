; PASSES:
; FAILS:
define void @f(i1 %c) convergent {
  br label %next
next:
; CHECK: [[@LINE+1]]:3: error: {{.*}}belongs in the entry block
  %t = call token @llvm.experimental.convergence.entry()
  ret void
}

; -----
; FAILS:
define void @f(i1 %c) {
; CHECK: [[@LINE+1]]:3: error: {{.*}}only a convergent function can call
  %t = call token @llvm.experimental.convergence.entry()
  ret void
}

; -----
; FAILS:
define void @f(i1 %c) convergent {
  %t = call token @llvm.experimental.convergence.entry()
; CHECK: [[@LINE+1]]:3: error: {{.*}}must come before any other convergent call
  %u = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %t) ]
  ret void
}

; -----
; FAILS:
define void @f(i1 %c) convergent {
  %t = call token @llvm.experimental.convergence.entry()
; CHECK: [[@LINE+1]]:3: error: {{.*}}takes no 'convergencectrl' bundle
  %u = call token @llvm.experimental.convergence.anchor() [ "convergencectrl"(token %t) ]
  ret void
}

; -----
; FAILS:
declare void @sync() convergent
define void @f(i1 %c) convergent {
  %t = call token @llvm.experimental.convergence.entry()
; CHECK: [[@LINE+1]]:3: error: {{.*}}needs a 'convergencectrl' bundle
  call void @sync()
  ret void
}

; -----
; FAILS:
declare void @sync() convergent
define void @f(i1 %c) convergent {
  %t = call token @llvm.experimental.convergence.entry()
; CHECK: [[@LINE+1]]:3: error: {{.*}}one 'convergencectrl' bundle, with one token
  call void @sync() [ "convergencectrl"(token %t, token %t) ]
  ret void
}

; -----
; FAILS:
declare void @sync() convergent
define void @f(i1 %c) convergent {
; CHECK: [[@LINE+1]]:3: error: {{.*}}is not the result of a convergence intrinsic
  call void @sync() [ "convergencectrl"(token none) ]
  ret void
}

; -----
; FAILS:
declare void @sync() convergent
define void @f(i1 %c) convergent {
  %t = call token @llvm.experimental.convergence.entry()
  %u = call token @llvm.experimental.convergence.anchor()
  call void @sync() [ "convergencectrl"(token %t) ]
; CHECK: [[@LINE+1]]:3: error: {{.*}}convergence regions must nest
  call void @sync() [ "convergencectrl"(token %u) ]
  ret void
}

; -----
; FAILS:
declare void @sync() convergent
define void @f(i1 %c) convergent {
  %t = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
; CHECK: [[@LINE+1]]:3: error: {{.*}}is defined outside this cycle, so only
  call void @sync() [ "convergencectrl"(token %t) ]
  br i1 %c, label %loop, label %end
end:
  ret void
}

; -----
; FAILS:
define void @f(i1 %c) convergent {
  %t = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  br label %latch
latch:
; CHECK: [[@LINE+1]]:3: error: {{.*}}must dominate all blocks of the cycle
  %u = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %t) ]
  br i1 %c, label %loop, label %end
end:
  ret void
}
