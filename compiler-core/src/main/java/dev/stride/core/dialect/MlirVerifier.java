package dev.stride.core.dialect;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.BuiltinDialect;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.VerifierContext;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.ModuleVerifier;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Threading;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Verifier;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.support.Budget;
import dev.stride.core.support.ErrorCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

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
    List<Operation> children =
        op.kind() == BuiltinDialect.MODULE && op.regions().size() == 1
            ? Threading.independentOps(op.body())
            : List.of();
    if (children.isEmpty()) {
      verifyOperation(op);
      lateVerified.forEach(this::verifyLate);
    } else {
      verifyInParallel(op, children);
    }
    return count;
  }

  /** The late verifiers rely on the first checks of all operations, so they are a second loop. */
  private void verifyInParallel(Operation module, List<Operation> children) {
    Context ir = module.body().context();
    verifyAlone(module);
    verifyEnds(module.body().entry());
    List<List<Operation>> late = new ArrayList<>(Collections.nCopies(children.size(), List.of()));
    Function<Context, MlirVerifier> verifiers = fork -> new MlirVerifier(fork.budget());
    Threading.parallelFor(
            ir,
            children.size(),
            verifiers,
            (part, at) -> late.set(at, part.start(children.get(at))))
        .forEach(part -> count += part.count);
    lateVerified.forEach(this::verifyLate);
    Threading.parallelFor(
        ir, children.size(), verifiers, (part, at) -> late.get(at).forEach(part::verifyLate));
  }

  /** Does the first checks of an operation of a module, and returns what is left to verify. */
  private List<Operation> start(Operation op) {
    lateVerified.clear();
    verifyNested(op);
    return List.copyOf(lateVerified);
  }

  private void verifyLate(Operation op) {
    budget.tick();
    requireNonNull(Dialects.declarationOf(op)).verifyLate(op, context);
  }

  private void verifyAlone(Operation op) {
    DeclaredOp kind = Dialects.declarationOf(op);
    if (kind != null) {
      kind.verify(op, budget);
      if (kind.hasLateVerifier()) {
        lateVerified.add(op);
      }
    }
  }

  private void verifyOperation(Operation op) {
    verifyAlone(op);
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
      verifyNested(op);
    }
    verifyEnds(block);
  }

  private void verifyNested(Operation op) {
    verifyOperation(op);
    Verifier.verifyOperands(op);
    count += op.hasTrait(Trait.ISOLATED_FROM_ABOVE) ? 0 : 1;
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
