package dev.stride.core.dialect.declare;

import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.VerifierException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Handles the cases of {@code cf.switch} and {@code llvm.switch}: {@code 1: ^bb1(%a : i32)}. */
public final class SwitchCases {
  public static final String VALUES = "case_values";
  private static final String SIZES = "case_operand_segments";

  private SwitchCases() {}

  /** Declares the operand {@code flag} and the successors {@code otherwise} and {@code cases}. */
  public static Declaration declare(Declaration declaration, TypeConstraint flag) {
    return declaration
        .operand("flag", flag)
        .successor("otherwise")
        .variadicSuccessors("cases", SIZES)
        .optionalAttr(
            VALUES, AttrConstraints.denseElements("dense integers", IntegralType.class::isInstance))
        .elidedAttrs(VALUES)
        .switchLike(op -> values(op).stream().map(IntegerAttribute::signedValue).toList())
        .pure()
        .verifier(SwitchCases::check);
  }

  /**
   * Tests that no operand of the group prints as {@code %name#1}. mlir-opt prints that in some
   * places of a switch where it cannot read it back.
   */
  public static Predicate<Operation> hasPlainNamesIn(String group) {
    return op ->
        Ops.values(op, group).stream()
            .noneMatch(
                value -> value instanceof OpResult result && result.owner().numResults() > 1);
  }

  private static void check(Operation op) {
    DenseElements values = (DenseElements) Ops.find(op, VALUES);
    long count = values == null ? 0 : values.shaped().elementCount();
    Ops.require(op, count == op.numSuccessors() - 1, "%s needs one value for each of its cases");
    if (values != null && !Type.same(values.shaped().element(), op.operand(0).type())) {
      throw VerifierException.ofType(
          op, "the cases of %s must have the type %s", op, op.operand(0).type());
    }
  }

  /** Returns the case value of each successor after the default. */
  public static List<IntegerAttribute> values(Operation op) {
    return IntStream.range(0, op.numSuccessors() - 1)
        .mapToObj(index -> (IntegerAttribute) ((DenseElements) Ops.get(op, VALUES)).get(index))
        .toList();
  }

  /** Returns the attribute for these case values, or null if there are none. */
  public static @Nullable DenseElements pack(Type type, List<IntegerAttribute> values) {
    return values.isEmpty()
        ? null
        : DenseElements.of(new VectorType(values.size(), false, type), values);
  }

  /** Reads comma-separated cases, or none unless {@code any} is true. */
  public static void read(OpAsmParser in, OperationState state, boolean any) {
    if (!(state.type("flag") instanceof IntegralType type) || type.width() > Short.MAX_VALUE) {
      throw in.error(
          in.position(), "a switch needs an integer of at most %s bits", Short.MAX_VALUE);
    }
    List<IntegerAttribute> values = new ArrayList<>();
    List<List<Value>> forwarded = new ArrayList<>();
    for (boolean more = any; more; more = in.accept(',')) {
      in.context().budget().allocate(type.width() / Byte.SIZE);
      values.add(IntegerAttribute.of(type, in.bigInteger()));
      in.expect(':');
      state.successor(in.successor());
      forwarded.add(in.forwardedOperands());
    }
    state.operands("cases", forwarded.stream().flatMap(List::stream).toList());
    state.set(SIZES, SuccessorOperands.sizesOf(forwarded)).set(VALUES, pack(type, values));
  }

  /** Prints each case on a new line. From index {@code first} on, a comma precedes it. */
  public static void print(
      Operation op, OpAsmPrinter out, int first, Function<IntegerAttribute, BigInteger> number) {
    List<IntegerAttribute> values = values(op);
    List<List<Value>> forwarded = SuccessorOperands.forwarded(op);
    for (int index = 0; index < values.size(); index++) {
      out.text(index >= first ? "," : "").newLine();
      out.text("  ").text(number.apply(values.get(index)).toString());
      out.text(": ").successor(op.successor(index + 1), forwarded.get(index + 1));
    }
  }
}
