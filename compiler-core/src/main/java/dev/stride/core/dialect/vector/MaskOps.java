package dev.stride.core.dialect.vector;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.dialect.semantics.RegionSemantics;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Declares the operations that make masks, and {@code vector.mask}, which applies one. */
public final class MaskOps {
  public static final String SIZES = "mask_dim_sizes";

  public static final DeclaredOp CONSTANT_MASK =
      Declaration.of("vector.constant_mask")
          .attr(SIZES, AttrConstraints.I64_ARRAY)
          .result("result", VectorTypes.ANY_MASK)
          .format(" $mask_dim_sizes$attributes : type($result)")
          .verifier(op -> checkCount(op, Ops.numbers(op, SIZES).size()))
          .verifier(MaskOps::checkSizes)
          .semantics(MaskOps::constantMask)
          .pure()
          .build();

  public static final DeclaredOp CREATE_MASK =
      Declaration.of("vector.create_mask")
          .variadicOperand("sizes", TypeConstraint.INDEX)
          .result("result", VectorTypes.ANY_MASK)
          .format(" $sizes$attributes : type($result)")
          .verifier(op -> checkCount(op, op.numOperands()))
          .semantics(MaskOps::createMask)
          .pure()
          .build();

  private static final DeclaredOp YIELD = OpFamilies.yielding("vector.yield").build();

  public static final DeclaredOp MASK =
      Declaration.of("vector.mask")
          .traits(Trait.MASKING)
          .operand("mask", VectorTypes.MASK)
          .optionalOperand("passthru", TypeConstraint.ANY)
          .variadicResult("results", TypeConstraint.ANY)
          .region("region", Declaration.Blocks.ONE, OpAsmPrinter.RegionStyle.BARE)
          .implicitTerminator(YIELD)
          .custom("body", MaskOps::readBody, MaskOps::printBody)
          .custom("types", MaskOps::readResultTypes, MaskOps::printResultTypes)
          .format(" $mask`, $passthru` $body$attributes : type($mask)$types")
          .printableIf(op -> op.body().entry().terminator().discardableAttrs().isEmpty())
          .verifyThat(OpFamilies::regionsTakeNothing, "cannot have arguments in its region")
          .lateVerifier((op, verifier) -> checkBody(op))
          .semantics(MaskOps::mask)
          .recursiveEffects()
          .build();

  static final List<DeclaredOp> ALL = List.of(CONSTANT_MASK, CREATE_MASK, MASK, YIELD);

  private MaskOps() {}

  /** Returns the operation that a {@code vector.mask} predicates, or null if it is empty. */
  public static @Nullable Operation masked(Operation mask) {
    return mask.body().entry().terminator().prevNode();
  }

  /** Returns the shape that the sizes of a mask bound. Rank 0 counts as one lane. */
  public static List<Long> bounds(Value mask) {
    return VectorTypes.rank(mask) == 0 ? List.of(1L) : VectorTypes.shape(mask);
  }

  private static void checkCount(Operation op, int count) {
    Ops.require(op, count == bounds(op.result()).size(), "%s needs one size for each dimension");
  }

  private static void checkSizes(Operation op) {
    List<Long> sizes = Ops.numbers(op, SIZES);
    List<Long> bounds = bounds(op.result());
    List<Boolean> scalable = VectorTypes.of(op.result()).scalable();
    for (int at = 0; at < sizes.size(); at++) {
      long size = sizes.get(at);
      Ops.require(
          op, size >= 0 && size <= bounds.get(at), "each size of %s must fit in its dimension");
      Ops.require(
          op,
          scalable.isEmpty() || !scalable.get(at) || size == 0 || size == bounds.get(at),
          "%s must set all or none of a scalable dimension");
    }
    Ops.require(
        op,
        !sizes.contains(0L) || Lists.all(sizes, size -> size == 0),
        "if one size of %s is 0, all must be");
  }

  private static RuntimeValue box(Value mask, List<Long> sizes) {
    List<Long> bounds = bounds(mask);
    return AggregateValue.of(
        (int) VectorTypes.count(mask),
        lane -> {
          long[] at = VectorTypes.delinearize(lane, bounds);
          return Bits.of(VectorTypes.linearize(sizes, each -> at[each]) >= 0);
        });
  }

  private static void constantMask(Operation op, Assembler code) {
    List<Long> sizes = Ops.numbers(op, SIZES);
    code.compute(op, (machine, in) -> box(op.result(), sizes));
  }

  private static void createMask(Operation op, Assembler code) {
    ValueLayout layout = code.layout(op.result());
    List<Long> bounds = bounds(op.result());
    code.compute(
        op,
        (machine, in) ->
            Arrays.stream(in).allMatch(Numbers::isDefined)
                ? box(
                    op.result(),
                    Lists.tabulate(in.length, at -> Math.min(Numbers.low(in[at]), bounds.get(at))))
                : layout.poison());
  }

  /** Reads the region, where a missing terminator yields the results of the one operation. */
  private static void readBody(OpAsmParser in, OperationState state) {
    Region region = state.region(0);
    in.region(region, List.of());
    if (region.isEmpty()) {
      region.append(new Block(in.context()));
    }
    Operation last = region.entry().back();
    if (last == null || !last.hasTrait(Trait.TERMINATOR)) {
      OperationState yield = YIELD.newState(in.context()).at(state.op());
      region
          .entry()
          .append(yield.operands("operands", last == null ? List.of() : last.results()).finish());
    }
  }

  private static void printBody(Operation op, OpAsmPrinter out) {
    out.text("{ ").operation(requireNonNull(op.body().entry().front())).text(" }");
  }

  private static void readResultTypes(OpAsmParser in, OperationState state) {
    List<Type> types = in.accept("->") ? in.resultTypes() : List.of();
    state.types("results", types);
    // Without a result the passthru value has no type, and any will do to report that.
    state.type("passthru", types.isEmpty() ? state.type("mask") : types.get(0));
  }

  /** Puts several types in parentheses, which mlir-opt needs to read them but does not print. */
  private static void printResultTypes(Operation op, OpAsmPrinter out) {
    if (op.numResults() > 0) {
      out.text(" -> ").resultTypes(Values.types(op.results()));
    }
  }

  private static void checkBody(Operation op) {
    Operation inner = masked(op);
    List<Value> yielded = Ops.yielded(op.body());
    Values.requireTypes(op, "yielded values", yielded, "results", Values.types(op.results()));
    if (op.numOperands() > 1) {
      Ops.require(
          op,
          op.numResults() == 1
              && Type.same(op.operand(1).type(), op.result().type())
              && (inner == null || inner.kind() == TransferOps.READ),
          "the passthru value of %s must have the type of its one result, which a 'vector.transfer_read' gives");
    }
    if (inner != null) {
      Ops.require(op, inner.prevNode() == null, "%s can predicate only one operation");
      Ops.require(
          op, yielded.equals(inner.results()), "%s must yield the results of its operation");
      Type expected = expectedMask(inner);
      if (!expected.equals(op.operand(0).type())) {
        throw VerifierException.ofType(
            op, "%s needs a mask of type %s, not %s", inner, expected, op.operand(0).type());
      }
    }
  }

  private static Type expectedMask(Operation op) {
    OpKind kind = op.kind();
    if (kind == TransferOps.READ || kind == TransferOps.WRITE) {
      return Transfer.of(op).maskType();
    } else if (kind == ContractionOp.KIND) {
      return ContractionOp.iterationSpace(op);
    } else if (kind == ReductionOps.REDUCTION || kind == ReductionOps.MULTI_REDUCTION) {
      return ShapedType.like(op.operand(0).type(), IntegerType.I1);
    }
    Ops.require(
        op,
        kind == ReductionOps.OUTER_PRODUCT || kind == LoadStoreOps.GATHER,
        "%s cannot be predicated by 'vector.mask'");
    return ShapedType.like(op.result().type(), IntegerType.I1);
  }

  /** The operation inside applies the mask itself. Without one, the mask selects lanes. */
  private static void mask(Operation op, Assembler code) {
    if (masked(op) != null || op.numOperands() == 1) {
      RegionSemantics.once(op, code);
    } else if (!op.operand(0).type().equals(ShapedType.like(op.result().type(), IntegerType.I1))) {
      throw Assembler.unsupported(op);
    } else {
      code.compute(
          op.result(),
          List.of(op.operand(0), Ops.yielded(op.body()).get(0), op.operand(1)),
          Lanes.over(
              code.layout(op.result()),
              (machine, in) ->
                  in[0] instanceof Bits bit ? in[bit.value() != 0 ? 1 : 2] : RuntimeValue.POISON));
    }
  }
}
