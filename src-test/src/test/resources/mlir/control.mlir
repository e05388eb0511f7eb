// Every operation of builtin, func, cf and scf.
module @outer attributes {note.a = 1 : i32, sym_visibility = "public"} {
  func.func private @declared(i32 {note.x}, f32) -> (i32 {note.y = 2 : i8}, f32) attributes {pure}
  func.func nested @"returns a function"() -> ((i32) -> ())
  func.func @calls(%a: i32 {note.x = "s"}, %x: f32) -> i32 attributes {no_inline} {
    %0:2 = call @declared(%a, %x) {no_inline} : (i32, f32) -> (i32, f32)
    %f = constant @declared : (i32, f32) -> (i32, f32)
    %1, %2 = func.call_indirect %f(%0#0, %0#1) : (i32, f32) -> (i32, f32)
    %3 = builtin.unrealized_conversion_cast %1, %2 : i32, f32 to i64 {note}
    %4:2 = builtin.unrealized_conversion_cast to i1, i8
    func.return {note} %1 : i32
  }
  module {
  }
}

// -----
func.func @branches(%c: i1, %a: i32, %x: f32) -> i32 {
  cf.assert %c, "must hold\n"
  cf.cond_br %c weights([3, 5]), ^left(%a, %x : i32, f32), ^right {note}
^right:
  cf.switch %a : i32, [default: ^exit(%a : i32), 4: ^left(%a, %x : i32, f32), -1: ^right, 7: ^none]
^left(%0: i32, %1: f32):
  cf.br ^exit(%0 : i32)
^none:
  cf.switch %a : i32, [default: ^right]
^dead:
  cf.br ^exit(%a : i32)
^exit(%r: i32):
  return %r : i32
}

// -----
func.func @structured(%c: i1, %n: index, %a: i32, %x: f32, %t: tensor<4xf32>) {
  scf.for %i = %n to %n step %n {
    scf.if %c {
      "my.work"(%i) : (index) -> ()
    }
  } {note}
  %0:2 = scf.for unsigned %i = %a to %a step %a iter_args(%p = %a, %q = %x) -> (i32, f32) : i32 {
    %1 = scf.if %c -> i32 {
      scf.yield %p : i32
    } else {
      scf.yield {note} %i : i32
    } {note}
    scf.yield %1, %q : i32, f32
  }
  %2 = scf.while (%p = %a, %q = %x) : (i32, f32) -> i32 {
    scf.condition(%c) {note} %p : i32
  } do {
  ^bb0(%p: i32):
    scf.yield %p, %x : i32, f32
  } attributes {note}
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  %3 = scf.execute_region -> i32 no_inline {
    cf.br ^next
  ^next:
    scf.yield %a : i32
  } {note}
  %4 = scf.index_switch %n {note} -> i32
  case 2 {
    scf.yield %a : i32
  }
  case -5 {
    scf.yield %2 : i32
  }
  default {
    scf.yield %3 : i32
  }
  scf.index_switch %n
  case 0 {
    scf.yield
  }
  default {
  }
  return
}

// -----
func.func @parallel(%n: index, %x: f32, %t: tensor<4xf32>) {
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {
    "my.work"(%i, %j) : (index, index) -> ()
  } {note}
  %5 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%l: f32, %r: f32):
      %s = arith.addf %l, %r : f32
      scf.reduce.return %s : f32
    }
  }
  scf.forall (%i, %j) in (%n, 4) {
    "my.work"(%i, %j) : (index, index) -> ()
  } {note}
  %6 = scf.forall (%i) = (1) to (%n) step (2) shared_outs(%o = %t) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
    }
  }
  return
}
