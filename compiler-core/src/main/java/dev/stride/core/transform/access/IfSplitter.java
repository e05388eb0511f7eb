package dev.stride.core.transform.access;

import static java.util.Objects.requireNonNull;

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
import dev.stride.core.ir.interfaces.Accesses;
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
  private final AccessSplitter splitting;
  private final ConstantPool constants;
  private final HoistSafety clearance = new HoistSafety();
  private final Map<Value, Value> handedOut = new HashMap<>();

  private IfSplitter(Operation function, PassContext context) {
    this.context = context;
    this.ir = context.ir();
    this.rewriter = context.rewriter();
    this.splitting = new AccessSplitter(function, context);
    this.constants = new ConstantPool(rewriter);
  }

  static void run(Operation function, PassContext context) {
    IfSplitter splitter = new IfSplitter(function, context);
    splitter.splitting.forEachAccess(access -> splitter.split(access, Map.of()));
    splitter.splitting.leftovers.sweep(function);
  }

  private void split(Operation access, Map<SelectCondition, Boolean> decided) {
    SelectedAddress choice = splitting.choices.behind(Accesses.address(access));
    if (choice != null && choice.obstacle() == SelectedAddress.Obstacle.BORN_IN_ARM) {
      moveUp(access, choice, decided);
    } else if (choice != null) {
      SplitPlan route = splitting.plan(access, choice, decided);
      if (route != null) {
        splitting.retire(access, emit(route, access, access));
      }
    }
  }

  /** Emits a plan, and returns the loaded value, or null for a store. */
  private @Nullable Value emit(SplitPlan route, Operation access, Operation before) {
    boolean loads = access.resultCount() > 0;
    if (route instanceof SplitPlan.Fork fork) {
      return emitIf(fork, access, before);
    } else if (route instanceof SplitPlan.Direct direct) {
      Operation copy = splitting.copy(access, direct, operand -> visible(operand, access), before);
      SelectedAddress further = splitting.choices.behind(direct.base());
      if (further != null) {
        splitting.decline(copy, further);
      }
      return loads ? copy.result() : null;
    }
    return loads ? constants.zero(access.result().type(), access) : null;
  }

  /**
   * Emits an if on the guard. Its operands dominate the access, which is in their affine scope or
   * in one inside it, so they are still valid dimensions and symbols.
   */
  private @Nullable Value emitIf(SplitPlan.Fork fork, Operation access, Operation before) {
    OperationState draft =
        fork.choice().guard() instanceof SelectCondition.Constraints constraints
            ? AffineDialect.IF
                .draft(ir)
                .set("condition", constraints.set())
                .operands("operands", constraints.operands())
            : ScfDialect.IF
                .draft(ir)
                .operands(((SelectCondition.Truth) fork.choice().guard()).condition());
    Operation op = draft.at(access).types("results", Values.types(access.results())).finish();
    rewriter.insertBefore(before, op);
    emitArm(op.regions().get(0), fork.whenTrue(), access);
    if (access.resultCount() > 0 || !(fork.whenFalse() instanceof SplitPlan.Nowhere)) {
      emitArm(op.regions().get(1), fork.whenFalse(), access);
    }
    return access.resultCount() > 0 ? op.result() : null;
  }

  private void emitArm(Region arm, SplitPlan route, Operation access) {
    DeclaredOp kind = requireNonNull(((DeclaredOp) arm.owner().kind()).implicitTerminator());
    Operation exit = kind.draft(ir).at(access).finish();
    arm.append(new Block(ir));
    rewriter.append(arm.entry(), exit);
    Value value = emit(route, access, exit);
    if (value != null) {
      exit.addOperand(value);
    }
  }

  /**
   * Makes an index that an arm computed visible at the access, as a new result of its if. Computing
   * it again could give another number, since memory may have changed.
   */
  private Value visible(Value operand, Operation access) {
    if (!(operand instanceof LocalValue local)
        || Dominance.ancestorIn(local.block().region(), access) != null) {
      return operand;
    }
    return handedOut.computeIfAbsent(
        operand,
        key -> {
          context.count(HANDED_OUT, 1);
          Operation op = local.block().region().owner();
          Value zero = constants.zero(operand.type(), op);
          boolean isFirst = local.block().region() == op.body();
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
    return op.result(op.resultCount() - 1);
  }

  private static Operation exitOf(Operation op, boolean arm) {
    return op.regions().get(arm ? 0 : 1).entry().terminator();
  }

  /** Moves an access and its chain to the end of both arms of the if that yields its pointer. */
  private void moveUp(
      Operation access, SelectedAddress choice, Map<SelectCondition, Boolean> decided) {
    List<Operation> links = splitting.routes.linksOf(Accesses.address(access), null);
    Outcome.Declined refusal =
        links == null ? null : clearance.obstacle(access, links, choice.op());
    if (links == null) {
      splitting.declineLongChain(access);
    } else if (refusal != null) {
      context.declined(access, refusal.code(), refusal.format(), refusal.arguments().toArray());
    } else if (splitting.hasFewPaths(access, true)) {
      context.applied(
          access,
          MOVED_UP,
          "moved this %s into the arms of the %s that gives its pointer",
          access,
          choice.op());
      context.count(MOVED_UP, 1);
      clearance.noteEffectsIn(choice.op());
      move(access, links, choice, decided);
    }
  }

  private void move(
      Operation access,
      List<Operation> links,
      SelectedAddress choice,
      Map<SelectCondition, Boolean> decided) {
    Map<Boolean, Operation> copies = new LinkedHashMap<>();
    List<Value> loaded = new ArrayList<>();
    for (boolean arm : List.of(true, false)) {
      if (splitting.routes.isVoidAt(access, choice.side(arm))) {
        context.count(AccessSplitter.NULLS, 1);
        access.results().forEach(result -> loaded.add(constants.zero(result.type(), access)));
      } else {
        SplitPlan.Direct route = new SplitPlan.Direct(choice.side(arm), links);
        Operation copy =
            splitting.copy(access, route, UnaryOperator.identity(), exitOf(choice.op(), arm));
        copies.put(arm, copy);
        loaded.addAll(copy.results());
      }
    }
    splitting.retire(
        access, loaded.isEmpty() ? null : addResult(choice.op(), loaded.get(0), loaded.get(1)));
    copies.forEach(
        (arm, copy) -> {
          Map<SelectCondition, Boolean> known = new HashMap<>(decided);
          known.put(choice.guard(), arm);
          split(copy, known);
        });
  }
}
