// PASSES: cse
// OPTIONS: remarks
// CHECK: remark: replaced this 'arith.addi' by '%sum' [replaced]
// CHECK: remark: removed this 'arith.muli', which nothing needs [removed]
// CHECK-LABEL: @equal(
// CHECK-NEXT: %0 = arith.addi %arg0, %arg1 : i32
// CHECK-NEXT: %1 = scf.if
// CHECK-NEXT: scf.yield %0
// CHECK-NOT: scf.if
// CHECK: return %0, %1, %1
func.func @equal(%a: i32, %b: i32, %c: i1) -> (i32, i32, i32) {
  %sum = arith.addi %a, %b : i32
  %swapped = arith.addi %b, %a : i32
  %unused = arith.muli %a, %b : i32
  %0 = scf.if %c -> i32 {
    %inner = arith.addi %a, %b : i32
    scf.yield %inner : i32
  } else {
    scf.yield %a : i32
  }
  %1 = scf.if %c -> i32 {
    scf.yield %sum : i32
  } else {
    scf.yield %a : i32
  }
  return %swapped, %0, %1 : i32, i32, i32
}

// -----
// CHECK: remark: replaced this 'memref.load' by '%0' [replaced]
// CHECK: remark: this 'memref.load' reads what '%0' read, but something between them may write [write-between]
// CHECK: remark: this 'memref.load' reads what '%2' read, but in another block [other-block]
// CHECK: return %0, %0, %1, %2
func.func @loads(%m: memref<8xi32>, %i: index, %j: index, %a: i32) -> (i32, i32, i32, i32) {
  %0 = memref.load %m[%i] : memref<8xi32>
  %1 = memref.load %m[%i] : memref<8xi32>
  affine.for %k = 0 to 1 {
    memref.store %a, %m[%j] : memref<8xi32>
  }
  %2 = memref.load %m[%i] : memref<8xi32>
  cf.br ^next
^next:
  %3 = memref.load %m[%i] : memref<8xi32>
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// -----
// These differ in order, in flags, in the memory that they give or in where they are.
// CHECK-NOT: remark
// CHECK-LABEL: @different(
func.func @different(%a: i32, %b: i32, %c: i1, %p: !llvm.ptr) {
  %0 = arith.subi %a, %b : i32
  %1 = arith.subi %b, %a : i32
  %2 = arith.subi %a, %b overflow<nsw> : i32
  %3 = memref.alloca() : memref<i32>
  %4 = memref.alloca() : memref<i32>
  %5 = llvm.alloca %a x i8 : (i32) -> !llvm.ptr
  %6 = llvm.alloca %a x i8 : (i32) -> !llvm.ptr
  %7 = llvm.load volatile %p : !llvm.ptr -> i32
  %8 = llvm.load volatile %p : !llvm.ptr -> i32
  "my.use"(%0, %1, %2, %3, %4, %5, %6) : (i32, i32, i32, memref<i32>, memref<i32>, !llvm.ptr, !llvm.ptr) -> ()
  "my.kernel"() ({
    %9 = arith.subi %a, %b : i32
    "my.end"(%9) : (i32) -> ()
  }) : () -> ()
  cf.cond_br %c, ^left, ^right
^left:
  %10 = arith.muli %a, %b : i32
  "my.end"(%10) : (i32) -> ()
^right:
  %11 = arith.muli %a, %b : i32
  "my.end"(%11) : (i32) -> ()
}

// -----
// PASSES: builtin.module(func.func(cse))
// OPTIONS:
// CHECK-LABEL: @nested_under(
// CHECK-NEXT: return
// CHECK-LABEL: @elsewhere(
// CHECK-NEXT: llvm.add
func.func @nested_under(%a: i32) -> i32 {
  %0 = llvm.add %a, %a : i32
  return %a : i32
}
llvm.func @elsewhere(%a: i32) {
  %0 = llvm.add %a, %a : i32
  llvm.return
}

// -----
// A reshape reads its shape.
// CHECK-LABEL: @reshape(
// CHECK: memref.reshape
// CHECK-NEXT: memref.store
// CHECK-NEXT: memref.store
// CHECK-NEXT: memref.reshape
// CHECK-NOT: memref.reshape
func.func @reshape(%m: memref<8xi32>) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %shape = memref.alloca() : memref<2xindex>
  memref.store %c2, %shape[%c0] : memref<2xindex>
  memref.store %c4, %shape[%c1] : memref<2xindex>
  %wide = memref.reshape %m(%shape) : (memref<8xi32>, memref<2xindex>) -> memref<?x?xi32>
  memref.store %c4, %shape[%c0] : memref<2xindex>
  memref.store %c2, %shape[%c1] : memref<2xindex>
  %tall = memref.reshape %m(%shape) : (memref<8xi32>, memref<2xindex>) -> memref<?x?xi32>
  %again = memref.reshape %m(%shape) : (memref<8xi32>, memref<2xindex>) -> memref<?x?xi32>
  %x = memref.dim %wide, %c0 : memref<?x?xi32>
  %y = memref.dim %tall, %c0 : memref<?x?xi32>
  %z = memref.dim %again, %c0 : memref<?x?xi32>
  return %x, %y, %z : index, index, index
}

// -----

// A coroutine may be resumed in another thread, where a thread-local variable has another address.
// CHECK-LABEL: @moves(
// CHECK: llvm.intr.threadlocal.address
// CHECK: llvm.intr.coro.suspend
// CHECK-NEXT: llvm.intr.threadlocal.address
llvm.func @moves(%variable: !llvm.ptr, %final: i1) attributes {passthrough = ["presplitcoroutine"]} {
  %token = llvm.mlir.none : !llvm.token
  %before = "llvm.intr.threadlocal.address"(%variable) : (!llvm.ptr) -> !llvm.ptr
  llvm.store %final, %before : i1, !llvm.ptr
  %how = llvm.intr.coro.suspend %token, %final : i8
  %after = "llvm.intr.threadlocal.address"(%variable) : (!llvm.ptr) -> !llvm.ptr
  llvm.store %how, %after : i8, !llvm.ptr
  llvm.return
}
