// The shell joins the quotes, so that this line has no marker.
// RUN: stride-opt %s --split-input-file='// ='"=" --output-split-marker='// next' | FileCheck %s

// CHECK:      func.func private @f()
// CHECK:      {{^}}// next
// CHECK-NEXT: module {
// CHECK-NEXT:   func.func private @f(i32)
func.func private @f()
// ==
func.func private @f(i32)
