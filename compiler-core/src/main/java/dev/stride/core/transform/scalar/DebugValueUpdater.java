package dev.stride.core.transform.scalar;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.debug.DebugRecord;
import dev.stride.core.dialect.llvm.debug.DebugRecordOp;
import dev.stride.core.dialect.llvm.instruction.StoreOp;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.Rewriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Converts the debug records of promoted allocas, like {@code ConvertDebugDeclareToDebugValue}.
 *
 * <pre>
 * before: #dbg_declare(ptr %x, !1, !DIExpression(), !2)
 *         store i32 %v, ptr %x
 * after:  #dbg_value(i32 %v, !1, !DIExpression(), !2)
 * </pre>
 */
final class DebugValueUpdater {
  /**
   * A source variable that lives in the current alloca.
   *
   * @param isWhole whether the alloca holds all that the record describes; if not, the variable
   *     becomes unknown wherever it changes
   * @param atStores false under assignment tracking, where each store already has a record
   */
  private record Variable(
      DebugRecord data, @Nullable Attribute location, boolean isWhole, boolean atStores) {}

  private record AfterPhis(Block block, Operation record) {}

  private final Context ir;
  private final Rewriter rewriter;
  private final Set<Variable> variables = new LinkedHashSet<>();
  private final List<AfterPhis> afterPhis = new ArrayList<>();

  DebugValueUpdater(Context ir, Rewriter rewriter) {
    this.ir = ir;
    this.rewriter = rewriter;
  }

  /** Starts on an alloca, and removes the records that place variables in its memory. */
  void start(Operation alloca) {
    variables.clear();
    OpResult address = alloca.result();
    if (address.firstDebugUse() == null || !address.hasUses()) {
      // An unused variable keeps its records, so that a debugger lists it as optimised out.
      return;
    }
    Deque<OpOperand> oldestFirst = new ArrayDeque<>(2);
    for (OpOperand use = address.firstDebugUse(); use != null; use = use.nextUse()) {
      oldestFirst.push(use);
    }
    for (OpOperand use : oldestFirst) {
      Operation record = use.owner();
      if (record.isAttached() && record.kind() == DebugRecordOp.DECLARE) {
        add(record, describesWholeValue(DebugRecord.of(record).expression(), alloca), true);
        rewriter.erase(record);
      } else if (record.isAttached() && DebugRecordOp.isAssignedAddress(use)) {
        untrack(record, alloca);
      }
    }
  }

  /** Turns a {@code #dbg_assign} into the {@code #dbg_value} that it includes. */
  private void untrack(Operation assign, Operation alloca) {
    DebugRecord data = DebugRecord.of(assign);
    MDNode offset = requireNonNull(data.assignment()).addressExpression();
    boolean isWhole =
        List.of().equals(DebugRecord.elementsOf(offset))
            && List.of().equals(DebugRecord.elementsOf(data.expression()))
            && alloca.numOperands() == 0;
    add(assign, isWhole, false);
    Operation value =
        new Operation(ir, DebugRecordOp.VALUE)
            .setOperands(assign.operands().subList(0, assign.numOperands() - 1))
            .setProperties(
                new DebugRecord(data.entity(), data.expression(), data.argumentList(), null))
            .setLoc(assign.loc());
    rewriter.insertBefore(assign, value);
    rewriter.erase(assign);
  }

  private void add(Operation record, boolean isWhole, boolean atStores) {
    DebugRecord data = DebugRecord.of(record);
    List<String> elements =
        Objects.requireNonNullElse(DebugRecord.elementsOf(data.expression()), List.of());
    MDNode expression = data.expression();
    int operators = DebugRecord.lengthBeforeFragment(elements);
    if (!isWhole && operators > 0) {
      List<String> fragment = elements.subList(operators, elements.size());
      expression = MDNode.unnumbered(new MDNode.Expression(fragment));
    }
    DebugRecord plain = new DebugRecord(data.entity(), expression, false, null);
    variables.add(new Variable(plain, record.loc(), isWhole, atStores));
  }

  /** Returns true if the alloca holds the variable or its address, which need no real memory. */
  private static boolean describesWholeValue(@Nullable MDNode expression, Operation alloca) {
    List<String> elements = DebugRecord.elementsOf(expression);
    return elements != null
        && alloca.numOperands() == 0
        && (DebugRecord.lengthBeforeFragment(elements) == 0
            || elements.equals(List.of("DW_OP_deref")));
  }

  void describeAtStore(Operation store) {
    for (Variable variable : variables) {
      if (variable.atStores()) {
        rewriter.insertBefore(store, record(variable, StoreOp.storedValue(store)));
      }
    }
  }

  void describeAtPhi(Operation phi) {
    for (Variable variable : variables) {
      afterPhis.add(new AfterPhis(phi.block(), record(variable, phi.result())));
    }
  }

  private Operation record(Variable variable, Value value) {
    return new Operation(ir, DebugRecordOp.VALUE)
        .setOperands(variable.isWhole() ? value : Constants.poison(ir, value.type()))
        .setProperties(variable.data())
        .setLoc(variable.location());
  }

  /** Inserts the records of phis, once it is known where each block's phis end. */
  void placeAfterPhis() {
    Map<Block, Optional<Operation>> starts = new HashMap<>();
    for (AfterPhis entry : afterPhis) {
      starts
          .computeIfAbsent(entry.block(), DebugValueUpdater::insertionPoint)
          .ifPresentOrElse(
              place -> rewriter.insertBefore(place, entry.record()), entry.record()::setOperands);
    }
  }

  /** Returns the first insertion point, which a block with only a {@code catchswitch} lacks. */
  private static Optional<Operation> insertionPoint(Block block) {
    Operation op = block.front();
    while (op != null && (op.hasTrait(Trait.PHI) || op.hasTrait(Trait.EXCEPTION_PAD))) {
      op = op.nextNode();
    }
    return Optional.ofNullable(op);
  }
}
