// PASSES:
// FAILS:
// CHECK: 4:1: error: the custom syntax of 'toy.circuit' is unknown; {{.*}} --mlir-print-op-generic{{.*}}[unknown-operation]
toy.circuit @kernels {}

// -----
// FAILS:
// CHECK: 9:6: error: the custom syntax of 'arith.adi' is unknown (did you mean 'arith.addi'?){{.*}}[unknown-operation]
%0 = arith.adi %a, %a : i32

// -----
// FAILS:
// CHECK: 14:1: error: the arith dialect has no operation 'arith.plus'{{.*}}[unknown-operation]
"arith.plus"() : () -> ()

// -----
// FAILS:
// CHECK: 20:25: error: expected ':', found 'return'{{.*}}[syntax]
func.func @f(%a: i32) {
  %0 = arith.addi %a, %a
  return
}

// -----
// FAILS:
// CHECK: 27:16: error: the string does not end on its line{{.*}}[syntax]
"my.op"() {a = "text} : () -> ()

// -----
// FAILS:
// CHECK: 32:32: error: this is not affine{{.*}}[syntax]
#map = affine_map<(i, j) -> (i * j)>

// -----
// FAILS:
// CHECK: 37:21: error: the number is out of range for 'i8'{{.*}}[type-mismatch]
%0 = arith.constant 256 : i8

// -----
// FAILS:
// CHECK: 42:27: error: the elements have the shape [3], unlike 'tensor<2xi32>'{{.*}}[type-mismatch]
%0 = arith.constant dense<[1, 2, 3]> : tensor<2xi32>

// -----
// FAILS:
// CHECK: 47:16: error: the alias '#nothing' is not defined before this use{{.*}}[undefined-name]
"my.op"() {a = #nothing} : () -> ()

// -----
// FAILS:
// CHECK: 53:23: error: '%b' is not defined here{{.*}}[undefined-name]
func.func @f(%a: i32) {
  %0 = arith.addi %a, %b : i32
  return
}

// -----
// FAILS:
// CHECK: 61:9: error: this region has no block '^nowhere'{{.*}}[undefined-name]
func.func @f() {
  cf.br ^nowhere
}

// -----
// FAILS:
// CHECK: 68:3: error: 'func.call' refers to '@g', which is not defined{{.*}}[undefined-name]
func.func @f() {
  call @g() : () -> ()
  return
}

// -----
// FAILS:
// CHECK: 76:3: error: '%a' is defined twice{{.*}}[redefinition]
func.func @f(%a: i32) {
  %a = arith.constant 1 : i32
  return
}

// -----
// FAILS:
// CHECK: 84:1: error: the symbol '@f' is defined twice{{.*}}[redefinition]
func.func private @f()
func.func private @f()

// -----
// FAILS:
// CHECK: 90:19: error: '%a' has type 'i32', but is used here as 'i64'{{.*}}[type-mismatch]
func.func @f(%a: i32) {
  %0 = arith.addi %a, %a : i64
  return
}

// -----
// FAILS:
// CHECK: 98:8: error: the operand 'lhs' of 'arith.addi' must be a signless integer or an index, {{.*}} not 'f32' [type-mismatch] at a.c:3:9
func.func @f(%a: f32) {
  %0 = arith.addi %a, %a : f32 loc("a.c":3:9)
  return
}

// -----
// FAILS:
// CHECK: 106:3: error: 'func.return' has 0 operands, but there are 1 results of the function{{.*}}[type-mismatch]
func.func @f() -> i32 {
  return
}

// -----
// FAILS:
// CHECK: 112:6: error: 'arith.constant' needs the attribute 'value'{{.*}}[invalid-attribute]
%0 = "arith.constant"() : () -> i32

// -----
// FAILS:
// CHECK: 118:8: error: 'memref.load' needs one index for each dimension of its memref{{.*}}[invalid-operation]
func.func @f(%m: memref<4xi32>) {
  %0 = memref.load %m[] : memref<4xi32>
  return
}

// -----
// FAILS:
// CHECK: 126:3: error: 'scf.yield' must be directly inside{{.*}}[invalid-operation]
func.func @f() {
  scf.yield
}

// -----
// FAILS:
// CHECK: 133:8: error: a block of 'func.func' does not end in a terminator{{.*}}[invalid-terminator]
func.func @f() {
  %0 = arith.constant 1 : i32
}

// -----
// FAILS:
// CHECK: 141:5: error: the definition of '%late' does not dominate this use in another region{{.*}}[dominance]
func.func @f(%c: i1) {
  scf.if %c {
    "my.use"(%late) : (i32) -> ()
  }
  %late = arith.constant 1 : i32
  return
}

// -----
// FAILS:
// CHECK: 156:3: error: the definition of '%0' does not dominate this use: some path gets here without it{{.*}}[dominance]
func.func @f(%c: i1) -> i32 {
  cf.cond_br %c, ^left, ^exit
^left:
  %0 = arith.constant 1 : i32
  cf.br ^exit
^exit:
  return %0 : i32
}

// -----
// FAILS:
// CHECK: 164:3: error: '%0' is defined outside the function or module that uses it{{.*}}[dominance]
%0 = arith.constant 1 : i32
func.func @f() -> i32 {
  return %0 : i32
}

// -----
// FAILS:
// CHECK: 172:10: error: '%i' cannot be a symbol of 'affine.load'{{.*}}[invalid-operation]
func.func @f(%m: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %0 = affine.load %m[symbol(%i)] : memref<4xi32>
  }
  return
}

// -----
// FAILS:
// CHECK: 182:10: error: '%i' cannot be a dimension of 'affine.load'{{.*}}[invalid-operation]
func.func @f(%m: memref<4xi32>, %n: index) {
  scf.for %i = %n to %n step %n {
    %0 = affine.load %m[%i] : memref<4xi32>
  }
  return
}
