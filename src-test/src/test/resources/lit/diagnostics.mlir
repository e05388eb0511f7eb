// RUN: stride-opt --split-input-file --verify-diagnostics %s --lower-affine | FileCheck %s

func.func @mistyped(%x: i32) -> i64 {
  // expected-error @+1 {{the wording is not compared}}
  return %x : i32
}

// -----

// CHECK-NOT:   func.func
// CHECK-LABEL: func.func @good
// CHECK:         arith.addi
func.func @good(%x: index) -> index {
  %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%x)
  return %0 : index
}

// -----

// expected-note @below {{previous definition}}
func.func private @twice()
// expected-error-re @below {{redefinition of {{.*}}}}
// expected-error @below {{one error meets both}}
func.func private @twice()

// -----

func.func @undefined() -> i32 {
  return %0 : i32
  // expected-error @above {{undeclared}}
}

// -----

// An error of a pass spoils only its own chunk.
func.func @refused(%x: index) -> index {
  %0 = affine.apply affine_map<(d0) -> (d0 + 2)>(%x)
  %1 = affine.apply affine_map<(d0) -> (d0 mod -2)>(%0) // expected-error {{not positive}}
  return %1 : index
}

// -----

// expected-error @unknown {{anywhere}}
func.return

// -----

// CHECK-NOT:   func.func
// CHECK-LABEL: func.func private @last
func.func private @last()
