package dev.stride.core.dialect.llvm.semantics;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.attribute.FloatClasses;
import dev.stride.core.dialect.llvm.attribute.LlvmAttribute;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.ForwardReference;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.PartialBits;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What attributes or metadata promise about a value. A value that breaks the promise is poison.
 *
 * @param defined whether poison and {@code undef} are undefined behaviour
 * @param bytes how many can be read through it, unless it is null
 * @param ranges pairs of bounds, of which the second is outside; none for any number
 * @param excludedClasses as {@link Floats#classOf} has them
 */
public record ValueGuarantee(
    boolean defined,
    boolean nonNull,
    long alignment,
    long bytes,
    List<BigInteger> ranges,
    long excludedClasses) {
  public static final ValueGuarantee NONE = new ValueGuarantee(false, false, 0, 0, List.of(), 0);

  public static final ValueGuarantee NON_NULL = new ValueGuarantee(false, true, 0, 0, List.of(), 0);

  public static ValueGuarantee of(AttributeSet attributes) {
    if (attributes.isEmpty()) {
      return NONE;
    }
    LlvmAttribute range = attributes.find(AttributeKind.RANGE);
    LlvmAttribute classes = attributes.find(AttributeKind.NOFPCLASS);
    return of(
        attributes.has(AttributeKind.NOUNDEF),
        attributes.has(AttributeKind.NONNULL),
        number(attributes, AttributeKind.ALIGN),
        number(attributes, AttributeKind.DEREFERENCEABLE),
        number(attributes, AttributeKind.DEREFERENCEABLE_OR_NULL),
        range == null
            ? List.of()
            : Arrays.stream(range.text().split(", ")).map(BigInteger::new).toList(),
        classes == null ? 0 : FloatClasses.parse(classes.text()));
  }

  /** From the metadata of a load or a call. */
  public static ValueGuarantee of(Operation op) {
    if (op.attributes().isEmpty()) {
      return NONE;
    }
    return of(
        Attachments.find(op, "noundef") != null,
        Attachments.find(op, "nonnull") != null,
        number(op, "align"),
        number(op, "dereferenceable"),
        number(op, "dereferenceable_or_null"),
        numbers(op, "range"),
        0);
  }

  private static ValueGuarantee of(
      boolean defined,
      boolean nonNull,
      long alignment,
      long bytes,
      long bytesOrNull,
      List<BigInteger> ranges,
      long classes) {
    return new ValueGuarantee(
        defined || bytes > 0 || bytesOrNull > 0,
        nonNull || bytes > 0,
        alignment,
        Math.max(bytes, bytesOrNull),
        ranges,
        classes);
  }

  private static long number(AttributeSet attributes, AttributeKind kind) {
    LlvmAttribute attribute = attributes.find(kind);
    return attribute == null ? 0 : attribute.number();
  }

  private static long number(Operation op, String kind) {
    List<BigInteger> numbers = numbers(op, kind);
    return numbers.isEmpty() ? 0 : numbers.get(0).longValue();
  }

  private static List<BigInteger> numbers(Operation op, String kind) {
    List<BigInteger> numbers = new ArrayList<>();
    for (Metadata element : Attachments.elements(Attachments.find(op, kind))) {
      if (element instanceof Metadata.OfConstant entry
          && entry.constant().value() instanceof IntegerAttribute number) {
        numbers.add(number.signedValue());
      }
    }
    return numbers;
  }

  /** Whether a defined scalar keeps the promise. */
  public boolean admits(RuntimeValue scalar, ValueLayout form) {
    if (scalar instanceof Pointer pointer) {
      return (!nonNull || pointer.address() != 0)
          && (alignment <= 1 || pointer.address() % alignment == 0);
    } else if (form.type() instanceof FloatType type) {
      return excludedClasses == 0 || (Floats.classOf(scalar, type) & excludedClasses) == 0;
    }
    BigInteger mask = ranges.isEmpty() ? BigInteger.ZERO : Numbers.ones(form.width());
    for (int index = 0; index + 1 < ranges.size(); index += 2) {
      BigInteger from = ranges.get(index);
      if (Numbers.signed(scalar)
              .subtract(from)
              .and(mask)
              .compareTo(ranges.get(index + 1).subtract(from).and(mask))
          < 0) {
        return true;
      }
    }
    return ranges.isEmpty();
  }

  /** The value, or poison where it breaks the promise. {@code role} names it in a message. */
  RuntimeValue enforce(RuntimeValue datum, ValueLayout form, String role, Machine machine) {
    if (datum instanceof AggregateValue) {
      return form.map(datum, (scalar, each) -> enforce(each, scalar, role, machine));
    } else if (defined) {
      Numbers.require(datum, role);
    }
    if (datum == RuntimeValue.POISON
        || (datum instanceof PartialBits ? isRestrictive() : !admits(datum, form))) {
      if (defined) {
        throw StopException.undefined("%s is not what its attributes or metadata promise", role);
      }
      return RuntimeValue.POISON;
    } else if (bytes > 0 && datum instanceof Pointer pointer && pointer.address() != 0) {
      machine.memory().locate(pointer, bytes, 1, "promise");
    }
    return datum;
  }

  private boolean isRestrictive() {
    return nonNull || alignment > 1 || !ranges.isEmpty() || excludedClasses != 0;
  }

  /** Emits the step that holds a value to the promise from here on. */
  public void emit(Value value, String role, Assembler code) {
    if (!equals(NONE)) {
      ValueLayout form = code.form(value);
      code.compute(value, List.of(value), (machine, in) -> enforce(in[0], form, role, machine));
    }
  }

  /** A value that is the given one, held to the promise, for one use of it. */
  public Value apply(Value value, String role, Context context, Assembler code) {
    if (equals(NONE)) {
      return value;
    }
    ValueLayout form = code.form(value);
    Value held = new ForwardReference(context, value.type());
    code.compute(held, List.of(value), (machine, in) -> enforce(in[0], form, role, machine));
    return held;
  }
}
