package dev.stride.core.text.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.dialect.builtin.attribute.PackedNumbers;
import dev.stride.core.dialect.builtin.attribute.ResourceElements;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Properties;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a file holds besides its operations. It is stored as the top-level module's properties.
 *
 * @param resources a string or boolean for each section, group and key
 */
record FileContents(
    PinnedAliases pinnedAliases, Map<String, Map<String, Map<String, Attribute>>> resources)
    implements Properties {
  /** The numbers follow four bytes that give their alignment. */
  private static final Pattern BLOB = Pattern.compile("0x\\p{XDigit}{8}(?:\\p{XDigit}{2})*+");

  /** Returns the numbers in a resource's blob, or null if it has none or they do not fit. */
  @Nullable DenseElements blobOf(ResourceElements resource) {
    Attribute blob =
        resources
            .getOrDefault("dialect_resources", Map.of())
            .getOrDefault("builtin", Map.of())
            .get(resource.name());
    ShapedType type = requireNonNull(ShapedType.of(resource.type()));
    if (!(blob instanceof StringAttribute hex
        && BLOB.matcher(hex.value()).matches()
        && (type.element() instanceof IntegralType || type.element() instanceof FloatType))) {
      return null;
    }
    byte[] bytes =
        HexFormat.of().parseHex(hex.value(), 2 + 2 * Integer.BYTES, hex.value().length());
    PackedNumbers numbers = new PackedNumbers(type.element(), bytes);
    return numbers.size() == type.elementCount()
        ? new DenseElements(resource.type(), numbers)
        : null;
  }
}
