// PASSES:
// An alias that an unknown dialect's text mentions keeps its name, and ours keep clear of it.
// CHECK: #map = affine_map<(d0) -> (d0 + 1)>
// CHECK-NEXT: #map1 = affine_map<(d0) -> (d0 * 2)>
// CHECK: {a = #map1} : () -> !my.tile<#map>
#map = affine_map<(d0) -> (d0 + 1)>
%0 = "my.op"() {a = affine_map<(d0) -> (d0 * 2)>} : () -> !my.tile<#map>

// -----
// CHECK: warning: 'arith.addi' has no property 'colour', so it is kept as an attribute [unknown-property]
// CHECK: arith.addi %0, %0 {a, colour = 1 : i64, z} : i32
%0 = "my.op"() : () -> i32
%1 = "arith.addi"(%0, %0) <{colour = 1}> {a, z} : (i32, i32) -> i32

// -----
// mlir-opt would print these bits in decimal and then read back another number.
// CHECK: 0x3FFF0000000000000000000000000001 : f128
"my.op"() {a = 0x3FFF0000000000000000000000000001 : f128} : () -> ()

// -----
// It cannot read its own custom form of this switch.
// CHECK: "cf.switch"(%0#0, %0#1)[^bb1]
func.func @f() {
  %0:2 = "my.op"() : () -> (i32, i32)
  "cf.switch"(%0#0, %0#1)[^exit] <{case_operand_segments = array<i32>, operandSegmentSizes = array<i32: 1, 1, 0>}> : (i32, i32) -> ()
^exit(%x: i32):
  return
}

// -----
// CHECK: func.func private @"gr\C3\B6\C3\9Fe"()
// CHECK: unused: "0x0100000001"
func.func private @"größe"()
{-# dialect_resources: { builtin: { unused: "0x0100000001" } } #-}

// -----
// OPTIONS: debugInfo generic
// CHECK: = loc("a.c":3:4)
// CHECK: "builtin.module"() ({
// CHECK-NEXT: "my.op"() : () -> () loc(#loc1)
"my.op"() : () -> () loc("a.c":3:4)

// -----
// An empty scope is not the same text as none.
// CHECK: llvm.load %arg0 atomic syncscope("") acquire
// CHECK-NEXT: llvm.store %0, %arg0 atomic syncscope("") release
// CHECK-NEXT: llvm.fence syncscope("") acquire
// CHECK-NEXT: llvm.atomicrmw add %arg0, %0 syncscope("") monotonic
// CHECK-NEXT: llvm.cmpxchg %arg0, %0, %1 syncscope("") monotonic
// CHECK-NEXT: llvm.load %arg0 atomic acquire
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p atomic syncscope("") acquire {alignment = 4 : i64} : !llvm.ptr -> i32
  llvm.store %0, %p atomic syncscope("") release {alignment = 4 : i64} : i32, !llvm.ptr
  llvm.fence syncscope("") acquire
  %1 = llvm.atomicrmw add %p, %0 syncscope("") monotonic : !llvm.ptr, i32
  %2 = llvm.cmpxchg %p, %0, %1 syncscope("") monotonic monotonic : !llvm.ptr, i32
  %3 = llvm.load %p atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32
  llvm.return
}

// -----
// FAILS:
// CHECK: only an atomic one has a scope
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p {syncscope = ""} : !llvm.ptr -> i32
  llvm.return
}

// -----
// Empty braces make a declaration.
// CHECK: llvm.func @f(){{$}}
// CHECK-NEXT: llvm.func @g(...) -> i32{{$}}
llvm.func @f() {}
llvm.func @g(...) -> i32 {}

// -----
// FAILS:
// CHECK: the body of a function cannot be empty
llvm.func @f(i32) {}

// -----
// FAILS:
// CHECK: the body of a function cannot be empty
func.func private @f() {}

// -----
// Our aliases also keep clear of a name that such text mentions and the file does not define.
// CHECK: #map1 = affine_map<(d0) -> (d0 * 2)>
// CHECK: {a = #map1} : () -> !my.tile<#map>
%0 = "my.op"() {a = affine_map<(d0) -> (d0 * 2)>} : () -> !my.tile<#map>

// -----
// Only text that is printed keeps an alias, which may keep another in turn.
// CHECK-NOT: unused
// CHECK: #inner = 1 : i64
// CHECK-NEXT: #outer = #my.box<#inner>
// CHECK-NEXT: #map = affine_map<(d0) -> (d0 * 2)>
#map = "unused"
#spare = #my.box<#map>
#inner = 1
#outer = #my.box<#inner>
%0 = "my.op"() {a = affine_map<(d0) -> (d0 * 2)>} : () -> tensor<2x!my.tile<#outer>> loc(fused<#spare>["a":1:1])

// -----
// These numbers have short decimals, which a double is too coarse or too narrow for.
// CHECK: a = 0x3FFB999999999999999999999999999A : f128, b = 0x7F800 : f80, c = 5.000000e-01 : f80
"my.op"() {a = 0x3FFB999999999999999999999999999A : f128, b = 0x7F800 : f80, c = 0.5 : f80} : () -> ()
