package dev.stride.service.solver;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stride.core.support.Budget;
import dev.stride.core.support.DeadlineException;
import dev.stride.service.StrideProperties;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

/** Whatever happens to one script, the next gets its answer. The timeout only ends a hang. */
@Timeout(120)
class SolverPoolTest {
  private static final Duration LONG = Duration.ofMinutes(5);

  private static final String EASY =
      """
      (declare-const x (_ BitVec 32))
      (assert (= (bvmul x #x00000003) #x00000007))
      (check-sat)
      (get-value (x))
      """;

  /** It asks for the factors of the prime 2^61 - 1, which takes much time and little memory. */
  private static final String HARD =
      """
      (declare-const x (_ BitVec 32))
      (declare-const y (_ BitVec 32))
      (assert (= (bvmul ((_ zero_extend 32) x) ((_ zero_extend 32) y)) #x1fffffffffffffff))
      (check-sat)
      """;

  /** The circuit of this product has millions of gates. */
  private static final String HUGE =
      """
      (declare-const x (_ BitVec 4096))
      (declare-const y (_ BitVec 4096))
      (assert (= (bvmul x y) (bvadd (bvudiv x y) (_ bv12345 4096))))
      (check-sat)
      """;

  @TempDir private Path temp;
  private MeterRegistry meters;
  private SolverPool pool;

  private static SolverPool pool(Path temp, int processes, MeterRegistry meters) {
    Map<String, Object> settings =
        Map.of(
            "stride.pools.bulk-threads",
            4,
            "stride.solver.processes",
            processes,
            "stride.solver.max-memory",
            "128MB");
    StrideProperties properties =
        new Binder(new MapConfigurationPropertySource(settings))
            .bindOrCreate("stride", StrideProperties.class);
    return new SolverPool(properties, meters, temp.toString());
  }

  @BeforeEach
  void open() {
    meters = new SimpleMeterRegistry();
    pool = pool(temp, 1, meters);
  }

  @AfterEach
  void closingLeavesNothing() {
    pool.close();
    assertThat(children()).isEmpty();
    assertThat(temp).isEmptyDirectory();
  }

  /** Returns the solver processes that this test has started. */
  private List<ProcessHandle> children() {
    return ProcessHandle.current().children().filter(this::isOurs).toList();
  }

  private boolean isOurs(ProcessHandle process) {
    return process.info().commandLine().orElse("").contains("-Djava.io.tmpdir=" + temp);
  }

  private double count(String outcome) {
    return meters.get("stride.solver.scripts").tag("outcome", outcome).counter().count();
  }

  private Optional<String> run(String script) {
    return run(pool.solverFor(LONG), script);
  }

  private static Optional<String> run(RequestSolver solver, String script) {
    return solver.run(script, LONG.toNanos(), Budget.unlimited());
  }

  private void assertAnswers() {
    RequestSolver solver = pool.solverFor(LONG);
    assertThat(run(solver, EASY).orElseThrow()).isEqualToIgnoringWhitespace("sat ((x #xaaaaaaad))");
    assertThat(solver.hasAnsweredAll()).isTrue();
  }

  private ProcessHandle startedChild() {
    assertAnswers();
    assertThat(children()).hasSize(1);
    return children().get(0);
  }

  private static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(10);
    }
  }

  private static void awaitSolving(ProcessHandle child) throws Exception {
    Duration busy = child.info().totalCpuDuration().orElseThrow().plusMillis(150);
    await(() -> child.info().totalCpuDuration().orElseThrow().compareTo(busy) > 0);
  }

  @Test
  void oneProcessRunsEachScriptAfresh() {
    assertThat(children()).isEmpty();
    ProcessHandle child = startedChild();
    assertThat(temp).isEmptyDirectory();
    assertThat(run("(assert false)" + EASY).orElseThrow()).startsWith("unsat").contains("(error");
    assertThat(run("(set-option :rlimit 1)" + HARD).orElseThrow()).startsWith("unknown");
    assertThat(run("(set-option :pp.bv_literals false)(nonsense").orElseThrow()).contains("(error");
    assertThat(startedChild()).isEqualTo(child);
  }

  @Test
  void workersTakeTurnsWithinTheLimit() {
    List<CompletableFuture<Void>> workers =
        IntStream.range(0, 4)
            .mapToObj(
                index ->
                    CompletableFuture.runAsync(
                        this::assertAnswers, task -> new Thread(task).start()))
            .toList();
    workers.forEach(CompletableFuture::join);
    assertThat(children()).hasSize(1);
    assertThat(count("ok")).isEqualTo(4);
  }

  @Test
  void aHardScriptIsKilledAtItsLimitAtTheDeadlineAndWhenCancelled() throws Exception {
    ProcessHandle child = startedChild();
    RequestSolver solver = pool.solverFor(LONG);
    assertThat(solver.run(HARD, MILLISECONDS.toNanos(100), Budget.unlimited())).isEmpty();
    assertThat(solver.hasAnsweredAll()).isFalse();
    child.onExit().get();

    child = startedChild();
    Budget brief = new Budget(System.nanoTime() + MILLISECONDS.toNanos(200), Long.MAX_VALUE);
    assertThatThrownBy(() -> pool.solverFor(LONG).run(HARD, LONG.toNanos(), brief))
        .isInstanceOf(DeadlineException.class);
    child.onExit().get();

    child = startedChild();
    Budget budget = Budget.unlimited();
    var reply = CompletableFuture.supplyAsync(() -> solver.run(HARD, LONG.toNanos(), budget));
    awaitSolving(child);
    budget.cancel();
    assertThatThrownBy(reply::join).hasCauseInstanceOf(DeadlineException.class);
    child.onExit().get();
    assertAnswers();
  }

  @Test
  void aKilledProcessIsReplacedForTheNextRequest() throws Exception {
    ProcessHandle child = startedChild();
    RequestSolver solver = pool.solverFor(LONG);
    var reply = CompletableFuture.supplyAsync(() -> run(solver, HARD));
    awaitSolving(child);
    child.destroyForcibly();
    assertThat(reply.join()).isEmpty();
    assertThat(solver.hasAnsweredAll()).isFalse();
    assertThat(run(solver, EASY)).isEmpty();
    assertThat(count("crashed")).isOne();

    ProcessHandle idle = startedChild();
    idle.destroyForcibly();
    await(() -> meters.get("stride.solver.processes").gauge().value() == 0);
    assertAnswers();
  }

  @Test
  void aScriptThatExhaustsTheMemoryCostsOnlyItself() {
    RequestSolver solver = pool.solverFor(LONG);
    assertThat(run(solver, HUGE)).isEmpty();
    assertThat(count("exhausted")).isOne();
    assertThat(run(solver, EASY)).isPresent();
  }

  /** The clock stands still at the half of the request's time. */
  @Test
  void aRequestThatCannotWaitLeavesTheProcessToTheNext() throws Exception {
    Budget half = new Budget(LONG.toNanos() / 2, Long.MAX_VALUE, bytes -> true, () -> 0);
    RequestSolver solver = pool.solverFor(LONG);
    assertThat(solver.run(EASY, LONG.toNanos(), half)).isEmpty();
    assertThat(solver.hasAnsweredAll()).isFalse();
    await(() -> pool.solverFor(LONG).run(EASY, LONG.toNanos(), half).isPresent());
  }

  @Test
  void aSolverThatCannotStartIsTriedAgainLater() throws Exception {
    Files.delete(temp);
    RequestSolver solver = pool.solverFor(LONG);
    assertThat(run(solver, EASY)).isEmpty();
    assertThat(solver.hasAnsweredAll()).isFalse();
    assertThat(count("unavailable")).isOne();
    Files.createDirectory(temp);
    await(() -> run(EASY).isPresent());
  }

  @Test
  void aSolverThatIsTurnedOffGivesRepeatableVerdicts() {
    try (SolverPool off = pool(temp, 0, new SimpleMeterRegistry())) {
      RequestSolver solver = off.solverFor(LONG);
      assertThat(run(solver, EASY)).isEmpty();
      assertThat(solver.hasAnsweredAll()).isTrue();
      assertThat(children()).isEmpty();
    }
  }

  /** Stands for a service. It prints a line when its solver has started, and then keeps it busy. */
  static final class Host {
    public static void main(String[] arguments) {
      RequestSolver solver =
          pool(Path.of(arguments[0]), 1, new SimpleMeterRegistry()).solverFor(LONG);
      System.out.println(run(solver, EASY).isPresent());
      run(solver, HARD);
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aProcessHasNoKeyAndEndsWithAServiceThatIsKilled() throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            Host.class.getName(),
            temp.toString());
    builder.environment().put("STRIDE_ACCESS_KEYS_CI", "sesame");
    builder.environment().put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");
    Process host = builder.start();
    try {
      assertThat(host.inputReader().readLine()).isEqualTo("true");
      ProcessHandle child = host.children().findFirst().orElseThrow();
      assertThat(environmentOf(child)).doesNotContain("sesame", "JAVA_TOOL_OPTIONS");
      awaitSolving(child);
      host.destroyForcibly().waitFor(1, SECONDS);
      // An orphan that nobody reaps still counts as alive, but has no command.
      await(() -> child.info().command().isEmpty());
    } finally {
      host.destroyForcibly();
    }
  }

  private static String environmentOf(ProcessHandle process) throws IOException {
    return Files.readString(Path.of("/proc", String.valueOf(process.pid()), "environ"));
  }
}
