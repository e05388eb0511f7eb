package dev.stride.core.polyhedral.extract.mlir;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.DescriptorField;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Numbering;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the parameters of a SCoP: invariant integers, fields of memref descriptors, and
 * addresses.
 */
public final class Parameters {
  /** The aligned pointer of a memref, as an unsigned integer. */
  public record Address(Value memref) {}

  /** No machine addresses more elements. */
  private static final int SIZE_BITS = 48;

  private static final int MAX_POISON_DEPTH = 6;
  private static final int POISON_FLAGS = Flags.NSW | Flags.NUW | Flags.EXACT | Flags.NNEG;

  private final Numbering<Object> sources = new Numbering<>();

  /** Returns the {@link Value}, {@link DescriptorField} or {@link Address} behind a parameter. */
  public Object sourceOf(Symbol.Parameter parameter) {
    return sources.items().get(parameter.id());
  }

  /**
   * Returns null for what may be poison, since the check would branch on it where the original need
   * not.
   */
  @Nullable Polynomial of(Value value) {
    int width = ((IntegralType) value.type()).width();
    return mayBePoison(value, MAX_POISON_DEPTH) ? null : number(value, width, width > 1);
  }

  Polynomial of(DescriptorField field) {
    return field.part() == DescriptorField.Part.SIZE
        ? number(field, SIZE_BITS, false)
        : number(field, Long.SIZE, true);
  }

  Polynomial addressOf(Value memref) {
    return number(new Address(memref), Long.SIZE, false);
  }

  private Polynomial number(Object source, int width, boolean isSigned) {
    return new Symbol.Parameter(sources.numberOf(source), width, isSigned).toPolynomial();
  }

  private static boolean mayBePoison(Value value, int depth) {
    Operation op = value.definingOp();
    return Values.isPoison(value)
        || (op != null
            && depth > 0
            && value.type() instanceof IntegralType
            && RegionValues.isPure(op)
            && ((op.flags() & POISON_FLAGS) != 0
                || op.operands().stream()
                    .distinct()
                    .limit(4)
                    .anyMatch(each -> mayBePoison(each, depth - 1))));
  }

  String nameOf(Symbol.Parameter parameter, Notation notation) {
    Object source = sourceOf(parameter);
    if (source instanceof DescriptorField field) {
      String part = field.part().name().toLowerCase(Locale.ROOT);
      return nameOf(field.memref(), notation)
          + "_"
          + part
          + (field.part() == DescriptorField.Part.OFFSET ? "" : field.dimension());
    }
    return nameOf(
        source instanceof Address address ? MemRefArray.namesakeOf(address.memref) : (Value) source,
        notation);
  }

  private static String nameOf(Value value, Notation notation) {
    return notation.describe(value).substring(1);
  }
}
