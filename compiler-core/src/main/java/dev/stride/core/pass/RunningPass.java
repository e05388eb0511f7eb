package dev.stride.core.pass;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Budget;
import dev.stride.core.support.SequentialOnlyException;
import dev.stride.core.support.Severity;
import dev.stride.core.support.SourceLocation;
import dev.stride.core.support.SourceText;
import dev.stride.core.support.TextBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The context of one running pass on one thread, which also collects its metrics. */
final class RunningPass implements PassContext {
  private static final int BYTES_PER_DIAGNOSTIC = 128;

  private final CompilationUnit unit;
  private final PassManager manager;
  private final PassDefinition definition;
  private final AnalysisManager analyses;
  private final PrintedOutput output;
  private final String name;
  private final boolean wantsApplied;
  private final boolean wantsDeclined;
  private final Set<String> wantedCodes;
  private @Nullable Context ir;
  private @Nullable Notation notation;
  private final Map<String, int[]> counters = new LinkedHashMap<>();
  private final Map<String, int[]> declined = new HashMap<>();
  private final SymbolTableCollection symbols = new SymbolTableCollection();
  private final long start = System.nanoTime();
  private @Nullable Rewriter rewriter;
  private final List<Operation> changed = new ArrayList<>();
  private int growth;

  RunningPass(
      PassManager manager,
      PassDefinition definition,
      AnalysisManager analyses,
      PrintedOutput output) {
    this.definition = definition;
    this.analyses = analyses;
    this.output = output;
    this.unit = manager.unit;
    this.manager = manager;
    this.name = definition.name();
    RemarkSelection remarks = manager.options.remarks();
    boolean transforms = definition.role() == PassDefinition.Role.TRANSFORM;
    this.wantsApplied = remarks.wants(name, transforms ? RemarkKind.PASSED : RemarkKind.ANALYSIS);
    this.wantsDeclined = remarks.wants(name, RemarkKind.MISSED);
    this.wantedCodes = remarks.codes();
    definition.counters().forEach(counter -> counters.put(counter, new int[1]));
  }

  /** Starts on a module. Only {@link #runOn} provides a rewriter. */
  void enter(IrModule module) {
    this.ir = module.root().body().context();
    this.notation = unit.notationFor(module.root());
  }

  /** Runs the pass on the scope with this index in the current module, and notes any change. */
  void runOn(Pass.OnScopes pass, Operation scope, int index) {
    Rewriter edits = new Rewriter(ir(), symbols);
    rewriter = edits;
    pass.run(scope, this);
    ir().budget().repayDownTo(0);
    output.endPiece(index);
    if (edits.hasChanged()) {
      changed.add(scope);
      growth += edits.growth();
    }
  }

  /** Returns true if the pass is local, and has nothing to report whose order would matter. */
  boolean mayFork() {
    return definition.isLocal()
        && !wantsApplied
        && !wantsDeclined
        && wantedCodes.isEmpty()
        && !manager.options.structured();
  }

  /** Returns the context of the same pass for the calling thread, which works in parallel. */
  RunningPass fork(IrModule module, Budget budget) {
    RunningPass fork =
        new RunningPass(
            manager, definition, new AnalysisManager(budget), new PrintedOutput(budget));
    fork.enter(module);
    return fork;
  }

  /** Adds what a fork has counted, changed and printed. */
  void join(RunningPass fork) {
    fork.counters.forEach((counter, amount) -> count(counter, amount[0]));
    fork.declined.forEach(
        (code, amount) -> declined.computeIfAbsent(code, key -> new int[1])[0] += amount[0]);
    changed.addAll(fork.changed);
    growth += fork.growth;
    output.addAll(fork.output);
  }

  PassRun finish() {
    changed.forEach(scope -> manager.changes.add(scope, name));
    int operations = unit.operationCount() + growth;
    long nanos = System.nanoTime() - start;
    Map<String, Integer> counts = boxed(counters, new LinkedHashMap<>());
    return new PassRun(
        name, nanos, !changed.isEmpty(), operations, counts, boxed(declined, new TreeMap<>()));
  }

  private static Map<String, Integer> boxed(Map<String, int[]> counts, Map<String, Integer> into) {
    counts.forEach((key, count) -> into.put(key, count[0]));
    return into;
  }

  @Override
  public Language language() {
    return unit.language();
  }

  @Override
  public Context ir() {
    return requireNonNull(ir);
  }

  @Override
  public AnalysisManager analyses() {
    return analyses;
  }

  @Override
  public Rewriter rewriter() {
    return requireNonNull(rewriter, "a module pass cannot edit the IR");
  }

  @Override
  public Notation notation() {
    return requireNonNull(notation);
  }

  @Override
  public TextBuffer output() {
    return output.buffer();
  }

  @Override
  public void count(String counter, int amount) {
    requireNonNull(counters.get(counter), "an undeclared counter")[0] += amount;
  }

  @Override
  public void applied(Operation op, String code, String format, Object... arguments) {
    if (wantsApplied || wantedCodes.contains(code)) {
      report(Severity.REMARK, op, () -> notation().sourceOf(op), code, format, arguments);
    }
  }

  @Override
  public void appliedAt(
      Operation op,
      Supplier<@Nullable SourceLocation> source,
      String code,
      String format,
      Object... arguments) {
    if (wantsApplied || wantedCodes.contains(code)) {
      report(Severity.REMARK, op, source, code, format, arguments);
    }
  }

  @Override
  public void warn(Operation op, String code, String format, Object... arguments) {
    report(Severity.WARNING, op, () -> notation().sourceOf(op), code, format, arguments);
  }

  private void report(
      Severity severity,
      Operation op,
      Supplier<@Nullable SourceLocation> source,
      String code,
      String format,
      Object[] arguments) {
    SequentialOnlyException.unless(!ir().isFork());
    Supplier<String> message = () -> charged(notation().format(format, arguments));
    unit.diagnostics().report(severity, code, op.position(), name, message, source);
  }

  private String charged(String message) {
    unit.budget().allocate(BYTES_PER_DIAGNOSTIC + DataSize.of(message));
    return message;
  }

  @Override
  public void declined(Operation op, String code, String format, Object... arguments) {
    declined.computeIfAbsent(code, key -> new int[1])[0]++;
    if (wantsDeclined || wantedCodes.contains(code)) {
      report(Severity.REMARK, op, () -> notation().sourceOf(op), code, format, arguments);
    }
  }

  @Override
  public void declinedAt(
      Operation op,
      Supplier<@Nullable SourceLocation> source,
      String code,
      String format,
      Object... arguments) {
    declined.computeIfAbsent(code, key -> new int[1])[0]++;
    if (wantsDeclined || wantedCodes.contains(code)) {
      report(Severity.REMARK, op, source, code, format, arguments);
    }
  }

  @Override
  public void publish(Operation function, Supplier<Map<String, Object>> data) {
    if (!manager.options.structured()) {
      return;
    }
    Budget budget = unit.budget();
    long borrowed = budget.borrowed();
    Map<String, Object> made = data.get();
    // A pass with large data has borrowed memory for it, which now becomes a lasting allocation.
    budget.repayDownTo(borrowed);
    budget.allocate(DataSize.of(made));
    String functionName = notation().functionName(function);
    manager.published().add(new AnalysisData(name, functionName, lineOf(function), made));
  }

  @Override
  public void putLine(Map<String, Object> entry, Operation op) {
    Integer line = lineOf(op);
    if (line != null) {
      entry.put("line", line);
    }
  }

  private @Nullable Integer lineOf(Operation op) {
    SourceText.Position position = unit.source().locate(op.position());
    return position == null ? null : position.line();
  }

  @Override
  public void verifyChanges() {
    manager.changes.verify();
  }
}
