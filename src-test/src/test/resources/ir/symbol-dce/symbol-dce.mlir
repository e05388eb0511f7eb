// PASSES: symbol-dce
// OPTIONS: remarks
// CHECK: remark: removed this 'func.func', which nothing refers to [removed]
// CHECK: module
// CHECK-NOT: @unused
// CHECK-NOT: @cycle
// CHECK: memref.global "private" constant @table
// CHECK: func.func private @used
// CHECK: func.func @entry
memref.global "private" @unused_table : memref<i32> = dense<1>
func.func private @unused() -> memref<i32> {
  %0 = memref.get_global @unused_table : memref<i32>
  return %0 : memref<i32>
}
func.func nested @cycle() {
  call @cycle() : () -> ()
  return
}
memref.global "private" constant @table : memref<i32> = dense<7>
func.func private @used() -> i32 {
  %0 = memref.get_global @table : memref<i32>
  %1 = memref.load %0[] : memref<i32>
  return %1 : i32
}
func.func @entry() -> i32 {
  %0 = call @used() : () -> i32
  return %0 : i32
}

// -----
// A path keeps each symbol on it, and a module keeps what is public in it.
// CHECK: module @reached
// CHECK-NEXT: func.func nested @named()
// CHECK-NEXT: func.func @public()
// CHECK-NOT: @unreached
// CHECK: func.func @user
module @reached attributes {sym_visibility = "private"} {
  func.func nested @named()
  func.func nested @unnamed()
  func.func @public() {
    return
  }
}
module @unreached attributes {sym_visibility = "private"} {
}
func.func @user() {
  "my.use"() {path = [{to = @reached::@named}]} : () -> ()
  return
}

// -----
// What only an unknown operation, attribute or type names may still be needed.
// CHECK: @in_text()
// CHECK-NEXT: @in_type()
// CHECK-NEXT: @in_properties()
// CHECK-NEXT: @in_region()
// CHECK-NEXT: @on_module()
module attributes {my.entry = @on_module} {
  func.func private @in_text()
  func.func private @in_type()
  func.func private @in_properties()
  func.func private @in_region()
  func.func private @on_module()
  %0 = "my.op"() <{callee = @in_properties}> ({
    "my.use"() {callee = @in_region} : () -> ()
  }) {text = #my.attribute<@in_text>} : () -> tensor<4xf32, @in_type>
}

// -----
// PASSES: func.func(canonicalize),symbol-dce
// A function that an earlier pass has changed is not verified once it is gone.
// CHECK-NOT: @unused
// CHECK: func.func @kept
func.func private @unused(%a: i32) -> vector<2xi32> {
  %dead = arith.addi %a, %a : i32
  %pair = vector.from_elements %a, %dead : vector<2xi32>
  %never = arith.muli %a, %a : i32
  return %pair : vector<2xi32>
}
func.func @kept(%a: i32) -> i32 {
  return %a : i32
}
