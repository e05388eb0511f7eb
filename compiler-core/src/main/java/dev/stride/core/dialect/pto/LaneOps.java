package dev.stride.core.dialect.pto;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.SignfulType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.semantics.FloatFunctions;
import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Declares the lane-wise arithmetic of {@code pto}. An inactive lane yields zero. */
final class LaneOps {
  private static final Set<String> BITWISE = Set.of("vand", "vor", "vxor", "vnot");

  private static final DeclaredOp BROADCAST =
      PtoConstraints.declare("vbr")
          .operand("right", PtoConstraints.SCALAR)
          .result("result", PtoConstraints.VECTOR)
          .with(LaneOps::takesElement)
          .format(" $right$attributes : type($right) -> type($result)")
          .semantics(LaneOps::broadcast)
          .pure()
          .build();

  private static final DeclaredOp DUPLICATE =
      RegisterOps.declare("vdup", "?M>V", "")
          .optionalAttr("position", AttrConstraints.STRING)
          .verifyThat(
              op ->
                  op.operand(0).type().equals(op.result().type())
                      || PtoType.widthOf(op.operand(0).type()) > 0,
              "needs a number, or a vector of its result's type")
          .semantics(LaneOps::duplicate)
          .pure()
          .build();

  static final List<DeclaredOp> ALL =
      Dialect.join(
          Dialect.family(
              "vadd vsub vmul vdiv vmax vmin vsel vand vor vxor",
              name -> binary(name, TypeConstraint.sameAs("left"))),
          Dialect.family(
              "vadds vmuls vmaxs vmins",
              name -> binary(name, PtoConstraints.SCALAR).with(LaneOps::takesElement)),
          Dialect.family("vabs vexp vln vsqrt vrelu vneg vnot", LaneOps::unary),
          List.of(BROADCAST, DUPLICATE));

  private LaneOps() {}

  private static Declaration unary(String name) {
    return masked(PtoConstraints.declare(name).operand("left", PtoConstraints.VECTOR), name)
        .format(" $left, $mask$attributes : type($left), type($mask) -> type($result)");
  }

  private static Declaration binary(String name, TypeConstraint right) {
    return masked(
            PtoConstraints.declare(name)
                .operand("left", PtoConstraints.VECTOR)
                .operand("right", right),
            name)
        .format(
            " $left, $right, $mask$attributes : type($left), type($right), type($mask) -> type($result)");
  }

  private static Declaration masked(Declaration declaration, String name) {
    return declaration
        .operand("mask", PtoConstraints.MASK)
        .result("result", TypeConstraint.sameAs("left"))
        .semantics((op, code) -> translate(op, name, code))
        .pure();
  }

  /**
   * Requires a scalar of the element type. Any integer of the same width is accepted too, because
   * {@code arith} has no constants of types such as {@code ui32}.
   */
  private static Declaration takesElement(Declaration declaration) {
    return declaration.verifyThat(
        op -> {
          Type scalar = Ops.value(op, "right").type();
          Type element = ((PtoType.Register) op.result().type()).element();
          return scalar.equals(element) || areAlike(scalar, element);
        },
        "needs a scalar of its vector's element type");
  }

  private static void broadcast(Operation op, Assembler code) {
    ValueLayout vector = code.layout(op.result());
    code.compute(op, (machine, in) -> vector.build(lane -> in[0]));
  }

  /** Fills the active lanes with a scalar, or with the lowest or highest lane of a vector. */
  private static void duplicate(Operation op, Assembler code) {
    Type element = ((PtoType.Register) op.result().type()).element();
    Type input = op.operand(0).type();
    if (!(input instanceof PtoType.Register)
        && !input.equals(element)
        && !areAlike(input, element)) {
      RegisterOps.callUnknown(op, code);
      return;
    }
    ValueLayout vector = code.layout(op.result());
    int bytes = (int) AccessExecution.bytesOf(element);
    boolean isHighest = Ops.has(op, "position") && Ops.string(op, "position").equals("HIGHEST");
    int source = isHighest ? (int) vector.count() - 1 : 0;
    code.compute(
        op,
        (machine, in) -> {
          RuntimeValue value = in[0] instanceof AggregateValue lanes ? lanes.get(source) : in[0];
          return AggregateValue.of(
              (int) vector.count(),
              lane ->
                  ((AggregateValue) in[1]).get(lane * bytes) instanceof Bits on
                      ? (on.value() != 0 ? value : vector.lane().zero())
                      : RuntimeValue.POISON);
        });
  }

  private static boolean areAlike(Type scalar, Type element) {
    return scalar instanceof IntegralType
        && element instanceof IntegralType
        && PtoType.widthOf(scalar) == PtoType.widthOf(element);
  }

  private static void translate(Operation op, String name, Assembler code) {
    if (BITWISE.contains(name)
        && !(((PtoType.Register) op.result().type()).element() instanceof IntegralType)) {
      RegisterOps.callUnknown(op, code);
      return;
    }
    ValueLayout vector = code.layout(op.result());
    Type element = ((PtoType.Register) op.result().type()).element();
    int bytes = (int) AccessExecution.bytesOf(element);
    boolean selects = name.equals("vsel");
    RuntimeValue zero = vector.lane().zero();
    Computation function =
        selects
            ? (machine, in) -> in[0]
            : functionOf(op, name.replaceFirst("(?<!ab)s$", ""), element, vector.lane());
    code.compute(
        op,
        (machine, in) ->
            AggregateValue.of(
                (int) vector.count(),
                lane -> {
                  RuntimeValue left = ((AggregateValue) in[0]).get(lane);
                  RuntimeValue right =
                      in.length == 2
                          ? zero
                          : in[1] instanceof AggregateValue other ? other.get(lane) : in[1];
                  if (!(((AggregateValue) in[in.length - 1]).get(lane * bytes)
                      instanceof Bits on)) {
                    return RuntimeValue.POISON;
                  }
                  return on.value() != 0
                      ? function.apply(machine, new RuntimeValue[] {left, right})
                      : selects ? right : zero;
                }));
  }

  /** Returns the function of two lanes. For a unary operation, the second is zero. */
  private static Computation functionOf(Operation op, String name, Type element, ValueLayout lane) {
    if (element instanceof FloatType type) {
      String function =
          switch (name) {
            case "vmax", "vrelu" -> "maxnum";
            case "vmin" -> "minnum";
            case "vln" -> "log";
            case "vexp", "vsqrt" -> name.substring(1);
            default -> "f" + name.substring(1);
          };
      int arity = requireNonNull(FloatFunctions.find(function)).arity();
      Computation defined = FloatFunctions.named(function, type);
      return Lanes.total(lane, (machine, in) -> defined.apply(machine, Arrays.copyOf(in, arity)));
    } else if (!(element instanceof IntegralType)) {
      throw Assembler.unsupported(op);
    }
    return onIntegers(op, name, !(element instanceof SignfulType type) || type.signed(), lane);
  }

  private static Computation onIntegers(
      Operation op, String name, boolean signed, ValueLayout lane) {
    IntegerOperator operator =
        switch (name) {
          case "vadd" -> IntegerOperator.ADD;
          case "vsub" -> IntegerOperator.SUB;
          case "vand" -> IntegerOperator.AND;
          case "vor" -> IntegerOperator.OR;
          case "vxor", "vnot" -> IntegerOperator.XOR;
          case "vmul", "vneg" -> IntegerOperator.MUL;
          case "vdiv" -> signed ? IntegerOperator.SDIV : IntegerOperator.UDIV;
          case "vmax", "vrelu", "vabs" -> signed ? IntegerOperator.SMAX : IntegerOperator.UMAX;
          case "vmin" -> signed ? IntegerOperator.SMIN : IntegerOperator.UMIN;
          default -> throw Assembler.unsupported(op);
        };
    boolean negates = signed && name.equals("vabs");
    boolean takesMinusOne = name.equals("vneg") || name.equals("vnot");
    // These operations are pure, so a division by zero yields poison and does not trap.
    return Lanes.flagged(
        operator.isDivRem() ? Flags.EXACT : 0,
        lane,
        (machine, in) -> {
          BigInteger left = Numbers.signed(in[0]);
          BigInteger right =
              takesMinusOne
                  ? BigInteger.ONE.negate()
                  : negates ? left.negate() : Numbers.signed(in[1]);
          BigInteger result = operator.apply(left, right, lane.width());
          return result == null ? RuntimeValue.POISON : Numbers.of(result, lane.width());
        });
  }
}
