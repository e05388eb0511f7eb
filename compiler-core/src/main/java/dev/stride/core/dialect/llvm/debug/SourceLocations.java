package dev.stride.core.dialect.llvm.debug;

import dev.stride.core.dialect.llvm.Escapes;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.SourceLocation;
import org.jspecify.annotations.Nullable;

/** Finds an operation's position in the source program from its debug information. */
public final class SourceLocations {
  private SourceLocations() {}

  /** Returns the position in its {@code DILocation} or {@code DISubprogram}, or null. */
  public static @Nullable SourceLocation of(Operation op) {
    Attribute location = op.loc() != null ? op.loc() : Attachments.find(op, "dbg");
    if (!(location instanceof MDNode node)) {
      return null;
    }
    MDNode scope =
        node.field("file") == null && node.field("scope") instanceof MDNode inner ? inner : node;
    if (scope.field("file") instanceof MDNode file
        && file.field("filename") instanceof Metadata.Text name) {
      return new SourceLocation(
          Escapes.decode(name.escaped()), number(node, "line"), number(node, "column"));
    }
    return null;
  }

  private static int number(MDNode node, String field) {
    return node.field(field) instanceof Metadata.Token token && token.spelling().matches("\\d{1,9}")
        ? Integer.parseInt(token.spelling())
        : 0;
  }
}
