// PASSES: llvm-to-affine-access
// OPTIONS: remarks

// CHECK: [raised]
// CHECK: %[[N:[0-9]+]] = arith.index_cast %arg1 : i32 to index
// CHECK-NEXT: affine.for %[[I:arg[0-9]]] = 0 to 4 {
// CHECK-NEXT: %[[M:[0-9]+]] = "enzymexla.pointer2memref"(%arg0) : (!llvm.ptr<1>) -> memref<?xf64, 1>
// CHECK-NEXT: affine.store %arg2, %[[M]][(%[[I]] * symbol(%[[N]])) * 5 + symbol(%[[N]]) * 5 + 3] {alignment = 8 : i64, mark, nontemporal, ordering = 0 : i64}
func.func @record(%p: !llvm.ptr<1>, %n: i32, %v: f64) {
  %one = arith.constant 1 : i32
  %flat = llvm.addrspacecast %p : !llvm.ptr<1> to !llvm.ptr
  affine.for %i = 0 to 4 {
    %k = arith.index_cast %i : index to i32
    %next = llvm.add %k, %one : i32
    %row = llvm.mul %n, %next overflow<nsw> : i32
    %g = llvm.getelementptr %flat[%row, 1, 2] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, array<4 x f64>)>
    llvm.store %v, %g {alignment = 8 : i64, nontemporal, mark} : f64, !llvm.ptr
  }
  return
}
// -----
// CHECK: affine.for %[[I:arg[0-9]]] = 0 to
// CHECK: [-((%[[I]] * 3) floordiv 4)]
// CHECK: [(%[[I]] * 3) mod 4]
// CHECK: [%[[I]] floordiv 2147483648]
// CHECK: [%[[I]] * 4 + 3]
func.func @divisions(%p: !llvm.ptr, %n: index, %v: i8) {
  %minus = arith.constant -4 : i64
  %two = arith.constant 2 : i64
  %three = arith.constant 3 : i64
  %far = arith.constant 31 : i64
  affine.for %i = 0 to %n {
    %k = arith.index_cast %i : index to i64
    %t = arith.muli %k, %three overflow<nsw> : i64
    %a = arith.divsi %t, %minus : i64
    %ga = llvm.getelementptr %p[%a] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %v, %ga : i8, !llvm.ptr
    %b = arith.remsi %t, %minus : i64
    %gb = llvm.getelementptr %p[%b] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %v, %gb : i8, !llvm.ptr
    %c = arith.shrui %k, %far : i64
    %gc = llvm.getelementptr %p[%c] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %v, %gc : i8, !llvm.ptr
    %s = arith.shli %k, %two : i64
    %d = arith.ori %s, %three : i64
    %gd = llvm.getelementptr %p[%d] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %v, %gd : i8, !llvm.ptr
  }
  return
}
// -----
// CHECK: '%square' is not a linear function{{.*}}[not-linear]
// CHECK-NEXT: '%half'{{.*}}[may-be-negative]
// CHECK-NEXT: '%low'{{.*}}[may-wrap]
// CHECK-NEXT: '%extended'{{.*}}[may-wrap]
// CHECK-NEXT: '%loaded'{{.*}}[not-a-symbol]
// CHECK-NEXT: [not-divisible]
// CHECK-NOT: affine.store
// CHECK: memref.load {{.*}} {alignment = 1 : i64, nontemporal = true, ordering = 0 : i64} : memref<?xi16>
func.func @fallbacks(%p: !llvm.ptr, %n: i64, %v: i8) -> i16 {
  %two = arith.constant 2 : i64
  %word = arith.constant 32 : i64
  affine.for %i = 0 to 3 {
    %k = arith.index_cast %i : index to i64
    %square = arith.muli %k, %k : i64
    %ga = llvm.getelementptr %p[%square] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %v, %ga : i8, !llvm.ptr
    %less = arith.subi %k, %two : i64
    %half = arith.divsi %less, %two : i64
    %gb = llvm.getelementptr %p[%half] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %v, %gb : i8, !llvm.ptr
    %sum = arith.addi %k, %n : i64
    %low = arith.trunci %sum : i64 to i32
    %gc = llvm.getelementptr %p[%low] : (!llvm.ptr, i32) -> !llvm.ptr, i8
    llvm.store %v, %gc : i8, !llvm.ptr
    %high = arith.shli %sum, %word : i64
    %extended = arith.shrsi %high, %word : i64
    %gd = llvm.getelementptr %p[%extended] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    %loaded = llvm.load %gd : !llvm.ptr -> i8
    %ge = llvm.getelementptr %p[%loaded] : (!llvm.ptr, i8) -> !llvm.ptr, i8
    llvm.store %v, %ge : i8, !llvm.ptr
  }
  %odd = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %x = llvm.load %odd {alignment = 1 : i64, nontemporal} : !llvm.ptr -> i16
  return %x : i16
}
// -----
// CHECK: [volatile-or-atomic]
// CHECK-NEXT: [volatile-or-atomic]
// CHECK-NEXT: [element-type]
// CHECK-NEXT: [padded-type]
// CHECK-NEXT: [foreign-attribute]
// CHECK-NOT: memref<
func.func @stays(%p: !llvm.ptr, %v: i32, %w: i24) {
  llvm.store volatile %v, %p : i32, !llvm.ptr
  llvm.store %v, %p atomic release {alignment = 4 : i64} : i32, !llvm.ptr
  llvm.store %p, %p : !llvm.ptr, !llvm.ptr
  llvm.store %w, %p : i24, !llvm.ptr
  llvm.store %v, %p {map = 1} : i32, !llvm.ptr
  return
}
// -----
// By default an i64 is aligned to 4 bytes.
// CHECK: affine.store %arg1, %{{.*}}[3]
func.func @defaults(%p: !llvm.ptr, %v: i32) {
  %g = llvm.getelementptr %p[0, 2] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64, i32)>
  llvm.store %v, %g : i32, !llvm.ptr
  return
}
// -----
// CHECK: affine.store %arg1, %{{.*}}[5]
module attributes {dlti.dl_spec = #dlti.dl_spec<i64 = dense<64> : vector<2xi64>, !llvm.ptr<3> = dense<32> : vector<4xi64>, "dlti.endianness" = "little">} {
  func.func @specified(%p: !llvm.ptr, %v: i32) {
    %g = llvm.getelementptr %p[0, 3] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64, ptr<3>, i32)>
    llvm.store %v, %g : i32, !llvm.ptr
    return
  }
}
// -----
// CHECK: [unknown-layout]
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
  func.func @narrow(%p: !llvm.ptr, %n: i64) {
    %g = llvm.getelementptr %p[%n] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %n, %g : i64, !llvm.ptr
    return
  }
}
// -----
// INCONCLUSIVE: a layout of its own
// CHECK: affine.store %arg1, %{{.*}}[2]
module attributes {dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<i64, dense<[64, 64]> : vector<2xi64>>>} {
  module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {
    func.func @inherited(%p: !llvm.ptr, %v: i32) {
      %g = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64)>
      llvm.store %v, %g : i32, !llvm.ptr
      return
    }
  }
}
// -----
// A loaded number is a symbol. That of an invoke is one only where its edge alone arrives.
// CHECK: [not-a-symbol]
// CHECK: %[[K:[0-9]+]] = affine.load
// CHECK-NEXT: arith.index_cast %[[K]]
// CHECK: %[[N:[0-9]+]] = llvm.invoke
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: arith.index_cast %[[N]]
// CHECK: memref.store
// CHECK: ^bb3(
// CHECK-NEXT: llvm.landingpad
// CHECK-NEXT: arith.index_cast
llvm.func @personality(...) -> i32
llvm.func @position() -> i8
llvm.func @invokes(%p: !llvm.ptr, %c: i1) attributes {personality = @personality} {
  %k = llvm.load %p : !llvm.ptr -> i8
  %n = llvm.invoke @position() to ^good unwind ^bad(%k : i8) : () -> i8
^good:
  %g = llvm.getelementptr %p[%k, %n] : (!llvm.ptr, i8, i8) -> !llvm.ptr, !llvm.array<2 x i8>
  llvm.store %n, %g : i8, !llvm.ptr
  %m = llvm.invoke @position() to ^again unwind ^bad(%n : i8) : () -> i8
^again:
  %h = llvm.getelementptr %p[%m] : (!llvm.ptr, i8) -> !llvm.ptr, i8
  llvm.store %n, %h : i8, !llvm.ptr
  %no = llvm.mlir.constant(false) : i1
  llvm.cond_br %no, ^again, ^end
^bad(%j: i8):
  %e = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  %f = llvm.getelementptr %p[%j] : (!llvm.ptr, i8) -> !llvm.ptr, i8
  llvm.store %j, %f : i8, !llvm.ptr
  llvm.resume %e : !llvm.struct<(ptr, i32)>
^end:
  llvm.return
}
// -----
// Values from outside a kernel are symbols to every tool.
// CHECK: [raised]
// CHECK-NEXT: [raised]
// CHECK-NEXT: 'kernel-scope=always' does [kernel-symbol]
// CHECK: %[[N:[0-9]+]] = arith.index_cast %arg1
// CHECK-NEXT: "enzymexla.gpu_wrapper"
// CHECK: affine.store %{{.*}}[%{{.*}} + symbol(%[[N]])]
// CHECK: memref.store
func.func @kernel(%p: !llvm.ptr, %n: i8, %size: index) -> index {
  %status = "enzymexla.gpu_wrapper"(%size) ({
    %k = llvm.load %p : !llvm.ptr -> i8
    affine.parallel (%i) = (0) to (4) {
      %t = arith.index_cast %i : index to i8
      %g = llvm.getelementptr %p[%n, %t] : (!llvm.ptr, i8, i8) -> !llvm.ptr, !llvm.array<1 x i8>
      llvm.store %t, %g : i8, !llvm.ptr
      %h = llvm.getelementptr %p[%k] : (!llvm.ptr, i8) -> !llvm.ptr, i8
      llvm.store %n, %h : i8, !llvm.ptr
    }
    "enzymexla.polygeist_yield"() : () -> ()
  }) : (index) -> index
  return %status : index
}
// -----
// CHECK: [too-complex]
func.func @huge(%p: !llvm.ptr, %v: i64) {
  %far = arith.constant 4611686018427387904 : i64
  affine.for %i = 0 to 1 {
    %k = arith.index_cast %i : index to i64
    %t = arith.muli %k, %far : i64
    %g = llvm.getelementptr %p[%t] : (!llvm.ptr, i64) -> !llvm.ptr, i64
    llvm.store %v, %g : i64, !llvm.ptr
  }
  return
}
// -----
// With pointers of 32 bits, 4294967295 elements on is one element back.
// CHECK: [may-wrap]
// CHECK: memref.load
// CHECK: affine.load %{{.*}}[2]
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<32> : vector<4xi64>>} {
  func.func @narrow_pointer(%p: !llvm.ptr) -> (i32, i32) {
    %far = llvm.mlir.constant(4294967295 : i64) : i64
    %back = llvm.getelementptr %p[%far] : (!llvm.ptr, i64) -> !llvm.ptr, i32
    %x = llvm.load %back : !llvm.ptr -> i32
    %near = llvm.getelementptr %p[2] : (!llvm.ptr) -> !llvm.ptr, i32
    %y = llvm.load %near : !llvm.ptr -> i32
    return %x, %y : i32, i32
  }
}
// -----
// Nothing bounds the loop, so the product may wrap before it is divided.
// CHECK: [may-wrap]
// CHECK: memref.store
func.func @long_loop(%p: !llvm.ptr, %n: index, %v: i8) {
  %two = arith.constant 2 : i64
  affine.for %i = 0 to %n {
    %k = arith.index_cast %i : index to i64
    %up = arith.shli %k, %two : i64
    %down = arith.shrsi %up, %two : i64
    %g = llvm.getelementptr %p[%down] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %v, %g : i8, !llvm.ptr
  }
  return
}
// -----
// A hash wraps, so it takes each slot more than once, which the same map in whole numbers would not.
// CHECK: [may-wrap]
// CHECK: memref.store
func.func @hash(%p: !llvm.ptr, %v: i8) {
  %odd = arith.constant 6364136223846793005 : i64
  %top = arith.constant 62 : i64
  affine.for %i = 0 to 9 {
    %k = arith.index_cast %i : index to i64
    %mixed = arith.muli %k, %odd : i64
    %slot = arith.shrsi %mixed, %top : i64
    %g = llvm.getelementptr %p[%slot] : (!llvm.ptr, i64) -> !llvm.ptr, i8
    llvm.store %v, %g : i8, !llvm.ptr
  }
  return
}
