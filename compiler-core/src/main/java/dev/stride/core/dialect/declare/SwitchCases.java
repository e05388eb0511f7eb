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

/** The {@code 1: ^bb1(%a : i32)} of a switch on an integer, which two dialects have. */
public final class SwitchCases {
  public static final String VALUES = "case_values";
  private static final String SIZES = "case_operand_segments";

  private SwitchCases() {}

  /** Declares the operand {@code flag} and the successors {@code otherwise} and {@code cases}. */
  public static Declaration declare(Declaration declaration, TypeRule flag) {
    return declaration
        .operand("flag", flag)
        .successor("otherwise")
        .furtherSuccessors("cases", SIZES)
        .optional(
            VALUES, AttributeRules.denseElements("dense integers", IntegralType.class::isInstance))
        .spells(VALUES)
        .pure()
        .checks(SwitchCases::check);
  }

  /**
   * mlir-opt cannot read back a {@code %name#1} in some places of a switch, though it prints it.
   */
  public static Predicate<Operation> hasPlainNamesIn(String group) {
    return op ->
        Ops.values(op, group).stream()
            .noneMatch(
                value -> value instanceof OpResult result && result.owner().resultCount() > 1);
  }

  private static void check(Operation op) {
    DenseElements values = (DenseElements) Ops.find(op, VALUES);
    long count = values == null ? 0 : values.shaped().elementCount();
    Ops.require(op, count == op.successorCount() - 1, "%s needs one value for each of its cases");
    if (values != null && !Type.same(values.shaped().element(), op.operand(0).type())) {
      throw VerifierException.ofType(
          op, "the cases of %s must have the type %s", op, op.operand(0).type());
    }
  }

  /** The value for each successor after the first. */
  public static List<IntegerAttribute> values(Operation op) {
    return IntStream.range(0, op.successorCount() - 1)
        .mapToObj(index -> (IntegerAttribute) ((DenseElements) Ops.get(op, VALUES)).get(index))
        .toList();
  }

  /** Null for no values. */
  public static @Nullable DenseElements pack(Type type, List<IntegerAttribute> values) {
    return values.isEmpty()
        ? null
        : DenseElements.of(new VectorType(values.size(), false, type), values);
  }

  /** Reads cases with commas between them, if {@code any}. */
  public static void read(OpReader in, OperationState draft, boolean any) {
    if (!(draft.type("flag") instanceof IntegralType type) || type.width() > Short.MAX_VALUE) {
      throw in.error(
          in.position(), "a switch needs an integer of at most %s bits", Short.MAX_VALUE);
    }
    List<IntegerAttribute> values = new ArrayList<>();
    List<List<Value>> forwarded = new ArrayList<>();
    for (boolean more = any; more; more = in.accept(',')) {
      in.context().budget().allocate(type.width() / Byte.SIZE);
      values.add(IntegerAttribute.of(type, in.bigInteger()));
      in.expect(':');
      draft.successor(in.successor());
      forwarded.add(in.forwardedOperands());
    }
    draft.operands("cases", forwarded.stream().flatMap(List::stream).toList());
    draft.set(SIZES, SuccessorOperands.sizesOf(forwarded)).set(VALUES, pack(type, values));
  }

  /**
   * Prints each case on a new line, with a comma after the line before it from {@code first} on.
   */
  public static void print(
      Operation op, OpPrinter out, int first, Function<IntegerAttribute, BigInteger> number) {
    List<IntegerAttribute> values = values(op);
    List<List<Value>> forwarded = SuccessorOperands.forwarded(op);
    for (int index = 0; index < values.size(); index++) {
      out.text(index >= first ? "," : "").newLine();
      out.text("  ").text(number.apply(values.get(index)).toString());
      out.text(": ").successor(op.successor(index + 1), forwarded.get(index + 1));
    }
  }
}
