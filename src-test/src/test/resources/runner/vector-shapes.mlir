// Prints the result of each operation that moves the elements of vectors or makes a mask.

func.func @main() {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %minus = arith.constant -1 : index
  %s = arith.constant -7 : i32
  %v = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %m = arith.constant dense<[[10, 11, 12, 13], [20, 21, 22, 23]]> : vector<2x4xi32>
  %column = arith.constant dense<[[5], [6]]> : vector<2x1xi32>
  %zero = vector.broadcast %s : i32 to vector<i32>
  vector.print %zero : vector<i32>
  %cube = vector.broadcast %column : vector<2x1xi32> to vector<2x2x3xi32>
  vector.print %cube : vector<2x2x3xi32>
  %0 = vector.extract %m[1] : vector<4xi32> from vector<2x4xi32>
  vector.print %0 : vector<4xi32>
  %1 = vector.extract %m[1, %c1] : i32 from vector<2x4xi32>
  vector.print %1 : i32
  %2 = vector.extract %zero[] : i32 from vector<i32>
  vector.print %2 : i32
  %3 = vector.insert %v, %m[0] : vector<4xi32> into vector<2x4xi32>
  vector.print %3 : vector<2x4xi32>
  %4 = vector.insert %s, %m[1, %c1] : i32 into vector<2x4xi32>
  vector.print %4 : vector<2x4xi32>
  %5 = vector.extract_strided_slice %m {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x4xi32> to vector<2x2xi32>
  vector.print %5 : vector<2x2xi32>
  %6 = vector.insert_strided_slice %5, %cube {offsets = [1, 0, 1], strides = [1, 1]} : vector<2x2xi32> into vector<2x2x3xi32>
  vector.print %6 : vector<2x2x3xi32>
  %7 = vector.transpose %6, [2, 0, 1] : vector<2x2x3xi32> to vector<3x2x2xi32>
  vector.print %7 : vector<3x2x2xi32>
  %8 = vector.shape_cast %7 : vector<3x2x2xi32> to vector<4x3xi32>
  vector.print %8 : vector<4x3xi32>
  %9 = vector.shuffle %m, %3 [2, 1, 1] : vector<2x4xi32>, vector<2x4xi32>
  vector.print %9 : vector<3x4xi32>
  %10 = vector.interleave %m, %3 : vector<2x4xi32> -> vector<2x8xi32>
  vector.print %10 : vector<2x8xi32>
  %even, %odd = vector.deinterleave %m : vector<2x4xi32> -> vector<2x2xi32>
  vector.print %even : vector<2x2xi32>
  vector.print %odd : vector<2x2xi32>
  %11:4 = vector.to_elements %v : vector<4xi32>
  vector.print %11#3 : i32
  %12 = vector.from_elements %11#2, %s, %1, %11#0 : vector<2x2xi32>
  vector.print %12 : vector<2x2xi32>
  %13 = vector.bitcast %4 : vector<2x4xi32> to vector<2x8xi16>
  vector.print %13 : vector<2x8xi16>
  %14 = vector.bitcast %v : vector<4xi32> to vector<2xi64>
  vector.print %14 : vector<2xi64>
  %15 = vector.step : vector<3xindex>
  vector.print %15 : vector<3xindex>
  %16 = vector.constant_mask [1, 3] : vector<2x4xi1>
  vector.print %16 : vector<2x4xi1>
  %17 = vector.create_mask %c9, %c1 : vector<2x3xi1>
  vector.print %17 : vector<2x3xi1>
  %18 = vector.create_mask %minus : vector<2xi1>
  vector.print %18 : vector<2xi1>
  %floats = arith.constant dense<[1.0e-7, 1234567.0, -0.0, 0xFF800000, 0xFFC00000]> : vector<5xf32>
  vector.print %floats : vector<5xf32>
  %half = arith.constant 1.1 : f16
  vector.print %half : f16
  vector.print %minus : index punctuation <comma>
  vector.print punctuation <open>
  vector.print %s : i32 punctuation <no_punctuation>
  vector.print punctuation <close>
  vector.print str "done\n"
  return
}
