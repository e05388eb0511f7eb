package dev.stride.core.ir;

import dev.stride.core.support.Budget;
import dev.stride.core.support.ErrorCode;
import java.util.List;

/**
 * Checks the rules that hold for all IR (terminators, phis and dominance), and calls each op kind's
 * own verifier. It throws a {@link VerifierException} at the first error.
 */
public final class Verifier implements ModuleVerifier {
  private final Budget budget;
  private final PhiVerifier phis;
  private int numExecutable;

  public Verifier(Budget budget) {
    this.budget = budget;
    this.phis = new PhiVerifier(budget);
  }

  @Override
  public int verify(Operation op) {
    numExecutable = 0;
    verifyOperation(op);
    return numExecutable;
  }

  private void verifyOperation(Operation op) {
    op.kind().verify(op, budget);
    List<Region> regions = op.regions();
    for (int index = 0; index < regions.size(); index++) {
      verifyRegion(regions.get(index));
    }
    if (!regions.isEmpty()) {
      op.kind().verifyRegions(op, budget);
    }
  }

  private void verifyRegion(Region region) {
    // The CFG can be built only once every block is known to have a valid terminator.
    if (!region.owner().is(Trait.SYMBOL_TABLE)) {
      for (Block block = region.first(); block != null; block = block.next()) {
        verifyTerminator(block);
      }
    }
    for (Block block = region.first(); block != null; block = block.next()) {
      verifyBlock(block);
    }
  }

  private void verifyTerminator(Block block) {
    Operation last = block.last();
    if (last == null || !last.is(Trait.TERMINATOR)) {
      Operation culprit = last == null ? block.region().owner() : last;
      throw terminatorError(culprit, "block %s does not end in a terminator", block);
    }
    for (int index = 0; index < last.successorCount(); index++) {
      budget.tick();
      Block successor = last.successor(index);
      if (successor.region != block.region) {
        throw terminatorError(last, "%s branches to a block outside its region", last);
      }
      if (successor.index() == 0) {
        throw terminatorError(last, "nothing may branch to the entry block %s", successor);
      }
    }
  }

  private void verifyBlock(Block block) {
    boolean isExecutable = !block.region().owner().is(Trait.SYMBOL_TABLE);
    for (Operation op = block.first(); op != null; op = op.next()) {
      budget.tick(1 + op.operandCount());
      if (op.is(Trait.TERMINATOR) && op.next() != null) {
        throw terminatorError(op, "%s must be the last instruction of block %s", op, block);
      }
      numExecutable += isExecutable && !op.is(Trait.DEBUG) ? 1 : 0;
      verifyOperation(op);
      if (op.is(Trait.PHI)) {
        phis.verify(op);
      } else {
        verifyOperands(op);
      }
    }
  }

  /** Checks that the definition of each operand dominates the operation. */
  public static void verifyOperands(Operation op) {
    for (int index = 0; index < op.operandCount(); index++) {
      Value operand = op.operand(index);
      // A debug record may refer to a value before its definition, but not to an erased one.
      if (op.is(Trait.DEBUG) ? isErased(operand) : !Dominance.isAvailableAt(operand, op)) {
        throw new VerifierException(op, ErrorCode.DOMINANCE, dominanceError(operand, op), operand);
      }
    }
  }

  private static boolean isErased(Value value) {
    return value instanceof ForwardReference
        || (value instanceof OpResult result && !result.owner().isAttached());
  }

  private static String dominanceError(Value operand, Operation user) {
    Operation definition = operand.definingOp();
    if (isErased(operand)) {
      return "%s is used but no longer defined";
    }
    if (definition == user) {
      return "%s is used in its own definition, which only a phi may do";
    }
    Operation owner = ((LocalValue) operand).block().region().owner();
    if (user.isAttached() && owner != user.parent()) {
      return owner.holds(user) && isIsolatedFrom(user, owner)
          ? "%s is defined outside the function or module that uses it"
          : "the definition of %s does not dominate this use in another region";
    }
    return definition != null && definition.block() == user.block()
        ? "%s is used before its definition, which does not dominate this use"
        : "the definition of %s does not dominate this use: some path gets here without it";
  }

  private static boolean isIsolatedFrom(Operation op, Operation ancestor) {
    return op.parent() != ancestor
        && (op.parent().is(Trait.ISOLATED) || isIsolatedFrom(op.parent(), ancestor));
  }

  private static VerifierException terminatorError(
      Operation op, String format, Object... arguments) {
    return new VerifierException(op, ErrorCode.INVALID_TERMINATOR, format, arguments);
  }
}
