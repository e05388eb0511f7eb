// Reads and writes memrefs and tensors with each access of the vector dialect.
#transposed = affine_map<(i, j) -> (j, i)>
#column = affine_map<(i, j) -> (i)>
#repeated = affine_map<(i, j) -> (0, j)>
memref.global "private" @data : memref<3x5xf32> = dense<[[0.0, 1.0, 2.0, 3.0, 4.0], [10.0, 11.0, 12.0, 13.0, 14.0], [20.0, 21.0, 22.0, 23.0, 24.0]]>
func.func private @printMemrefF32(memref<*xf32>)

func.func @show(%a: memref<3x5xf32>) {
  %any = memref.cast %a : memref<3x5xf32> to memref<*xf32>
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant -1.0 : f32
  %v = arith.constant dense<[100.0, 200.0, 300.0, 400.0]> : vector<4xf32>
  %k = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %box = vector.constant_mask [3, 1] : vector<4x2xi1>
  %at = arith.constant dense<[3, 99, 0, 7]> : vector<4xi32>
  %a = memref.get_global @data : memref<3x5xf32>
  %0 = vector.load %a[%c0, %c2] : memref<3x5xf32>, vector<4xf32>
  vector.print %0 : vector<4xf32>
  %1 = vector.maskedload %a[%c1, %c1], %k, %v : memref<3x5xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.print %1 : vector<4xf32>
  %2 = vector.expandload %a[%c1, %c1], %k, %v : memref<3x5xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.print %2 : vector<4xf32>
  %3 = vector.gather %a[%c1, %c0][%at], %k, %v : memref<3x5xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.print %3 : vector<4xf32>
  %4 = vector.transfer_read %a[%c2, %c2], %pad : memref<3x5xf32>, vector<2x4xf32>
  vector.print %4 : vector<2x4xf32>
  %5 = vector.transfer_read %a[%c1, %c1], %pad {permutation_map = #column} : memref<3x5xf32>, vector<4xf32>
  vector.print %5 : vector<4xf32>
  %6 = vector.transfer_read %a[%c0, %c1], %pad, %box {permutation_map = #transposed} : memref<3x5xf32>, vector<2x4xf32>
  vector.print %6 : vector<2x4xf32>
  %7 = vector.transfer_read %a[%c1, %c0], %pad, %k {permutation_map = #repeated} : memref<3x5xf32>, vector<2x4xf32>
  vector.print %7 : vector<2x4xf32>
  %8 = vector.transfer_read %a[%c2, %c1], %pad : memref<3x5xf32>, vector<f32>
  vector.print %8 : vector<f32>
  %9 = vector.mask %k { vector.transfer_read %a[%c1, %c2], %pad : memref<3x5xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.print %9 : vector<4xf32>
  vector.store %v, %a[%c0, %c1] : memref<3x5xf32>, vector<4xf32>
  vector.maskedstore %a[%c1, %c0], %k, %v : memref<3x5xf32>, vector<4xi1>, vector<4xf32>
  vector.compressstore %a[%c2, %c1], %k, %v : memref<3x5xf32>, vector<4xi1>, vector<4xf32>
  call @show(%a) : (memref<3x5xf32>) -> ()
  vector.scatter %a[%c0, %c1][%at], %k, %3 : memref<3x5xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  vector.transfer_write %7, %a[%c1, %c2] {permutation_map = #transposed} : vector<2x4xf32>, memref<3x5xf32>
  vector.mask %k { vector.transfer_write %v, %a[%c0, %c2] : vector<4xf32>, memref<3x5xf32> } : vector<4xi1>
  call @show(%a) : (memref<3x5xf32>) -> ()

  %rows = memref.alloca() : memref<2xvector<4xf32>>
  vector.store %v, %rows[%c0] : memref<2xvector<4xf32>>, vector<4xf32>
  vector.store %3, %rows[%c1] : memref<2xvector<4xf32>>, vector<4xf32>
  %10 = vector.load %rows[%c1] : memref<2xvector<4xf32>>, vector<4xf32>
  vector.print %10 : vector<4xf32>
  %11 = vector.transfer_read %rows[%c0], %v : memref<2xvector<4xf32>>, vector<4xf32>
  vector.print %11 : vector<4xf32>
  %plain = memref.alloca() {alignment = 32} : memref<2x4xf32>
  vector.transfer_write %4, %plain[%c0, %c0] : vector<2x4xf32>, memref<2x4xf32>
  %whole = vector.type_cast %plain : memref<2x4xf32> to memref<vector<2x4xf32>>
  %12 = memref.load %whole[] : memref<vector<2x4xf32>>
  vector.print %12 : vector<2x4xf32>

  %t = arith.constant dense<[[0.0, 1.0, 2.0, 3.0, 4.0], [10.0, 11.0, 12.0, 13.0, 14.0], [20.0, 21.0, 22.0, 23.0, 24.0]]> : tensor<3x5xf32>
  %u = vector.transfer_write %v, %t[%c1, %c2], %k : vector<4xf32>, tensor<3x5xf32>
  %13 = vector.transfer_read %u[%c0, %c1], %pad : tensor<3x5xf32>, vector<2x4xf32>
  vector.print %13 : vector<2x4xf32>
  %14 = vector.gather %t[%c0, %c1][%at], %k, %v : tensor<3x5xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.print %14 : vector<4xf32>
  %w = vector.scatter %u[%c0, %c0][%at], %k, %v : tensor<3x5xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<3x5xf32>
  %15 = vector.transfer_read %w[%c0, %c0], %pad : tensor<3x5xf32>, vector<2x4xf32>
  vector.print %15 : vector<2x4xf32>
  return
}
