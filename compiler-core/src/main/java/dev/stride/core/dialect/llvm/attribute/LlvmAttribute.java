package dev.stride.core.dialect.llvm.attribute;

import dev.stride.core.ir.Type;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One attribute with its argument, if it has one.
 *
 * @param number an alignment, a count of bytes, or {@link MemoryEffects} bits
 * @param text any other argument as opt writes it, or the whole of a string attribute
 * @param type the argument of {@code byval} and its like, or the type of a {@code range}
 */
public record LlvmAttribute(AttributeKind kind, long number, String text, @Nullable Type type) {
  private static final List<LlvmAttribute> BARE =
      Arrays.stream(AttributeKind.values()).map(kind -> of(kind, 0)).toList();

  /** opt's order. Two attributes that tie are the same attribute with different arguments. */
  static final Comparator<LlvmAttribute> ORDER =
      (left, right) ->
          left.kind != right.kind ? left.kind.compareTo(right.kind) : compareKeys(left, right);

  public static LlvmAttribute of(AttributeKind kind) {
    return BARE.get(kind.ordinal());
  }

  public static LlvmAttribute of(AttributeKind kind, long number) {
    return new LlvmAttribute(kind, number, "", null);
  }

  public static LlvmAttribute of(AttributeKind kind, String text) {
    return new LlvmAttribute(kind, 0, text, null);
  }

  /** Compares two attributes of one kind. Only strings have keys, which end at the second quote. */
  private static int compareKeys(LlvmAttribute left, LlvmAttribute right) {
    for (int index = 1; left.kind == AttributeKind.STRING; index++) {
      int first = left.text.charAt(index) == '"' ? 0 : left.text.charAt(index);
      int second = right.text.charAt(index) == '"' ? 0 : right.text.charAt(index);
      if (first != second || first == 0) {
        return first - second;
      }
    }
    return 0;
  }
}
