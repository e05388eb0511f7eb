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
    if (!(op.hasTrait(Trait.SYMBOL_TABLE) && verifyInParallel(op))) {
      verifyOperation(op);
    }
    return numExecutable;
  }

  /** Verifies a module with its globals on several threads, or returns false if none is idle. */
  private boolean verifyInParallel(Operation module) {
    Context context = module.body().context();
    List<Operation> globals = Threading.independentOps(module.body());
    if (globals.isEmpty()) {
      return false;
    }
    module.kind().verify(module, budget);
    Threading.parallelFor(
            context,
            globals.size(),
            fork -> new Verifier(fork.budget()),
            (verifier, index) -> verifier.verifyOperation(globals.get(index)))
        .forEach(verifier -> numExecutable += verifier.numExecutable);
    module.kind().verifyRegions(module, budget);
    return true;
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
    if (!region.parentOp().hasTrait(Trait.SYMBOL_TABLE)) {
      for (Block block = region.front(); block != null; block = block.nextNode()) {
        verifyTerminator(block);
      }
    }
    for (Block block = region.front(); block != null; block = block.nextNode()) {
      verifyBlock(block);
    }
  }

  private void verifyTerminator(Block block) {
    Operation last = block.back();
    if (last == null || !last.hasTrait(Trait.TERMINATOR)) {
      Operation culprit = last == null ? block.parent().parentOp() : last;
      throw terminatorError(culprit, "block %s does not end in a terminator", block);
    }
    for (int index = 0; index < last.numSuccessors(); index++) {
      budget.tick();
      Block successor = last.successor(index);
      if (successor.parent != block.parent) {
        throw terminatorError(last, "%s branches to a block outside its region", last);
      }
      if (successor.index() == 0) {
        throw terminatorError(last, "nothing may branch to the entry block %s", successor);
      }
    }
  }

  private void verifyBlock(Block block) {
    boolean isExecutable = !block.parent().parentOp().hasTrait(Trait.SYMBOL_TABLE);
    for (Operation op = block.front(); op != null; op = op.nextNode()) {
      budget.tick(1 + op.numOperands());
      if (op.hasTrait(Trait.TERMINATOR) && op.nextNode() != null) {
        throw terminatorError(op, "%s must be the last instruction of block %s", op, block);
      }
      numExecutable += isExecutable && !op.hasTrait(Trait.DEBUG) ? 1 : 0;
      verifyOperation(op);
      if (op.hasTrait(Trait.PHI)) {
        phis.verify(op);
      } else {
        verifyOperands(op);
      }
    }
  }

  /** Checks that the definition of each operand dominates the operation. */
  public static void verifyOperands(Operation op) {
    for (int index = 0; index < op.numOperands(); index++) {
      Value operand = op.operand(index);
      // A debug record may refer to a value before its definition, but not to an erased one.
      if (op.hasTrait(Trait.DEBUG) ? isErased(operand) : !Dominance.dominates(operand, op)) {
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
    Operation owner = ((LocalValue) operand).parentBlock().parent().parentOp();
    if (user.isAttached() && owner != user.parentOp()) {
      return owner.isProperAncestor(user) && isIsolatedFrom(user, owner)
          ? "%s is defined outside the function or module that uses it"
          : "the definition of %s does not dominate this use in another region";
    }
    return definition != null && definition.block() == user.block()
        ? "%s is used before its definition, which does not dominate this use"
        : "the definition of %s does not dominate this use: some path gets here without it";
  }

  private static boolean isIsolatedFrom(Operation op, Operation ancestor) {
    return op.parentOp() != ancestor
        && (op.parentOp().hasTrait(Trait.ISOLATED_FROM_ABOVE)
            || isIsolatedFrom(op.parentOp(), ancestor));
  }

  private static VerifierException terminatorError(
      Operation op, String format, Object... arguments) {
    return new VerifierException(op, ErrorCode.INVALID_TERMINATOR, format, arguments);
  }
}
