package dev.stride.scev;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEVInfixPrinter;
import dev.stride.core.analysis.loop.Merges;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.BackedgeTakenInfo;
import dev.stride.core.analysis.scev.ExitLimit;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.Tracer;
import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Follows one run value by value, and notes each claim of the analysis that it contradicts. */
final class Witness implements Tracer {
  final List<String> complaints = new ArrayList<>();
  int countsChecked;
  int expansionsChecked;
  private final Operation function;
  private final ScalarEvolution evolution;
  private final Map<Object, List<SCEV>> nodesByLatest;
  private final Map<Value, Value> twins;
  private final Evaluation evaluation;
  private final Notation notation;

  /** The values that the current iteration of each open loop has computed. */
  private final Map<NestedLoop, List<Value>> open = new LinkedHashMap<>();

  private StackFrame frame;
  private Operation cursor;

  /**
   * @param nodesByLatest the nodes that get a new value with an unknown's value, or with a loop's
   *     iteration
   * @param twins for some values, an earlier one that must be equal unless the first is poison
   */
  Witness(
      Operation function,
      ScalarEvolution evolution,
      Notation notation,
      Map<Object, List<SCEV>> nodesByLatest,
      Map<Value, Value> twins) {
    this.function = function;
    this.evolution = evolution;
    this.notation = notation;
    this.nodesByLatest = nodesByLatest;
    this.twins = twins;
    this.evaluation = new Evaluation(evolution.factory(), this::read, this::complain);
  }

  private void complain(String what, SCEV expression) {
    if (complaints.size() < 3) {
      complaints.add(
          what
              + ": "
              + new SCEVInfixPrinter(evolution.factory(), notation, true).of(expression)
              + " in iterations "
              + evaluation.iterations.values());
    }
  }

  private BigInteger read(Value value) {
    RuntimeValue datum = frame.valueOf(value);
    if (value.constantValue() instanceof IntegerAttribute number) {
      return number.unsignedValue();
    } else if (value.constantValue() != null && datum == null) {
      datum = frame.machine().linker().constant(value.constantValue(), function);
    }
    return datum instanceof Pointer pointer
        ? IntegerOperator.wrap(BigInteger.valueOf(pointer.address()), Long.SIZE)
        : Numbers.isDefined(datum)
            ? Numbers.unsigned(datum, ((IntegralType) value.type()).width())
            : null;
  }

  @Override
  public void entered(Block block, StackFrame current) {
    if (!function.isProperAncestor(block.terminator())) {
      return;
    }
    frame = current;
    boolean repeatsOperation = catchUp(block);
    NestedLoop loop = evolution.nest().loopOf(block);
    closeLoopsOutside(loop);
    List<LocalValue> merged = Merges.valuesOf(block);
    if (loop != null && loop.header() == block) {
      beginIteration(loop, repeatsOperation);
    }
    merged.forEach(this::record);
    merged.forEach(this::check);
    cursor = Phis.firstNonPhi(block);
  }

  /**
   * Sees the operations that have run since the last block was entered. Says whether their loop
   * operation goes on.
   */
  private boolean catchUp(Block next) {
    Operation op = cursor;
    while (op != null && op != next.parent().parentOp()) {
      if (op.nextNode() == null
          && (op.numSuccessors() > 0 || op.parentOp() == next.parent().parentOp())) {
        return op.numSuccessors() == 0;
      } else if (op.nextNode() == null) {
        op = op.parentOp();
        closeLoopsOutside(evolution.nest().loopOf(op.block()));
      }
      op.results().forEach(this::record);
      op.results().forEach(this::check);
      op = op.nextNode();
    }
    return false;
  }

  /**
   * Of a parallel loop's dimensions, the outermost whose counter has changed goes on, and those
   * inside start again.
   */
  private void beginIteration(NestedLoop loop, boolean repeats) {
    NestedLoop outer = loop.parent();
    if (outer != null && outer.header() == loop.header()) {
      Value counter = ((NestedLoop.Counting) outer.shape()).counter();
      if (!repeats || !read(counter).equals(evaluation.values.get(counter))) {
        closeLoopsOutside(outer);
        beginIteration(outer, repeats);
      }
    }
    int iteration = open.containsKey(loop) ? evaluation.iterations.get(loop) + 1 : 0;
    evaluation.iterations.put(loop, iteration);
    open.put(loop, new ArrayList<>());
    ExitLimit count = evolution.backedgeTakenInfo(loop).total();
    for (SCEV most : Arrays.asList(count.constantMax(), count.symbolicMax())) {
      BigInteger number = most == null ? null : evaluation.of(most);
      if (number != null && number.compareTo(BigInteger.valueOf(iteration)) < 0) {
        complain("the maximum of " + loop.name(notation) + " is exceeded", most);
      }
    }
    nodesByLatest.getOrDefault(loop, List.of()).forEach(evaluation::of);
  }

  private void closeLoopsOutside(NestedLoop scope) {
    List<NestedLoop> ended = open.keySet().stream().filter(loop -> !loop.contains(scope)).toList();
    ended.forEach(this::checkEnd);
    ended.forEach(open::remove);
  }

  private void checkEnd(NestedLoop loop) {
    BackedgeTakenInfo counts = evolution.backedgeTakenInfo(loop);
    int repeats = evaluation.iterations.get(loop);
    if (counts.exact() == null) {
      return;
    }
    countsChecked++;
    expect("the count of " + loop.name(notation), BigInteger.valueOf(repeats), counts.exact());
    expect("the trips of " + loop.name(notation), BigInteger.valueOf(repeats + 1), counts.trips());
    if ((repeats + 1) % counts.tripMultiple() != 0) {
      complain("the trips are no multiple of " + counts.tripMultiple(), counts.exact());
    }
    for (Value value : open.get(loop)) {
      expect(
          "the exit value of " + notation.describeAsPosted(value),
          evaluation.values.get(value),
          evolution.exitValue(evolution.of(value), loop));
    }
  }

  private void record(Value value) {
    if (evolution.isSCEVable(value)) {
      evaluation.values.put(value, read(value));
    }
  }

  private void check(Value value) {
    if (!evolution.isSCEVable(value)) {
      return;
    }
    BigInteger actual = evaluation.values.get(value);
    SCEV expression = evolution.of(value);
    NestedLoop loop = evolution.loopOf(value);
    if (actual != null && !actual.equals(evaluation.of(expression))) {
      expect(notation.describeAsPosted(value), actual, expression);
    }
    SCEV here = evolution.atScope(expression, loop);
    if (here != expression) {
      expect("in its scope " + notation.describeAsPosted(value), actual, here);
    }
    Value twin = twins.get(value);
    expansionsChecked += (actual != null && twin != null) ? 1 : 0;
    if (actual != null
        && twin != null
        && !actual.equals(twin instanceof Constant ? read(twin) : evaluation.values.get(twin))) {
      complain(
          "the expansion of " + notation.describeAsPosted(value) + " is not " + actual, expression);
    }
    if (loop != null) {
      open.get(loop).add(value);
    }
    nodesByLatest.getOrDefault(value, List.of()).forEach(evaluation::of);
  }

  private void expect(String what, BigInteger actual, SCEV claimed) {
    BigInteger number = (actual == null || claimed == null) ? actual : evaluation.of(claimed);
    if (!Objects.equals(actual, number)) {
      complain(what + " is " + actual + ", not " + number, claimed);
    }
  }
}
