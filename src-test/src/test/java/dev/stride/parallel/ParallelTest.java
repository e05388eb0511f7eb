package dev.stride.parallel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.Compilation;
import dev.stride.core.driver.CompileJob;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.core.support.Budget;
import dev.stride.core.support.IdleWorkers;
import dev.stride.filecheck.IrCase;
import dev.stride.testing.Core;
import dev.stride.testing.Damage;
import dev.stride.testing.Llvm;
import dev.stride.testing.Mlir;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A compilation that idle workers help with gives just what one thread gives. */
class ParallelTest {
  private static final String LLVM_PASSES =
      "sroa,"
          + Core.CLEANUP
          + ",indvars,loop-unroll-full,print<scalar-evolution>,print<loops>,print<domtree>";
  private static final String MLIR_PASSES =
      "func.func(canonicalize,cse,loop-invariant-code-motion),llvm.func(cse),print<scalar-evolution>";
  private static final ExecutorService THREADS = Executors.newCachedThreadPool();

  /** {@code wasParallel} is false if the task never forked, or started again on one thread. */
  private record Outcome(String text, boolean wasParallel, CompileResult result) {}

  @AfterAll
  static void stop() {
    THREADS.shutdown();
  }

  /** Lets each helper get to work before the calling thread can take all of it. */
  private static IdleWorkers workers(IntSupplier unused) {
    return new IdleWorkers(
        unused,
        help -> {
          CompletableFuture<Void> started = new CompletableFuture<>();
          THREADS.execute(
              () -> {
                started.complete(null);
                help.run();
              });
          started.join();
        });
  }

  private static Outcome compile(CompileJob job, Budget budget, IdleWorkers workers) {
    budget.offer(workers);
    CompileResult result = new Compilation(job, budget).run();
    if (result instanceof CompileResult.Failure failure && failure.exception() != null) {
      throw new AssertionError(failure.message(), failure.exception());
    }
    String passes =
        result.metrics().passes().stream()
            .map(
                run ->
                    List.of(
                        run.name(),
                        run.changed(),
                        run.operationsAfter(),
                        run.counters(),
                        run.declined()))
            .toList()
            .toString();
    String texts =
        result instanceof CompileResult.Success success
            ? success.ir().toString() + success.output()
            : "";
    return new Outcome(
        result.diagnostics().toString() + result.metrics().operationsBefore() + passes + texts,
        budget.hasForked(),
        result);
  }

  private static Outcome compareWithOneThread(String ir, String passes, Option... options) {
    CompileJob job = Core.job(ir, null, passes, options);
    Outcome parallel = compile(job, Budget.unlimited(), workers(() -> 3));
    assertThat(parallel.text).isEqualTo(compile(job, Budget.unlimited(), IdleWorkers.NONE).text);
    return parallel;
  }

  /** Returns functions in which each {@code N} is the function's own number. */
  private static String repeated(String function, int count) {
    return IntStream.range(0, count)
        .mapToObj(index -> function.replace("N", Integer.toString(index)))
        .collect(Collectors.joining());
  }

  private static String functions(int count) {
    return repeated(
        "define i32 @fN(i32 %x) {\n  %p = alloca i32\n  store i32 N, ptr %p\n  %v = load i32, ptr %p\n  ret i32 %v\n}\n",
        count);
  }

  @Test
  void everyFileTestGivesTheSame() {
    List<IrCase> cases = IrCase.all();
    int parallel = 0;
    for (IrCase test : cases) {
      Set<Option> options = new HashSet<>(test.options());
      compareWithOneThread(test.ir(), test.passes(), options.toArray(Option[]::new));
      // Remarks and structured results keep the passes on one thread.
      options.removeAll(Set.of(Option.REMARKS, Option.STRUCTURED));
      Option[] quiet = options.toArray(Option[]::new);
      parallel += compareWithOneThread(test.ir(), test.passes(), quiet).wasParallel ? 1 : 0;
    }
    assertThat(parallel).isGreaterThan(cases.size() / 8);
  }

  @Test
  void damagedInputGivesTheSame() {
    Random random = new Random(1);
    int refused = 0;
    int parallel = 0;
    for (IrCase test : IrCase.all()) {
      // Printed MLIR has the enclosing module that it needs to be read in parts.
      String ir =
          Core.compile(test.ir(), "") instanceof CompileResult.Success printed
              ? printed.ir().toString()
              : test.ir();
      for (int count = 0; count < Integer.getInteger("mutations", 5); count++) {
        Outcome outcome = compareWithOneThread(Damage.anywhere(ir, random), "dce");
        refused += outcome.result instanceof CompileResult.Failure ? 1 : 0;
        parallel += outcome.wasParallel ? 1 : 0;
      }
    }
    assertThat(refused).isGreaterThan(500);
    assertThat(parallel).isGreaterThan(50);
  }

  @ParameterizedTest
  @CsvSource({"library.cpp,-O2 -g", "library.c,-O0", "objects.cpp,-O0 -g", "numbers.c,-O1 -g"})
  void clangsOutputIsCompiledInParallel(String program, String flags) {
    Llvm.require();
    String ir = Llvm.lower(program, flags);
    assertThat(compareWithOneThread(ir, LLVM_PASSES, Option.IGNORE_OPTNONE).wasParallel).isTrue();
    assertThat(compareWithOneThread(ir.replace("\n", "\r\n"), "dce").wasParallel).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"-O0", "-O1 -g"})
  void importedMlirIsCompiledInParallel(String flags) {
    Llvm.require();
    String ir = Mlir.imported("objects.cpp", flags);
    assertThat(compareWithOneThread(ir, MLIR_PASSES).wasParallel).isTrue();
    assertThat(compareWithOneThread(ir, "cse", Option.LOCAL_SCOPE).result)
        .isInstanceOf(CompileResult.Success.class);
    String generic = Core.ir(ir, "", Option.GENERIC, Option.DEBUG_INFO);
    assertThat(
            compareWithOneThread(generic, MLIR_PASSES, Option.GENERIC, Option.DEBUG_INFO)
                .wasParallel)
        .isTrue();
  }

  @Test
  void groupsAndInlineNodesAreNumberedInTheOrderOfTheText() {
    String ir =
        repeated(
            """
            define i32 @fN(ptr %p) {
              call void @g() "n"="N"
              %v = load i32, ptr %p, !range !{i32 N, i32 1000}
              %w = call i32 @llvm.smax.i32(i32 %v, i32 N)
              ret i32 %w
            }
            """,
            200);
    assertThat(
            compareWithOneThread(ir + "declare void @g()\n", "print<scalar-evolution>").wasParallel)
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "define void @f7() {\n  ret void\n}\n",
        "!1 = !{}\n!1 = !{}\n",
        "!2 = !{}\n!1 = !{!2}\n",
        "!900000 = !{}\n",
        "define void @gN() {\n  call void @missing()\n  ret void\n}\n",
        "define void @gN() {\n  ret void, !note !7\n}\n",
        "define i32 @gN() {\n  %a = add i32 %b, 1\n  %b = add i32 1, 1\n  ret i32 %a\n}\n",
        "define void @gN() #9 {\n  ret void\n}\n",
        "define void @N() {\n  ret void\n}\n",
        "@gN = global i32 N\n",
        "define void @gN(%tN %x) {\n  ret void\n}\n%tN = type { i8 }\n",
        "define void @gN() comdat {\n  ret void\n}\n$gN = comdat any\n",
        "define void @gN() {\n  ret void, !bN !{}, !a !{}, !b0 !{}\n}\n",
        "define ptr @gN() {\n  br label %b\nb:\n  ret ptr blockaddress(@g0, %b)\n}\n",
        "define void @gN() section \"a\ndefine \" {\n  ret void\n}\n",
        "attributes #N = {\n  nounwind }\n",
        "/*\ndefine void @gN() {\n  ret void\n}\n*/\n"
      })
  void llvmIrThatDependsOnOrderStartsAgainOnOneThread(String entity) {
    assertThat(compareWithOneThread(functions(20) + repeated(entity, 40), "mem2reg").wasParallel)
        .isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "  func.func @f() {\n    return\n  }\n",
        "  func.func @fN() {\n    call @missing() : () -> ()\n    return\n  }\n",
        "  func.func private @fN(!llvm.struct<\"s\", (array<N x i8>)>)\n",
        "  func.func @fN() {\n  func.return\n  }\n",
        "  %vN = arith.constant N : i32\n  \"my.use\"(%v0) : (i32) -> ()\n",
        "  func.func private @fN()\n}\nmodule {\n"
      })
  void mlirThatDependsOnOrderStartsAgainOnOneThread(String entity) {
    assertThat(
            compareWithOneThread("module {\n" + repeated(entity, 200) + "}\n", "cse").wasParallel)
        .isFalse();
  }

  @Test
  void distinctAttributesAreNumberedInTheOrderOfTheText() {
    String function = "  func.func private @fN() attributes {a = distinct[1N]<>}\n";
    String ir = "module {\n" + repeated(function, 200) + "}\n";
    assertThat(compareWithOneThread(ir, "cse").wasParallel).isTrue();
    assertThat(compareWithOneThread(ir, "cse", Option.LOCAL_SCOPE).wasParallel).isFalse();
  }

  @Test
  void theMemoryLimitRefusesTheSameRequests() {
    String loop =
        """
        define void @fN(ptr %p) {
        entry:
          br label %loop
        loop:
          %i = phi i64 [ 0, %entry ], [ %next, %loop ]
          %at = getelementptr i8, ptr %p, i64 %i
          store i8 0, ptr %at
          %next = add i64 %i, 1
          %more = icmp ult i64 %next, 16
          br i1 %more, label %loop, label %done
        done:
          ret void
        }
        """;
    CompileJob job = Core.job(repeated(loop, 40), null, "print<scalar-evolution>,loop-unroll-full");
    Set<String> kinds = new HashSet<>();
    for (long limit = 1 << 17; limit < 40 << 20; limit += limit / 2) {
      long deadline = Budget.unlimited().nanosLeft() + System.nanoTime();
      Outcome parallel = compile(job, new Budget(deadline, limit), workers(() -> 3));
      assertThat(parallel.text)
          .isEqualTo(compile(job, new Budget(deadline, limit), IdleWorkers.NONE).text);
      kinds.add(parallel.result.getClass().getSimpleName() + " " + parallel.wasParallel);
    }
    assertThat(kinds).containsExactlyInAnyOrder("Failure false", "Success false", "Success true");
  }

  @Test
  void everyThreadStopsAtTheDeadline() {
    CompileJob job = Core.job(functions(3000), null, "mem2reg");
    IdleWorkers workers = workers(() -> 3);
    int timeouts = 0;
    for (long checks = 1; ; checks += 3) {
      AtomicLong clock = new AtomicLong();
      Budget budget = new Budget(checks, Long.MAX_VALUE, bytes -> true, clock::getAndIncrement);
      if (!(compile(job, budget, workers).result instanceof CompileResult.Failure failure)) {
        break;
      }
      assertThat(failure.cause()).isEqualTo(CompileResult.Cause.TIMEOUT);
      // Each thread reads the clock at most once after the deadline.
      assertThat(clock.get()).isLessThanOrEqualTo(checks + 4);
      assertThat(workers.areNeeded() || workers.isEmpty()).isFalse();
      timeouts++;
    }
    assertThat(timeouts).isGreaterThan(5);
  }

  @Test
  void workersMayComeAndGoAtAnyTime() {
    CompileJob job = Core.job(functions(500), null, "mem2reg,print<domtree>");
    String expected = compile(job, Budget.unlimited(), IdleWorkers.NONE).text;
    Random random = new Random(1);
    for (int round = 0; round < 40; round++) {
      assertThat(compile(job, Budget.unlimited(), workers(() -> random.nextInt(3))).text)
          .isEqualTo(expected);
    }
  }

  @Test
  void underLoadNoThreadIsStarted() {
    CompileJob job = Core.job(functions(100), null, "mem2reg");
    assertThat(compile(job, Budget.unlimited(), workers(() -> 0)).wasParallel).isFalse();
  }
}
