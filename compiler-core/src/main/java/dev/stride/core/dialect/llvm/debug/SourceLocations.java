package dev.stride.core.dialect.llvm.debug;

import dev.stride.core.dialect.llvm.Escapes;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.SourceLocation;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds an operation's position in the source program from its debug information. */
public final class SourceLocations {
  private static final int MAX_INLINING = 64;
  private static final Pattern LIBRARY =
      Pattern.compile("^/usr/(include|lib)/|/include/c\\+\\+/|library/(core|alloc|std)/src/");

  private SourceLocations() {}

  /** Returns the position in its {@code DILocation} or {@code DISubprogram}, or null. */
  public static @Nullable SourceLocation of(Operation op) {
    return at(op.loc() != null ? op.loc() : Attachments.find(op, "dbg"));
  }

  /**
   * Returns the position of a {@code DILocation}, or null if it has no line. For code that was
   * inlined from a standard library it returns that of the call.
   */
  public static @Nullable SourceLocation inUserCode(@Nullable Attribute location) {
    SourceLocation found = null;
    Attribute next = location;
    for (int depth = 0; depth < MAX_INLINING && next instanceof MDNode node; depth++) {
      SourceLocation here = at(node);
      if (here != null && here.line() > 0) {
        found = here;
        if (!LIBRARY.matcher(here.file()).find()) {
          break;
        }
      }
      next = node.field("inlinedAt");
    }
    return found;
  }

  private static @Nullable SourceLocation at(@Nullable Attribute location) {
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
