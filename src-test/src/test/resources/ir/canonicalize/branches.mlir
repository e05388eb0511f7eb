// PASSES: canonicalize
// CHECK-LABEL: @known(
// CHECK-NEXT: return %arg1
func.func @known(%a: i32, %b: i32) -> i32 {
  %true = arith.constant true
  %two = arith.constant 2 : i32
  cf.assert %true, "holds"
  cf.cond_br %true, ^choose, ^exit(%a : i32)
^choose:
  cf.switch %two : i32, [default: ^exit(%a : i32), 2: ^exit(%b : i32)]
^exit(%r: i32):
  return %r : i32
}

// -----
// CHECK-LABEL: @empty_arms(
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2 : i32
// CHECK-NEXT: return %0
func.func @empty_arms(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^left, ^right(%b : i32)
^left:
  cf.br ^exit(%a : i32)
^right(%x: i32):
  cf.br ^exit(%x : i32)
^exit(%r: i32):
  return %r : i32
}

// -----
// CHECK-LABEL: @decided(
// CHECK: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK: call @use_i1(%true)
// CHECK-NOT: cf.cond_br
// CHECK: cf.switch %arg1 : i32, [
// CHECK-NEXT: default: ^bb3,
// CHECK-NEXT: 7: ^bb4
// CHECK-NEXT: ]
func.func private @use_i1(i1)
func.func @decided(%c: i1, %a: i32) -> i32 {
  cf.cond_br %c, ^yes, ^no
^yes:
  call @use_i1(%c) : (i1) -> ()
  cf.cond_br %c, ^no, ^never
^never:
  return %a : i32
^no:
  cf.switch %a : i32, [default: ^other, 1: ^other, 7: ^seven]
^other:
  return %a : i32
^seven:
  %0 = arith.muli %a, %a : i32
  return %0 : i32
}

// -----
// A value that only goes round a loop is dead; the counter and the branches are not.
// CHECK-LABEL: @cycle(
// CHECK: ^bb1(%0: index):
// CHECK-NOT: arith.muli
// CHECK: cf.assert
// CHECK: cf.cond_br
func.func private @use_index(index)
func.func @cycle(%n: index, %a: i32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  cf.br ^loop(%zero, %a : index, i32)
^loop(%i: index, %dead: i32):
  %more = arith.muli %dead, %dead : i32
  %next = arith.addi %i, %one : index
  call @use_index(%i) : (index) -> ()
  %again = arith.cmpi slt, %next, %n : index
  %positive = arith.cmpi sgt, %next, %zero : index
  cf.assert %positive, "counts up"
  cf.cond_br %again, ^loop(%next, %more : index, i32), ^exit
^exit:
  return
}

// -----
// Empty blocks that lead in a circle cannot be skipped, nor can an unknown branch lose an operand.
// INCONCLUSIVE: my.branch. cannot be executed
// CHECK: "my.branch"(%arg0)[^bb1, ^bb2]
// CHECK: ^bb1(%0: i32):
// CHECK: cf.br ^bb2
func.func @circle(%a: i32) {
  "my.branch"(%a)[^unused, ^first] : (i32) -> ()
^unused(%x: i32):
  return
^first:
  cf.br ^second
^second:
  cf.br ^first
}

// -----
// PASSES: canonicalize{region-simplify=disabled}
// CHECK: no predecessors
func.func @kept() {
  return
^dead:
  return
}

// -----
// No branch reaches this block, but its address is taken.
// CHECK: no predecessors
// CHECK-NEXT: llvm.blocktag
llvm.func @address() -> !llvm.ptr {
  %0 = llvm.blockaddress <function = @address, tag = <id = 0>> : !llvm.ptr
  llvm.return %0 : !llvm.ptr
^tagged:
  llvm.blocktag <id = 0>
  llvm.unreachable
}
