package dev.stride.core.text.mlir;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.RegionArgument;
import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.dialect.llvm.global.DataLayouts;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.Limits;
import dev.stride.core.support.Spelling;
import dev.stride.core.text.RepeatedLines;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads operations, and the regions and blocks that hold them. */
final class OperationParser {
  private final MlirScanner in;
  private final Parsers parsers;
  private final GenericParser generic;
  private final ValueScope values;
  private final RepeatedLines lines;
  private final List<Operation> locatedOps = new ArrayList<>();
  private final List<BlockArgument> locatedArguments = new ArrayList<>();
  private @Nullable BlockScope blocks;
  private String defaultDialect = "builtin";
  private int depth;

  /** Whether the last operation had a location, which makes nearly every line differ. */
  private boolean isLocated;

  OperationParser(MlirScanner in, Parsers parsers, Diagnostics diagnostics) {
    this.in = in;
    this.parsers = parsers;
    this.generic = new GenericParser(in, parsers, diagnostics);
    this.values = new ValueScope(in);
    this.lines = new RepeatedLines(in.bytes, in.context, values::find);
  }

  ValueScope values() {
    return values;
  }

  BlockScope blocks() {
    if (blocks == null) {
      blocks = new BlockScope(in);
    }
    return blocks;
  }

  /** Reads one operation onto the end of a block. */
  void operation(Block block) {
    in.budget.tick();
    List<UnresolvedOperand> names = in.peek() == '%' ? resultNames() : List.of();
    Operation op = in.peek() == '"' ? generic.operation() : recallOrParse();
    block.append(op);
    bind(names, op);
    if (op.is(Trait.SYMBOL_TABLE) || op.is(Trait.UNDECLARED)) {
      DataLayouts.noteIndexWidth(op, parsers.aliases::find, in.context);
    }
    Attribute location = parsers.locations.trailing();
    isLocated = location != null;
    if (location != null) {
      locatedOps.add(op.setLocation(location));
    }
  }

  /** The index of each holds how many results it names. */
  private List<UnresolvedOperand> resultNames() {
    List<UnresolvedOperand> names = new ArrayList<>(1);
    do {
      int position = in.at;
      Name name = in.sigilName('%', "the name of a result");
      int count = in.accept(':') ? (int) parsers.numbers.count(Integer.MAX_VALUE) : 1;
      if (count == 0) {
        throw in.errorAt(position, ErrorCode.SYNTAX, "a name must stand for at least one result");
      }
      names.add(new UnresolvedOperand(name, count, position));
    } while (in.accept(','));
    in.expect('=');
    return names;
  }

  private void bind(List<UnresolvedOperand> names, Operation op) {
    long named = 0;
    for (int index = 0; index < names.size(); index++) {
      named += names.get(index).index();
    }
    if (named != 0 && named != op.resultCount()) {
      throw in.errorAt(
          names.get(0).position(),
          ErrorCode.INVALID_OPERATION,
          "%s has %s results, but %s are named",
          op,
          op.resultCount(),
          named);
    }
    for (int index = 0, first = 0; index < names.size(); index++) {
      values.define(names.get(index), op.result(first), names.get(index).index());
      first += names.get(index).index();
    }
  }

  private Operation recallOrParse() {
    int position = in.at;
    Operation op = isLocated ? null : lines.recall(position);
    if (op != null) {
      in.moveTo(lines.end());
      return op.setPosition(position);
    }
    DeclaredOp kind = in.accept(Dialects.OPS);
    if (kind == null) {
      // What such a name means depends on the region.
      return custom(inDefaultDialect(), position);
    }
    values.uses.clear();
    op = custom(kind, position);
    lines.remember(op, position, values.uses, in.at);
    return op;
  }

  private Operation custom(DeclaredOp kind, int position) {
    if (!kind.hasCustomSyntax()) {
      throw in.errorAt(
          position,
          ErrorCode.SYNTAX,
          "'%s' has only the generic form, with its name in quotes",
          kind);
    }
    OperationState draft = kind.draft(in.context);
    draft.op().setPosition(position);
    String outer = defaultDialect;
    defaultDialect = kind.defaultDialect();
    kind.read(parsers.custom, draft);
    defaultDialect = outer;
    return draft.finish();
  }

  private DeclaredOp inDefaultDialect() {
    int position = in.at;
    String word = in.slice(position, in.wordEnd(position));
    if (word.isEmpty()) {
      throw in.errorAt(position, ErrorCode.SYNTAX, "expected an operation, found %s", in.found());
    }
    String name =
        word.contains(".") || defaultDialect.isEmpty() ? word : defaultDialect + "." + word;
    DeclaredOp kind = Dialects.findOp(name);
    if (kind == null) {
      String format =
          "the custom syntax of '%s' is unknown%s; an operation of any dialect can be posted in the generic form, which your tool prints with --mlir-print-op-generic";
      String suggestion =
          Spelling.suggestion(word, Dialects.OPS.spellings()).replaceFirst("; (.*)", " ($1)");
      throw in.errorAt(position, ErrorCode.UNKNOWN_OPERATION, format, word, suggestion);
    }
    in.moveTo(position + word.length());
    return kind;
  }

  /** Reads a region in braces. */
  void region(Region region, List<RegionArgument> parameters) {
    if (++depth > Limits.NESTING) {
      throw in.tooDeep(in.at);
    }
    in.expect('{');
    BlockScope outer = blocks;
    blocks = null;
    int mark = values.beginRegion();
    int awaited = values.awaitedCount();
    readBlocks(region, parameters);
    in.expect('}');
    requireBlocks();
    if (region.owner().is(Trait.ISOLATED)) {
      values.requireDefined(awaited);
    }
    values.endRegion(mark);
    blocks = outer;
    depth--;
  }

  private void requireBlocks() {
    if (blocks != null) {
      blocks.requireDefined();
    }
  }

  private void readBlocks(Region region, List<RegionArgument> parameters) {
    if (in.peek() == '^' && !parameters.isEmpty()) {
      throw in.errorAt(
          in.at,
          ErrorCode.SYNTAX,
          "the first block has no label where its arguments are named before the region");
    } else if (in.peek() != '^' && (in.peek() != '}' || !parameters.isEmpty())) {
      Block entry = new Block(in.context);
      region.append(entry);
      for (RegionArgument parameter : parameters) {
        addArgument(entry, parameter);
      }
      readOperations(entry);
    }
    while (in.peek() == '^') {
      Block block = blocks().define(region);
      if (in.accept('(')) {
        in.listUntil(')', () -> addArgument(block, parameter()));
      }
      in.expect(':');
      readOperations(block);
    }
  }

  private RegionArgument parameter() {
    int position = in.at;
    UnresolvedOperand name =
        new UnresolvedOperand(in.sigilName('%', "the name of an argument"), 0, position);
    in.expect(':');
    return new RegionArgument(name, parsers.types.type(), parsers.locations.trailing());
  }

  private void addArgument(Block block, RegionArgument parameter) {
    if (parameter.name().index() != 0) {
      throw in.errorAt(
          parameter.name().position(),
          ErrorCode.SYNTAX,
          "the name of an argument cannot have a '#'");
    }
    BlockArgument argument = block.addArgument(in.context, parameter.type());
    values.define(parameter.name(), argument, 1);
    if (parameter.location() != null) {
      argument.setLocation(parameter.location());
      locatedArguments.add(argument);
    }
  }

  private void readOperations(Block block) {
    while (in.peek() != '}' && in.peek() != '^' && !in.isAtEnd()) {
      operation(block);
    }
  }

  /** Checks what had to wait for the end of the file, and looks up the locations defined there. */
  void finish() {
    requireBlocks();
    values.requireDefined(0);
    for (Operation op : locatedOps) {
      if (op.location() instanceof LocationParser.Pending pending) {
        op.setLocation(parsers.locations.resolve(pending));
      }
    }
    for (BlockArgument argument : locatedArguments) {
      if (argument.location() instanceof LocationParser.Pending pending) {
        argument.setLocation(parsers.locations.resolve(pending));
      }
    }
  }
}
