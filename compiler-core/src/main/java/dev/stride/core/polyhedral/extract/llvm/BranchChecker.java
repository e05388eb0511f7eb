package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.NoWrapAssumption;
import dev.stride.core.analysis.cfg.SESERegion;
import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.SwitchOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.polyhedral.extract.llvm.RejectReason.Reason;
import dev.stride.core.polyhedral.model.Constraint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads the branches of a region, and boxes the non-affine ones in subregions, as Polly does. */
final class BranchChecker {
  private static final int MOST_CASES = 64;

  /** The outgoing edges of a block, and what their conditions assume. */
  record Fork(List<StmtBody.Way> ways, Set<NoWrapAssumption> assumptions, boolean hasFlag) {}

  private final ScopRegion span;
  private final ControlFlowChecker shape;
  private final ConditionReader truths;
  private final Map<Block, Fork> forks = new HashMap<>();
  private final Map<Block, ScopRegion> subregions = new HashMap<>();

  BranchChecker(ScopRegion span, ControlFlowChecker shape, ConditionReader truths) {
    this.span = span;
    this.shape = shape;
    this.truths = truths;
    for (Block block : span.blocks()) {
      if (!shape.isError(block)) {
        checkDefined(block.terminator());
        if (!subregions.containsKey(block)) {
          examine(block);
        }
      }
    }
  }

  /** Returns the largest non-affine subregion that holds a block, or null if there is none. */
  @Nullable ScopRegion subregionOf(Block block) {
    return subregions.get(block);
  }

  /** Returns the edges of a block that lies outside all subregions. */
  Fork forkOf(Block block) {
    return requireNonNull(forks.get(block));
  }

  private static void checkDefined(Operation branch) {
    if (branch.operandCount() == 0) {
      return;
    }
    Predicate<Value> isUndefined = value -> Constants.isUndef(value) || Constants.isPoison(value);
    Value condition = branch.operand(0);
    if (isUndefined.test(condition)) {
      throw new RejectReason(Reason.UNDEF_CONDITION, branch, "this branch tests %s", condition);
    } else if (Formula.of(condition) instanceof Formula.Comparison comparison
        && comparison.inputs().stream().anyMatch(isUndefined)) {
      throw new RejectReason(
          Reason.UNDEF_OPERAND, branch, "the comparison %s has an undefined operand", condition);
    }
  }

  /** Prefers a subregion to an {@code i1} parameter, which would split each later domain in two. */
  private void examine(Block block) {
    Fork fork = read(block.terminator(), span.loopOf(block));
    ScopRegion subregion = (fork == null || fork.hasFlag) ? subregionAround(block) : null;
    if (subregion != null
        && (fork == null || subregion.blocks().stream().noneMatch(this::leadsToError))) {
      subregion.blocks().forEach(member -> subregions.put(member, subregion));
    } else if (fork != null) {
      forks.put(block, fork);
    } else {
      throw notAffine(block);
    }
  }

  private boolean leadsToError(Block block) {
    return block.terminator().successors().stream().anyMatch(shape::isError);
  }

  private @Nullable ScopRegion subregionAround(Block block) {
    SESERegion region = span.flow().regions.innermost(block);
    Block exit = region.exit();
    if (exit == null
        || !span.contains(region.entry())
        || !(exit == span.exit() || span.contains(exit))) {
      return null;
    }
    ScopRegion subregion = new ScopRegion(span.flow(), region.entry(), exit);
    return (subregion.isAcyclic() && subregion.blocks().stream().allMatch(span::contains))
        ? subregion
        : null;
  }

  private RejectReason notAffine(Block block) {
    Operation branch = block.terminator();
    Value condition = branch.operand(0);
    Loop loop = span.loopOf(block);
    if (loop != null
        && branch.successors().stream()
            .anyMatch(target -> target == loop.header() || !loop.contains(span.loopOf(target)))) {
      return new RejectReason(
          Reason.LOOP_BOUND,
          branch,
          "the loop at %s ends on %s, which is not affine",
          loop.header(),
          condition);
    }
    return (branch.kind() == SwitchOp.KIND || Formula.of(condition) != null)
        ? new RejectReason(
            Reason.NON_AFFINE_BRANCH,
            branch,
            "%s is not affine, and decides whether a loop runs",
            condition)
        : new RejectReason(
            Reason.INVALID_CONDITION,
            branch,
            "%s is no integer comparison, and decides whether a loop runs",
            condition);
  }

  private @Nullable Fork read(Operation branch, @Nullable Loop place) {
    if (branch.kind() == SwitchOp.KIND) {
      return branch.successorCount() > MOST_CASES ? null : readSwitch(branch, place);
    } else if (branch.operandCount() == 0) {
      return new Fork(
          List.of(new StmtBody.Way(branch.successor(0), Constraint.of(true))), Set.of(), false);
    }
    AffineCondition truth = truths.read(branch.operand(0), place);
    return truth == null
        ? null
        : new Fork(
            List.of(
                new StmtBody.Way(branch.successor(0), truth.constraint()),
                new StmtBody.Way(branch.successor(1), truth.constraint().not())),
            truth.assumptions(),
            truth.hasFlag());
  }

  private @Nullable Fork readSwitch(Operation branch, @Nullable Loop place) {
    List<StmtBody.Way> ways = new ArrayList<>();
    AffineCondition other = AffineCondition.of(Constraint.of(true));
    for (int index = 1; index < branch.successorCount(); index++) {
      AffineCondition truth =
          truths.compare(
              new Formula.Comparison(ICmpPredicate.EQ, branch.operand(0), branch.operand(index)),
              place);
      if (truth == null) {
        return null;
      }
      ways.add(new StmtBody.Way(branch.successor(index), truth.constraint()));
      other = other.and(truth.not());
    }
    ways.add(new StmtBody.Way(branch.successor(0), other.constraint()));
    return new Fork(ways, other.assumptions(), false);
  }
}
