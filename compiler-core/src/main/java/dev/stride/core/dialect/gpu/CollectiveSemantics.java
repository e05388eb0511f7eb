package dev.stride.core.dialect.gpu;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.NoneType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.gpu.Rendezvous.Arrival;
import dev.stride.core.dialect.gpu.Rendezvous.Scope;
import dev.stride.core.dialect.semantics.CombiningKinds;
import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.dialect.semantics.RegionSemantics;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongBiFunction;

/** Executes barriers, reductions and the exchanges between the lanes of a subgroup. */
public final class CollectiveSemantics {
  private CollectiveSemantics() {}

  public static void barrier(Operation op, Scope scope, Assembler code) {
    Rendezvous.emit(op, scope, List.of(), List.of(), code, (machine, all) -> arrival -> List.of());
  }

  private static Computation combiner(Operation op, Assembler code) {
    ValueLayout scalar = Lanes.of(op.result(), code);
    String word = GpuAttributes.word(op, "op");
    Computation combine =
        scalar.kind() == ValueLayout.Kind.FLOAT
            ? CombiningKinds.floating(
                word.endsWith("f") ? word.substring(0, word.length() - 1) : "f" + word, scalar)
            : CombiningKinds.integer(operatorOf(word), scalar);
    return Lanes.over(code.layout(op.result()), combine);
  }

  private static IntegerOperator operatorOf(String word) {
    return switch (word) {
      case "minui" -> IntegerOperator.UMIN;
      case "minsi" -> IntegerOperator.SMIN;
      case "maxui" -> IntegerOperator.UMAX;
      case "maxsi" -> IntegerOperator.SMAX;
      default -> IntegerOperator.valueOf(word.toUpperCase(Locale.ROOT));
    };
  }

  /** Combines in the order of the threads, separately for each value of {@code cluster}. */
  private static void reduce(Operation op, Scope scope, LongUnaryOperator cluster, Assembler code) {
    Computation combine = combiner(op, code);
    int cost = code.layout(op.result()).scalars();
    Rendezvous.emit(
        op,
        scope,
        op.operands(),
        op.results(),
        code,
        (machine, all) -> {
          machine.meter().spend((long) cost * all.size());
          Map<Long, RuntimeValue> totals = new HashMap<>();
          for (Arrival each : all) {
            totals.merge(
                cluster.applyAsLong(each.thread().lane()),
                each.operands().get(0),
                (left, right) -> combine.apply(machine, new RuntimeValue[] {left, right}));
          }
          return each ->
              List.of(requireNonNull(totals.get(cluster.applyAsLong(each.thread().lane()))));
        });
  }

  static void subgroupReduce(Operation op, Assembler code) {
    long size =
        Ops.has(op, "cluster_size") ? Ops.number(op, "cluster_size") : GpuThread.SUBGROUP_SIZE;
    long withinCluster = (size - 1) * Ops.number(op, "cluster_stride");
    reduce(op, Scope.SUBGROUP, lane -> lane & ~withinCluster, code);
  }

  static void allReduce(Operation op, Assembler code) {
    Scope scope = Ops.has(op, CollectiveOps.UNIFORM) ? Scope.WORKGROUP : Scope.ACTIVE_THREADS;
    if (op.body().isEmpty()) {
      reduce(op, scope, lane -> 0, code);
      return;
    }
    // The first thread gathers the others' values, combines them, and hands the result out.
    Value others = RegionSemantics.temporary(op, NoneType.NONE);
    Rendezvous.emit(
        op,
        scope,
        op.operands(),
        List.of(others),
        code,
        (machine, all) -> {
          List<RuntimeValue> rest =
              Lists.map(all.subList(1, all.size()), each -> each.operands().get(0));
          long first = all.get(0).thread().number();
          return each ->
              List.of(new AggregateValue(each.thread().number() == first ? rest : List.of()));
        });
    emitCombiningLoop(op, code.register(others), code);
    Rendezvous.emit(
        op,
        scope,
        op.results(),
        op.results(),
        code,
        (machine, all) -> each -> all.get(0).operands());
  }

  private static void emitCombiningLoop(Operation op, int others, Assembler code) {
    List<BlockArgument> arguments = op.body().entry().arguments();
    int right = code.register(arguments.get(1));
    int done = code.temporary();
    Assembler.Label end = new Assembler.Label();
    code.move(op.operands(), op.results());
    code.emit(frame -> frame.set(done, Bits.ZERO));
    Assembler.Label top = code.here();
    code.emit(
        frame -> {
          AggregateValue values = (AggregateValue) frame.get(others);
          int next = (int) Numbers.low(frame.get(done));
          if (next == values.size()) {
            frame.goTo(end);
          } else {
            frame.set(right, values.get(next));
            frame.set(done, new Bits(next + 1L));
          }
        });
    code.move(op.results(), arguments.subList(0, 1));
    code.region(
        op.body(),
        exit -> {
          if (exit.kind() != CollectiveOps.YIELD) {
            throw Assembler.unsupported(exit);
          }
          code.emit(code.jump(top, exit.operands(), op.results()));
        });
    code.bind(end);
  }

  /**
   * Gives each lane the first operand of another, or poison if that one is not active.
   *
   * @param source returns the other lane, or a negative number for none. A second result tells
   *     which
   */
  private static void exchange(
      Operation op, Assembler code, ToLongBiFunction<Arrival, List<Arrival>> source) {
    RuntimeValue poison = code.layout(op.result()).poison();
    Rendezvous.emit(
        op,
        Scope.SUBGROUP,
        op.operands(),
        op.results(),
        code,
        (machine, all) -> {
          Map<Long, RuntimeValue> byLane = new HashMap<>();
          all.forEach(each -> byLane.put((long) each.thread().lane(), each.operands().get(0)));
          return each -> {
            long lane = source.applyAsLong(each, all);
            return List.of(byLane.getOrDefault(lane, poison), Bits.of(lane >= 0));
          };
        });
  }

  static void shuffle(Operation op, Assembler code) {
    String mode = GpuAttributes.word(op, "mode");
    exchange(
        op,
        code,
        (each, all) -> {
          long lane = each.thread().lane();
          long offset = Numbers.requireLong(each.operands().get(1), "the offset");
          long width = Numbers.requireLong(each.operands().get(2), "the width");
          if (width > GpuThread.SUBGROUP_SIZE) {
            throw StopException.unsupported(
                "a subgroup has %s lanes here, not %s", GpuThread.SUBGROUP_SIZE, width);
          }
          long source =
              switch (mode) {
                case "xor" -> lane ^ offset;
                case "up" -> lane - offset;
                case "down" -> lane + offset;
                default -> offset;
              };
          return lane < width && source < width ? source : -1;
        });
  }

  static void rotate(Operation op, Assembler code) {
    long offset = Ops.number(op, "offset");
    long width = Ops.number(op, "width");
    exchange(
        op,
        code,
        (each, all) -> each.thread().lane() < width ? (each.thread().lane() + offset) % width : -1);
  }

  static void broadcast(Operation op, Assembler code) {
    exchange(
        op,
        code,
        (each, all) -> {
          if (op.numOperands() == 1) {
            return all.get(0).thread().lane();
          }
          RuntimeValue lane = each.operands().get(1);
          boolean isUniform = all.stream().allMatch(other -> other.operands().get(1).equals(lane));
          return isUniform && lane instanceof Bits number ? number.value() : -1;
        });
  }
}
