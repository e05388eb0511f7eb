package dev.stride.core.dialect.linalg;

import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.RegionArgument;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.tensor.Tensors;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Declares {@code map}, {@code reduce}, {@code transpose} and {@code broadcast}. Their maps follow
 * from a list of dimensions, and their results from their outputs.
 */
public final class PrimitiveOps {
  private static final TypeConstraint SHAPED =
      TypeConstraint.of(
          "a ranked tensor or memref",
          type -> Tensors.isTensorOrMemRef(type) && ((ShapedType) type).isRanked());

  public static final StructuredOp MAP =
      new StructuredOp(
          primitive("map", "mapped", "", PrimitiveOps::checkMap)
              .with(declaration -> withBody(declaration, "", false)),
          op -> op.numOperands() - 1,
          op -> Collections.nCopies(op.numOperands(), LinalgSyntax.identity(rankOf(op, 0))));

  public static final StructuredOp REDUCE =
      new StructuredOp(
          primitive("reduce", "reduced", "dimensions", PrimitiveOps::checkReduce)
              .with(declaration -> withBody(declaration, "dimensions", true)),
          op -> op.numOperands() / 2,
          op ->
              Lists.tabulate(
                  op.numOperands(),
                  at ->
                      at < op.numOperands() / 2
                          ? LinalgSyntax.identity(rankOf(op, 0))
                          : without(op, 0)));

  public static final StructuredOp TRANSPOSE =
      new StructuredOp(
          copying("transpose", "transposed", "permutation", PrimitiveOps::checkTranspose),
          op -> 1,
          op ->
              List.of(
                  inverse(Ops.numbers(op, "permutation")), LinalgSyntax.identity(rankOf(op, 1))));

  public static final StructuredOp BROADCAST =
      new StructuredOp(
          copying("broadcast", "broadcasted", "dimensions", op -> checkDropped(op, 1, 0)),
          op -> 1,
          op -> List.of(without(op, 1), LinalgSyntax.identity(rankOf(op, 1))));

  static final List<DeclaredOp> ALL = List.of(MAP, REDUCE, TRANSPOSE, BROADCAST);

  private PrimitiveOps() {}

  private static Declaration primitive(
      String name, String result, String list, Consumer<Operation> check) {
    Declaration declaration = Declaration.of("linalg." + name);
    if (!list.isEmpty()) {
      declaration.attr(list, AttrConstraints.I64_ARRAY).elidedAttrs(list);
    }
    return declaration
        .variadicOperand("operands", SHAPED)
        .format("$all")
        .resultNames(result)
        .verifyThat(op -> op.numOperands() > 0, "needs an output")
        .verifier(check);
  }

  private static Declaration copying(
      String name, String result, String list, Consumer<Operation> check) {
    Consumer<Operation> checkAll =
        op -> {
          Ops.require(op, op.numOperands() == 2, "%s takes one input and one output");
          check.accept(op);
        };
    return primitive(name, result, list, checkAll)
        .printableIf(PrimitiveOps::onlyCopies)
        .custom(
            "all",
            (in, state) -> {
              Block body = LinalgSyntax.addBody(state, readHead(in, state, list).elements());
              LinalgSyntax.appendYield(body, state, body.arguments().get(0));
            },
            (op, out) -> printHead(op, list, out));
  }

  /** Returns true if the body yields the first input. The generic form may have given another. */
  public static boolean onlyCopies(Operation op) {
    Block body = op.body().entry();
    return body.front() == body.back()
        && body.terminator().operand(0) == body.arguments().get(0)
        && body.terminator().discardableAttrs().isEmpty();
  }

  private static Declaration withBody(Declaration declaration, String list, boolean accumulates) {
    return declaration
        .argumentNames(body -> LinalgSyntax.argumentNames(body, "init"))
        .custom(
            "all",
            (in, state) -> {
              ShortBody shortBody = ShortBody.read(in);
              LinalgSyntax.Operands operands = readHead(in, state, list);
              if (accumulates
                  ? operands.inputs().size() != operands.outputs().size()
                  : operands.outputs().size() != 1) {
                String wanted = accumulates ? "an output for each input" : "one output";
                throw in.error(state.op().position(), "%s needs " + wanted, state.op());
              } else if (shortBody == null) {
                in.region(state.region(0), in.list('(', () -> readArgument(in), ')'));
              } else {
                shortBody.build(state, operands.elements(), accumulates);
              }
            },
            (op, out) -> printWithBody(op, list, accumulates, out));
  }

  private static RegionArgument readArgument(OpAsmParser in) {
    UnresolvedOperand name = in.operand();
    in.expect(':');
    return new RegionArgument(name, in.type(), in.location());
  }

  private static LinalgSyntax.Operands readHead(OpAsmParser in, OperationState state, String list) {
    List<NamedAttribute> attributes = new ArrayList<>();
    LinalgSyntax.Operands operands = LinalgSyntax.Operands.read(in, attributes);
    if (operands.outputs().isEmpty()) {
      throw in.expected("'outs'");
    } else if (!list.isEmpty()) {
      in.expect(list);
      in.expect('=');
      state.set(list, AttrConstraints.I64_ARRAY.read(in));
    }
    attributes.addAll(in.optionalDictionary());
    LinalgSyntax.setAttributes(in, state, attributes);
    state.operands("operands", operands.all());
    state.types(
        "results",
        Values.types(operands.outputs()).stream().filter(TensorType.class::isInstance).toList());
    return operands;
  }

  private static void printHead(Operation op, String list, OpAsmPrinter out) {
    LinalgSyntax.printOperands(op, out);
    if (!list.isEmpty()) {
      AttrConstraints.I64_ARRAY.print(Ops.get(op, list), out.text(" " + list + " = "));
      out.text(' ');
    }
    out.attributes(op, List.of(), " {");
  }

  private static void printWithBody(
      Operation op, String list, boolean accumulates, OpAsmPrinter out) {
    boolean isShort = ShortBody.print(op, accumulates, out);
    printHead(op, list, out);
    if (!isShort) {
      out.indented(
          () -> {
            out.newLine().text('(');
            out.list(op.body().entry().arguments(), each -> out.parameter(each, List.of()));
            out.text(") ").region(op.body(), OpAsmPrinter.RegionStyle.WITHOUT_ARGUMENTS);
          });
    }
  }

  private static int rankOf(Operation op, int operand) {
    return Tensors.shapeOf(op.operand(operand)).size();
  }

  /** Returns the map that leaves out the listed dimensions of the operand with the higher rank. */
  private static AffineMap without(Operation op, int higher) {
    Set<Long> dropped = Set.copyOf(Ops.numbers(op, "dimensions"));
    int rank = rankOf(op, higher);
    return LinalgSyntax.projection(
        rank, IntStream.range(0, rank).filter(at -> !dropped.contains((long) at)));
  }

  private static AffineMap inverse(List<Long> permutation) {
    int[] inverse = new int[permutation.size()];
    for (int at = 0; at < inverse.length; at++) {
      inverse[permutation.get(at).intValue()] = at;
    }
    return LinalgSyntax.projection(inverse.length, Arrays.stream(inverse));
  }

  private static void requireShape(Operation op, int operand, List<Long> shape) {
    if (!Tensors.shapeOf(op.operand(operand)).equals(shape)) {
      String format = "the shape of operand %s of %s does not follow from those of the others";
      throw VerifierException.ofType(op, format, operand, op);
    }
  }

  private static void checkMap(Operation op) {
    for (int index = 1; index < op.numOperands(); index++) {
      requireShape(op, index, Tensors.shapeOf(op.operand(0)));
    }
  }

  private static void checkReduce(Operation op) {
    int inputs = op.numOperands() / 2;
    List<Long> dimensions = Ops.numbers(op, "dimensions");
    Ops.require(op, op.numOperands() % 2 == 0, "%s needs an output for each input");
    Ops.require(
        op,
        dimensions.equals(dimensions.stream().sorted().toList()),
        "the dimensions of %s must be in increasing order");
    for (int index = 0; index < inputs; index++) {
      requireShape(op, index, Tensors.shapeOf(op.operand(0)));
      checkDropped(op, index, inputs + index);
    }
  }

  private static void checkDropped(Operation op, int higher, int lower) {
    List<Long> shape = Tensors.shapeOf(op.operand(higher));
    Ops.require(
        op,
        areDistinctBelow(Ops.numbers(op, "dimensions"), shape.size()),
        "the dimensions of %s must be distinct, and within the rank");
    AffineMap kept = without(op, higher);
    requireShape(op, lower, Lists.map(kept.results(), each -> shape.get(kept.positionOf(each))));
  }

  private static void checkTranspose(Operation op) {
    List<Long> shape = Tensors.shapeOf(op.operand(0));
    List<Long> permutation = Ops.numbers(op, "permutation");
    Ops.require(
        op,
        permutation.size() == shape.size() && areDistinctBelow(permutation, shape.size()),
        "%s needs a permutation of the dimensions of its input");
    requireShape(op, 1, Lists.map(permutation, at -> shape.get(at.intValue())));
  }

  static boolean areDistinctBelow(List<Long> dimensions, int rank) {
    return dimensions.stream().filter(at -> at >= 0 && at < rank).distinct().count()
        == dimensions.size();
  }
}
