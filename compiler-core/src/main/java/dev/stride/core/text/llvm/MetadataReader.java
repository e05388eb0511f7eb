package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.dialect.llvm.metadata.MetadataNode;
import dev.stride.core.dialect.llvm.metadata.NamedMetadata;
import dev.stride.core.ir.Name;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads metadata nodes, their definitions, and named metadata. */
final class MetadataReader {
  private static final int BYTES_PER_NODE = 64;

  private final Tokens tokens;
  private final ConstantReader constants;
  private final DINodeReader descriptors;
  private final ReferenceTable<MetadataNode> numbered;
  private final List<MetadataNode> mentioned = new ArrayList<>();
  private final List<MetadataNode> defined = new ArrayList<>();
  private final Map<Name, NamedMetadata> named = new LinkedHashMap<>();
  private final Map<List<String>, MetadataNode> expressions = new HashMap<>();

  private boolean inOrder = true;

  MetadataReader(Tokens tokens, ConstantReader constants) {
    this.tokens = tokens;
    this.constants = constants;
    this.descriptors = new DINodeReader(tokens, this);
    this.numbered = new ReferenceTable<>(tokens);
  }

  /** Whether the current token starts metadata, as opposed to a typed value. */
  boolean isAhead() {
    return tokens.is(Token.METADATA_NUMBER) || tokens.is(Token.METADATA_NAME) || tokens.is('!');
  }

  /** A reference to a node, or a node that is written in place. */
  MetadataNode node() {
    if (!tokens.is(Token.METADATA_NUMBER)) {
      return inlineNode();
    }
    int number = (int) tokens.number;
    MetadataNode node = numbered.get(null, number);
    if (node == null) {
      tokens.budget.allocate(BYTES_PER_NODE);
      node = new MetadataNode(number, tokens.start);
      numbered.put(null, number, node);
      mentioned.add(node);
    }
    tokens.advance();
    return node;
  }

  private MetadataNode inlineNode() {
    if (isExpressionAhead()) {
      return expressions.computeIfAbsent(
          expression(), elements -> MetadataNode.unnumbered(new MetadataNode.Expression(elements)));
    }
    tokens.budget.allocate(BYTES_PER_NODE);
    tokens.enter();
    MetadataNode node =
        MetadataNode.unnumbered(
            tokens.is(Token.METADATA_NAME) ? descriptors.parse() : markedTuple());
    tokens.leave();
    return node;
  }

  /** Anything that a tuple can hold. */
  Metadata operand() {
    if (tokens.is('!') && tokens.peek(tokens.end) == '"') {
      tokens.advance();
      return new Metadata.Text(tokens.string());
    } else if (isAhead()) {
      return node();
    }
    return tokens.accept("null")
        ? Metadata.NULL
        : new Metadata.OfConstant(constants.typedConstant());
  }

  private MetadataNode.Tuple markedTuple() {
    if (!tokens.accept('!')) {
      throw tokens.expected("a metadata node such as '!0' or '!{}'");
    }
    return tuple();
  }

  MetadataNode.Tuple tuple() {
    tokens.expect('{');
    return new MetadataNode.Tuple(tokens.listUntil('}', this::operand));
  }

  private boolean isExpressionAhead() {
    return tokens.is(Token.METADATA_NAME) && tokens.isNamed("DIExpression");
  }

  private List<String> expression() {
    tokens.advance();
    tokens.expect('(');
    return tokens.listUntil(')', this::expressionElement);
  }

  private String expressionElement() {
    String element = tokens.spelling();
    if (!(tokens.is(Token.INTEGER)
        ? !element.startsWith("-")
        : tokens.is(Token.WORD) && element.startsWith("DW_"))) {
      throw tokens.expected("a DWARF operator or an unsigned integer");
    }
    tokens.advance();
    return element;
  }

  /** {@code !0 = ...}. */
  void definition() {
    int position = tokens.start;
    MetadataNode node = node();
    if (node.isDefined()) {
      throw tokens.redefined(position, "metadata");
    }
    tokens.expect('=');
    boolean distinct = tokens.accept("distinct");
    if (isExpressionAhead()) {
      node.define(new MetadataNode.Expression(expression()), distinct);
    } else {
      node.define(tokens.is(Token.METADATA_NAME) ? descriptors.skim() : markedTuple(), distinct);
    }
    inOrder &= defined.isEmpty() || defined.get(defined.size() - 1).number() < node.number();
    defined.add(node);
  }

  /** {@code !name = !{...}}. Further definitions of one name add to it. */
  void namedDefinition() {
    NamedMetadata list =
        named.computeIfAbsent(tokens.name(), name -> new NamedMetadata(name, new ArrayList<>()));
    tokens.advance();
    tokens.expect('=');
    tokens.expect('!');
    tokens.expect('{');
    list.nodes().addAll(tokens.listUntil('}', this::node));
  }

  List<NamedMetadata> namedMetadata() {
    return List.copyOf(named.values());
  }

  /** Checks that every node is defined, and returns them by rising number. */
  List<MetadataNode> finish() {
    if (defined.size() < mentioned.size()) {
      MetadataNode missing =
          mentioned.stream().filter(node -> !node.isDefined()).findFirst().orElseThrow();
      throw tokens.undefined(missing.firstMention(), "metadata");
    }
    if (!inOrder) {
      defined.sort(Comparator.comparingInt(MetadataNode::number));
    }
    return defined;
  }
}
