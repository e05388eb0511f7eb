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
          """);

  private final AnalysisManager analyses = new AnalysisManager(Budget.unlimited());
  private final Region body = module.functions().get(0).body();
  private final Rewriter rewriter = new Rewriter(module.context());

  @Test
  void anEditThatKeepsTheControlFlowKeepsTheResult() {
    LoopInfo loops = analyses.get(LoopInfo.ANALYSIS, body);
    rewriter.erase(body.entry().front());
    assertThat(analyses.get(LoopInfo.ANALYSIS, body)).isSameAs(loops);
  }

  @Test
  void aChangedEdgeIsNoticedEvenBehindTheRewritersBack() {
    assertThat(analyses.get(LoopInfo.ANALYSIS, body).all()).hasSize(1);
    body.cfg().block(1).terminator().setSuccessors(body.cfg().block(2));
    assertThat(analyses.get(LoopInfo.ANALYSIS, body).all()).isEmpty();
  }
}
