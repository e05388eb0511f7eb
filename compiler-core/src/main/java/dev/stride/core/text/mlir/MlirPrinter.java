package dev.stride.core.text.mlir;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.core.dialect.builtin.attribute.Location;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.Budget;
import dev.stride.core.support.SourceText;
import dev.stride.core.support.TextBuffer;
import dev.stride.core.text.Draft;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Prints a module as mlir-opt does: aliases, operations, resources and an empty line. */
public final class MlirPrinter {
  /**
   * The printing options, like {@code mlir::OpPrintingFlags}.
   *
   * @param located the input, or null to omit locations; an op without one gets its position there
   * @param name the file name to use in such locations
   */
  public record Style(boolean generic, @Nullable SourceText located, String name) {
    /** Returns the location to print, or null if locations are not printed. */
    @Nullable Location locate(@Nullable Attribute given, int position) {
      if (located == null || given != null) {
        return located == null ? null : (Location) given;
      }
      SourceText.Position place = located.locate(position);
      long line = place == null ? 0 : place.line();
      long column = place == null ? 0 : place.column();
      return new Location.FileLineCol(
          new String(name.getBytes(UTF_8), ISO_8859_1), line, column, line, column);
    }
  }

  private MlirPrinter() {}

  /** Prints the module into a new buffer, for which {@code expectedLength} is a size hint. */
  public static TextBuffer print(IrModule module, Style style, int expectedLength) {
    return print(module, style, AliasState::new, expectedLength).append('\n');
  }

  /** Prints without aliases, except for those that the text of unknown dialects refers to. */
  public static TextBuffer printInLocalScope(IrModule module, Style style, int expectedLength) {
    return print(module, style, draft -> AliasState.withoutAliases(), expectedLength);
  }

  /** Returns a printer of single operations of the module, which uses no aliases. */
  public static Function<Operation, TextBuffer> ofOperations(IrModule module, Style style) {
    Budget budget = module.context().budget();
    SSANameState names = SSANameState.ofAll(module.context(), module.root(), style.generic());
    return op -> {
      TextBuffer text = new TextBuffer(budget, 0);
      new OperationPrinter(budget, names, style, AliasState.withoutAliases(), text).print(op);
      return text;
    };
  }

  private static TextBuffer print(
      IrModule module, Style style, Function<Draft, AliasState> newAliases, int expectedLength) {
    Budget budget = module.context().budget();
    FileContents contents = (FileContents) module.root().properties();
    TextBuffer text = new TextBuffer(budget, expectedLength);
    Draft draft = new Draft(text);
    AliasState aliases = newAliases.apply(draft);
    SSANameState names = SSANameState.forPrinting(module.context(), module.root(), style.generic());
    new OperationPrinter(budget, names, style, aliases, text).print(module.root());
    if (aliases.count() > 0 || !contents.pinnedAliases().names().isEmpty()) {
      text = new AliasPrinter(aliases, budget).print(draft.cut(), contents.pinnedAliases());
    }
    printResources(contents, text, budget);
    return text;
  }

  private static void printResources(FileContents contents, TextBuffer out, Budget budget) {
    if (!contents.resources().isEmpty()) {
      out.append("\n{-#");
      AttributeWriter writer = new AttributeWriter(out, budget, AliasState.withoutAliases());
      printEntries(contents.resources(), 2, writer, out);
      out.append("\n#-}\n");
    }
  }

  private static void printEntries(
      Map<?, ?> entries, int indent, AttributeWriter writer, TextBuffer out) {
    String separator = "\n";
    for (Map.Entry<?, ?> entry : entries.entrySet()) {
      StringLiterals.printName((String) entry.getKey(), out.append(separator).spaces(indent));
      out.append(": ");
      if (entry.getValue() instanceof Map<?, ?> inner) {
        printEntries(inner, indent + 2, writer, out.append('{'));
        out.append('\n').spaces(indent).append('}');
      } else {
        writer.print((Attribute) entry.getValue());
      }
      separator = ",\n";
    }
  }
}
