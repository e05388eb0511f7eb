package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.dialect.llvm.instruction.UnaryOp;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the integers and pointers of a region that are functions of counters and parameters alone,
 * like Polly's {@code canSynthesize}. They need no slot, because each user computes them again.
 */
public final class SynthesizableValues {
  private static final int MAX_OPERATIONS = 64;

  /** The innermost loop whose counter a value needs, and how many operations compute it. */
  private record Recipe(@Nullable Loop loop, int size) {}

  private final ScopRegion region;
  private final Map<Value, Recipe> recipes = new HashMap<>();
  private final Map<Value, InductionVariable> inductions = new HashMap<>();

  SynthesizableValues(ScopRegion region, RegionInvariants invariants) {
    this.region = region;
    for (Operation op : region.operations()) {
      if (op.numResults() == 1
          && (op.result().type() instanceof IntegerType
              || op.result().type() instanceof PointerType)) {
        examine(op, invariants);
      }
    }
  }

  private void examine(Operation op, RegionInvariants invariants) {
    if (invariants.isInvariantLoad(op)
        || (op.hasTrait(Trait.PHI) && invariants.leaderOf(op.result()) != op.result())) {
      recipes.put(op.result(), new Recipe(null, 1));
    } else if (op.hasTrait(Trait.PHI) && region.isHeader(op.block())) {
      InductionVariable induction = InductionVariable.of(op, region, invariants);
      if (induction != null) {
        inductions.put(op.result(), induction);
        List<Value> inputs = new ArrayList<>(List.of(induction.start()));
        induction.terms().stream()
            .map(InductionVariable.Term::amount)
            .filter(Objects::nonNull)
            .forEach(inputs::add);
        add(op, inputs, induction.loop());
      }
    } else if (RegionInvariants.isArithmetic(op) && op.kind() != UnaryOp.FREEZE) {
      add(op, op.operands(), null);
    }
  }

  /**
   * Records a value whose inputs are all known. A step computed inside its loop is not yet known.
   */
  private void add(Operation op, List<Value> inputs, @Nullable Loop counted) {
    Loop innermost = counted;
    int size = 1;
    for (Value input : inputs) {
      if (region.defines(input)) {
        if (!isPossible(input, op.block())) {
          return;
        }
        Recipe recipe = requireNonNull(recipes.get(input));
        innermost =
            region.depthOf(recipe.loop) > region.depthOf(innermost) ? recipe.loop : innermost;
        size += recipe.size;
      }
    }
    if (size <= MAX_OPERATIONS) {
      recipes.put(op.result(), new Recipe(innermost, size));
    }
  }

  /**
   * Returns true if a block can compute the value, so that it needs no counter of a loop it left.
   */
  public boolean isPossible(Value value, Block user) {
    Recipe recipe = recipes.get(value);
    return recipe != null && (recipe.loop == null || recipe.loop.contains(region.loopOf(user)));
  }

  public @Nullable InductionVariable inductionOf(Value phi) {
    return inductions.get(phi);
  }
}
