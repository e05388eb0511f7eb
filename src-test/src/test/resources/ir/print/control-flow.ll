; PASSES: print<domtree>,print<postdomtree>,print<loops>

; CHECK:      DominatorTree for function: nest
; CHECK:      [1] %entry
; CHECK-NEXT:   [2] %outer
; CHECK-NEXT:     [3] %inner
; CHECK-NEXT:       [4] %latch
; CHECK-NEXT:         [5] %0
; CHECK-NEXT:   [2] %forever
; CHECK-NEXT: Roots: %entry
; CHECK:      PostDominatorTree for function: nest
; CHECK:      Roots: %0 %forever
; CHECK-NEXT: Loop info for function 'nest':
; CHECK-NEXT: Loop at depth 1 containing: %outer<header>,%inner,%latch<latch><exiting>
; CHECK-NEXT:   Loop at depth 2 containing: %inner<header><latch><exiting>
; CHECK-NEXT: Loop at depth 1 containing: %forever<header><latch>
define void @nest(i1 %c) {
entry:
  br i1 %c, label %outer, label %forever
outer:
  br label %inner
inner:
  br i1 %c, label %inner, label %latch
latch:
  br i1 %c, label %outer, label %0
forever:
  br label %forever
0:
  ret void
}

; A cycle with two entries is no loop, nor is one in dead code. Printers do not skip optnone.
; CHECK:     Loop info for function 'größe':
; CHECK-NOT: Loop at
define void @"größe"(i1 %c) noinline optnone {
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  br label %a
dead:
  br label %dead
}
