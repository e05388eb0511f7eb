package dev.stride.core.dialect;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.VerifierContext;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.ModuleVerifier;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Verifier;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.support.Budget;
import dev.stride.core.support.ErrorCode;
import java.util.ArrayList;
import java.util.List;

/**
 * Verifies an MLIR module, like {@code mlir::verify}. It first checks terminators, each op's
 * declaration, dominance and isolation. It then runs the late verifiers, which may look at other
 * ops, such as the definitions of symbols.
 */
public final class MlirVerifier implements ModuleVerifier {
  private final Budget budget;
  private final VerifierContext context;
  private final List<Operation> lateVerified = new ArrayList<>();
  private int count;

  /** Creates a verifier. It caches symbol tables, so it must not be reused after an edit. */
  public MlirVerifier(Budget budget) {
    this.context = new VerifierContext(budget);
    this.budget = budget;
  }

  @Override
  public int verify(Operation op) {
    count = 0;
    lateVerified.clear();
    verifyOperation(op);
    for (Operation each : lateVerified) {
      budget.tick();
      requireNonNull(Dialects.declarationOf(each)).verifyLate(each, context);
    }
    return count;
  }

  private void verifyOperation(Operation op) {
    DeclaredOp kind = Dialects.declarationOf(op);
    if (kind != null) {
      kind.verify(op, budget);
      if (kind.hasLateVerifier()) {
        lateVerified.add(op);
      }
    }
    List<Region> regions = op.regions();
    for (int index = 0; index < regions.size(); index++) {
      for (Block block = regions.get(index).front(); block != null; block = block.nextNode()) {
        verifyBlock(block);
      }
    }
  }

  private void verifyBlock(Block block) {
    for (Operation op = block.front(); op != null; op = op.nextNode()) {
      budget.tick(1 + op.numOperands());
      if (op.nextNode() != null && (op.hasTrait(Trait.TERMINATOR) || op.numSuccessors() > 0)) {
        throw misplaced(op, "%s must be the last operation of its block", op);
      }
      verifyOperation(op);
      Verifier.verifyOperands(op);
      count += op.hasTrait(Trait.ISOLATED_FROM_ABOVE) ? 0 : 1;
    }
    verifyEnds(block);
  }

  private static void verifyEnds(Block block) {
    Operation last = block.back();
    Operation owner = block.parent().parentOp();
    boolean ends =
        last != null && (last.hasTrait(Trait.TERMINATOR) || last.hasTrait(Trait.UNREGISTERED));
    if (owner.hasTrait(Trait.NO_TERMINATOR)
        && last != null
        && (last.hasTrait(Trait.TERMINATOR) || last.numSuccessors() > 0)) {
      throw misplaced(last, "the block of %s has no terminator", owner);
    } else if (!ends && !block.parent().isGraphRegion() && !owner.hasTrait(Trait.NO_TERMINATOR)) {
      throw misplaced(
          last == null ? owner : last, "a block of %s does not end in a terminator", owner);
    }
    BlockOperand incoming = block.firstUse();
    if (block.index() == 0 && incoming != null) {
      throw misplaced(incoming.owner(), "nothing may branch to the entry block %s", block);
    }
  }

  private static VerifierException misplaced(Operation op, String format, Object... arguments) {
    return new VerifierException(op, ErrorCode.INVALID_TERMINATOR, format, arguments);
  }
}
