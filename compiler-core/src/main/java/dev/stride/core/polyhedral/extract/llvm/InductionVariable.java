package dev.stride.core.polyhedral.extract.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.loop.Loop;
import dev.stride.core.analysis.value.ImpliedConditions;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.instruction.BranchOp;
import dev.stride.core.dialect.llvm.instruction.PhiOp;
import dev.stride.core.dialect.llvm.semantics.GEPOffset;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.IncomingBlocks;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A phi in a loop header that advances by the same amount in each iteration.
 *
 * @param neverWraps whether flags make it poison if it wraps
 * @param isInBounds whether a pointer stays within its object
 */
public record InductionVariable(
    Loop loop, Value start, List<Term> terms, boolean neverWraps, boolean isInBounds) {
  private static final int MAX_CHAIN = 32;

  /** A term of the step: a factor times a loop-invariant signed integer, or times 1 if null. */
  public record Term(@Nullable Value amount, long factor) {}

  /**
   * Returns the value that a phi takes from all chosen reachable blocks, or null if they differ.
   */
  public static @Nullable Value onlyInput(Operation phi, Predicate<Block> chosen) {
    Value only = null;
    for (int index = 0; index < phi.numOperands(); index++) {
      Block source = IncomingBlocks.block(phi, index);
      if (Dominance.isReachable(source) && chosen.test(source)) {
        if (only != null && only != phi.operand(index)) {
          return null;
        }
        only = phi.operand(index);
      }
    }
    return only;
  }

  /** Recognises a phi in the header of one of the region's loops, or returns null. */
  static @Nullable InductionVariable of(
      Operation phi, ScopRegion region, RegionInvariants invariants) {
    Loop loop = requireNonNull(region.loopOf(phi.block()));
    Predicate<Block> isInside = block -> loop.contains(region.loopOf(block));
    Predicate<Value> isLoopInvariant =
        value ->
            !(value instanceof OpResult result && isInside.test(result.parentBlock()))
                || invariants.contains(value);
    Value start =
        onlyInput(
            phi,
            isInside.negate().and(block -> !(region.contains(block) && region.isError(block))));
    Chain chain = new Chain(region, loop, isLoopInvariant, phi.result().type());
    Value link = onlyInput(phi, isInside);
    for (int length = 0; link != null && link != phi.result(); length++) {
      link = (length == MAX_CHAIN || isLoopInvariant.test(link)) ? null : chain.before(link);
    }
    return (start == null || link == null)
        ? null
        : new InductionVariable(loop, start, chain.terms, chain.neverWraps, chain.isInBounds);
  }

  /** Follows a phi's next value back to the phi, and collects what is added on the way. */
  private static final class Chain {
    private final ScopRegion region;
    private final Loop loop;
    private final Predicate<Value> isLoopInvariant;
    private final Type type;
    private final List<Term> terms = new ArrayList<>();
    private boolean neverWraps = true;
    private boolean isInBounds = true;

    Chain(ScopRegion region, Loop loop, Predicate<Value> isLoopInvariant, Type type) {
      this.region = region;
      this.loop = loop;
      this.isLoopInvariant = isLoopInvariant;
      this.type = type;
    }

    @Nullable Value before(Value link) {
      Formula formula = Formula.of(link);
      Operation phi = Values.definedBy(link, PhiOp.KIND);
      if (formula instanceof Formula.Binary binary) {
        return beforeSum(binary);
      } else if (formula instanceof Formula.GEP address) {
        return beforeAddress(address);
      } else if (formula instanceof Formula.Select select) {
        Boolean holds = ifLoopGoesOn(select.condition());
        return holds == null ? null : holds ? select.whenTrue() : select.whenFalse();
      } else if (formula instanceof Formula.Resize resize) {
        neverWraps = false;
        return (resize.operand().type() instanceof IntegerType from
                && type instanceof IntegerType own
                && from.width() >= own.width())
            ? resize.operand()
            : null;
      }
      return phi == null ? null : onlyInput(phi, block -> !region.isError(block));
    }

    /** Returns the value that an {@code i1} of this iteration has if another follows, or null. */
    private @Nullable Boolean ifLoopGoesOn(Value condition) {
      List<Block> latches = region.context().regions.predecessors(loop.header());
      latches.removeIf(block -> !loop.contains(region.loopOf(block)));
      Operation branch = latches.get(0).terminator();
      if (latches.size() > 1
          || branch.kind() != BranchOp.KIND
          || branch.numOperands() == 0
          || branch.successor(0) == branch.successor(1)) {
        return null;
      }
      boolean isNegated =
          Formula.of(condition) instanceof Formula.Binary not
              && not.operator() == IntegerOperator.XOR
              && Values.is(not.right(), 1);
      Boolean holds =
          ImpliedConditions.implied(
              branch.operand(0),
              branch.successor(0) == loop.header(),
              isNegated ? ((OpResult) condition).owner().operand(0) : condition);
      return holds == null ? null : holds != isNegated;
    }

    private @Nullable Value beforeSum(Formula.Binary binary) {
      boolean adds = binary.operator() == IntegerOperator.ADD;
      neverWraps &= (binary.flags() & Flags.NSW) != 0;
      if ((adds || binary.operator() == IntegerOperator.SUB)
          && isLoopInvariant.test(binary.right())) {
        terms.add(new Term(binary.right(), adds ? 1 : -1));
        return binary.left();
      } else if (adds
          && Formula.of(binary.right()) instanceof Formula.Resize cast
          && !cast.signed()
          && cast.operand().type().equals(IntegerType.I1)
          && Boolean.TRUE.equals(ifLoopGoesOn(cast.operand()))) {
        // Rust's inclusive range adds (i < n), which is 1 whenever the loop goes on.
        terms.add(new Term(null, 1));
        return binary.left();
      }
      terms.add(new Term(binary.left(), 1));
      return (adds && isLoopInvariant.test(binary.left())) ? binary.right() : null;
    }

    private @Nullable Value beforeAddress(Formula.GEP address) {
      List<GEPOffset> strides = GEPOffset.of(address, region.context().layout);
      if (strides == null
          || Lists.any(
              strides,
              each ->
                  each.isScalable()
                      || (each.index() != null && !isLoopInvariant.test(each.index())))) {
        return null;
      }
      strides.forEach(stride -> terms.add(new Term(stride.index(), stride.bytes())));
      neverWraps &= (address.flags() & (Flags.NUSW | Flags.INBOUNDS)) != 0;
      isInBounds &= (address.flags() & Flags.INBOUNDS) != 0;
      return address.inputs().get(0);
    }
  }
}
