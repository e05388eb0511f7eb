func.func @scale(%data: memref<16xi32>, %a: i32, %b: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %true = arith.constant true
  %zero = arith.constant 0 : i32
  scf.for %i = %c0 to %c16 step %c1 {
    %x = memref.load %data[%i] : memref<16xi32>
    %factor = arith.muli %a, %b : i32
    %again = arith.muli %b, %a : i32
    %share = arith.divsi %a, %b : i32
    %scaled = scf.if %true -> i32 {
      %product = arith.muli %x, %factor : i32
      scf.yield %product : i32
    } else {
      scf.yield %x : i32
    }
    %same = arith.addi %scaled, %zero : i32
    %sum = arith.addi %same, %again : i32
    %result = arith.subi %sum, %share : i32
    memref.store %result, %data[%i] : memref<16xi32>
  }
  return
}
