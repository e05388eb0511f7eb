package dev.stride.core.dialect.llvm.attribute;

import dev.stride.core.ir.Type;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An attribute with its argument, if any, like {@code llvm::Attribute}.
 *
 * @param number an alignment, a byte count, or {@link MemoryEffects} bits
 * @param text any other argument as opt prints it, or the whole of a string attribute
 * @param type the argument of a type attribute such as {@code byval}, or the type of a range
 */
public record LlvmAttribute(AttributeKind kind, long number, String text, @Nullable Type type) {
  private static final List<LlvmAttribute> BARE =
      Arrays.stream(AttributeKind.values()).map(kind -> of(kind, 0)).toList();

  /** The order in which opt prints. It ignores arguments, so repeated attributes compare equal. */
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

  /** Compares the keys of two string attributes. Returns 0 for any other kind. */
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
