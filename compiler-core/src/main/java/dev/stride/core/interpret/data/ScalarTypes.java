package dev.stride.core.interpret.data;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import dev.stride.core.support.Spelling;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the type of a buffer's cell, in the spelling of either language. */
final class ScalarTypes {
  private static final Pattern INTEGER = Pattern.compile("[su]?i([1-9]\\d{0,4})");

  private ScalarTypes() {}

  static Type parse(String name, String where) {
    Matcher integer = INTEGER.matcher(name);
    if (integer.matches()) {
      return IntegerType.of(Integer.parseInt(integer.group(1)));
    }
    for (FloatType type : FloatType.values()) {
      if (name.equals(type.mlirName())
          || (type.existsInLlvm() && name.equals(type.name().toLowerCase(Locale.ROOT)))) {
        return type;
      }
    }
    return switch (name) {
      case "index" -> IndexType.INDEX;
      case "ptr", "!llvm.ptr" -> PointerType.DEFAULT;
      default ->
          throw new ArgumentException(
              "%s has the type '%s', but it must be an integer, a floating-point type or 'ptr'"
                  .formatted(where, Spelling.abbreviate(name)));
    };
  }
}
