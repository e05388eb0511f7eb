package dev.stride.core.dialect.llvm.semantics;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.attribute.FloatClasses;
import dev.stride.core.dialect.llvm.attribute.LlvmAttribute;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.ForwardReference;
import dev.stride.core.ir.FunctionLike;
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
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The constraints that attributes or metadata put on a value, which is poison if it breaks one.
 *
 * @param noUndef whether poison and {@code undef} are undefined behaviour
 * @param bytes the number of dereferenceable bytes, unless the pointer is null
 * @param ranges the bounds of half-open ranges in pairs, or empty to allow any integer
 * @param excludedClasses the {@code nofpclass} mask, in the bits of {@link Floats#classOf}
 */
public record ValueGuarantee(
    boolean noUndef,
    boolean nonNull,
    long alignment,
    long bytes,
    List<BigInteger> ranges,
    long excludedClasses) {
  public static final ValueGuarantee NONE = new ValueGuarantee(false, false, 0, 0, List.of(), 0);

  public static final ValueGuarantee NON_NULL = new ValueGuarantee(true, true, 0, 0, List.of(), 0);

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

  /**
   * Like {@link #of(AttributeSet)}, where a dereferenceable pointer at {@code user} may be null.
   */
  public static ValueGuarantee of(AttributeSet attributes, Operation user) {
    ValueGuarantee all = of(attributes);
    return all.nonNull && !attributes.has(AttributeKind.NONNULL) && FunctionLike.isNullValidAt(user)
        ? new ValueGuarantee(all.noUndef, false, all.alignment, all.bytes, List.of(), 0)
        : all;
  }

  /** Returns the constraints in the metadata of a load or call. */
  public static ValueGuarantee of(Operation op) {
    if (op.discardableAttrs().isEmpty()) {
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
    return Attachments.elements(Attachments.find(op, kind)).stream()
        .map(Attachments::integer)
        .filter(Objects::nonNull)
        .map(IntegerAttribute::signedValue)
        .toList();
  }

  /** Returns true if a defined scalar meets the constraints. */
  public boolean admits(RuntimeValue scalar, ValueLayout layout) {
    if (scalar instanceof Pointer pointer) {
      return (!nonNull || pointer.address() != 0)
          && (alignment <= 1 || pointer.address() % alignment == 0);
    } else if (layout.type() instanceof FloatType type) {
      return excludedClasses == 0 || (Floats.classOf(scalar, type) & excludedClasses) == 0;
    }
    BigInteger mask = ranges.isEmpty() ? BigInteger.ZERO : Numbers.ones(layout.width());
    for (int index = 0; index + 1 < ranges.size(); index += 2) {
      BigInteger from = ranges.get(index);
      BigInteger offset = Numbers.signed(scalar).subtract(from).and(mask);
      if (offset.compareTo(ranges.get(index + 1).subtract(from).and(mask)) < 0) {
        return true;
      }
    }
    return ranges.isEmpty();
  }

  /** Returns the value, or poison if it breaks a constraint. Messages call it {@code role}. */
  public RuntimeValue enforce(
      RuntimeValue value, ValueLayout layout, String role, Machine machine) {
    if (value instanceof AggregateValue) {
      return layout.map(value, (scalar, each) -> enforce(each, scalar, role, machine));
    } else if (noUndef) {
      Numbers.require(value, role);
    }
    if (value == RuntimeValue.POISON
        || (value instanceof PartialBits partial
            ? mayBreak(partial, layout, machine)
            : !admits(value, layout))) {
      if (noUndef) {
        throw StopException.undefined("%s is not what its attributes or metadata promise", role);
      }
      return RuntimeValue.POISON;
    } else if (bytes > 0
        && value instanceof Pointer pointer
        && (pointer.address() != 0 || machine.isNullValid())) {
      machine.memory().locate(pointer, bytes, 1, "promise");
    }
    return value;
  }

  /** Returns true if undef bits can break a constraint. A target must find such a value. */
  private boolean mayBreak(PartialBits value, ValueLayout layout, Machine machine) {
    if (!machine.choices().isTarget()) {
      return nonNull || alignment > 1 || !ranges.isEmpty() || excludedClasses != 0;
    }
    return Stream.concat(Stream.of(BigInteger.ZERO, value.undef()), ranges.stream())
        .anyMatch(bits -> !admits(value.with(bits), layout));
  }

  /** Emits a step that enforces the constraints on the value, for all later uses. */
  public void emit(Value value, String role, Assembler code) {
    if (!equals(NONE)) {
      ValueLayout layout = code.layout(value);
      code.compute(
          value,
          List.of(value),
          (machine, in) -> {
            if (bytes > 0 && in[0] instanceof Pointer pointer) {
              machine.monitor().pinned(pointer);
            }
            return enforce(in[0], layout, role, machine);
          });
    }
  }

  /** Returns a copy of the value on which the constraints are enforced, for a single use. */
  public Value apply(Value value, String role, Context context, Assembler code) {
    if (equals(NONE)) {
      return value;
    }
    ValueLayout layout = code.layout(value);
    Value copy = new ForwardReference(context, value.type());
    code.compute(copy, List.of(value), (machine, in) -> enforce(in[0], layout, role, machine));
    return copy;
  }
}
