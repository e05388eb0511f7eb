package dev.stride.core.polyhedral.extract.mlir;

import dev.stride.core.analysis.alias.Speculation;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.DescriptorField;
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
    return Speculation.mayBeMadePoison(value) ? null : number(value, width, width > 1);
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
