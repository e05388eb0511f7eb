package dev.stride.core.dialect.vector;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.type.MultiVectorType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.InherentAttribute;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OpSchema;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Declares the transfers between a vector and a slice of a memref or a tensor. */
public final class TransferOps {
  private static final TypeConstraint BASE =
      TypeConstraint.of(
          "a ranked memref or tensor",
          type ->
              type instanceof ShapedType shaped
                  && shaped.isRanked()
                  && !VectorTypes.isVector(type));

  public static final DeclaredOp READ =
      Declaration.of("vector.transfer_read")
          .operand("base", BASE)
          .variadicOperand("indices", TypeConstraint.INDEX)
          .operand("padding", TypeConstraint.elementOf("base"))
          .result("value", VectorTypes.ANY_RANK)
          .with(declaration -> transfer(declaration, Effect.READ))
          .format(
              " $base[$indices], $padding`, $mask`$dictionary : type($base), type($value)$inferred")
          .semantics(VectorAccessSemantics::transferRead)
          .build();

  public static final DeclaredOp WRITE =
      Declaration.of("vector.transfer_write")
          .operand("value", VectorTypes.ANY_RANK)
          .operand("base", BASE)
          .variadicOperand("indices", TypeConstraint.INDEX)
          .optionalResult("result", TypeConstraint.sameAs("base"))
          .with(declaration -> transfer(declaration, Effect.WRITE))
          .format(
              " $value, $base[$indices]`, $mask`$dictionary : type($value), type($base)$inferred")
          .verifyThat(
              op -> !Transfer.of(op).dimensions().contains(Transfer.BROADCAST), "cannot broadcast")
          .verifyThat(
              op -> (op.numResults() == 1) == isOnTensor(op),
              "has a result if, and only if, it writes into a tensor")
          .semantics(VectorAccessSemantics::transferWrite)
          .build();

  static final List<DeclaredOp> ALL = List.of(READ, WRITE);

  private TransferOps() {}

  private static Declaration transfer(Declaration declaration, int effect) {
    return declaration
        .optionalOperand("mask", VectorTypes.MASK)
        .attr(Transfer.MAP, AttrConstraints.MAP)
        .attr(Transfer.IN_BOUNDS, AttrConstraints.arrayOf(AttrConstraints.BOOLEAN))
        .custom(
            "dictionary",
            (in, state) -> state.attributes(in.optionalDictionary()),
            TransferOps::printDictionary)
        .custom("inferred", TransferOps::infer, (op, out) -> {})
        .verifier(TransferOps::checkMap)
        .verifier(TransferOps::checkTypes)
        .effects(op -> isOnTensor(op) ? Effect.NONE : effect)
        .speculatableIf(TransferOps::isOnTensor)
        .bulkAccess(op -> Transfer.of(op).accesses());
  }

  private static boolean isOnTensor(Operation op) {
    return Ops.value(op, "base").type() instanceof TensorType;
  }

  /** Returns the map from some dimensions to the last of them, or null if there are too few. */
  private static @Nullable AffineMap minorIdentity(int dimensions, int results) {
    return results < 0 || results > dimensions
        ? null
        : new AffineMap(
            dimensions,
            0,
            Lists.tabulate(
                results, at -> new AffineExpression.Dimension(dimensions - results + at)));
  }

  private static void printDictionary(Operation op, OpAsmPrinter out) {
    OpSchema schema = ((DeclaredOp) op.kind()).schema();
    AffineMap map = Ops.map(op, Transfer.MAP);
    List<InherentAttribute> shown = new ArrayList<>();
    if (Ops.elements(op, Transfer.IN_BOUNDS).contains(IntegerAttribute.TRUE)) {
      shown.add(schema.slot(Transfer.IN_BOUNDS));
    }
    if (!map.equals(minorIdentity(map.dimensions(), map.results().size()))) {
      shown.add(schema.slot(Transfer.MAP));
    }
    out.attributes(op, shown, " {");
  }

  /** Supplies what custom syntax leaves out: two attributes, the mask's type and the result. */
  private static void infer(OpAsmParser in, OperationState state) {
    int position = state.op().position();
    if (!BASE.test().test(state.type("base")) || !VectorTypes.isVector(state.type("value"))) {
      throw in.error(position, "%s needs a vector, and %s", state.op(), BASE.description());
    }
    ShapedType base = (ShapedType) state.type("base");
    MultiVectorType vector = VectorTypes.of(state.type("value"));
    int rank = vector.rank() - VectorTypes.of(base.element()).rank();
    if (state.get(Transfer.MAP) == null) {
      state.set(Transfer.MAP, minorIdentity(base.rank(), rank));
    }
    if (!(state.get(Transfer.MAP) instanceof AffineMap map) || map.results().size() != rank) {
      String format = "%s needs a '%s' with a result for each dimension that it transfers";
      throw in.error(position, format, state.op(), Transfer.MAP);
    }
    if (state.get(Transfer.IN_BOUNDS) == null) {
      state.set(
          Transfer.IN_BOUNDS,
          new ArrayAttribute(Collections.nCopies(rank, IntegerAttribute.FALSE)));
    }
    state.type("mask", Transfer.maskType(vector, Transfer.dimensionsOf(map)));
    if (state.op().kind() == WRITE && base instanceof TensorType) {
      state.result(base);
    }
  }

  private static void checkMap(Operation op) {
    AffineMap map = Ops.map(op, Transfer.MAP);
    Transfer transfer = Transfer.of(op);
    int rank = transfer.baseType().rank();
    Ops.require(
        op, transfer.indices().size() == rank, "%s needs one index for each dimension of its base");
    int inner = VectorTypes.of(transfer.baseType().element()).rank();
    Ops.require(
        op,
        map.symbols() == 0
            && map.dimensions() == rank
            && map.results().size() == VectorTypes.rank(transfer.vector()) - inner,
        "the map of %s must lead from the dimensions of its base to those of its vector");
    Set<AffineExpression> seen = new HashSet<>();
    Ops.require(
        op,
        Lists.all(
            map.results(),
            each ->
                each instanceof AffineExpression.Dimension
                    ? seen.add(each)
                    : each.equals(AffineExpression.of(0))),
        "each result of the map of %s must be 0, or a dimension that no other is");
    Ops.require(
        op,
        transfer.inBounds().size() == map.results().size(),
        "'in_bounds' of %s needs one entry for each result of the map");
  }

  private static void checkTypes(Operation op) {
    Transfer transfer = Transfer.of(op);
    Type element = transfer.baseType().element();
    Ops.require(
        op,
        element.scalar() instanceof IntegralType
            || element.scalar() instanceof FloatType
            || element.scalar() instanceof PointerType,
        "the base of %s must hold what a vector can hold");
    long bits = VectorShapeOps.rowBits(element);
    Ops.require(
        op,
        bits == 0 || VectorShapeOps.rowBits(transfer.vector().type()) % bits == 0,
        "the last dimension of the vector of %s must span whole elements of its base");
    for (Value mask : Ops.values(op, "mask")) {
      Ops.require(
          op, !VectorTypes.isVector(element), "%s cannot have a mask if its base holds vectors");
      if (!mask.type().equals(transfer.maskType())) {
        throw VerifierException.ofType(
            op, "%s needs a mask of type %s, not %s", op, transfer.maskType(), mask.type());
      }
    }
  }
}
