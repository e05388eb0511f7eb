package dev.stride.core.text.mlir;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Type;
import dev.stride.core.support.Budget;
import dev.stride.core.support.TextBuffer;
import dev.stride.core.text.Draft;
import java.util.Map;

/** Puts the definitions of aliases before a printed module, and their names into it. */
record AliasPrinter(AliasState aliases, Budget budget) {
  /** Returns the whole text, and discards the module's. */
  TextBuffer print(Draft.Piece module, PinnedAliases pinned) {
    TextBuffer whole = render(module, pinned.names().isEmpty() ? pinned : used(module, pinned));
    module.draft().text().discard();
    return whole;
  }

  /** Only a draft shows which opaque texts are printed, and so which aliases they still need. */
  private PinnedAliases used(Draft.Piece module, PinnedAliases pinned) {
    TextBuffer draft = render(module, new PinnedAliases(pinned.names(), Map.of()));
    budget.allocate(draft.length());
    PinnedAliases used = pinned.usedBy(draft.toString(), this::spell, budget);
    budget.release(draft.length());
    draft.discard();
    return used;
  }

  private String spell(Object value) {
    TextBuffer out = new TextBuffer(budget, 0);
    printAlias("", value, new AttributeWriter(out, budget, AliasState.withoutAliases()), out);
    String text = out.toString();
    out.discard();
    return text;
  }

  private TextBuffer render(Draft.Piece module, PinnedAliases pinned) {
    TextBuffer out = new TextBuffer(budget, module.to() + 24 * aliases.count() + 256);
    AttributeWriter plain = new AttributeWriter(out, budget, aliases.withAliases(Map.of()));
    pinned.definitions().forEach((name, value) -> printAlias(name, value, plain, out));
    Map<Object, String> names = aliases.chooseNames(pinned.names(), budget);
    AttributeWriter writer = new AttributeWriter(out, budget, aliases.withAliases(names));
    names.forEach((value, name) -> printAlias(name, value, writer, out));
    module.copyTo(out, writer::printTypeOrAttribute);
    return out;
  }

  private static void printAlias(
      String name, Object value, AttributeWriter writer, TextBuffer out) {
    out.append(name).append(" = ");
    if (value instanceof Type type) {
      writer.types().printInFull(type);
    } else {
      writer.printInFull((Attribute) value);
    }
    out.append('\n');
  }
}
