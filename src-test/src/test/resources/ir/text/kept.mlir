// PASSES:
// An alias that an unknown dialect's text mentions keeps its name, and ours keep clear of it.
// CHECK: #map = affine_map<(d0) -> (d0 + 1)>
// CHECK-NEXT: #map1 = affine_map<(d0) -> (d0 * 2)>
// CHECK: {a = #map1} : () -> !my.tile<#map>
#map = affine_map<(d0) -> (d0 + 1)>
%0 = "my.op"() {a = affine_map<(d0) -> (d0 * 2)>} : () -> !my.tile<#map>

// -----
// CHECK: warning: 'arith.addi' has no property 'colour', so it is left out, as mlir-opt leaves it out [unknown-property]
// CHECK: arith.addi %0, %0 : i32
%0 = "my.op"() : () -> i32
%1 = "arith.addi"(%0, %0) <{colour = 1}> : (i32, i32) -> i32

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
