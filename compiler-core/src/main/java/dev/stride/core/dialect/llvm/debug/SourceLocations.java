package dev.stride.core.dialect.llvm.debug;

import dev.stride.core.dialect.llvm.Escapes;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.dialect.llvm.metadata.MetadataNode;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.SourceLocation;
import org.jspecify.annotations.Nullable;

/** Finds the place in the source program that debug information gives for an operation. */
public final class SourceLocations {
  private SourceLocations() {}

  /** From an instruction's {@code !DILocation} or a function's {@code !DISubprogram}. */
  public static @Nullable SourceLocation of(Operation op) {
    Attribute location = op.location() != null ? op.location() : Attachments.find(op, "dbg");
    if (!(location instanceof MetadataNode node)) {
      return null;
    }
    MetadataNode scope =
        node.field("file") == null && node.field("scope") instanceof MetadataNode inner
            ? inner
            : node;
    if (scope.field("file") instanceof MetadataNode file
        && file.field("filename") instanceof Metadata.Text name) {
      return new SourceLocation(
          Escapes.decode(name.escaped()), number(node, "line"), number(node, "column"));
    }
    return null;
  }

  private static int number(MetadataNode node, String field) {
    return node.field(field) instanceof Metadata.Token token && token.spelling().matches("\\d{1,9}")
        ? Integer.parseInt(token.spelling())
        : 0;
  }
}
