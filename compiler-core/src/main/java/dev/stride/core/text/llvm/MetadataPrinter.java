package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.Escapes;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.DINode;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.dialect.llvm.metadata.NamedMDNode;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Characters;
import dev.stride.core.support.TextBuffer;
import dev.stride.core.text.Draft;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Prints metadata. Unlike in opt, nodes keep their input numbers, so that most can be copied
 * verbatim. Nodes without a number are numbered after the last one.
 */
final class MetadataPrinter {
  private final TextBuffer out;
  private final @Nullable Draft draft;
  private final Budget budget;
  private final ValuePrinter values;
  private final List<MDNode> numbered;
  private final List<MDNode> added = new ArrayList<>();
  private final Map<MDNode, Integer> addedNumbers = new HashMap<>();

  /** With a draft, nodes without a number are left as placeholders for another thread. */
  MetadataPrinter(
      TextBuffer out,
      Budget budget,
      SlotTracker slots,
      List<MDNode> numbered,
      @Nullable Draft draft) {
    this.draft = draft;
    this.out = out;
    this.budget = budget;
    this.values = new ValuePrinter(out, budget, slots, this::printOperand);
    this.numbered = numbered;
  }

  /** Returns the value printer, which is created here since values and metadata nest mutually. */
  ValuePrinter values() {
    return values;
  }

  void printOperand(Metadata metadata) {
    if (metadata instanceof MDNode node) {
      printReference(node);
    } else if (metadata instanceof Metadata.Text text) {
      out.append("!\"").append(text.escaped()).append('"');
    } else if (metadata instanceof Metadata.OfConstant wrapped) {
      values.printTyped(wrapped.constant());
    } else {
      out.append(((Metadata.Token) metadata).spelling());
    }
  }

  void printReference(MDNode node) {
    if (node.number() != MDNode.UNNUMBERED) {
      out.append('!').append(node.number());
    } else if (node.body() instanceof MDNode.Expression) {
      printBody(node.body());
    } else if (draft != null) {
      draft.addPlaceholder(node);
    } else {
      out.append('!').append(addedNumbers.computeIfAbsent(node, this::add));
    }
  }

  /** Gives a node its number now, if it has none and will need one. */
  void number(@Nullable Object metadata) {
    if (metadata instanceof MDNode node
        && node.number() == MDNode.UNNUMBERED
        && !(node.body() instanceof MDNode.Expression)) {
      addedNumbers.computeIfAbsent(node, this::add);
    }
  }

  private int add(MDNode node) {
    added.add(node);
    return (numbered.isEmpty() ? -1 : numbered.get(numbered.size() - 1).number()) + added.size();
  }

  /** Prints each attachment of an operation, preceded by {@code separator}. */
  void printAttachments(Operation op, String separator) {
    if (op.loc() instanceof MDNode location) {
      out.append(separator).append("!dbg ");
      printReference(location);
    }
    List<NamedAttribute> attributes = op.discardableAttrs();
    for (int index = 0; index < attributes.size(); index++) {
      out.append(separator);
      printName(attributes.get(index).name());
      out.append(' ');
      printReference((MDNode) attributes.get(index).value());
    }
  }

  private void printName(Name name) {
    out.append('!');
    if (name.isPlain()) {
      name.appendTo(out);
      return;
    }
    for (int index = 0; index < name.length(); index++) {
      byte character = name.byteAt(index);
      if (Characters.isName(character) && !(index == 0 && Characters.isDigit(character))) {
        out.append((char) character);
      } else {
        Escapes.appendHexadecimal(character, out);
      }
    }
  }

  void printNamedDefinition(NamedMDNode named) {
    printName(named.name());
    out.append(" = !");
    printElements(named.nodes());
    out.append('\n');
  }

  /** Prints every node's definition, including those that get their number along the way. */
  void printDefinitions() {
    if (!numbered.isEmpty() || !added.isEmpty()) {
      out.append('\n');
    }
    numbered.forEach(this::printDefinition);
    for (int index = 0; index < added.size(); index++) {
      printDefinition(added.get(index));
    }
  }

  private void printDefinition(MDNode node) {
    budget.tick();
    printReference(node);
    out.append(node.isDistinct() ? " = distinct " : " = ");
    printBody(node.body());
    out.append('\n');
  }

  private void printBody(MDNode.Body body) {
    if (body instanceof DINode.Verbatim verbatim) {
      out.append(verbatim.source().bytes(), verbatim.from(), verbatim.to() - verbatim.from());
    } else if (body instanceof MDNode.Tuple tuple) {
      out.append('!');
      printElements(tuple.elements());
    } else if (body instanceof MDNode.Expression expression) {
      out.append("!DIExpression(");
      for (int index = 0; index < expression.elements().size(); index++) {
        out.append(index == 0 ? "" : ", ").append(expression.elements().get(index));
      }
      out.append(')');
    } else {
      printDINode((DINode.Parsed) body);
    }
  }

  private void printElements(List<? extends Metadata> elements) {
    out.append('{');
    for (int index = 0; index < elements.size(); index++) {
      budget.tick();
      if (index > 0) {
        out.append(", ");
      }
      printOperand(elements.get(index));
    }
    out.append('}');
  }

  private void printDINode(DINode.Parsed node) {
    out.append('!').append(node.kind()).append('(');
    String separator = "";
    for (DINode.Field field : node.fields()) {
      out.append(separator).append(field.name()).append(": ");
      DINodeSchema.Shape shape = DINodeSchema.shapeOf(node.kind(), field.name());
      if (shape == DINodeSchema.Shape.STRING) {
        out.append('"').append(((Metadata.Text) field.value()).escaped()).append('"');
      } else if (shape == DINodeSchema.Shape.LIST) {
        printElements(Attachments.elements(field.value()));
      } else {
        printOperand(field.value());
      }
      separator = ", ";
    }
    out.append(')');
  }
}
