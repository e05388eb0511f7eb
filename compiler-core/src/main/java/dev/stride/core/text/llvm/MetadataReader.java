package dev.stride.core.text.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.dialect.llvm.metadata.NamedMDNode;
import dev.stride.core.ir.Name;
import dev.stride.core.support.SequentialOnlyException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Reads metadata nodes, their definitions, and named metadata. */
final class MetadataReader {
  private static final int BYTES_PER_NODE = 64;

  /** Even a module of little else has so many bytes of text for each node. */
  private static final int TEXT_PER_NODE = 16;

  private final TokenStream tokens;
  private final ConstantReader constants;
  private final DINodeReader diNodes;
  private final ReferenceTable<MDNode> numbered;
  private final List<MDNode> referenced = new ArrayList<>();
  private final List<MDNode> defined = new ArrayList<>();
  private final Map<Name, NamedMDNode> named = new LinkedHashMap<>();
  private final Map<List<String>, MDNode> expressions = new HashMap<>();

  private boolean inOrder = true;

  /** Takes the place of {@link #numbered} once several threads read the module. */
  private @Nullable AtomicReferenceArray<@Nullable MDNode> shared;

  MetadataReader(TokenStream tokens, ConstantReader constants, @Nullable MetadataReader original) {
    this.shared = original == null ? null : original.shared;
    this.tokens = tokens;
    this.constants = constants;
    this.diNodes = new DINodeReader(tokens, this, original == null ? null : original.diNodes);
    this.numbered = new ReferenceTable<>(tokens);
  }

  /** Returns true if the current token starts metadata rather than a typed value. */
  boolean isAhead() {
    return tokens.is(Token.METADATA_NUMBER) || tokens.is(Token.METADATA_NAME) || tokens.is('!');
  }

  /** Reads a reference to a node, or an inline node. */
  MDNode readNode() {
    if (!tokens.is(Token.METADATA_NUMBER)) {
      return readInlineNode();
    }
    int number = (int) tokens.number;
    SequentialOnlyException.unless(shared == null || number < shared.length());
    MDNode node = shared == null ? numbered.get(null, number) : shared.get(number);
    node = node == null ? newNode(number) : node;
    tokens.advance();
    return node;
  }

  private MDNode newNode(int number) {
    MDNode node = new MDNode(number, tokens.start);
    if (shared == null) {
      numbered.put(null, number, node);
    } else if (!shared.compareAndSet(number, null, node)) {
      return requireNonNull(shared.get(number));
    }
    tokens.budget.allocate(BYTES_PER_NODE);
    referenced.add(node);
    return node;
  }

  /** Moves the numbered nodes to a table that threads can use without a lock. */
  void share() {
    int length = tokens.text.length / TEXT_PER_NODE + 1;
    tokens.budget.allocate((long) Integer.BYTES * length);
    shared = new AtomicReferenceArray<>(length);
    for (MDNode node : referenced) {
      SequentialOnlyException.unless(node.number() < length);
      shared.set(node.number(), node);
    }
  }

  /** Returns the nodes that this reader has defined, in rising order, and forgets them. */
  List<MDNode> takeDefinitions() {
    SequentialOnlyException.unless(inOrder);
    List<MDNode> nodes = List.copyOf(defined);
    defined.clear();
    return nodes;
  }

  /** Adds nodes that another thread has defined. Their order shows that none is defined twice. */
  void addDefinitions(List<MDNode> nodes) {
    if (!nodes.isEmpty()) {
      addDefinition(nodes.get(0));
      defined.addAll(nodes.subList(1, nodes.size()));
    }
    SequentialOnlyException.unless(inOrder);
  }

  /** Adds the nodes that another thread was the first to meet. */
  void addReferences(MetadataReader other) {
    referenced.addAll(other.referenced);
  }

  private MDNode readInlineNode() {
    if (isExpressionAhead()) {
      return expressions.computeIfAbsent(
          readExpression(), elements -> MDNode.unnumbered(new MDNode.Expression(elements)));
    }
    tokens.budget.allocate(BYTES_PER_NODE);
    tokens.enter();
    MDNode node =
        MDNode.unnumbered(tokens.is(Token.METADATA_NAME) ? diNodes.parse() : readMDTuple());
    tokens.leave();
    return node;
  }

  /** Reads an operand of a tuple: a string, a node, {@code null} or a typed constant. */
  Metadata readOperand() {
    if (tokens.is('!') && tokens.peek(tokens.end) == '"') {
      tokens.advance();
      return new Metadata.Text(tokens.readString());
    } else if (isAhead()) {
      return readNode();
    }
    return tokens.accept("null") ? Metadata.NULL : new Metadata.OfConstant(constants.readTyped());
  }

  private MDNode.Tuple readMDTuple() {
    if (!tokens.accept('!')) {
      throw tokens.expected("a metadata node such as '!0' or '!{}'");
    }
    return readTuple();
  }

  MDNode.Tuple readTuple() {
    tokens.expect('{');
    return new MDNode.Tuple(tokens.readList('}', this::readOperand));
  }

  private boolean isExpressionAhead() {
    return tokens.is(Token.METADATA_NAME) && tokens.isNamed("DIExpression");
  }

  private List<String> readExpression() {
    tokens.advance();
    tokens.expect('(');
    return tokens.readList(')', this::readExpressionElement);
  }

  private String readExpressionElement() {
    String element = tokens.spelling();
    if (!(tokens.is(Token.INTEGER)
        ? !element.startsWith("-")
        : tokens.is(Token.WORD) && element.startsWith("DW_"))) {
      throw tokens.expected("a DWARF operator or an unsigned integer");
    }
    tokens.advance();
    return element;
  }

  /** Reads a definition {@code !0 = ...}. */
  void readDefinition() {
    int position = tokens.start;
    MDNode node = readNode();
    if (node.isDefined()) {
      throw tokens.redefined(position, "metadata");
    }
    tokens.expect('=');
    boolean distinct = tokens.accept("distinct");
    if (isExpressionAhead()) {
      node.define(new MDNode.Expression(readExpression()), distinct);
    } else {
      node.define(tokens.is(Token.METADATA_NAME) ? diNodes.readLazily() : readMDTuple(), distinct);
    }
    addDefinition(node);
  }

  private void addDefinition(MDNode node) {
    inOrder &= defined.isEmpty() || defined.get(defined.size() - 1).number() < node.number();
    defined.add(node);
  }

  /** Reads {@code !name = !{...}}. A repeated name appends to the earlier definition. */
  void readNamedDefinition() {
    NamedMDNode list =
        named.computeIfAbsent(tokens.name(), name -> new NamedMDNode(name, new ArrayList<>()));
    tokens.advance();
    tokens.expect('=');
    tokens.expect('!');
    tokens.expect('{');
    list.nodes().addAll(tokens.readList('}', this::readNode));
  }

  List<NamedMDNode> namedMetadata() {
    return List.copyOf(named.values());
  }

  /** Checks that every node is defined, and returns the nodes sorted by number. */
  List<MDNode> finish() {
    if (defined.size() < referenced.size()) {
      MDNode missing =
          referenced.stream().filter(node -> !node.isDefined()).findFirst().orElseThrow();
      throw tokens.undefined(missing.firstUse(), "metadata");
    }
    if (!inOrder) {
      defined.sort(Comparator.comparingInt(MDNode::number));
    }
    return defined;
  }
}
