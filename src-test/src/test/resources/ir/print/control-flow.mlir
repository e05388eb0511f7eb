// PASSES: print<loops>,print<domtree>,print<postdomtree>
// CHECK: Loop info for function 'f':
// CHECK-NEXT: Loop at depth 1 containing: ^bb1<header><latch><exiting>
// CHECK-NEXT: Loop at depth 2: affine.for(%arg2)
// CHECK-NEXT: Loop at depth 3: scf.parallel(%arg3, %arg4)
// CHECK-NEXT: Loop at depth 3 containing: ^bb1<header><latch><exiting>
// CHECK-NEXT: DominatorTree for function: f
// CHECK: [1] ^bb0
// CHECK-NEXT: [2] ^bb1
// CHECK-NEXT: [3] ^bb2
// CHECK: DominatorTree for function: f, region of scf.execute_region
// CHECK: PostDominatorTree for function: f
// CHECK: Roots: ^bb2
module @outer {
  module @inner {
    func.func @f(%c: i1, %n: index) {
      cf.br ^again
    ^again:
      affine.for %i = 0 to %n {
        scf.parallel (%j, %k) = (%n, %n) to (%n, %n) step (%n, %n) {
        }
        scf.execute_region {
          cf.br ^spin
        ^spin:
          cf.cond_br %c, ^spin, ^done
        ^done:
          scf.yield
        }
      }
      cf.cond_br %c, ^again, ^exit
    ^exit:
      return
    }
  }
}
