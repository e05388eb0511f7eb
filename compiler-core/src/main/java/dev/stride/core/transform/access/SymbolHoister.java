package dev.stride.core.transform.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.access.HoistableInputs;
import dev.stride.core.dialect.affine.AffineDialect;
import dev.stride.core.dialect.llvm.mlir.LlvmBranches;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.pass.PassContext;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Moves invariant integers to the top of their affine scope, where that makes the subscripts of an
 * access affine. A conditional stays where it is, and its result is computed anew.
 *
 * <pre>
 * before: affine.for %i { %k = scf.if %c { store ...; yield %a } else { yield %b }; load %m[%i + %k] }
 * after:  %k = arith.select %c, %a, %b; affine.for %i { scf.if %c { store ... }; load %m[%i + %k] }
 * </pre>
 */
final class SymbolHoister {
  static final String HOISTED = "hoisted";

  private final PassContext context;
  private final Rewriter rewriter;
  private final HoistableInputs inputs;

  /** The last operation that has been put after each operation, or at the start of each block. */
  private final Map<Object, Operation> lastAfter = new HashMap<>();

  private SymbolHoister(PassContext context) {
    this.context = context;
    this.rewriter = context.rewriter();
    this.inputs = new HoistableInputs(context.ir().budget());
  }

  static void run(List<Operation> accesses, PassContext context) {
    SymbolHoister hoister = new SymbolHoister(context);
    // The analysis caches what is valid, so all is asked before anything moves.
    List<List<Value>> needed = Lists.map(accesses, hoister.inputs::neededBy);
    for (int at = 0; at < accesses.size(); at++) {
      for (Value value : needed.get(at)) {
        hoister.hoist(value, accesses.get(at));
      }
    }
  }

  private void hoist(Value value, Operation access) {
    if (inputs.isTopLevel(value, access) || !((OpResult) value).hasUses()) {
      return;
    }
    OpResult result = (OpResult) value;
    Operation op = result.owner();
    HoistableInputs.inputsOf(result).forEach(input -> hoist(input, access));
    context.countApplied(
        op, HOISTED, "what this %s gives is now computed at the top, where it is a symbol", op);
    List<Value> operands = HoistableInputs.inputsOf(result);
    Block top =
        requireNonNull(Dominance.findAncestorOpInRegion(inputs.scopeOf(access), op)).block();
    Object latest = latestIn(top, operands);
    Operation place = placeAfter(latest, top);
    if (op.regions().isEmpty()) {
      rewriter.moveBefore(place, op);
    } else {
      rewriter.replaceAllUses(
          result, choose(op, operands, OpBuilder.arith(rewriter).before(place).at(op)));
    }
    lastAfter.put(latest, requireNonNull(place.prevNode()));
  }

  /** Returns the last operation of a block that defines one of some values, or else the block. */
  private static Object latestIn(Block block, List<Value> values) {
    return values.stream()
        .map(Value::definingOp)
        .filter(op -> op != null && op.block() == block)
        .reduce((first, second) -> first.isBeforeInBlock(second) ? second : first)
        .map(Object.class::cast)
        .orElse(block);
  }

  /**
   * Returns the earliest place, so that the value serves all later accesses. Constants stay first.
   */
  private Operation placeAfter(Object latest, Block block) {
    Operation last = lastAfter.getOrDefault(latest, latest instanceof Operation op ? op : null);
    Operation place = requireNonNull(last == null ? block.front() : last.nextNode());
    while (place.kind() == LlvmBranches.LANDING_PAD
        || (place.numResults() == 1 && place.result().constantValue() != null)) {
      context.ir().budget().tick();
      place = requireNonNull(place.nextNode());
    }
    return place;
  }

  /**
   * Generates a conditional's choice between the last two operands, without the rest of its arms.
   */
  private Value choose(Operation conditional, List<Value> operands, OpBuilder builder) {
    List<Value> sides = operands.subList(conditional.numOperands(), operands.size());
    if (RegionFlow.of(conditional) instanceof RegionFlow.Conditional branch) {
      return builder.select(branch.condition(), sides.get(0), sides.get(1));
    }
    Operation copy =
        conditional
            .cloneEmpty(builder.ir)
            .setOperands(conditional.operands())
            .addResult(builder.ir, sides.get(0).type());
    for (Value side : sides) {
      Block arm = new Block(builder.ir);
      copy.addRegion(builder.ir).append(arm);
      rewriter.append(
          arm,
          AffineDialect.YIELD
              .newState(builder.ir)
              .at(conditional)
              .operands("operands", List.of(side))
              .finish());
    }
    return builder.insert(copy).result();
  }
}
