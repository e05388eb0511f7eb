package dev.stride.core.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.support.SourceText;
import java.math.BigInteger;
import org.junit.jupiter.api.Test;

class OpBuilderTest {
  /** Builds the same arithmetic in any style, before the function's return. */
  private static String arithmetic(EditedFunction function, OpBuilder.Style style) {
    OpBuilder builder =
        new OpBuilder(function.rewriter(), style).before(function.block(0).terminator());
    Value wide = builder.intCast(function.argument(0), IntegerType.I64, false);
    Value sum =
        builder.binary(IntegerOperator.ADD, wide, builder.integer(IntegerType.I64, BigInteger.TEN));
    builder.intCast(builder.minMax(true, true, sum, wide), IntegerType.I8, true);
    return function.print();
  }

  @Test
  void writesLlvmIr() {
    assertThat(
            arithmetic(
                EditedFunction.llvm("define void @f(i32 %x) { ret void }"),
                OpBuilder.Style.LLVM_IR))
        .containsSubsequence(
            "zext i32 %x to i64",
            "add i64 %1, 10",
            "icmp sgt i64 %2, %1",
            "select i1 %3, i64 %2, i64 %1",
            "trunc i64 %4 to i8",
            "ret void");
  }

  @Test
  void writesTheLlvmDialect() {
    assertThat(
            arithmetic(
                EditedFunction.mlir("llvm.func @f(%x: i32) { llvm.return }"),
                OpBuilder.Style.LLVM_DIALECT))
        .containsSubsequence(
            "llvm.zext",
            "llvm.mlir.constant(10 : i64)",
            "llvm.add",
            "llvm.icmp \"sgt\"",
            "llvm.select",
            "llvm.trunc");
  }

  @Test
  void writesArith() {
    assertThat(
            arithmetic(
                EditedFunction.mlir("func.func @f(%x: i32) { return }"), OpBuilder.Style.ARITH))
        .containsSubsequence(
            "arith.extui", "arith.constant 10 : i64", "arith.addi", "arith.maxsi", "arith.trunci");
  }

  @Test
  void castsThatChangeNothingCreateNothing() {
    EditedFunction function = EditedFunction.llvm("define void @f(i32 %x) { ret void }");
    OpBuilder builder = OpBuilder.llvm(function.rewriter()).before(function.block(0).terminator());
    assertThat(builder.sextOrTrunc(function.argument(0), IntegerType.I32))
        .isSameAs(function.argument(0));
    assertThat(builder.sextOrTrunc(builder.ir.integer(IntegerType.I8, -1), IntegerType.I64))
        .isSameAs(builder.ir.integer(IntegerType.I64, -1));
    assertThat(function.rewriter().hasChanged()).isFalse();
  }

  @Test
  void newOperationsTakeTheLocationAndClonesKeepTheirOwn() {
    EditedFunction function =
        EditedFunction.llvm("define void @f(i32 %x) { %y = add i32 %x, 1 ret void }");
    Operation add = function.block(0).firstNonPhiOrDbg();
    Operation exit = function.block(0).terminator();
    OpBuilder builder = OpBuilder.llvm(function.rewriter()).before(exit);
    Value x = function.argument(0);
    assertThat(builder.binary(IntegerOperator.ADD, x, x).owner().position())
        .isEqualTo(exit.position());
    assertThat(builder.clone(add, add.operands()).position()).isEqualTo(add.position());
    assertThat(builder.at(null).binary(IntegerOperator.ADD, x, x).owner().position())
        .isEqualTo(SourceText.NO_POSITION);
    assertThat(function.rewriter().growth()).isEqualTo(3);
  }

  @Test
  void writesBlocksAndAccesses() {
    EditedFunction function =
        EditedFunction.llvm("define void @f(ptr %p, i1 %c) { entry: br label %end end: ret void }");
    Block entry = function.block(0);
    Block end = function.block(1);
    function.rewriter().erase(entry.terminator());
    OpBuilder builder = OpBuilder.llvm(function.rewriter()).atEnd(entry);
    Block body = builder.newBlock("new.", end.name(), ".body");
    builder.condBr(function.argument(1), body, end);
    builder.startBlock(body);
    Value value = builder.named(builder.load(function.argument(0), IntegerType.I32, 4), "v");
    builder.store(value, builder.gep(function.argument(0), IntegerType.I32, value, 0), 2);
    builder.br(end);
    assertThat(function.print())
        .containsSubsequence(
            "br i1 %c, label %new.end.body, label %end",
            "new.end.body:",
            "%v = load i32, ptr %p, align 4",
            "%0 = getelementptr i32, ptr %p, i32 %v",
            "store i32 %v, ptr %0, align 2",
            "br label %end");
  }
}
