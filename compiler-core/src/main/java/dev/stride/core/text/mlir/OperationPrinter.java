package dev.stride.core.text.mlir;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.builtin.attribute.Location;
import dev.stride.core.dialect.builtin.attribute.NodeAttribute;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.InherentAttribute;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.UnregisteredOp;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.BlockOperand;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Threading;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.support.Budget;
import dev.stride.core.support.IntList;
import dev.stride.core.support.TextBuffer;
import dev.stride.core.text.Draft;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints operations, regions and blocks, like MLIR's {@code OperationPrinter}. */
final class OperationPrinter implements OpAsmPrinter {
  private static final int INDENT = 2;

  private final TextBuffer out;
  private final Budget budget;
  private final MlirPrinter.Style style;
  private final SSANameState names;
  private final AliasState aliases;
  private final AttributeWriter attributes;
  private final GenericPrinter generic;
  private String defaultDialect = "builtin";
  private int indent;
  private boolean elidesRegions;

  OperationPrinter(
      Budget budget,
      SSANameState names,
      MlirPrinter.Style style,
      AliasState aliases,
      TextBuffer out) {
    this.out = out;
    this.budget = budget;
    this.style = style;
    this.names = names;
    this.aliases = aliases;
    this.attributes = new AttributeWriter(out, budget, aliases);
    this.generic = new GenericPrinter(this, aliases);
  }

  /** Prints an operation and a line break. */
  void print(Operation op) {
    printInline(op);
    out.append('\n');
  }

  /** Prints an operation on one line, with {@code {...}} for each region and no line break. */
  void printWithoutRegions(Operation op) {
    elidesRegions = true;
    printInline(op);
  }

  private void printInline(Operation op) {
    budget.tick(1 + op.numOperands());
    Location location = style.locate(op.loc(), op.position());
    if (location != null) {
      aliases.visit(location);
    }
    names.prepare(op);
    out.spaces(indent);
    if (op.numResults() > 0) {
      names.printResults(op, out);
      out.append(" = ");
    }
    operation(op);
    printLocation(location);
  }

  @Override
  public OpAsmPrinter operation(Operation op) {
    DeclaredOp kind = Dialects.declarationOf(op);
    if (!style.generic()
        && op.properties() instanceof UnregisteredOp.OpaqueProperties kept
        && kept.spelling() != null) {
      out.append(op.kind().name());
      kept.spelling().print(op, this);
    } else if (kind == null || style.generic() || !kind.canPrintCustom(op)) {
      generic.print(op, kind);
    } else {
      printName(kind.name());
      kind.print(op, this);
    }
    return this;
  }

  private void printName(String name) {
    int dot = defaultDialect.length();
    boolean isDefault = dot > 0 && name.startsWith(defaultDialect) && name.lastIndexOf('.') == dot;
    out.append(isDefault ? name.substring(dot + 1) : name);
  }

  private void printLocation(@Nullable Location location) {
    if (location != null) {
      out.append(" loc(");
      attributes.printLocation(location);
      out.append(')');
    }
  }

  @Override
  public OpAsmPrinter region(Region region, RegionStyle regionStyle) {
    if (elidesRegions) {
      out.append("{...}");
      return this;
    }
    String outer = defaultDialect;
    DeclaredOp owner = region.parentOp().kind() instanceof DeclaredOp kind ? kind : null;
    defaultDialect = owner == null ? "" : owner.defaultDialect();
    boolean showsArguments =
        regionStyle == RegionStyle.WHOLE || regionStyle == RegionStyle.WITHOUT_TERMINATOR;
    boolean elidesTerminator =
        regionStyle == RegionStyle.BARE || regionStyle == RegionStyle.WITHOUT_TERMINATOR;
    out.append("{\n");
    for (Block block = region.front(); block != null; block = block.nextNode()) {
      boolean isEmpty = regionStyle == RegionStyle.WHOLE && block.front() == null;
      if (block.index() > 0 || isEmpty || (showsArguments && !block.arguments().isEmpty())) {
        printBlockHeader(block);
      }
      printOperations(block, elidesTerminator && owner != null ? owner.implicitTerminator() : null);
    }
    out.spaces(indent).append('}');
    defaultDialect = outer;
    return this;
  }

  private void printOperations(Block block, @Nullable DeclaredOp implicit) {
    indent += INDENT;
    if (block.parent().parentOp().isAttached() || !printInParallel(block.parent())) {
      for (Operation op = block.front(); op != null; op = op.nextNode()) {
        if (op.kind() != implicit || !isTrivial(op)) {
          print(op);
        }
      }
    }
    indent -= INDENT;
  }

  /** Prints the body of the outermost module on several threads, or returns false. */
  private boolean printInParallel(Region body) {
    record Drafter(Draft draft, OperationPrinter printer) {}
    record Printed(Draft.Piece piece, List<Object> visited) {}
    List<Operation> ops = Threading.independentOps(body);
    if (ops.isEmpty()) {
      return false;
    }
    Printed[] printed = new Printed[ops.size()];
    List<Drafter> drafters =
        Threading.parallelFor(
            body.context(),
            printed.length,
            fork -> {
              Draft draft = new Draft(new TextBuffer(fork.budget(), Integer.MAX_VALUE));
              return new Drafter(draft, fork(fork.budget(), draft));
            },
            (own, at) -> {
              List<Object> visited =
                  own.printer.aliases.defer(() -> own.printer.print(ops.get(at)));
              printed[at] = new Printed(own.draft.cut(), visited);
            });
    Arrays.stream(printed).forEach(each -> aliases.append(each.piece, each.visited, out));
    drafters.forEach(drafter -> budget.release(drafter.draft.text().capacity()));
    return true;
  }

  private OperationPrinter fork(Budget own, Draft draft) {
    OperationPrinter fork =
        new OperationPrinter(own, names.fork(own), style, aliases.fork(draft), draft.text());
    fork.defaultDialect = defaultDialect;
    fork.indent = indent;
    return fork;
  }

  private static boolean isTrivial(Operation terminator) {
    return terminator.numOperands() == 0
        && terminator.discardableAttrs().isEmpty()
        && terminator.regions().stream().allMatch(region -> region.entry().front() == null);
  }

  private void printBlockHeader(Block block) {
    out.spaces(indent);
    block(block);
    if (!block.arguments().isEmpty()) {
      text('(').list(block.arguments(), argument -> parameter(argument, List.of())).text(')');
    }
    out.append(':');
    if (block.index() > 0) {
      printPredecessors(block);
    }
    out.append('\n');
  }

  private void printPredecessors(Block block) {
    IntList sources = new IntList();
    for (BlockOperand edge = block.firstUse(); edge != null; edge = edge.nextUse()) {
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
  public OpAsmPrinter attributes(Operation op, List<InherentAttribute> slots, String opening) {
    printDictionary(op, slots, false, op.discardableAttrs(), opening);
    return this;
  }

  /** Prints inherent and other attributes as one sorted dictionary. Returns false if empty. */
  boolean printDictionary(
      Operation op,
      List<InherentAttribute> slots,
      boolean withDefaults,
      List<NamedAttribute> others,
      String opening) {
    int start = out.length();
    int other = 0;
    for (int index = 0; index < slots.size(); index++) {
      InherentAttribute slot = slots.get(index);
      Attribute value = withDefaults ? slot.get(op) : slot.nonDefault(op);
      if (value != null) {
        for (;
            other < others.size() && others.get(other).name().compare(slot.name()) < 0;
            other++) {
          printEntry(
              start, opening, others.get(other).name().toLatin1(), others.get(other).value());
        }
        printEntry(start, opening, slot.name(), value);
      }
    }
    for (; other < others.size(); other++) {
      printEntry(start, opening, others.get(other).name().toLatin1(), others.get(other).value());
    }
    boolean any = out.length() > start;
    if (any) {
      out.append('}');
    }
    return any;
  }

  private void printEntry(int start, String opening, String name, Attribute value) {
    out.append(out.length() == start ? opening : ", ");
    attributes.printEntry(name, value);
  }

  @Override
  public OpAsmPrinter text(String ascii) {
    out.append(ascii);
    return this;
  }

  @Override
  public OpAsmPrinter text(char ascii) {
    out.append(ascii);
    return this;
  }

  @Override
  public OpAsmPrinter number(long number) {
    out.append(number);
    return this;
  }

  @Override
  public OpAsmPrinter number(TypedAttribute number) {
    attributes.numbers().print(number);
    return this;
  }

  @Override
  public OpAsmPrinter string(String bytes) {
    StringLiterals.print(bytes, out);
    return this;
  }

  @Override
  public OpAsmPrinter symbolName(String bytes) {
    StringLiterals.printName(bytes, out.append('@'));
    return this;
  }

  @Override
  public OpAsmPrinter type(Type type) {
    attributes.types().print(type);
    return this;
  }

  @Override
  public OpAsmPrinter attribute(Attribute attribute) {
    attributes.print(attribute);
    return this;
  }

  @Override
  public OpAsmPrinter elements(TypedAttribute elements) {
    attributes.printWithoutType(elements);
    return this;
  }

  @Override
  public OpAsmPrinter node(NodeAttribute node) {
    attributes.printNode(node);
    return this;
  }

  @Override
  public OpAsmPrinter bareMap(AffineMap map) {
    AffineWriter.plain(out).printMap(map);
    return this;
  }

  @Override
  public OpAsmPrinter subscript(AffineExpression expression, AffineValueMap applied) {
    new AffineWriter(out, input -> printAffineOperand(input, applied)).print(expression);
    return this;
  }

  private void printAffineOperand(AffineExpression input, AffineValueMap applied) {
    boolean isSymbol = input instanceof AffineExpression.Symbol;
    Value operand = applied.operandOf(input);
    text(isSymbol ? "symbol(" : "").value(operand).text(isSymbol ? ")" : "");
  }

  @Override
  public OpAsmPrinter value(Value value) {
    names.printValue(value, out);
    return this;
  }

  @Override
  public OpAsmPrinter parameter(BlockArgument argument, List<NamedAttribute> attached) {
    value(argument).text(": ").type(argument.type()).optionalDictionary(attached);
    printLocation(style.locate(argument.loc(), argument.owner().parent().parentOp().position()));
    return this;
  }

  @Override
  public OpAsmPrinter block(Block block) {
    names.printLabel(block, out);
    return this;
  }

  @Override
  public OpAsmPrinter indented(Runnable printing) {
    indent += INDENT;
    printing.run();
    indent -= INDENT;
    return this;
  }

  @Override
  public OpAsmPrinter newLine() {
    out.append('\n').spaces(indent);
    return this;
  }
}
