package dev.stride.core.dialect.vector;

import dev.stride.core.dialect.arith.ArithDialect;
import dev.stride.core.dialect.builtin.type.MultiVectorType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.InherentAttribute;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.semantics.FloatFunctions;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Declares the arithmetic that combines the elements of vectors, apart from contractions. */
public final class ReductionOps {
  public static final DeclaredOp REDUCTION =
      Declaration.of("vector.reduction")
          .operand(
              "vector",
              VectorTypes.that("a vector of at most one dimension", type -> type.rank() <= 1))
          .optionalOperand("acc", TypeConstraint.elementOf("vector"))
          .result("dest", TypeConstraint.elementOf("vector"))
          .with(CombiningKind::required)
          .with(ArithDialect::fastMath)
          .format(
              " $kind, $vector`, $acc`"
                  + ArithDialect.FAST_MATH_SYNTAX
                  + "$attributes : type($vector) into type($dest)")
          .verifier(CombiningKind::check)
          .semantics((op, code) -> ReductionSemantics.reduce(op, List.of(), code))
          .pure()
          .build();

  public static final DeclaredOp MULTI_REDUCTION =
      Declaration.of("vector.multi_reduction")
          .operand("source", VectorTypes.NONZERO_RANK)
          .operand("acc", TypeConstraint.sameAs("dest"))
          .result("dest", TypeConstraint.ANY)
          .with(CombiningKind::required)
          .attr("reduction_dims", AttrConstraints.I64_ARRAY)
          .format(" $kind, $source, $acc$attributes $reduction_dims : type($source) to type($dest)")
          .verifier(op -> checkReduced(op, op.result(), keptDimensions(op), true))
          .semantics((op, code) -> ReductionSemantics.reduce(op, keptDimensions(op), code))
          .pure()
          .build();

  static final DeclaredOp OUTER_PRODUCT =
      Declaration.of("vector.outerproduct")
          .operand("lhs", VectorTypes.that("a vector of one dimension", type -> type.rank() == 1))
          .operand("rhs", TypeConstraint.ANY)
          .optionalOperand("acc", TypeConstraint.sameAs("result"))
          .result("result", VectorTypes.NONZERO_RANK)
          .with(CombiningKind::addByDefault)
          .elidedAttrs("kind")
          .custom("dictionary", ReductionOps::readDictionary, ReductionOps::printDictionary)
          .custom("inferred", ReductionOps::inferProduct, (op, out) -> {})
          .format(" $lhs, $rhs`, $acc`$dictionary : type($lhs), type($rhs)$inferred")
          .verifier(ReductionOps::checkProduct)
          .verifier(CombiningKind::check)
          .semantics(ReductionSemantics::outerProduct)
          .pure()
          .build();

  static final List<DeclaredOp> ALL =
      List.of(
          REDUCTION,
          MULTI_REDUCTION,
          OUTER_PRODUCT,
          Declaration.of("vector.fma")
              .operand(
                  "lhs",
                  VectorTypes.that(
                      "a vector of floating-point numbers",
                      type -> type.element() instanceof FloatType))
              .operand("rhs", TypeConstraint.sameAs("lhs"))
              .operand("acc", TypeConstraint.sameAs("lhs"))
              .result("result", TypeConstraint.sameAs("lhs"))
              .format(" $lhs, $rhs, $acc$attributes : type($lhs)")
              .semantics(FloatFunctions.of("fma"))
              .pure()
              .build(),
          Declaration.of("vector.scan")
              .operand("source", VectorTypes.NONZERO_RANK)
              .operand("initial_value", VectorTypes.ANY_RANK)
              .result("dest", TypeConstraint.sameAs("source"))
              .result("accumulated_value", TypeConstraint.sameAs("initial_value"))
              .with(CombiningKind::required)
              .attr("reduction_dim", AttrConstraints.I64)
              .attr("inclusive", AttrConstraints.BOOLEAN)
              .format(
                  " $kind, $source, $initial_value$attributes : type($source), type($initial_value)")
              .resultNames(op -> List.of("dest", "accumulated_value"))
              .verifier(ReductionOps::checkScan)
              .verifier(CombiningKind::check)
              .semantics(ReductionSemantics::scan)
              .pure()
              .build());

  private ReductionOps() {}

  /** Returns the dimensions of its source that a {@code multi_reduction} does not reduce. */
  private static List<Integer> keptDimensions(Operation op) {
    return dimensionsExcept(op.operand(0), new HashSet<>(Ops.numbers(op, "reduction_dims")));
  }

  private static List<Integer> dimensionsExcept(Value vector, Set<Long> dropped) {
    return IntStream.range(0, VectorTypes.rank(vector))
        .filter(at -> !dropped.contains((long) at))
        .boxed()
        .toList();
  }

  private static void checkReduced(
      Operation op, Value reduced, List<Integer> kept, boolean endsAsScalar) {
    MultiVectorType source = VectorTypes.of(op.operand(0));
    Type expected =
        kept.isEmpty() && endsAsScalar ? source.element() : VectorTypes.select(source, kept);
    if (!Type.same(expected, reduced.type())) {
      throw VerifierException.ofType(
          op, "%s reduces its source to %s, not to %s", op, expected, reduced.type());
    }
  }

  private static void checkScan(Operation op) {
    long dimension = Ops.number(op, "reduction_dim");
    Ops.require(
        op,
        dimension >= 0 && dimension < VectorTypes.rank(op.operand(0)),
        "%s must scan a dimension of its source");
    checkReduced(op, op.operand(1), dimensionsExcept(op.operand(0), Set.of(dimension)), false);
  }

  private static void readDictionary(OpAsmParser in, OperationState state) {
    state.attributes(in.optionalDictionary());
  }

  /** Prints even the default kind if there is an accumulator, as mlir-opt does. */
  private static void printDictionary(Operation op, OpAsmPrinter out) {
    InherentAttribute kind = OUTER_PRODUCT.schema().slot("kind");
    out.attributes(
        op, List.of(op.numOperands() > 2 ? CombiningKind.alwaysPrinted(kind) : kind), " {");
  }

  private static Type productOf(Type lhs, Type rhs) {
    List<MultiVectorType> sides = List.of(VectorTypes.of(lhs), VectorTypes.of(rhs));
    return VectorTypes.create(
        sides.stream().flatMap(side -> side.shape().stream()).toList(),
        sides.stream().flatMap(side -> side.scalable().stream()).toList(),
        sides.get(0).element());
  }

  private static void inferProduct(OpAsmParser in, OperationState state) {
    state.result(productOf(state.type("lhs"), state.type("rhs")));
  }

  private static void checkProduct(Operation op) {
    Value lhs = op.operand(0);
    Value rhs = op.operand(1);
    boolean isAxpy = !VectorTypes.isVector(rhs.type());
    Ops.require(
        op,
        VectorTypes.haveSameElement(lhs, rhs) && (isAxpy || VectorTypes.rank(rhs) == 1),
        "the second operand of %s must be an element of the first, or one dimension of such");
    Ops.require(
        op,
        productOf(lhs.type(), rhs.type()).equals(op.result().type()),
        "the result of %s must have the dimensions of both operands");
    Ops.require(
        op,
        isAxpy || !VectorTypes.isScalable(lhs) || VectorTypes.isScalable(rhs),
        "the first operand of %s can be scalable only if the second is");
  }
}
