// PASSES: print<cfg>

// CHECK: Control flow of function 'nested':
// CHECK-NEXT: [0] ^bb0 -> 1 4{{$}}
// CHECK-NEXT: [1] scf.for -> 2 3{{$}}
// CHECK-NEXT: [2] scf.if #0 -> 3{{$}}
// CHECK-NEXT: [3] scf.for, continued -> 1 4{{$}}
// CHECK-NEXT: [4] ^bb0, continued -> 5{{$}}
// CHECK-NEXT: [5] scf.while #0 -> 6 7{{$}}
// CHECK-NEXT: [6] scf.while #1 -> 5{{$}}
// CHECK-NEXT: [7] ^bb0, continued -> 8 9{{$}}
// CHECK-NEXT: [8] ^bb1 -> 9{{$}}
// CHECK-NEXT: [9] ^bb2{{$}}
func.func @nested(%n: index, %c: i1) {
  scf.for %i = %n to %n step %n {
    scf.if %c {
    }
  }
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  cf.cond_br %c, ^next, ^end
^next:
  cf.br ^end
^end:
  return
}
// -----
// Any region of an unknown operation may run, and an empty block leads on.
// CHECK: [0] ^bb0 -> 1 2 3{{$}}
// CHECK-NEXT: [1] other.op #0 -> 3{{$}}
// CHECK-NEXT: [2] other.op #1 -> 3{{$}}
// CHECK-NEXT: [3] ^bb0, continued{{$}}
func.func @unknown() {
  "other.op"() ({ "other.end"() : () -> () }, { ^bb0: }, {}) : () -> ()
  return
}
