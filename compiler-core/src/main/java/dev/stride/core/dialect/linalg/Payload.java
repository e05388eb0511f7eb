package dev.stride.core.dialect.linalg;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.ComplexType;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.UnregisteredOp;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The expression that the body of a named operation computes. The custom syntax leaves the body
 * out, so the reader builds it from this, and the printer checks that it still is this.
 */
sealed interface Payload {
  String UNARY = "exp log abs ceil floor negf reciprocal round sqrt rsqrt square tanh erf";
  String BINARY =
      "add sub mul div div_unsigned max_signed min_signed max_unsigned min_unsigned powf";
  String TERNARY = "select";

  /** For each binary function, its operation on floats, integers, booleans and complex numbers. */
  Map<String, List<String>> BINARY_OPS =
      Map.of(
          "add", List.of("arith.addf", "arith.addi", "arith.ori", "complex.add"),
          "sub", List.of("arith.subf", "arith.subi", "", "complex.sub"),
          "mul", List.of("arith.mulf", "arith.muli", "arith.andi", "complex.mul"),
          "div", List.of("arith.divf", "arith.divsi", "", "complex.div"),
          "div_unsigned", List.of("", "arith.divui", "", ""),
          "max_signed", List.of("arith.maximumf", "arith.maxsi", "arith.maxsi", ""),
          "min_signed", List.of("arith.minimumf", "arith.minsi", "arith.minsi", ""),
          "max_unsigned", List.of("", "arith.maxui", "", ""),
          "min_unsigned", List.of("", "arith.minui", "", ""),
          "powf", List.of("math.powf", "", "", ""));

  Type type();

  /** The element of the operand with this number. */
  record Argument(int number, Type type) implements Payload {}

  /** An operation of one result, with at most one attribute. */
  record Apply(String name, Type type, List<Payload> operands, Map<String, Attribute> attributes)
      implements Payload {}

  /** What stands for a function that does not apply to these elements, and says why. */
  record Invalid(String function, Type type) implements Payload {}

  static Payload constant(TypedAttribute value) {
    return new Apply("arith.constant", value.type(), List.of(), Map.of("value", value));
  }

  static Payload index(int loop) {
    Attribute dim = IntegerAttribute.of(IntegerType.I64, loop);
    return new Apply("linalg.index", IndexType.INDEX, List.of(), Map.of("dim", dim));
  }

  private static Payload apply(String name, Type type, Payload... operands) {
    return Arrays.stream(operands)
        .filter(Invalid.class::isInstance)
        .findFirst()
        .orElseGet(() -> new Apply(name, type, List.of(operands), Map.of()));
  }

  private Payload invalid(String function) {
    return this instanceof Invalid ? this : new Invalid(function, type());
  }

  /** Applies one of the functions that {@code linalg.elementwise} has as its kinds. */
  static Payload call(String function, List<Payload> in) {
    return switch (in.size()) {
      case 1 -> in.get(0).unary(function);
      case 2 -> in.get(0).binary(function, in.get(1));
      default -> apply("arith.select", in.get(1).type(), in.toArray(Payload[]::new));
    };
  }

  static int arity(String function) {
    return function.equals(TERNARY) ? 3 : BINARY_OPS.containsKey(function) ? 2 : 1;
  }

  private Payload unary(String function) {
    if (!(type() instanceof FloatType type)) {
      return invalid(function);
    }
    return switch (function) {
      case "abs" -> apply("math.absf", type, this);
      case "negf" -> apply("arith.negf", type, this);
      case "square" -> binary("mul", this);
      case "reciprocal" -> constant(FloatAttribute.nearest(type, 1)).binary("div", this);
      default -> apply("math." + function, type, this);
    };
  }

  default Payload binary(String function, Payload right) {
    int column =
        type() instanceof IntegerType integer
            ? (integer.width() == 1 ? 2 : 1)
            : type() instanceof FloatType ? 0 : type() instanceof ComplexType ? 3 : -1;
    String name = column < 0 ? "" : requireNonNull(BINARY_OPS.get(function)).get(column);
    return name.isEmpty() ? invalid(function) : apply(name, type(), this, right);
  }

  /** Converts a number to another type. The verifier reports a pair that has no conversion. */
  default Payload cast(Type to, boolean signed) {
    if (type() instanceof ComplexType from
        && to instanceof ComplexType complex
        && !from.equals(to)) {
      return apply(
          "complex.create",
          to,
          apply("complex.re", from.element(), this).cast(complex.element(), signed),
          apply("complex.im", from.element(), this).cast(complex.element(), signed));
    }
    String name = conversion(type(), to, signed ? "si" : "ui");
    return name.isEmpty() ? this : apply("arith." + name, to, this);
  }

  private static String conversion(Type from, Type to, String sign) {
    if (from instanceof FloatType source && to instanceof FloatType target) {
      return source.width() == target.width()
          ? ""
          : source.width() < target.width() ? "extf" : "truncf";
    } else if (from instanceof IntegerType source && to instanceof IntegerType target) {
      return source.equals(target) ? "" : source.width() < target.width() ? "ext" + sign : "trunci";
    } else if (to instanceof IntegerType) {
      return from instanceof FloatType
          ? "fpto" + sign
          : from == IndexType.INDEX ? "index_cast" : "";
    }
    return from instanceof IntegerType && to instanceof FloatType ? sign + "tofp" : "";
  }

  /** Appends the operations to a body, and returns the value. It must not be {@link Invalid}. */
  default Value build(Block body, OperationState owner) {
    if (!(this instanceof Apply apply)) {
      return body.arguments().get(((Argument) this).number);
    }
    Value[] operands =
        apply.operands.stream().map(each -> each.build(body, owner)).toArray(Value[]::new);
    Operation op = create(apply, operands, owner.context());
    body.append(op.withLocOf(owner.op()));
    return op.result();
  }

  private static Operation create(Apply apply, Value[] operands, Context context) {
    DeclaredOp kind = PayloadOps.find(apply.name);
    if (kind == null) {
      Operation op = new Operation(context, new UnregisteredOp(apply.name));
      return op.setOperands(operands).addResult(context, apply.type);
    }
    OperationState state = kind.newState(context).operands(operands).result(apply.type);
    apply.attributes.forEach(state::set);
    return state.finish();
  }

  /** Returns true if a value of the body is this expression, with no flag or attribute added. */
  default boolean describes(Value value, Block body) {
    if (!(this instanceof Apply apply)) {
      return this instanceof Argument argument && body.arguments().get(argument.number) == value;
    }
    Operation op = value.definingOp();
    return op != null
        && op.kind().name().equals(apply.name)
        && op.numResults() == 1
        && op.result().type().equals(apply.type)
        && op.flags() == 0
        && op.discardableAttrs().isEmpty()
        && apply.attributes.entrySet().stream()
            .allMatch(entry -> entry.getValue().equals(Ops.find(op, entry.getKey())))
        && (describeAll(apply.operands, op.operands(), body)
            || (op.hasTrait(Trait.COMMUTATIVE)
                && describeAll(apply.operands, List.of(op.operand(1), op.operand(0)), body)));
  }

  private static boolean describeAll(List<Payload> expressions, List<Value> values, Block body) {
    return expressions.size() == values.size()
        && IntStream.range(0, values.size())
            .allMatch(at -> expressions.get(at).describes(values.get(at), body));
  }
}
