package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.analysis.affine.AffineValue;
import dev.stride.core.analysis.affine.NoWrapAssumption;
import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.dialect.llvm.instruction.BranchOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.extract.AffineCondition;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the closed forms of phis that are not plain induction variables.
 *
 * <pre>
 * k = 0; for (i) if (m &gt; 0) do out[k++] = ... while (++j &lt; m);    k is i * (m &gt; 0 ? m : 0) + j
 * for (t) { ...; swap(p, q); }                                     p is t % 2 == 0 ? a : b
 * </pre>
 */
final class PhiReader {
  private final ScopRegion region;
  private final ScopAffinator affinator;

  /** The header phis that stand for themselves while their next value is read. */
  private final Map<Value, AffineValue> symbolic = new HashMap<>();

  /** Phis that carry each other in a cycle would be read for ever. */
  private final Set<Value> visiting = new HashSet<>();

  PhiReader(ScopRegion region, ScopAffinator affinator) {
    this.region = region;
    this.affinator = affinator;
  }

  @Nullable AffineValue symbolFor(Value phi) {
    return symbolic.get(phi);
  }

  @Nullable AffineValue read(OpResult phi) {
    Loop loop = region.loopOf(phi.parentBlock());
    if (loop == null || loop.header() != phi.parentBlock()) {
      List<OpOperand> inputs =
          Lists.filter(phi.owner().opOperands(), use -> isModelled(Phis.useBlock(use)));
      return inputs.isEmpty() ? null : gated(phi, inputs, loop);
    }
    Value start = inputOf(phi, loop, false);
    Value next = inputOf(phi, loop, true);
    AffineValue carried =
        (start == null || next == null) ? null : carriedRow(phi, start, next, loop);
    if (carried != null) {
      return carried;
    }
    AffineValue first =
        (start == null || next == null) ? null : affinator.read(start, region.parentOf(loop));
    if (first == null || next == null) {
      return null;
    }
    boolean swaps =
        next != phi
            && next instanceof OpResult other
            && other.parentBlock() == phi.parentBlock()
            && other.owner().hasTrait(Trait.PHI)
            && inputOf(other, loop, true) == phi;
    return swaps ? swapped(phi, first, (OpResult) next, loop) : running(phi, first, next, loop);
  }

  private @Nullable AffineValue carriedRow(OpResult phi, Value start, Value next, Loop loop) {
    Operation load = start.definingOp();
    if (load == null
        || !region.defines(start)
        || !LoadNumbering.isCandidate(load)
        || !region.defines(next)
        || region.loopOf(((OpResult) next).parentBlock()) != loop
        || !(LoadNumbering.isCandidate(((OpResult) next).owner())
            || (((OpResult) next).parentBlock() == phi.parentBlock()
                && ((OpResult) next).owner().hasTrait(Trait.PHI)
                && visiting.add(phi)))) {
      return null;
    }
    AffineValue address = affinator.read(load.operand(0), region.parentOf(loop));
    AffineValue value = affinator.read(next, loop);
    return (address == null || value == null)
        ? null
        : affinator.bases.ofCarriedRow(phi, address, next, value, region.depthOf(loop) - 1);
  }

  private boolean isModelled(Block source) {
    return Dominance.isReachable(source) && !region.isError(source);
  }

  private @Nullable Value inputOf(OpResult phi, Loop loop, boolean overBackEdge) {
    return InductionVariable.onlyInput(
        phi.owner(),
        source ->
            !(region.contains(source) && region.isError(source))
                && loop.contains(region.loopOf(source)) == overBackEdge);
  }

  /** Reads a phi after branches as selects on their conditions, as in gated SSA form. */
  private @Nullable AffineValue gated(OpResult phi, List<OpOperand> inputs, @Nullable Loop loop) {
    if (Lists.all(inputs, use -> use.value() == inputs.get(0).value())) {
      return affinator.read(inputs.get(0).value(), loop);
    }
    Block fork = inputs.stream().map(Phis::useBlock).reduce(region::commonDominator).orElseThrow();
    Operation branch = fork.terminator();
    if (!region.contains(fork)
        || region.loopOf(fork) != loop
        || branch.kind() != BranchOp.KIND
        || branch.numSuccessors() != 2) {
      return null;
    }
    List<List<OpOperand>> sides =
        Lists.map(
            branch.blockOperands(), edge -> Lists.filter(inputs, use -> comesOver(edge, use)));
    if (sides.get(0).size() + sides.get(1).size() != inputs.size()
        || sides.contains(List.<OpOperand>of())) {
      return null;
    }
    AffineCondition condition = affinator.conditions().read(branch.operand(0), loop);
    return condition == null
        ? null
        : affinator.descend(
            phi,
            () ->
                affinator.select(
                    phi,
                    condition,
                    gated(phi, sides.get(0), loop),
                    gated(phi, sides.get(1), loop)));
  }

  private boolean comesOver(BlockOperand edge, OpOperand input) {
    Block source = Phis.useBlock(input);
    return source == edge.source()
        ? edge.target() == input.owner().block()
        : (region.context().regions.predecessors(edge.target()).size() == 1
            && region.context().dominates(edge.target(), source));
  }

  /** Reads one of two phis that exchange their values in each iteration. */
  private @Nullable AffineValue swapped(
      OpResult phi, AffineValue first, OpResult other, Loop loop) {
    Value start = inputOf(other, loop, false);
    AffineValue second = start == null ? null : affinator.read(start, region.parentOf(loop));
    Polynomial parity =
        QuasiAffine.modulo(QuasiAffine.counter(region.depthOf(loop) - 1), BigInteger.TWO);
    return second == null
        ? null
        : affinator.either(
            phi,
            parity,
            first,
            second,
            first
                .polynomial()
                .plus(QuasiAffine.product(second.polynomial().minus(first.polynomial()), parity)));
  }

  /** Reads a phi whose next value, after all inner loops, is the phi plus an invariant step. */
  private @Nullable AffineValue running(OpResult phi, AffineValue start, Value next, Loop loop) {
    int depth = region.depthOf(loop) - 1;
    Symbol.Parameter self =
        new Symbol.Parameter(-1 - symbolic.size(), affinator.width(phi.type()), true);
    AffineValue symbol =
        start.base() == null ? AffineValue.exactly(self.toPolynomial()) : AffineValue.ofBase(phi);
    symbolic.put(phi, symbol);
    AffineValue after = affinator.tentatively(() -> affinator.read(next, loop));
    symbolic.remove(phi);
    if (after == null || after.base() != symbol.base()) {
      return null;
    }
    Polynomial step = after.polynomial().minus(symbol.polynomial());
    if (Stream.concat(
            Stream.of(step), after.assumptions().stream().map(NoWrapAssumption::polynomial))
        .anyMatch(
            each ->
                QuasiAffine.mentions(each, self)
                    || QuasiAffine.mentions(each, new Symbol.Counter(depth)))) {
      return null;
    }
    return start
        .combine(
            after, start.polynomial().plus(QuasiAffine.product(step, QuasiAffine.counter(depth))))
        .inBoundsIf(after.isInBounds());
  }
}
