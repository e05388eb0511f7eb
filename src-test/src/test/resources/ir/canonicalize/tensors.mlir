// PASSES: canonicalize

// Constant sizes move into the types, and the casts that this leaves cancel.
// CHECK-LABEL: func.func @constant_sizes
// CHECK: tensor.empty() : tensor<4xi32>
// CHECK-NEXT: linalg.fill {{.*}} -> tensor<4xi32>
// CHECK-NEXT: tensor.insert {{.*}} : tensor<4xi32>
// CHECK-NEXT: tensor.extract_slice %inserted[1] [3] [1] : tensor<4xi32> to tensor<3xi32>
// CHECK-NEXT: tensor.pad %extracted_slice low[1] high[0]
// CHECK-NOT: tensor.cast
func.func @constant_sizes(%x: i32, %y: i32, %i: index) -> (i32, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %empty = tensor.empty(%c4) : tensor<?xi32>
  %filled = linalg.fill ins(%x : i32) outs(%empty : tensor<?xi32>) -> tensor<?xi32>
  %changed = tensor.insert %y into %filled[%i] : tensor<?xi32>
  %tail = tensor.extract_slice %changed[%c1] [%c3] [1] : tensor<?xi32> to tensor<?xi32>
  %padded = tensor.pad %tail low[%c1] high[0] {
  ^bb0(%j: index):
    tensor.yield %y : i32
  } : tensor<?xi32> to tensor<?xi32>
  %element = tensor.extract %padded[%i] : tensor<?xi32>
  %size = tensor.dim %padded, %c0 : tensor<?xi32>
  return %element, %size : i32, index
}

// -----

// A size is asked of what first had it.
// CHECK-LABEL: func.func @sizes
// CHECK-NEXT: return %arg0, %arg0
func.func @sizes(%n: index, %x: i32) -> (index, index) {
  %c0 = arith.constant 0 : index
  %empty = tensor.empty(%n) : tensor<?xi32>
  %filled = linalg.fill ins(%x : i32) outs(%empty : tensor<?xi32>) -> tensor<?xi32>
  %first = tensor.dim %filled, %c0 : tensor<?xi32>
  %buffer = bufferization.to_buffer %filled : tensor<?xi32> to memref<?xi32>
  %second = memref.dim %buffer, %c0 : memref<?xi32>
  return %first, %second : index, index
}

// -----

// Only a slice at the same place is read back, or overwritten.
// CHECK-LABEL: func.func @slices
// CHECK: [[PART:%.*]] = tensor.from_elements %arg0, %arg1
// CHECK-NEXT: [[WHOLE:%.*]] = tensor.insert_slice [[PART]] into %cst[1] [2] [1]
// CHECK-NEXT: [[OTHER:%.*]] = tensor.extract_slice [[WHOLE]][2] [2] [1]
// CHECK-NEXT: arith.addi [[PART]], [[OTHER]]
func.func @slices(%x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %base = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %lost = tensor.splat %y : tensor<2xi32>
  %part = tensor.from_elements %x, %y : tensor<2xi32>
  %0 = tensor.insert_slice %lost into %base[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  %1 = tensor.insert_slice %part into %0[1] [2] [1] : tensor<2xi32> into tensor<4xi32>
  %same = tensor.extract_slice %1[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %other = tensor.extract_slice %1[2] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %sum = arith.addi %same, %other : tensor<2xi32>
  %first = tensor.extract %sum[%c0] : tensor<2xi32>
  return %first : i32
}

// -----

// Reshapes join where one can do the work of two.
// CHECK-LABEL: func.func @reshapes
// CHECK: tensor.collapse_shape %generated {{.*}} into tensor<24xindex>
// CHECK-NEXT: tensor.expand_shape {{.*}} into tensor<4x6xindex>
// CHECK-NEXT: tensor.collapse_shape %generated {{.*}} into tensor<6x4xindex>
func.func @reshapes(%i: index) -> (index, index) {
  %cube = tensor.generate {
  ^bb0(%a: index, %b: index, %c: index):
    %n = affine.apply affine_map<(a, b, c) -> (a * 100 + b * 10 + c)>(%a, %b, %c)
    tensor.yield %n : index
  } : tensor<2x3x4xindex>
  %rows = tensor.collapse_shape %cube [[0], [1, 2]] : tensor<2x3x4xindex> into tensor<2x12xindex>
  %flat = tensor.collapse_shape %rows [[0, 1]] : tensor<2x12xindex> into tensor<24xindex>
  %wide = tensor.expand_shape %flat [[0, 1]] output_shape [4, 6] : tensor<24xindex> into tensor<4x6xindex>
  %tall = tensor.expand_shape %flat [[0, 1]] output_shape [6, 4] : tensor<24xindex> into tensor<6x4xindex>
  %0 = tensor.extract %wide[%i, %i] : tensor<4x6xindex>
  %1 = tensor.extract %tall[%i, %i] : tensor<6x4xindex>
  return %0, %1 : index, index
}

// -----

// One element of a generated tensor is computed by itself, unless the region reads memory.
// CHECK-LABEL: func.func @generated
// CHECK: tensor.generate
// CHECK-NEXT: ^bb0
// CHECK-NEXT: memref.load
// CHECK: arith.muli %arg1, %arg1
func.func @generated(%m: memref<8xi32>, %i: index) -> (index, i32) {
  %squares = tensor.generate {
  ^bb0(%j: index):
    %square = arith.muli %j, %j : index
    tensor.yield %square : index
  } : tensor<4xindex>
  %snapshot = tensor.generate {
  ^bb0(%j: index):
    %element = memref.load %m[%j] : memref<8xi32>
    tensor.yield %element : i32
  } : tensor<4xi32>
  %zero = arith.constant 0 : i32
  memref.store %zero, %m[%i] : memref<8xi32>
  %0 = tensor.extract %squares[%i] : tensor<4xindex>
  %1 = tensor.extract %snapshot[%i] : tensor<4xi32>
  return %0, %1 : index, i32
}

// -----

// A parallel loop of one iteration is inlined, and its unused output goes.
// CHECK-LABEL: func.func @single_iteration
// CHECK-NOT: scf.forall
// CHECK: tensor.insert_slice %splat into %cst[0] [2] [1]
// CHECK-NEXT: tensor.extract
func.func @single_iteration(%x: i32, %i: index) -> i32 {
  %base = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %part = tensor.splat %x : tensor<2xi32>
  %0:2 = scf.forall (%j) in (1) shared_outs(%a = %base, %b = %base) -> (tensor<4xi32>, tensor<4xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %a[2] [2] [1] : tensor<2xi32> into tensor<4xi32>
      tensor.parallel_insert_slice %part into %b[%j] [2] [1] : tensor<2xi32> into tensor<4xi32>
    }
  }
  %element = tensor.extract %0#1[%i] : tensor<4xi32>
  return %element : i32
}

// -----

// A buffer that is only read is its tensor. One that is written is not.
// CHECK-LABEL: func.func @buffers
// CHECK: tensor.extract %from_elements
// CHECK: [[WRITTEN:%.*]] = bufferization.to_buffer
// CHECK: memref.load [[WRITTEN]]
func.func @buffers(%x: i32, %y: i32, %i: index) -> (i32, i32) {
  %c1 = arith.constant 1 : index
  %t = tensor.from_elements %x, %y, %x, %x : tensor<4xi32>
  %read = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %0 = memref.load %read[%i] : memref<4xi32>
  %u = tensor.from_elements %y, %x, %x, %x : tensor<4xi32>
  %written = bufferization.to_buffer %u : tensor<4xi32> to memref<4xi32>
  memref.store %y, %written[%c1] : memref<4xi32>
  %1 = memref.load %written[%i] : memref<4xi32>
  return %0, %1 : i32, i32
}

// -----

// Only what may be owned is deallocated.
// CHECK-LABEL: func.func @ownership
// CHECK: bufferization.dealloc (%alloc : memref<8xi32>) if (%arg1) retain
// CHECK-NEXT: return %0, %false
func.func @ownership(%m: memref<8xi32>, %owned: i1) -> (i1, i1) {
  %false = arith.constant false
  %new = memref.alloc() : memref<8xi32>
  %base:4 = memref.extract_strided_metadata %new : memref<8xi32> -> memref<i32>, index, index, index
  %0 = bufferization.dealloc (%m, %base#0 : memref<8xi32>, memref<i32>) if (%false, %owned) retain (%m : memref<8xi32>)
  %1 = bufferization.dealloc (%m : memref<8xi32>) if (%false) retain (%m : memref<8xi32>)
  return %0, %1 : i1, i1
}
