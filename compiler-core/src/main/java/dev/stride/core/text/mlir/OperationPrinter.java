package dev.stride.core.text.mlir;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.builtin.attribute.Location;
import dev.stride.core.dialect.builtin.attribute.NodeAttribute;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.InherentAttribute;
import dev.stride.core.dialect.declare.OpPrinter;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.support.Budget;
import dev.stride.core.support.IntList;
import dev.stride.core.support.TextBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints operations, and the regions and blocks that hold them. */
final class OperationPrinter implements OpPrinter {
  private static final int INDENT = 2;

  private final TextBuffer out;
  private final Budget budget;
  private final MlirPrinter.Style style;
  private final ValueNames names;
  private final AliasUses mentions;
  private final AttributeWriter attributes;
  private final GenericPrinter generic;
  private String defaultDialect = "builtin";
  private int indent;
  private boolean elidesRegions;

  OperationPrinter(
      Budget budget,
      ValueNames names,
      MlirPrinter.Style style,
      AliasUses mentions,
      TextBuffer out) {
    this.out = out;
    this.budget = budget;
    this.style = style;
    this.names = names;
    this.mentions = mentions;
    this.attributes = new AttributeWriter(out, budget, mentions);
    this.generic = new GenericPrinter(this, mentions);
  }

  /** Prints an operation on lines of its own. */
  void operation(Operation op) {
    withoutLineEnd(op);
    out.append('\n');
  }

  /** Prints it on one line, with no line end and {@code {...}} for each region. */
  void withoutRegions(Operation op) {
    elidesRegions = true;
    withoutLineEnd(op);
  }

  private void withoutLineEnd(Operation op) {
    budget.tick(1 + op.operandCount());
    Location location = style.locate(op.location(), op.position());
    if (location != null) {
      mentions.meet(location);
    }
    names.prepare(op);
    out.spaces(indent);
    if (op.resultCount() > 0) {
      names.results(op, out);
      out.append(" = ");
    }
    DeclaredOp kind = Dialects.declarationOf(op);
    if (kind == null || style.generic() || !kind.canPrintCustom(op)) {
      generic.print(op, kind);
    } else {
      name(kind.name());
      kind.print(op, this);
    }
    location(location);
  }

  private void name(String name) {
    int dot = defaultDialect.length();
    boolean isDefault = dot > 0 && name.startsWith(defaultDialect) && name.lastIndexOf('.') == dot;
    out.append(isDefault ? name.substring(dot + 1) : name);
  }

  private void location(@Nullable Location location) {
    if (location != null) {
      out.append(" loc(");
      attributes.innerLocation(location);
      out.append(')');
    }
  }

  @Override
  public OpPrinter region(Region region, RegionStyle regionStyle) {
    if (elidesRegions) {
      out.append("{...}");
      return this;
    }
    String outer = defaultDialect;
    DeclaredOp owner = region.owner().kind() instanceof DeclaredOp kind ? kind : null;
    defaultDialect = owner == null ? "" : owner.defaultDialect();
    boolean showsArguments =
        regionStyle == RegionStyle.WHOLE || regionStyle == RegionStyle.WITHOUT_TERMINATOR;
    boolean mayHide =
        regionStyle == RegionStyle.BARE || regionStyle == RegionStyle.WITHOUT_TERMINATOR;
    out.append("{\n");
    for (Block block = region.first(); block != null; block = block.next()) {
      boolean isEmpty = regionStyle == RegionStyle.WHOLE && block.first() == null;
      if (block.index() > 0 || isEmpty || (showsArguments && !block.arguments().isEmpty())) {
        header(block);
      }
      operations(block, mayHide && owner != null ? owner.implicitTerminator() : null);
    }
    out.spaces(indent).append('}');
    defaultDialect = outer;
    return this;
  }

  private void operations(Block block, @Nullable DeclaredOp implicit) {
    indent += INDENT;
    for (Operation op = block.first(); op != null; op = op.next()) {
      if (op.kind() != implicit || !saysNothing(op)) {
        operation(op);
      }
    }
    indent -= INDENT;
  }

  private static boolean saysNothing(Operation terminator) {
    return terminator.operandCount() == 0
        && terminator.attributes().isEmpty()
        && terminator.regions().stream().allMatch(region -> region.entry().first() == null);
  }

  private void header(Block block) {
    out.spaces(indent);
    block(block);
    if (!block.arguments().isEmpty()) {
      text('(').list(block.arguments(), argument -> parameter(argument, List.of())).text(')');
    }
    out.append(':');
    if (block.index() > 0) {
      predecessors(block);
    }
    out.append('\n');
  }

  private void predecessors(Block block) {
    IntList sources = new IntList();
    for (BlockOperand edge = block.firstIncoming(); edge != null; edge = edge.next()) {
      sources.add(names.number(edge.source()));
    }
    sources.sort();
    if (sources.size() < 2) {
      out.append(sources.isEmpty() ? "  // no predecessors" : "  // pred: ");
    } else {
      out.append("  // ").append(sources.size()).append(" preds: ");
    }
    for (int index = 0; index < sources.size(); index++) {
      out.append(index == 0 ? "^bb" : ", ^bb").append(sources.get(index));
    }
  }

  @Override
  public OpPrinter attributes(Operation op, List<InherentAttribute> slots, String opening) {
    dictionary(op, slots, false, op.attributes(), opening);
    return this;
  }

  /** Merges two sorted lists into one dictionary, and says whether that had any entry. */
  boolean dictionary(
      Operation op,
      List<InherentAttribute> slots,
      boolean withUsual,
      List<NamedAttribute> others,
      String opening) {
    int start = out.length();
    int other = 0;
    for (int index = 0; index < slots.size(); index++) {
      InherentAttribute slot = slots.get(index);
      Attribute value = withUsual ? slot.get(op) : slot.unusual(op);
      if (value != null) {
        for (; other < others.size() && others.get(other).name().order(slot.name()) < 0; other++) {
          entry(start, opening, others.get(other).name().asBytes(), others.get(other).value());
        }
        entry(start, opening, slot.name(), value);
      }
    }
    for (; other < others.size(); other++) {
      entry(start, opening, others.get(other).name().asBytes(), others.get(other).value());
    }
    boolean any = out.length() > start;
    if (any) {
      out.append('}');
    }
    return any;
  }

  private void entry(int start, String opening, String name, Attribute value) {
    out.append(out.length() == start ? opening : ", ");
    attributes.entry(name, value);
  }

  @Override
  public OpPrinter text(String ascii) {
    out.append(ascii);
    return this;
  }

  @Override
  public OpPrinter text(char ascii) {
    out.append(ascii);
    return this;
  }

  @Override
  public OpPrinter number(long number) {
    out.append(number);
    return this;
  }

  @Override
  public OpPrinter number(TypedAttribute number) {
    attributes.numbers().number(number);
    return this;
  }

  @Override
  public OpPrinter string(String bytes) {
    Quoting.string(bytes, out);
    return this;
  }

  @Override
  public OpPrinter symbolName(String bytes) {
    Quoting.name(bytes, out.append('@'));
    return this;
  }

  @Override
  public OpPrinter type(Type type) {
    attributes.types().type(type);
    return this;
  }

  @Override
  public OpPrinter attribute(Attribute attribute) {
    attributes.attribute(attribute);
    return this;
  }

  @Override
  public OpPrinter elements(TypedAttribute elements) {
    attributes.withoutType(elements);
    return this;
  }

  @Override
  public OpPrinter node(NodeAttribute node) {
    attributes.node(node);
    return this;
  }

  @Override
  public OpPrinter bareMap(AffineMap map) {
    AffineWriter.plain(out).map(map);
    return this;
  }

  @Override
  public OpPrinter subscript(AffineExpression expression, AffineValueMap applied) {
    new AffineWriter(
            out,
            input -> {
              boolean isSymbol = input instanceof AffineExpression.Symbol;
              text(isSymbol ? "symbol(" : "")
                  .value(applied.operands().get(applied.map().positionOf(input)));
              text(isSymbol ? ")" : "");
            })
        .expression(expression);
    return this;
  }

  @Override
  public OpPrinter value(Value value) {
    names.value(value, out);
    return this;
  }

  @Override
  public OpPrinter parameter(BlockArgument argument, List<NamedAttribute> attached) {
    value(argument).text(": ").type(argument.type()).optionalDictionary(attached);
    location(style.locate(argument.location(), argument.owner().region().owner().position()));
    return this;
  }

  @Override
  public OpPrinter block(Block block) {
    out.append("^bb").append(names.number(block));
    return this;
  }

  @Override
  public OpPrinter newLine() {
    out.append('\n').spaces(indent);
    return this;
  }
}
