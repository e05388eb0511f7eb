package dev.stride.core.dialect.vector;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MultiVectorType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.DynamicIndexList;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.ValueLayout;
import java.util.Collections;
import java.util.List;

/** Declares the operations that build vectors from their parts, and take them apart. */
public final class ElementOps {
  /** The position of an extract or an insert. */
  public static final DynamicIndexList POSITION =
      new DynamicIndexList("dynamic_position", "static_position", '[', ']');

  private static final TypeConstraint ONE_DIMENSIONAL =
      VectorTypes.that("a vector of one dimension", type -> type.rank() == 1);
  private static final TypeConstraint SCALABLE =
      VectorTypes.that(
          "a scalable vector of one dimension", type -> type.scalable().equals(List.of(true)));

  public static final DeclaredOp EXTRACT =
      Declaration.of("vector.extract")
          .operand("source", VectorTypes.ANY_RANK)
          .with(POSITION::declare)
          .result("result", TypeConstraint.ANY)
          .format(" $source$dynamic_position$attributes : type($result) from type($source)")
          .verifier(op -> checkPart(op, op.operand(0), op.result()))
          .semantics(Rearrangement::translateAtPosition)
          .pure()
          .build();

  public static final DeclaredOp INSERT =
      Declaration.of("vector.insert")
          .operand("value", TypeConstraint.ANY)
          .operand("dest", VectorTypes.ANY_RANK)
          .with(POSITION::declare)
          .result("result", TypeConstraint.sameAs("dest"))
          .format(" $value, $dest $dynamic_position$attributes : type($value) into type($dest)")
          .verifier(op -> checkPart(op, op.operand(1), op.operand(0)))
          .semantics(Rearrangement::translateAtPosition)
          .pure()
          .build();

  public static final DeclaredOp FROM_ELEMENTS =
      Declaration.of("vector.from_elements")
          .variadicOperand("elements", TypeConstraint.elementOf("dest"))
          .result("dest", VectorTypes.FIXED)
          .format(" $elements$attributes : type($dest)")
          .verifyThat(
              op -> op.numOperands() == VectorTypes.count(op.result()),
              "needs one operand for each element")
          .semantics(Rearrangement::translate)
          .pure()
          .build();

  public static final DeclaredOp TO_ELEMENTS =
      Declaration.of("vector.to_elements")
          .operand("source", VectorTypes.ANY_RANK)
          .variadicResult("elements", TypeConstraint.elementOf("source"))
          .custom("type", ElementOps::readSourceType, (op, out) -> out.typesOf(op.operands()))
          .format(" $source$attributes : $type")
          .verifyThat(
              op -> op.numResults() == VectorTypes.count(op.operand(0)),
              "needs one result for each element")
          .semantics(
              (op, code) ->
                  code.perform(
                      op.results(), op.operands(), (frame, in) -> VectorTypes.lanes(in[0])))
          .pure()
          .build();

  public static final DeclaredOp STEP =
      Declaration.of("vector.step")
          .result(
              "result",
              VectorTypes.that(
                  "a vector of index with one dimension",
                  type -> type.rank() == 1 && type.element() == IndexType.INDEX))
          .format("$attributes : type($result)")
          .semantics(ElementOps::step)
          .pure()
          .build();

  static final List<DeclaredOp> ALL =
      List.of(
          EXTRACT,
          INSERT,
          FROM_ELEMENTS,
          TO_ELEMENTS,
          STEP,
          Declaration.of("vector.vscale")
              .result("result", TypeConstraint.INDEX)
              .format("$attributes")
              .resultNames("vscale")
              .pure()
              .build(),
          Declaration.of("vector.scalable.extract")
              .operand("source", SCALABLE)
              .result("result", ONE_DIMENSIONAL)
              .attr("pos", AttrConstraints.I64)
              .format(" $source[$pos]$attributes : type($result) from type($source)")
              .verifier(op -> checkScalablePart(op, op.operand(0), op.result()))
              .pure()
              .build(),
          Declaration.of("vector.scalable.insert")
              .operand("value", ONE_DIMENSIONAL)
              .operand("dest", SCALABLE)
              .result("result", TypeConstraint.sameAs("dest"))
              .attr("pos", AttrConstraints.I64)
              .format(" $value, $dest[$pos]$attributes : type($value) into type($dest)")
              .verifier(op -> checkScalablePart(op, op.operand(1), op.operand(0)))
              .pure()
              .build());

  private ElementOps() {}

  private static void checkPart(Operation op, Value whole, Value part) {
    List<Long> position = POSITION.numbers(op);
    MultiVectorType type = VectorTypes.of(whole);
    Ops.require(op, position.size() <= type.rank(), "%s has more indices than dimensions");
    for (int at = 0; at < position.size(); at++) {
      long index = position.get(at);
      Ops.require(
          op,
          index == ShapedType.DYNAMIC
              || (index >= Rearrangement.POISON && index < type.shape().get(at)),
          "each index of %s must be inside its dimension, or -1 for poison");
    }
    Type expected = VectorTypes.dropFront(type, position.size());
    boolean isWrapped =
        op.kind() == EXTRACT && part.type().equals(new VectorType(1, false, expected));
    if (!isWrapped && !Type.same(expected, part.type())) {
      throw VerifierException.ofType(
          op, "the position of %s holds a %s, not a %s", op, expected, part.type());
    }
  }

  private static void checkScalablePart(Operation op, Value whole, Value part) {
    Ops.require(op, VectorTypes.haveSameElement(whole, part), "%s must keep the element type");
    Ops.require(
        op,
        Long.remainderUnsigned(Ops.number(op, "pos"), VectorTypes.count(part)) == 0,
        "the position of %s must be a multiple of the length of the part");
  }

  private static void readSourceType(OpAsmParser in, OperationState state) {
    int position = in.position();
    Type type = in.type();
    MultiVectorType vector = VectorTypes.of(type);
    if (vector.elementCount() > ValueLayout.MAX_SCALARS) {
      throw in.error(position, "%s has too many elements to make a result of each", type);
    }
    // A short line makes many values, so they are not covered by the size of the input.
    in.context().budget().allocate(vector.elementCount() * Long.SIZE);
    state.type("source", type);
    state.types("elements", Collections.nCopies((int) vector.elementCount(), vector.element()));
  }

  private static void step(Operation op, Assembler code) {
    ValueLayout layout = code.layout(op.result());
    code.compute(
        op,
        (machine, in) ->
            AggregateValue.of(layout.scalars(), lane -> Numbers.of(lane, layout.lane().width())));
  }
}
