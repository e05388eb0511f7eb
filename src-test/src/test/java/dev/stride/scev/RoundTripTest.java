package dev.stride.scev;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.CompareOp;
import dev.stride.core.dialect.llvm.instruction.SelectOp;
import dev.stride.core.dialect.llvm.instruction.UnaryOp;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.rewrite.expand.SCEVExpander;
import dev.stride.core.support.SourceText;
import dev.stride.testing.Core;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A choice comes back as one select, in which the analysis finds the same node again. */
class RoundTripTest {
  private static final String FUNCTION =
      """
      define ptr @f(i1 %c, ptr %base, i64 %x, i64 %y) {
      entry:
        %obj = getelementptr i8, ptr %base, i64 12
        %at.24 = getelementptr i8, ptr %obj, i64 24
        %at.42 = getelementptr i8, ptr %obj, i64 42
        %at.x = getelementptr i8, ptr %obj, i64 %x
        %past.x = getelementptr i8, ptr %at.x, i64 8
        %address = ptrtoint ptr %obj to i64
        %low = urem i64 %address, 24
        %gap = sub i64 24, %low
        %rounded = getelementptr i8, ptr %obj, i64 %gap
        %share = udiv i64 %x, %y
        %at.share = getelementptr i8, ptr %obj, i64 %share
        CHOICE
        ret ptr %r
      }
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%r = select i1 %c, ptr %at.42, ptr %at.24",
        "%r = select i1 %c, ptr %at.42, ptr %at.x",
        "%r = select i1 %c, ptr %at.x, ptr %at.42",
        "%r = select i1 %c, ptr %at.x, ptr %past.x",
        "%r = select i1 %c, ptr %obj, ptr %rounded",
        "%r = select i1 %c, ptr %base, ptr %at.share",
        "%s = select i1 %c, ptr %at.x, ptr %obj  %r = getelementptr i32, ptr %s, i64 %y",
        "br i1 %c, label %t, label %j  t: br label %j  j: %r = phi ptr [ %at.24, %entry ], [ %at.x, %t ]"
      })
  void aChoiceIsOneSelect(String choice) {
    IrModule module = Core.read(SourceText.of(FUNCTION.replace("CHOICE", choice)));
    Operation function = module.functions().get(0);
    AnalysisManager analyses = new AnalysisManager(module.context().budget());
    List<Operation> before = operationsOf(function);
    Operation exit = before.get(before.size() - 1);
    Value original = exit.operand(0);

    ScalarEvolution first = new ScalarEvolution(function, analyses);
    assertThat(first.of(original).contains(part -> part.is(Kind.SELECT))).isTrue();
    Value expanded =
        new SCEVExpander(function, first, new Rewriter(module.context()))
            .expandCodeFor(first.of(original), original.type(), exit);

    List<Operation> added =
        operationsOf(function).stream().filter(op -> !before.contains(op)).toList();
    assertThat(added)
        .filteredOn(op -> op.kind() == SelectOp.KIND)
        .extracting(op -> op.operand(0))
        .containsExactly(function.body().entry().arguments().get(0));
    assertThat(added)
        .extracting(Operation::kind)
        .doesNotContain(CastOp.SEXT, CastOp.ZEXT, CompareOp.ICMP, UnaryOp.FREEZE);
    ScalarEvolution second = new ScalarEvolution(function, analyses);
    assertThat(second.of(expanded)).isSameAs(second.of(original));
  }

  @Test
  void theVectorLengthNeedsNoDeclaration() {
    IrModule module =
        Core.read(
            SourceText.of(
                FUNCTION.replace(
                    "CHOICE", "%r = getelementptr <vscale x 2 x i64>, ptr %obj, i64 %x")));
    Operation function = module.functions().get(0);
    AnalysisManager analyses = new AnalysisManager(module.context().budget());
    Operation exit = function.body().entry().terminator();
    ScalarEvolution first = new ScalarEvolution(function, analyses);
    Value expanded =
        new SCEVExpander(function, first, new Rewriter(module.context()))
            .expandCodeFor(first.of(exit.operand(0)), PointerType.DEFAULT, exit);
    ScalarEvolution second = new ScalarEvolution(function, analyses);
    assertThat(second.of(expanded)).isSameAs(second.of(exit.operand(0)));
  }

  private static List<Operation> operationsOf(Operation function) {
    List<Operation> all = new ArrayList<>();
    function.body().forEachOperation(all::add);
    return all;
  }
}
