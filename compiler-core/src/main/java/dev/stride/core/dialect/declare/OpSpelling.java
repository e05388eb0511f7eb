package dev.stride.core.dialect.declare;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.DictionaryAttribute;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * The custom syntax in which an undeclared operation was written, so that it prints back that way.
 *
 * @param parts each is a {@link String} of keywords and punctuation, a {@link Slot}, a {@link Type}
 *     or an {@link Attribute}
 */
public record OpSpelling(List<Object> parts) {
  /** Stands for something that the operation itself holds. */
  public enum Slot {
    NEXT_OPERAND,
    ATTRIBUTES
  }

  /** Prints what follows the operation's name. */
  public void print(Operation op, OpAsmPrinter out) {
    int operand = 0;
    for (Object part : parts) {
      if (part instanceof String text) {
        out.text(text);
      } else if (part instanceof Type type) {
        out.type(type);
      } else if (part instanceof Attribute attribute) {
        out.attribute(attribute);
      } else if (part == Slot.NEXT_OPERAND) {
        out.value(op.operand(operand++));
      } else {
        out.attribute(new DictionaryAttribute(op.discardableAttrs()));
      }
    }
  }

  /**
   * Returns the keywords and literals as properties for the generic form. The names that the
   * dialect has for them are not known, and without them two operations could look the same.
   */
  public DictionaryAttribute asProperties(Context context) {
    List<Attribute> literals = new ArrayList<>();
    StringBuilder syntax = new StringBuilder();
    for (Object part : parts) {
      if (part instanceof String text) {
        syntax.append(text);
      } else if (part instanceof Type) {
        syntax.append('!');
      } else if (part instanceof Attribute attribute) {
        literals.add(attribute);
        syntax.append('#');
      } else if (part == Slot.NEXT_OPERAND) {
        syntax.append('%');
      }
    }
    List<NamedAttribute> entries = new ArrayList<>();
    if (!literals.isEmpty()) {
      entries.add(
          new NamedAttribute(context.names().intern("literals"), new ArrayAttribute(literals)));
    }
    if (!literals.isEmpty() || syntax.chars().anyMatch(Character::isLetterOrDigit)) {
      Attribute text = new StringAttribute(syntax.toString().strip());
      entries.add(new NamedAttribute(context.names().intern("syntax"), text));
    }
    return new DictionaryAttribute(entries);
  }
}
