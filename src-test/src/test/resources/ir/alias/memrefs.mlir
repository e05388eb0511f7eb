// PASSES: print<da>
// Subscripts are compared only within one buffer, and two buffers are apart only if that is certain.
memref.global @g : memref<8xf32>
memref.global @h : memref<8xf32>

// CHECK-LABEL: 'two_globals'
// CHECK:       affine.load {{.*}} --> Dst:  affine.store
// CHECK-NEXT:  da analyze - none
func.func @two_globals() {
  %x = memref.get_global @g : memref<8xf32>
  %y = memref.get_global @h : memref<8xf32>
  affine.for %i = 0 to 3 {
    %v = affine.load %x[%i] : memref<8xf32>
    affine.store %v, %y[%i + 1] : memref<8xf32>
  }
  return
}

// CHECK-LABEL: 'one_global_twice'
// CHECK:       affine.load {{.*}} --> Dst:  affine.store
// CHECK-NEXT:  da analyze - anti [-1]
func.func @one_global_twice() {
  %x = memref.get_global @g : memref<8xf32>
  %y = memref.get_global @g : memref<8xf32>
  affine.for %i = 0 to 3 {
    %v = affine.load %x[%i] : memref<8xf32>
    affine.store %v, %y[%i + 1] : memref<8xf32>
  }
  return
}

// CHECK-LABEL: 'two_arguments'
// CHECK:       affine.load {{.*}} --> Dst:  affine.store
// CHECK-NEXT:  da analyze - confused
func.func @two_arguments(%x: memref<8xf32>, %y: memref<8xf32>) {
  affine.for %i = 0 to 3 {
    %v = affine.load %x[%i] : memref<8xf32>
    affine.store %v, %y[%i + 1] : memref<8xf32>
  }
  return
}

// CHECK-LABEL: 'aligned_argument'
// CHECK:       affine.load {{.*}} --> Dst:  affine.store
// CHECK-NEXT:  da analyze - confused
func.func @aligned_argument(%x: memref<8xf32> {llvm.align = 16}, %y: memref<8xf32>) {
  affine.for %i = 0 to 3 {
    %v = affine.load %x[%i] : memref<8xf32>
    affine.store %v, %y[%i + 1] : memref<8xf32>
  }
  return
}

// CHECK-LABEL: 'noalias_argument'
// CHECK:       affine.load {{.*}} --> Dst:  affine.store
// CHECK-NEXT:  da analyze - none
func.func @noalias_argument(%x: memref<8xf32> {llvm.noalias}, %y: memref<8xf32>) {
  affine.for %i = 0 to 3 {
    %v = affine.load %x[%i] : memref<8xf32>
    affine.store %v, %y[%i + 1] : memref<8xf32>
  }
  return
}

// CHECK-LABEL: 'global_and_argument'
// CHECK:       affine.load {{.*}} --> Dst:  affine.store
// CHECK-NEXT:  da analyze - confused
func.func @global_and_argument(%y: memref<8xf32>) {
  %x = memref.get_global @g : memref<8xf32>
  affine.for %i = 0 to 3 {
    %v = affine.load %x[%i] : memref<8xf32>
    affine.store %v, %y[%i + 1] : memref<8xf32>
  }
  return
}

// CHECK-LABEL: 'allocation_and_argument'
// CHECK:       affine.load {{.*}} --> Dst:  affine.store
// CHECK-NEXT:  da analyze - none
func.func @allocation_and_argument(%y: memref<8xf32>) {
  %x = memref.alloc() : memref<8xf32>
  affine.for %i = 0 to 3 {
    %v = affine.load %x[%i] : memref<8xf32>
    affine.store %v, %y[%i + 1] : memref<8xf32>
  }
  return
}

// CHECK-LABEL: 'allocation_and_global'
// CHECK:       affine.load {{.*}} --> Dst:  affine.store
// CHECK-NEXT:  da analyze - none
func.func @allocation_and_global() {
  %x = memref.alloc() : memref<8xf32>
  %y = memref.get_global @g : memref<8xf32>
  affine.for %i = 0 to 3 {
    %v = affine.load %x[%i] : memref<8xf32>
    affine.store %v, %y[%i + 1] : memref<8xf32>
  }
  return
}

// CHECK-LABEL: 'allocation_and_select'
// CHECK:       affine.load {{.*}} --> Dst:  affine.store
// CHECK-NEXT:  da analyze - confused
func.func @allocation_and_select(%a: memref<8xf32>, %c: i1) {
  %x = memref.alloc() : memref<8xf32>
  %y = arith.select %c, %x, %a : memref<8xf32>
  affine.for %i = 0 to 3 {
    %v = affine.load %x[%i] : memref<8xf32>
    affine.store %v, %y[%i + 1] : memref<8xf32>
  }
  return
}

// CHECK-LABEL: 'allocation_and_its_view'
// CHECK:       affine.load {{.*}} --> Dst:  affine.store
// CHECK-NEXT:  da analyze - anti [-1]
func.func @allocation_and_its_view() {
  %x = memref.alloc() : memref<8xf32>
  %y = memref.assume_alignment %x, 4 : memref<8xf32>
  affine.for %i = 0 to 3 {
    %v = affine.load %x[%i] : memref<8xf32>
    affine.store %v, %y[%i + 1] : memref<8xf32>
  }
  return
}

// CHECK-LABEL: 'chosen_in_the_loop'
// CHECK:       affine.load {{.*}} --> Dst:  affine.store
// CHECK-NEXT:  da analyze - confused
func.func @chosen_in_the_loop(%a: memref<8xf32>, %b: memref<8xf32>, %flags: memref<8xi1>) {
  affine.for %i = 0 to 3 {
    %c = memref.load %flags[%i] : memref<8xi1>
    %x = arith.select %c, %a, %b : memref<8xf32>
    %v = affine.load %x[%i] : memref<8xf32>
    affine.store %v, %x[%i + 1] : memref<8xf32>
  }
  return
}

// CHECK-LABEL: 'every_second_element'
// CHECK:       affine.load {{.*}} --> Dst:  affine.store
// CHECK-NEXT:  da analyze - anti [-1]
func.func @every_second_element(%a: memref<8xf32>) {
  %x = memref.subview %a[0] [4] [2] : memref<8xf32> to memref<4xf32, strided<[2]>>
  affine.for %i = 0 to 3 {
    %v = affine.load %x[%i] : memref<4xf32, strided<[2]>>
    affine.store %v, %x[%i + 1] : memref<4xf32, strided<[2]>>
  }
  return
}

// With a stride of 0, all subscripts are one element.
// CHECK-LABEL: 'any_stride'
// CHECK:       affine.load {{.*}} --> Dst:  affine.store
// CHECK-NEXT:  da analyze - anti [*|<]
func.func @any_stride(%a: memref<8xf32>, %s: index) {
  %x = memref.subview %a[0] [4] [%s] : memref<8xf32> to memref<4xf32, strided<[?]>>
  affine.for %i = 0 to 3 {
    %v = affine.load %x[%i] : memref<4xf32, strided<[?]>>
    affine.store %v, %x[%i + 1] : memref<4xf32, strided<[?]>>
  }
  return
}

// CHECK-LABEL: 'zero_stride'
// CHECK:       affine.load {{.*}} --> Dst:  affine.store
// CHECK-NEXT:  da analyze - anti [*|<]
func.func @zero_stride(%a: memref<8xf32>) {
  %x = memref.subview %a[0] [4] [0] : memref<8xf32> to memref<4xf32, strided<[0]>>
  affine.for %i = 0 to 3 {
    %v = affine.load %x[%i] : memref<4xf32, strided<[0]>>
    affine.store %v, %x[%i + 1] : memref<4xf32, strided<[0]>>
  }
  return
}

// CHECK-LABEL: 'reinterpreted'
// CHECK:       affine.load {{.*}} --> Dst:  affine.store
// CHECK-NEXT:  da analyze - anti [*|<]
func.func @reinterpreted(%a: memref<8xf32>, %s: index) {
  %x = memref.reinterpret_cast %a to offset: [0], sizes: [4], strides: [%s] : memref<8xf32> to memref<4xf32, strided<[?]>>
  affine.for %i = 0 to 3 {
    %v = affine.load %x[%i] : memref<4xf32, strided<[?]>>
    affine.store %v, %x[%i + 1] : memref<4xf32, strided<[?]>>
  }
  return
}
