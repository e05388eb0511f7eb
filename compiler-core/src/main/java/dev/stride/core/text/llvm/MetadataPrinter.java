package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.Escapes;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.DINode;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.dialect.llvm.metadata.MetadataNode;
import dev.stride.core.dialect.llvm.metadata.NamedMetadata;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Characters;
import dev.stride.core.support.TextBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Prints metadata. Nodes keep the numbers that they were posted under, which is what lets most of
 * them be copied; those that have none are numbered after the last.
 */
final class MetadataPrinter {
  private final TextBuffer out;
  private final Budget budget;
  private final ValuePrinter values;
  private final List<MetadataNode> posted;
  private final List<MetadataNode> added = new ArrayList<>();
  private final Map<MetadataNode, Integer> addedNumbers = new HashMap<>();

  MetadataPrinter(TextBuffer out, Budget budget, SlotTracker numbering, List<MetadataNode> posted) {
    this.out = out;
    this.budget = budget;
    this.values = new ValuePrinter(out, budget, numbering, this::operand);
    this.posted = posted;
  }

  /** The printer for values, which can hold metadata just as metadata can hold them. */
  ValuePrinter values() {
    return values;
  }

  void operand(Metadata metadata) {
    if (metadata instanceof MetadataNode node) {
      reference(node);
    } else if (metadata instanceof Metadata.Text text) {
      out.append("!\"").append(text.escaped()).append('"');
    } else if (metadata instanceof Metadata.OfConstant wrapped) {
      values.typedValue(wrapped.constant());
    } else {
      out.append(((Metadata.Token) metadata).spelling());
    }
  }

  void reference(MetadataNode node) {
    if (node.number() != MetadataNode.UNNUMBERED) {
      out.append('!').append(node.number());
    } else if (node.body() instanceof MetadataNode.Expression) {
      body(node.body());
    } else {
      out.append('!').append(addedNumbers.computeIfAbsent(node, this::add));
    }
  }

  private int add(MetadataNode node) {
    added.add(node);
    return (posted.isEmpty() ? -1 : posted.get(posted.size() - 1).number()) + added.size();
  }

  /** Each of an operation's attachments, after {@code separator}. */
  void attachments(Operation op, String separator) {
    if (op.location() instanceof MetadataNode location) {
      out.append(separator).append("!dbg ");
      reference(location);
    }
    List<NamedAttribute> attributes = op.attributes();
    for (int index = 0; index < attributes.size(); index++) {
      out.append(separator);
      name(attributes.get(index).name());
      out.append(' ');
      reference((MetadataNode) attributes.get(index).value());
    }
  }

  private void name(Name name) {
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

  void namedDefinition(NamedMetadata named) {
    name(named.name());
    out.append(" = !");
    elements(named.nodes());
    out.append('\n');
  }

  /** Every node. Printing one may number further ones, which then follow. */
  void definitions() {
    if (!posted.isEmpty() || !added.isEmpty()) {
      out.append('\n');
    }
    posted.forEach(this::definition);
    for (int index = 0; index < added.size(); index++) {
      definition(added.get(index));
    }
  }

  private void definition(MetadataNode node) {
    budget.tick();
    reference(node);
    out.append(node.isDistinct() ? " = distinct " : " = ");
    body(node.body());
    out.append('\n');
  }

  private void body(MetadataNode.Body body) {
    if (body instanceof DINode.Verbatim verbatim) {
      out.append(verbatim.source().bytes(), verbatim.from(), verbatim.to() - verbatim.from());
    } else if (body instanceof MetadataNode.Tuple tuple) {
      out.append('!');
      elements(tuple.elements());
    } else if (body instanceof MetadataNode.Expression expression) {
      out.append("!DIExpression(");
      for (int index = 0; index < expression.elements().size(); index++) {
        out.append(index == 0 ? "" : ", ").append(expression.elements().get(index));
      }
      out.append(')');
    } else {
      descriptor((DINode.Parsed) body);
    }
  }

  private void elements(List<? extends Metadata> elements) {
    out.append('{');
    for (int index = 0; index < elements.size(); index++) {
      budget.tick();
      if (index > 0) {
        out.append(", ");
      }
      operand(elements.get(index));
    }
    out.append('}');
  }

  private void descriptor(DINode.Parsed descriptor) {
    out.append('!').append(descriptor.kind()).append('(');
    String separator = "";
    for (DINode.Field field : descriptor.fields()) {
      out.append(separator).append(field.name()).append(": ");
      DINodeSchema.Shape shape = DINodeSchema.shapeOf(descriptor.kind(), field.name());
      if (shape == DINodeSchema.Shape.STRING) {
        out.append('"').append(((Metadata.Text) field.value()).escaped()).append('"');
      } else if (shape == DINodeSchema.Shape.LIST) {
        elements(Attachments.elements(field.value()));
      } else {
        operand(field.value());
      }
      separator = ", ";
    }
    out.append(')');
  }
}
