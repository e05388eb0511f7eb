package dev.stride.core.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.Fixtures;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.SourceText;
import dev.stride.core.text.mlir.MlirReader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a pass sees of an instruction does not depend on the language that it was written in. */
class SharedInstructionsTest {
  private static List<Operation> instructions(IrModule module) {
    List<Operation> all = new ArrayList<>();
    module.functions().get(0).body().walk(all::add);
    return all;
  }

  @Test
  void bothReadersMakeTheSameOperations() {
    IrModule llvm =
        Fixtures.read(
            """
            define void @f(ptr %p, i32 %n, <2 x float> %v) {
              %a = alloca i64, i32 %n, align 16
              %q = getelementptr inbounds nuw [4 x i32], ptr %p, i32 %n, i32 2
              %x = load atomic volatile i32, ptr %q syncscope("agent") acquire, align 4
              %y = add nuw i32 %x, %n
              %z = zext nneg i32 %y to i64
              %c = icmp ult i32 %x, %y
              %w = fmul nnan contract <2 x float> %v, %v
              %s = shufflevector <2 x float> %v, <2 x float> %w, <2 x i32> <i32 3, i32 poison>
              %o = atomicrmw fmax ptr %p, <2 x float> %s seq_cst, align 8
              store i64 %z, ptr %a, align 8
              unreachable
            }
            """);
    SourceText source =
        SourceText.of(
            """
            llvm.func @f(%p: !llvm.ptr, %n: i32, %v: vector<2xf32>) {
              %a = llvm.alloca %n x i64 {alignment = 16} : (i32) -> !llvm.ptr
              %q = llvm.getelementptr inbounds|nuw %p[%n, 2] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<4 x i32>
              %x = llvm.load volatile %q atomic syncscope("agent") acquire {alignment = 4} : !llvm.ptr -> i32
              %y = llvm.add %x, %n overflow<nuw> : i32
              %z = llvm.zext nneg %y : i32 to i64
              %c = llvm.icmp "ult" %x, %y : i32
              %w = llvm.fmul %v, %v {fastmathFlags = #llvm.fastmath<nnan, contract>} : vector<2xf32>
              %s = llvm.shufflevector %v, %w [3, -1] : vector<2xf32>
              %o = llvm.atomicrmw fmax %p, %s seq_cst {alignment = 8} : !llvm.ptr, vector<2xf32>
              llvm.store %z, %a {alignment = 8} : i64, !llvm.ptr
              llvm.unreachable
            }
            """);
    IrModule mlir =
        MlirReader.read(
            source,
            0,
            source.bytes().length,
            new Context(Budget.unlimited()),
            new Diagnostics(source));
    assertThat(instructions(mlir))
        .hasSize(11)
        .zipSatisfy(
            instructions(llvm),
            (first, second) -> {
              assertThat(first.isSameOperationAs(second)).as(first.kind().name()).isTrue();
              assertThat(Values.types(first.operands())).isEqualTo(Values.types(second.operands()));
            });
  }
}
