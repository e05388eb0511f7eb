package dev.stride.core.driver;

import static dev.stride.core.Fixtures.compile;
import static dev.stride.core.Fixtures.failure;
import static dev.stride.core.Fixtures.success;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.Fixtures;
import dev.stride.core.ir.Language;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.pass.PassRun;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostic;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.transform.Verify;
import dev.stride.core.transform.canonical.Canonicalize;
import dev.stride.core.transform.scalar.DCE;
import dev.stride.core.transform.scalar.Mem2Reg;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class CompilationTest {
  private static final String SMALL =
      """
      define i32 @f(i32 %x) {
      entry:
        %p = alloca i32
        store i32 %x, ptr %p
        br label %loop
      loop:
        %v = load i32, ptr %p
        %dead = add i32 %v, 1
        br i1 true, label %exit, label %loop
      exit:
        ret i32 %v
      }
      """;

  private static PassDefinition pass(String name, Pass.OnFunctions body) {
    return PassDefinition.of(name, PassDefinition.Role.TRANSFORM, "", () -> body);
  }

  private static Compilation compilation(String passes, PassDefinition extra, Option... options) {
    return new Compilation(
        Fixtures.job(SMALL, passes, PassRegistry.STANDARD.with(extra), options),
        Budget.unlimited());
  }

  @Test
  void metricsFollowEachPass() {
    CompileMetrics metrics = success(compile(SMALL, "mem2reg,dce,dce")).metrics();
    assertThat(metrics.operationsBefore()).isEqualTo(7);
    assertThat(metrics.operationsAfter()).isEqualTo(3);
    assertThat(metrics.passes()).extracting(PassRun::operationsAfter).containsExactly(4, 3, 3);
    assertThat(metrics.passes()).extracting(PassRun::changed).containsExactly(true, true, false);
    assertThat(metrics.passes())
        .extracting(PassRun::counters)
        .containsExactly(
            Map.of("promoted", 1, "phis", 0), Map.of("removed", 1), Map.of("removed", 0));
  }

  @Test
  void snapshotsAreTakenAfterChangesOnly() {
    CompileResult.Success result =
        success(compile(SMALL, "verify,mem2reg,dce,dce", Option.SNAPSHOTS));
    assertThat(result.snapshots())
        .extracting(CompileResult.Snapshot::pass)
        .containsExactly("mem2reg", "dce");
    assertThat(result.snapshots().get(0).ir()).contains("%dead").doesNotContain("alloca");
    assertThat(result.ir()).hasToString(result.snapshots().get(1).ir());
  }

  @Test
  void snapshotsPastTheLimitAreLeftOutAloud() {
    int size = Snapshots.MAX_BYTES * 2 / 3;
    String large = SMALL + "@text = constant [" + size + " x i8] c\"" + "a".repeat(size) + "\"";
    CompileResult.Success result = success(compile(large, "mem2reg,dce", Option.SNAPSHOTS));
    assertThat(result.snapshots()).hasSize(1);
    assertThat(result.diagnostics()).extracting(Diagnostic::code).containsExactly("snapshots-cut");
  }

  @Test
  void remarksPastTheLimitAreCounted() {
    String body = Fixtures.lines(Diagnostics.LIMIT + 5, index -> "add i8 1, 2");
    List<Diagnostic> diagnostics =
        compile("define void @f() {" + body + "ret void }", "dce", Option.REMARKS).diagnostics();
    assertThat(diagnostics).hasSize(Diagnostics.LIMIT + 1);
    assertThat(diagnostics.get(Diagnostics.LIMIT).message()).startsWith("5 more");
  }

  @Test
  void analysesComeAsDataOnRequest() {
    assertThat(success(compile(SMALL, "print<loops>")).analyses()).isEmpty();
    assertThat(
            success(compile(SMALL, "print<loops>,print<postdomtree>", Option.STRUCTURED))
                .analyses())
        .extracting(analysis -> analysis.function() + " " + analysis.data())
        .containsExactly(
            "f {loops=[{header=%loop, depth=1, blocks=[%loop], latches=[%loop], exiting=[%loop]}]}",
            "f {nodes=[{block=%entry, parent=%loop}, {block=%loop, parent=%exit}, {block=%exit}], roots=[%exit]}");
  }

  @Test
  void aPassThatThrowsIsNamedAndItsMessageIsNot() {
    PassDefinition broken =
        pass(
            "broken",
            (function, context) -> {
              throw new IllegalStateException("secret");
            });
    CompileResult.Failure failure =
        failure(compilation("mem2reg,broken", broken).run(), CompileResult.Cause.FAULT);
    assertThat(failure.message()).contains("'broken'").doesNotContain("secret");
    assertThat(failure.metrics().passes()).extracting(PassRun::name).containsExactly("mem2reg");
  }

  @Test
  void aModulePassCannotEdit() {
    Pass.OnModule eraser = (module, context) -> context.rewriter().erase(module.functions().get(0));
    PassDefinition pass =
        PassDefinition.of("eraser", PassDefinition.Role.TRANSFORM, "", () -> eraser);
    assertThat(failure(compilation("eraser", pass).run(), CompileResult.Cause.FAULT).exception())
        .hasMessage("a module pass cannot edit the IR");
  }

  @Test
  void anAliasSkipsTheStepsOfTheOtherLanguage() {
    assertThat(PassDefinition.alias("one", "", List.of(Mem2Reg.DEFINITION)).languages())
        .containsExactly(Language.LLVM);
    PassDefinition alias =
        PassDefinition.alias("either", "", List.of(Mem2Reg.DEFINITION, Canonicalize.DEFINITION));
    assertThat(alias.languages()).containsExactlyInAnyOrder(Language.values());
    assertThat(success(compilation("either", alias).run()).ir())
        .hasToString(success(compile(SMALL, "mem2reg")).ir().toString());
  }

  @Test
  void anAliasRunsItsStepsInOrderAsOnePass() {
    PassDefinition alias =
        PassDefinition.alias("both", "", List.of(Mem2Reg.DEFINITION, DCE.DEFINITION));
    CompileResult.Success result = success(compilation("both", alias, Option.REMARKS).run());

    assertThat(result.ir()).hasToString(success(compile(SMALL, "mem2reg,dce")).ir().toString());
    assertThat(result.metrics().passes())
        .extracting(PassRun::counters)
        .containsExactly(Map.of("promoted", 1, "phis", 0, "removed", 1));
    assertThat(result.diagnostics()).extracting(Diagnostic::pass).containsOnly("both");
  }

  @Test
  void invalidResultsAreCaughtAndVerifyingEarlierNarrowsTheBlame() {
    PassDefinition broken =
        pass(
            "broken",
            (function, context) ->
                context
                    .rewriter()
                    .modify(() -> function.body().cfg().block(2).terminator().setOperands()));
    assertThat(
            failure(compilation("broken,dce", broken).run(), CompileResult.Cause.FAULT).message())
        .contains("after broken, dce:");
    for (Compilation narrowed :
        List.of(
            compilation("broken,dce", broken, Option.VERIFY_EACH),
            compilation("broken,verify,dce", broken))) {
      assertThat(failure(narrowed.run(), CompileResult.Cause.FAULT).diagnostics().get(0).pass())
          .isEqualTo("broken");
    }
  }

  @Test
  void anAbandonedCompilationReportsItsProgressAndStops() throws InterruptedException {
    CountDownLatch started = new CountDownLatch(1);
    PassDefinition endless =
        pass(
            "endless",
            (function, context) -> {
              started.countDown();
              while (true) {
                context.ir().budget().tick();
              }
            });
    Compilation compilation = compilation("mem2reg,endless", endless);
    CompletableFuture<CompileResult> worker = CompletableFuture.supplyAsync(compilation::run);
    started.await();
    assertThat(failure(compilation.abandon(), CompileResult.Cause.TIMEOUT).message())
        .isEqualTo(
            "the deadline passed while running the pass 'endless'; finished passes: mem2reg");
    failure(worker.join(), CompileResult.Cause.TIMEOUT);
  }

  @Test
  void aPassForAnotherLanguageIsRefused() {
    PassDefinition foreign =
        new PassDefinition(
            "foreign",
            PassDefinition.Role.CHECK,
            "",
            Set.of(Language.MLIR),
            List.of(),
            List.of(),
            arguments -> new Verify());
    assertThat(
            failure(compilation("foreign", foreign).run(), CompileResult.Cause.WRONG_REQUEST)
                .message())
        .contains("'foreign'", "'llvm'");
  }
}
