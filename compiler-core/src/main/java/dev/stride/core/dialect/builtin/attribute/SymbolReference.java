package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Attribute;
import java.util.List;

/** Refers to a symbol, written {@code @outer::@inner}, like {@code mlir::SymbolRefAttr}. */
public record SymbolReference(List<String> path) implements Attribute {
  public static SymbolReference to(String name) {
    return new SymbolReference(List.of(name));
  }
}
