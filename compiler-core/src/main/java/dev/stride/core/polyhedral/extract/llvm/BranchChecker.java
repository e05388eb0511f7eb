package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.affine.NoWrapAssumption;
import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.ExitOp;
import dev.stride.core.dialect.llvm.instruction.SwitchOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.polyhedral.extract.AffineCondition;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.polyhedral.extract.RejectReason.Reason;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads the branches of a region, and boxes the non-affine ones in subregions, as Polly does. */
final class BranchChecker {
  private static final int MAX_CASES = 64;

  /** The outgoing edges of a block with their conditions, and what those assume. */
  record Branch(List<StmtBody.Edge> edges, Set<NoWrapAssumption> assumptions, boolean hasFlag) {}

  private final ScopRegion region;

  private final ConditionReader conditions;

  private final Map<Block, ScopRegion> subregions = new HashMap<>();

  BranchChecker(ScopRegion region, ConditionReader conditions) {
    this.region = region;

    this.conditions = conditions;
    for (Block block : region.blocks()) {
      if (!region.isError(block)) {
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

  /**
   * Returns the edges of a block. In a subregion only those to error blocks matter.
   *
   * @throws RejectReason if data decides whether an error block is reached
   */
  Branch branchOf(Block block) {
    Operation terminator = block.terminator();
    Block error =
        terminator.successors().stream()
            .filter(target -> region.isError(target) && !isUndefined(target))
            .findFirst()
            .orElse(null);
    Branch own = (error == null && subregions.containsKey(block)) ? null : read(terminator);
    if (own == null && error != null) {
      throw uncertainExit(terminator, error);
    }
    return own != null
        ? own
        : new Branch(
            Lists.map(
                region.normalSuccessors(block),
                target -> new StmtBody.Edge(target, Constraint.of(true))),
            Set.of(),
            false);
  }

  /**
   * No defined run reaches a block that has nothing but {@code unreachable}, so it needs no check.
   */
  private static boolean isUndefined(Block block) {
    return requireNonNull(Phis.firstNonPhi(block)).kind() == ExitOp.UNREACHABLE;
  }

  private RejectReason uncertainExit(Operation branch, Block error) {
    Loop loop = region.loopOf(branch.block());
    for (Operation op = error.front(); op != null; op = op.nextNode()) {
      if (InstructionChecker.isForbiddenCall(op) && !DetectionContext.endsInUnreachable(error)) {
        return InstructionChecker.forbidden(op);
      }
    }
    return (loop != null
            && !DetectionContext.endsInUnreachable(error)
            && region.context().isSideExit(error))
        ? new RejectReason(
            Reason.LOOP_HAS_MULTIPLE_EXITS,
            branch,
            "the loop at %s also leaves for %s, on %s, which is not affine",
            loop.header(),
            error,
            branch.operand(0))
        : new RejectReason(
            Reason.INVALID_TERMINATOR,
            branch,
            "%s is not affine, and decides whether %s is reached, which does not go on normally",
            branch.operand(0),
            error);
  }

  private static void checkDefined(Operation branch) {
    if (branch.numOperands() == 0) {
      return;
    }
    Predicate<Value> isUndefined = value -> Constants.isUndef(value) || Constants.isPoison(value);
    Value condition = branch.operand(0);
    if (isUndefined.test(condition)) {
      throw new RejectReason(Reason.UNDEF_CONDITION, branch, "this branch tests %s", condition);
    } else if (Formula.of(condition) instanceof Formula.Comparison comparison
        && Lists.any(comparison.inputs(), isUndefined)) {
      throw new RejectReason(
          Reason.UNDEF_OPERAND, branch, "the comparison %s has an undefined operand", condition);
    }
  }

  /** Prefers a subregion to an {@code i1} parameter, which would split each later domain in two. */
  private void examine(Block block) {
    Branch own = read(block.terminator());
    List<StmtBody.Edge> normal =
        own == null ? List.of() : Lists.filter(own.edges, edge -> !region.isError(edge.target()));
    boolean isAffine =
        own != null
            && (normal.size() <= 1
                || normal.stream()
                    .flatMap(edge -> edge.condition().sides())
                    .allMatch(QuasiAffine::isAffine));
    ScopRegion subregion =
        (!isAffine || (requireNonNull(own).hasFlag && normal.size() > 1))
            ? region.subregionAround(block)
            : null;
    if (subregion != null) {
      subregion.blocks().forEach(member -> subregions.put(member, subregion));
    } else if (!isAffine && (own != null || region.normalSuccessors(block).size() > 1)) {
      throw notAffine(block);
    }
  }

  private RejectReason notAffine(Block block) {
    Operation branch = block.terminator();
    Value condition = branch.operand(0);
    Loop loop = region.loopOf(block);
    if (loop != null
        && Lists.any(
            branch.successors(),
            target -> target == loop.header() || !loop.contains(region.loopOf(target)))) {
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

  private @Nullable Branch read(Operation branch) {
    Loop place = region.loopOf(branch.block());
    if (branch.kind() == SwitchOp.KIND) {
      return branch.numSuccessors() > MAX_CASES ? null : readSwitch(branch, place);
    } else if (branch.numOperands() == 0) {
      return new Branch(
          List.of(new StmtBody.Edge(branch.successor(0), Constraint.of(true))), Set.of(), false);
    }
    AffineCondition condition = conditions.readPolynomial(branch.operand(0), place);
    return condition == null
        ? null
        : new Branch(
            List.of(
                new StmtBody.Edge(branch.successor(0), condition.constraint()),
                new StmtBody.Edge(branch.successor(1), condition.constraint().not())),
            condition.assumptions(),
            condition.hasFlag());
  }

  private @Nullable Branch readSwitch(Operation branch, @Nullable Loop place) {
    List<StmtBody.Edge> edges = new ArrayList<>();
    AffineCondition other = AffineCondition.of(Constraint.of(true));
    for (int index = 1; index < branch.numSuccessors(); index++) {
      AffineCondition condition =
          conditions.compare(
              new Formula.Comparison(ICmpPredicate.EQ, branch.operand(0), branch.operand(index)),
              place);
      if (condition == null) {
        return null;
      }
      edges.add(new StmtBody.Edge(branch.successor(index), condition.constraint()));
      other = other.and(condition.not());
    }
    edges.add(new StmtBody.Edge(branch.successor(0), other.constraint()));
    return new Branch(edges, other.assumptions(), false);
  }
}
