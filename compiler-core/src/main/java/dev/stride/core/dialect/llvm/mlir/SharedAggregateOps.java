package dev.stride.core.dialect.llvm.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.constant.ConstantAggregate;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.AggregateOp;
import dev.stride.core.dialect.llvm.instruction.VectorOp;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.KeywordConstant;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.VerifierException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds MLIR's syntax and rules to the vector and aggregate instructions. */
final class SharedAggregateOps {
  private static final int UNDEFINED_LANE = -1;

  static final List<DeclaredOp> ALL =
      List.of(
          member(
                  Declaration.forInstruction(AggregateOp.EXTRACT)
                      .operand("container", LlvmRules.AGGREGATE)
                      .result("member", TypeConstraint.ANY),
                  "")
              .verifier(op -> checkMember(op, op.result()))
              .folder(SharedAggregateOps::foldExtractValue)
              .build(),
          member(
                  Declaration.forInstruction(AggregateOp.INSERT)
                      .operand("container", LlvmRules.AGGREGATE)
                      .operand("member", TypeConstraint.ANY),
                  " $member,")
              .result("result", TypeConstraint.sameAs("container"))
              .verifier(op -> checkMember(op, op.operand(1)))
              .build(),
          Declaration.forInstruction(VectorOp.EXTRACT)
              .operand("vector", LlvmRules.VECTOR)
              .operand("lane", TypeConstraint.INTEGER)
              .result("result", TypeConstraint.elementOf("vector"))
              .format(" $vector[$lane : type($lane)]$attributes : type($vector)")
              .build(),
          Declaration.forInstruction(VectorOp.INSERT)
              .operand("vector", LlvmRules.VECTOR)
              .operand("value", TypeConstraint.elementOf("vector"))
              .operand("lane", TypeConstraint.INTEGER)
              .result("result", TypeConstraint.sameAs("vector"))
              .format(" $value, $vector[$lane : type($lane)]$attributes : type($vector)")
              .build(),
          Declaration.forInstruction(VectorOp.SHUFFLE)
              .operand("first", LlvmRules.VECTOR)
              .operand("second", TypeConstraint.sameAs("first"))
              .variadicOperand("lanes", TypeConstraint.ANY)
              .result("result", LlvmRules.VECTOR)
              .attr("mask", AttrConstraints.I32_ARRAY)
              .derivedAttr("mask", op -> DenseArray.of(IntegerType.I32, lanes(op)))
              .onCreate(SharedAggregateOps::storeMask)
              .custom("result", SharedAggregateOps::inferShuffled, (op, out) -> {})
              .format(" $first, $second $mask$attributes : type($first) $result")
              .verifyThat(
                  op ->
                      !((VectorType) op.operand(0).type()).scalable()
                          || lanes(op).stream().allMatch(lane -> lane == 0),
                  "can only repeat lane 0 of a scalable vector")
              .build());

  private SharedAggregateOps() {}

  private static Declaration member(Declaration declaration, String start) {
    return declaration
        .attr("position", AttrConstraints.I64_ARRAY)
        .derivedAttr("position", op -> DenseArray.of(IntegerType.I64, AggregateOp.indices(op)))
        .onCreate(state -> state.op().setProperties(new AggregateOp.MemberPath(position(state))))
        .custom("infer", SharedAggregateOps::inferMember, (op, out) -> {})
        .format(start + " $container$position$attributes : type($container) $infer");
  }

  private static void inferMember(OpAsmParser in, OperationState state) {
    state.type("member", memberOf(state.op(), state.type("container"), position(state)));
  }

  private static List<Long> position(OperationState state) {
    return Ops.numbers(requireNonNull(state.get("position")));
  }

  private static Type memberOf(Operation op, Type container, List<Long> path) {
    Type type = container;
    for (long index : path) {
      Type member = Types.memberAt(type, index);
      if (member == null) {
        throw VerifierException.ofType(op, "%s has no member %s", type, index);
      }
      type = member;
    }
    return type;
  }

  private static void checkMember(Operation op, Value member) {
    Type expected = memberOf(op, op.operand(0).type(), AggregateOp.indices(op));
    if (!Type.same(expected, member.type())) {
      throw VerifierException.ofType(op, "the member has type %s, not %s", expected, member.type());
    }
  }

  private static boolean startsWith(List<Long> path, List<Long> prefix) {
    return path.size() >= prefix.size() && path.subList(0, prefix.size()).equals(prefix);
  }

  /** Folds an extractvalue of undef, poison or zero, of an extractvalue, or of an insertvalue. */
  private static @Nullable Value foldExtractValue(Operation op, Context context) {
    Operation source = op.operand(0).definingOp();
    List<Long> path = AggregateOp.indices(op);
    if (op.operand(0).constantValue() instanceof KeywordConstant constant) {
      return context.constant(new KeywordConstant(op.result().type(), constant.keyword()));
    } else if (source == null || !(source.kind() instanceof AggregateOp)) {
      return null;
    } else if (source.kind() == AggregateOp.EXTRACT) {
      return redirect(
          op,
          source.operand(0),
          Stream.concat(AggregateOp.indices(source).stream(), path.stream()).toList());
    } else if (startsWith(path, AggregateOp.indices(source))) {
      return redirect(
          op, source.operand(1), path.subList(AggregateOp.indices(source).size(), path.size()));
    }
    return null;
  }

  private static Value redirect(Operation extraction, Value container, List<Long> path) {
    if (path.isEmpty()) {
      return container;
    }
    return extraction
        .setOperands(container)
        .setProperties(new AggregateOp.MemberPath(path))
        .result();
  }

  private static void inferShuffled(OpAsmParser in, OperationState state) {
    int count = ((DenseArray) requireNonNull(state.get("mask"))).numbers().size();
    if (!(state.type("first") instanceof VectorType vector) || count == 0) {
      throw in.error(state.op().position(), "a shuffle needs vectors and at least one lane");
    }
    state.result(new VectorType(count, vector.scalable(), vector.element()));
  }

  /** Turns the mask into a third operand as in LLVM IR, with poison for an undefined lane. */
  private static void storeMask(OperationState state) {
    Operation op = state.op();
    Context context = state.context();
    if (op.numOperands() != 2) {
      throw VerifierException.of(op, "%s has %s operands, but takes 2", op, op.numOperands());
    }
    List<Constant> lanes = new ArrayList<>();
    for (long lane : Ops.numbers(requireNonNull(state.get("mask")))) {
      lanes.add(
          lane == UNDEFINED_LANE
              ? Constants.poison(context, IntegerType.I32)
              : context.integer(IntegerType.I32, lane));
    }
    boolean scalable = op.operand(0).type() instanceof VectorType vector && vector.scalable();
    Type type = new VectorType(lanes.size(), scalable, IntegerType.I32);
    op.setOperands(
        op.operand(0), op.operand(1), context.constant(new ConstantAggregate(type, lanes)));
  }

  private static List<Long> lanes(Operation shuffle) {
    return ((ConstantAggregate) requireNonNull(shuffle.operand(2).constantValue()))
        .elements().stream().map(lane -> Values.integer(lane).orElse(UNDEFINED_LANE)).toList();
  }
}
