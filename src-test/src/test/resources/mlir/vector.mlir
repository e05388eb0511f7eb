#dot = {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
#matmul = {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<maxnumf>}

func.func @shapes(%f: f32, %i: index, %z: vector<f32>, %v: vector<4xf32>, %m: vector<2x4xf32>, %s: vector<[4]xf32>) {
  %0 = vector.bitcast %m : vector<2x4xf32> to vector<2x8xi16>
  %1 = vector.bitcast %z : vector<f32> to vector<i32>
  %2 = vector.broadcast %f : f32 to vector<2x[4]xf32>
  %3 = vector.broadcast %v {note} : vector<4xf32> to vector<3x4xf32>
  %4 = vector.extract %m[1] : vector<4xf32> from vector<2x4xf32>
  %5 = vector.extract %m[-1, %i] : f32 from vector<2x4xf32>
  %6 = vector.extract %z[] : f32 from vector<f32>
  %7 = vector.insert %v, %m[%i] : vector<4xf32> into vector<2x4xf32>
  %8 = vector.insert %f, %m[1, 3] : f32 into vector<2x4xf32>
  %9 = vector.extract_strided_slice %m {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x4xf32> to vector<2x2xf32>
  %10 = vector.insert_strided_slice %v, %m {offsets = [1, 0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
  %11 = vector.from_elements %f, %f : vector<2x1xf32>
  %12:4 = vector.to_elements %v : vector<4xf32>
  %13 = vector.interleave %m, %m : vector<2x4xf32> -> vector<2x8xf32>
  %14, %15 = vector.deinterleave %s : vector<[4]xf32> -> vector<[2]xf32>
  %16 = vector.shape_cast %m : vector<2x4xf32> to vector<8xf32>
  %17 = vector.shuffle %v, %16 [0, 11, -1] : vector<4xf32>, vector<8xf32>
  %18 = vector.shuffle %z, %z [1, 0] : vector<f32>, vector<f32>
  %19 = vector.transpose %m, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %20 = vector.step : vector<4xindex>
  %21 = vector.vscale
  %22 = vector.scalable.extract %s[0] : vector<4xf32> from vector<[4]xf32>
  %23 = vector.scalable.insert %v, %s[4] : vector<4xf32> into vector<[4]xf32>
  %24 = vector.constant_mask [1, 3] : vector<2x4xi1>
  %25 = vector.create_mask %i, %i : vector<2x[4]xi1>
  return
}

func.func @arithmetic(%f: f32, %v: vector<4xf32>, %m: vector<4x4xf32>, %h: vector<4xf16>, %k: vector<4xi1>, %kk: vector<4x4xi1>, %n: vector<4xi32>) {
  %0 = vector.fma %v, %v, %v : vector<4xf32>
  %1 = vector.reduction <add>, %v : vector<4xf32> into f32
  %2 = vector.reduction <minimumf>, %v, %f fastmath<reassoc> : vector<4xf32> into f32
  %3 = vector.reduction <xor>, %n : vector<4xi32> into i32
  %4 = vector.multi_reduction <mul>, %m, %v [1] : vector<4x4xf32> to vector<4xf32>
  %5 = vector.multi_reduction <add>, %m, %f {note} [0, 1] : vector<4x4xf32> to f32
  %6 = vector.contract #dot %h, %h, %f : vector<4xf16>, vector<4xf16> into f32
  %7 = vector.contract #matmul %m, %m, %m {note} : vector<4x4xf32>, vector<4x4xf32> into vector<4x4xf32>
  %8 = vector.outerproduct %v, %v : vector<4xf32>, vector<4xf32>
  %9 = vector.outerproduct %v, %f, %v {kind = #vector.kind<maxnumf>} : vector<4xf32>, f32
  %10 = vector.outerproduct %v, %v, %m : vector<4xf32>, vector<4xf32>
  %11:2 = vector.scan <add>, %m, %v {inclusive = true, reduction_dim = 1 : i64} : vector<4x4xf32>, vector<4xf32>
  %12 = vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %13 = vector.mask %kk { vector.multi_reduction <add>, %m, %v [0] : vector<4x4xf32> to vector<4xf32> } {note} : vector<4x4xi1> -> vector<4xf32>
  %14 = vector.mask %k, %v { vector.yield %0 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %k { } : vector<4xi1>
  return
}

func.func @memory(%a: memref<?x8xf32>, %b: memref<4xvector<4xf32>>, %c: memref<2x4xf32>, %t: tensor<?x8xf32>, %i: index, %f: f32, %v: vector<4xf32>, %m: vector<2x4xf32>, %k: vector<4xi1>, %kk: vector<4x2xi1>, %n: vector<4xi32>) {
  %0 = vector.load %a[%i, %i] : memref<?x8xf32>, vector<2x4xf32>
  %1 = vector.load %b[%i] {alignment = 16, nontemporal = true} : memref<4xvector<4xf32>>, vector<4xf32>
  vector.store %v, %a[%i, %i] {nontemporal = false} : memref<?x8xf32>, vector<4xf32>
  %2 = vector.maskedload %a[%i, %i], %k, %v : memref<?x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %a[%i, %i], %k, %v : memref<?x8xf32>, vector<4xi1>, vector<4xf32>
  %3 = vector.expandload %a[%i, %i], %k, %v : memref<?x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %a[%i, %i], %k, %v {alignment = 4} : memref<?x8xf32>, vector<4xi1>, vector<4xf32>
  %4 = vector.gather %a[%i, %i] [%n], %k, %v : memref<?x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %5 = vector.gather %t[%i, %i] [%n], %k, %v : tensor<?x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %a[%i, %i] [%n], %k, %v : memref<?x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %6 = vector.scatter %t[%i, %i] [%n], %k, %v : tensor<?x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?x8xf32>
  %7 = vector.transfer_read %a[%i, %i], %f : memref<?x8xf32>, vector<4xf32>
  %8 = vector.transfer_read %t[%i, %i], %f, %kk {in_bounds = [true, false], permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : tensor<?x8xf32>, vector<2x4xf32>
  %9 = vector.transfer_read %a[%i, %i], %f, %k {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (0, d0)>} : memref<?x8xf32>, vector<2x4xf32>
  %10 = vector.transfer_read %b[%i], %v : memref<4xvector<4xf32>>, vector<2x4xf32>
  vector.transfer_write %m, %a[%i, %i] {in_bounds = [true, true]} : vector<2x4xf32>, memref<?x8xf32>
  %11 = vector.transfer_write %v, %t[%i, %i], %k {permutation_map = affine_map<(d0, d1) -> (d0)>} : vector<4xf32>, tensor<?x8xf32>
  %12 = vector.mask %k, %v { vector.transfer_read %a[%i, %i], %f : memref<?x8xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %k { vector.transfer_write %v, %a[%i, %i] : vector<4xf32>, memref<?x8xf32> } : vector<4xi1>
  %13 = vector.type_cast %c : memref<2x4xf32> to memref<vector<2x4xf32>>
  vector.print %m : vector<2x4xf32>
  vector.print %i : index punctuation <comma>
  vector.print punctuation <newline>
  vector.print punctuation <open>
  vector.print str "Hello\n"
  return
}
