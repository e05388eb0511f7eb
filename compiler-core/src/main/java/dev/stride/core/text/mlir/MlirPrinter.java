package dev.stride.core.text.mlir;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.core.dialect.builtin.attribute.Location;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Type;
import dev.stride.core.support.Budget;
import dev.stride.core.support.SourceText;
import dev.stride.core.support.TextBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints a module as mlir-opt does: aliases, operations, resources and an empty line. */
public final class MlirPrinter {
  /**
   * How to print.
   *
   * @param located the posted text if locations are to be printed; what has none gets its place
   *     there
   * @param name what that text is called
   */
  public record Style(boolean generic, @Nullable SourceText located, String name) {
    /** What to print for a location, or null for nothing. */
    @Nullable Location locate(@Nullable Attribute given, int position) {
      if (located == null || given != null) {
        return located == null ? null : (Location) given;
      }
      SourceText.Position place = located.locate(position);
      long line = place == null ? 0 : place.line();
      long column = place == null ? 0 : place.column();
      return new Location.InFile(
          new String(name.getBytes(UTF_8), ISO_8859_1), line, column, line, column);
    }
  }

  private MlirPrinter() {}

  /** {@code expectedLength} is about how long the text will be. */
  public static TextBuffer print(IrModule module, Style style, int expectedLength) {
    Budget budget = module.context().budget();
    FileContents contents = (FileContents) module.root().properties();
    AliasUses mentions = new AliasUses();
    TextBuffer text = new TextBuffer(budget, expectedLength);
    ValueNames names = ValueNames.forPrinting(module.context(), module.root(), style.generic());
    new OperationPrinter(budget, names, style, mentions, text).operation(module.root());
    if (mentions.count() > 0 || !contents.pinnedAliases().isEmpty()) {
      text = withAliases(text, mentions, contents.pinnedAliases(), budget);
    }
    resources(contents, text, budget);
    return text.append('\n');
  }

  private static TextBuffer withAliases(
      TextBuffer text, AliasUses mentions, Map<String, Object> pinned, Budget budget) {
    TextBuffer out = new TextBuffer(budget, text.length() + 24 * mentions.count() + 256);
    AttributeWriter plain = new AttributeWriter(out, budget, mentions.alongside(Map.of()));
    pinned.forEach((name, value) -> define(name, value, plain, out));
    AttributeWriter writer = new AttributeWriter(out, budget, mentions);
    mentions
        .chooseNames(pinned.keySet(), budget)
        .forEach((value, name) -> define(name, value, writer, out));
    mentions.fill(text, out, writer::typeOrAttribute);
    text.discard();
    return out;
  }

  private static void define(String name, Object value, AttributeWriter writer, TextBuffer out) {
    out.append(name).append(" = ");
    if (value instanceof Type type) {
      writer.types().writeOut(type);
    } else {
      writer.writeOut((Attribute) value);
    }
    out.append('\n');
  }

  private static void resources(FileContents contents, TextBuffer out, Budget budget) {
    if (!contents.resources().isEmpty()) {
      out.append("\n{-#");
      entries(
          contents.resources(),
          2,
          new AttributeWriter(out, budget, AliasUses.withoutAliases()),
          out);
      out.append("\n#-}\n");
    }
  }

  private static void entries(
      Map<?, ?> entries, int indent, AttributeWriter writer, TextBuffer out) {
    String separator = "\n";
    for (Map.Entry<?, ?> entry : entries.entrySet()) {
      Quoting.name((String) entry.getKey(), out.append(separator).spaces(indent));
      out.append(": ");
      if (entry.getValue() instanceof Map<?, ?> inner) {
        entries(inner, indent + 2, writer, out.append('{'));
        out.append('\n').spaces(indent).append('}');
      } else {
        writer.attribute((Attribute) entry.getValue());
      }
      separator = ",\n";
    }
  }
}
