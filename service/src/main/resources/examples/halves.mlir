func.func @shift(%a: memref<64xf32>) {
  %low = memref.subview %a[0] [32] [1] : memref<64xf32> to memref<32xf32, strided<[1]>>
  %high = memref.subview %a[32] [32] [1] : memref<64xf32> to memref<32xf32, strided<[1], offset: 32>>
  %middle = memref.subview %a[4] [32] [1] : memref<64xf32> to memref<32xf32, strided<[1], offset: 4>>
  linalg.copy ins(%low : memref<32xf32, strided<[1]>>) outs(%high : memref<32xf32, strided<[1], offset: 32>>)
  linalg.copy ins(%low : memref<32xf32, strided<[1]>>) outs(%middle : memref<32xf32, strided<[1], offset: 4>>)
  return
}
