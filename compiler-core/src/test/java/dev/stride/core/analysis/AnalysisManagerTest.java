package dev.stride.core.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.Fixtures;
import dev.stride.core.analysis.loop.LoopInfo;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Region;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Budget;
import org.junit.jupiter.api.Test;

class AnalysisManagerTest {
  private static final AnalysisKey<Object> ON_OPERATIONS =
      new AnalysisKey<>(
          Object.class, AnalysisKey.Input.OPERATIONS, (region, analyses) -> new Object());

  private final IrModule module =
      Fixtures.read(
          """
          define void @f(i32 %x) {
            %dead = add i32 %x, 1
            br label %loop
          loop:
            br label %loop
          exit:
            ret void
          }
          define void @g() { ret void }
          """);

  private final AnalysisManager analyses = new AnalysisManager(Budget.unlimited());
  private final Region body = module.functions().get(0).body();
  private final Rewriter rewriter = new Rewriter(module.context(), analyses, body.owner());

  @Test
  void anEditDropsOnlyWhatDependsOnThatFunctionsOperations() {
    Region other = module.functions().get(1).body();
    LoopInfo loops = analyses.get(LoopInfo.ANALYSIS, body);
    Object before = analyses.get(ON_OPERATIONS, body);
    Object elsewhere = analyses.get(ON_OPERATIONS, other);
    assertThat(analyses.get(ON_OPERATIONS, body)).isSameAs(before);

    rewriter.erase(body.entry().first());

    assertThat(analyses.get(ON_OPERATIONS, body)).isNotSameAs(before);
    assertThat(analyses.get(ON_OPERATIONS, other)).isSameAs(elsewhere);
    assertThat(analyses.get(LoopInfo.ANALYSIS, body)).isSameAs(loops);
  }

  @Test
  void aChangedEdgeIsNoticedEvenBehindTheRewritersBack() {
    assertThat(analyses.get(LoopInfo.ANALYSIS, body).all()).hasSize(1);
    body.graph().block(1).terminator().setSuccessors(body.graph().block(2));
    assertThat(analyses.get(LoopInfo.ANALYSIS, body).all()).isEmpty();
  }
}
