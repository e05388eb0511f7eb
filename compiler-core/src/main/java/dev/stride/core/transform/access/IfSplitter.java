package dev.stride.core.transform.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.access.AccessedAddress;
import dev.stride.core.analysis.access.SelectCondition;
import dev.stride.core.analysis.access.SelectedAddress;
import dev.stride.core.analysis.access.SplitPlan;
import dev.stride.core.dialect.affine.AffineDialect;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.scf.ScfDialect;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Value;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.ConstantPool;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.Rewriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Splits the accesses of an MLIR function, with {@code scf.if} and {@code affine.if}. */
final class IfSplitter {
  private static final String HANDED_OUT = "handed-out";
  private static final String MOVED_UP = "moved-up";

  static final List<String> COUNTERS = List.of(HANDED_OUT, MOVED_UP);

  private final PassContext context;
  private final Context ir;
  private final Rewriter rewriter;
  private final AccessSplitter shared;
  private final ConstantPool constants;
  private final HoistSafety safety = new HoistSafety();
  private final Map<Value, Value> yielded = new HashMap<>();

  private IfSplitter(Operation function, PassContext context) {
    this.context = context;
    this.ir = context.ir();
    this.rewriter = context.rewriter();
    this.shared = new AccessSplitter(function, context);
    this.constants = new ConstantPool(rewriter);
  }

  static void run(Operation function, PassContext context) {
    IfSplitter splitter = new IfSplitter(function, context);
    splitter.shared.forEachAccess(access -> splitter.split(access, Map.of()));
    splitter.shared.cleanup.sweep(function);
  }

  private void split(Operation access, Map<SelectCondition, Boolean> decided) {
    SelectedAddress select = shared.selects.selectOf(AccessedAddress.of(access));
    if (select != null && select.obstacle() == SelectedAddress.Obstacle.ROOT_IN_ARM) {
      tryHoist(access, select, decided);
    } else if (select != null) {
      SplitPlan plan = shared.plan(access, select, decided);
      if (plan != null) {
        shared.replace(access, emit(plan, access, access));
      }
    }
  }

  /** Emits a plan, and returns the loaded value, or null for a store. */
  private @Nullable Value emit(SplitPlan plan, Operation access, Operation before) {
    boolean loads = access.numResults() > 0;
    if (plan instanceof SplitPlan.Branch branch) {
      return emitIf(branch, access, before);
    } else if (plan instanceof SplitPlan.Direct direct) {
      Operation copy = shared.copy(access, direct, operand -> makeVisible(operand, access), before);
      SelectedAddress further = shared.selects.selectOf(direct.base());
      if (further != null) {
        shared.decline(copy, further);
      }
      return loads ? copy.result() : null;
    }
    return loads ? constants.zero(access.result().type(), access) : null;
  }

  /**
   * Emits an if on the guard. Its operands dominate the access, which is in their affine scope or
   * in one inside it, so they are still valid dimensions and symbols.
   */
  private @Nullable Value emitIf(SplitPlan.Branch branch, Operation access, Operation before) {
    OperationState state =
        branch.select().guard() instanceof SelectCondition.AffineSet guard
            ? AffineDialect.IF
                .newState(ir)
                .set("condition", guard.set())
                .operands("operands", guard.operands())
            : ScfDialect.IF
                .newState(ir)
                .operands(((SelectCondition.Bool) branch.select().guard()).condition());
    Operation op = state.at(access).types("results", Values.types(access.results())).finish();
    rewriter.insertBefore(before, op);
    emitArm(op.regions().get(0), branch.whenTrue(), access);
    if (access.numResults() > 0 || !(branch.whenFalse() instanceof SplitPlan.NullAddress)) {
      emitArm(op.regions().get(1), branch.whenFalse(), access);
    }
    return access.numResults() > 0 ? op.result() : null;
  }

  private void emitArm(Region arm, SplitPlan plan, Operation access) {
    DeclaredOp kind = requireNonNull(((DeclaredOp) arm.parentOp().kind()).implicitTerminator());
    Operation exit = kind.newState(ir).at(access).finish();
    arm.append(new Block(ir));
    rewriter.append(arm.entry(), exit);
    Value value = emit(plan, access, exit);
    if (value != null) {
      exit.addOperand(value);
    }
  }

  /**
   * Makes an index that an arm computed visible at the access, as a new result of its if. Computing
   * it again could give another number, since memory may have changed.
   */
  private Value makeVisible(Value operand, Operation access) {
    if (!(operand instanceof LocalValue local)
        || Dominance.findAncestorOpInRegion(local.parentBlock().parent(), access) != null) {
      return operand;
    }
    return yielded.computeIfAbsent(
        operand,
        key -> {
          context.count(HANDED_OUT, 1);
          Operation op = local.parentBlock().parent().parentOp();
          Value zero = constants.zero(operand.type(), op);
          boolean isFirst = local.parentBlock().parent() == op.body();
          return addResult(op, isFirst ? operand : zero, isFirst ? zero : operand);
        });
  }

  private Value addResult(Operation op, Value whenTrue, Value whenFalse) {
    rewriter.modify(
        () -> {
          op.addResult(ir, whenTrue.type());
          exitOf(op, true).addOperand(whenTrue);
          exitOf(op, false).addOperand(whenFalse);
        });
    return op.result(op.numResults() - 1);
  }

  private static Operation exitOf(Operation op, boolean arm) {
    return op.regions().get(arm ? 0 : 1).entry().terminator();
  }

  /** Moves an access and its chain to the end of both arms of the if that yields its pointer. */
  private void tryHoist(
      Operation access, SelectedAddress select, Map<SelectCondition, Boolean> decided) {
    List<Operation> chain = shared.planner.chainOf(AccessedAddress.of(access), null);
    Outcome.Declined refusal = chain == null ? null : safety.obstacle(access, chain, select.op());
    if (chain == null) {
      shared.declineLongChain(access);
    } else if (refusal != null) {
      context.declined(access, refusal.code(), refusal.format(), refusal.arguments().toArray());
    } else if (shared.checkPathCount(access, true)) {
      context.applied(
          access,
          MOVED_UP,
          "moved this %s into the arms of the %s that gives its pointer",
          access,
          select.op());
      context.count(MOVED_UP, 1);
      safety.noteEffectsIn(select.op());
      hoist(access, chain, select, decided);
    }
  }

  private void hoist(
      Operation access,
      List<Operation> chain,
      SelectedAddress select,
      Map<SelectCondition, Boolean> decided) {
    Map<Boolean, Operation> copies = new LinkedHashMap<>();
    List<Value> loaded = new ArrayList<>();
    for (boolean arm : List.of(true, false)) {
      if (shared.planner.isUndefinedAt(access, select.side(arm))) {
        context.count(AccessSplitter.NULLS, 1);
        access.results().forEach(result -> loaded.add(constants.zero(result.type(), access)));
      } else {
        SplitPlan.Direct plan = new SplitPlan.Direct(select.side(arm), chain);
        Operation copy =
            shared.copy(access, plan, UnaryOperator.identity(), exitOf(select.op(), arm));
        copies.put(arm, copy);
        loaded.addAll(copy.results());
      }
    }
    shared.replace(
        access, loaded.isEmpty() ? null : addResult(select.op(), loaded.get(0), loaded.get(1)));
    copies.forEach(
        (arm, copy) -> {
          Map<SelectCondition, Boolean> known = new HashMap<>(decided);
          known.put(select.guard(), arm);
          split(copy, known);
        });
  }
}
