package dev.stride.core.text.mlir;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.builtin.BuiltinDialect;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.RegionArgument;
import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.dialect.llvm.global.DataLayouts;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.Limits;
import dev.stride.core.support.SequentialOnlyException;
import dev.stride.core.support.Spelling;
import dev.stride.core.text.LineCache;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses operations, regions and blocks, like MLIR's {@code OperationParser}. */
final class OperationParser extends Parser {
  private final GenericParser generic;
  private final ValueScope values;
  private final LineCache lines;
  private final List<Operation> locatedOps = new ArrayList<>();
  private final List<BlockArgument> locatedArguments = new ArrayList<>();
  private @Nullable BlockScope blocks;
  private String defaultDialect = "builtin";
  private int depth;

  /** Whether the last operation had a location, in which case the line cache rarely hits. */
  private boolean hadLocation;

  OperationParser(ParserState state) {
    super(state);
    this.generic = new GenericParser(state);
    this.values = new ValueScope(in);
    this.lines = new LineCache(in.bytes, in.context, values::find);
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

  /** Parses one operation and appends it to the block. */
  void parseOperation(Block block) {
    in.budget.tick();
    List<UnresolvedOperand> names = in.peek() == '%' ? parseResultNames() : List.of();
    Operation op = in.peek() == '"' ? generic.parse() : cloneOrParse(names);
    block.append(op);
    bind(names, op);
    if (op.hasTrait(Trait.SYMBOL_TABLE) || op.hasTrait(Trait.UNREGISTERED)) {
      DataLayouts.noteIndexWidth(op, state.aliases::find, in.context);
    }
    Attribute location = state.locations.parseTrailing();
    hadLocation = location != null;
    if (location != null) {
      locatedOps.add(op.setLoc(location));
    }
  }

  /** Parses the result names up to '='. The index of each name is its number of results. */
  private List<UnresolvedOperand> parseResultNames() {
    List<UnresolvedOperand> names = new ArrayList<>(1);
    do {
      int position = in.at;
      Name name = in.readSigilName('%', "the name of a result");
      int count = in.accept(':') ? (int) state.numbers.parseUnsigned(Integer.MAX_VALUE) : 1;
      if (count == 0) {
        throw in.syntaxError(position, "a name must stand for at least one result");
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
    if (named != 0 && named != op.numResults()) {
      String format = "%s has %s results, but %s are named";
      throw in.errorAt(
          names.get(0).position(), ErrorCode.INVALID_OPERATION, format, op, op.numResults(), named);
    }
    for (int index = 0, first = 0; index < names.size(); index++) {
      values.define(names.get(index), op.result(first), names.get(index).index());
      first += names.get(index).index();
    }
  }

  private boolean hasRegularSyntax(int position) {
    String name = in.slice(position, in.wordEnd(position));
    Dialect dialect = Dialects.find(name.substring(0, Math.max(0, name.indexOf('.'))));
    return dialect != null && dialect.hasRegularSyntax();
  }

  private Operation cloneOrParse(List<UnresolvedOperand> names) {
    int position = in.at;
    Operation op = hadLocation ? null : lines.lookup(position);
    if (op != null) {
      in.moveTo(lines.end());
      return op.setPosition(position);
    }
    DeclaredOp kind = in.accept(Dialects.OPS);
    if (kind == null && hasRegularSyntax(position)) {
      String name = in.slice(position, in.wordEnd(position));
      op = new Operation(in.context, generic.unregisteredKind(name, position));
      in.moveTo(position + name.length());
      return new RegularFormParser(state, op.setPosition(position), defaultDialect).parse(names);
    } else if (kind == null) {
      // The name depends on the region's default dialect, so the line is not cached.
      return parseCustom(parseShortName(), position);
    }
    values.uses.clear();
    op = parseCustom(kind, position);
    lines.insert(op, position, values.uses, in.at);
    return op;
  }

  private Operation parseCustom(DeclaredOp kind, int position) {
    if (!kind.hasCustomSyntax()) {
      throw in.syntaxError(
          position, "'%s' has only the generic form, with its name in quotes", kind);
    }
    OperationState opState = kind.newState(in.context);
    opState.op().setPosition(position);
    String outer = defaultDialect;
    defaultDialect = kind.defaultDialect();
    kind.read(state.custom, opState);
    defaultDialect = outer;
    return opState.finish();
  }

  private DeclaredOp parseShortName() {
    int position = in.at;
    String word = in.slice(position, in.wordEnd(position));
    if (word.isEmpty()) {
      throw in.syntaxError(position, "expected an operation, found %s", in.found());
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

  /** Parses a region with its braces. The parameters become arguments of its entry block. */
  void parseRegion(Region region, List<RegionArgument> parameters) {
    if (++depth > Limits.MAX_NESTING) {
      throw in.tooDeep(in.at);
    }
    in.expect('{');
    BlockScope outer = blocks;
    blocks = null;
    int mark = values.beginRegion();
    int forwardMark = values.awaitedCount();
    parseBlocks(region, parameters);
    in.expect('}');
    requireBlocks();
    if (region.parentOp().hasTrait(Trait.ISOLATED_FROM_ABOVE)) {
      values.requireDefined(forwardMark);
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

  private void parseBlocks(Region region, List<RegionArgument> parameters) {
    if (in.peek() == '^' && !parameters.isEmpty()) {
      throw in.syntaxError(
          in.at, "the first block has no label where its arguments are named before the region");
    } else if (in.peek() != '^' && (in.peek() != '}' || !parameters.isEmpty())) {
      Block entry = new Block(in.context);
      region.append(entry);
      for (RegionArgument parameter : parameters) {
        addArgument(entry, parameter);
      }
      if (depth == 1 && region.parentOp().kind() == BuiltinDialect.MODULE && values.isEmpty()) {
        new PartitionParser(state).parseIfIdle(entry);
      }
      parseOperations(entry);
    }
    while (in.peek() == '^') {
      Block block = blocks().define(region);
      if (in.accept('(')) {
        in.listUntil(')', () -> addArgument(block, parseParameter()));
      }
      in.expect(':');
      parseOperations(block);
    }
  }

  private RegionArgument parseParameter() {
    int position = in.at;
    UnresolvedOperand name =
        new UnresolvedOperand(in.readSigilName('%', "the name of an argument"), 0, position);
    in.expect(':');
    return new RegionArgument(name, state.types.parse(), state.locations.parseTrailing());
  }

  private void addArgument(Block block, RegionArgument parameter) {
    if (parameter.name().index() != 0) {
      throw in.syntaxError(
          parameter.name().position(), "the name of an argument cannot have a '#'");
    }
    BlockArgument argument = block.addArgument(in.context, parameter.type());
    values.define(parameter.name(), argument, 1);
    if (parameter.location() != null) {
      argument.setLoc(parameter.location());
      locatedArguments.add(argument);
    }
  }

  private void parseOperations(Block block) {
    while (in.peek() != '}' && in.peek() != '^' && !in.isAtEnd()) {
      parseOperation(block);
    }
  }

  /** Returns a parser for another thread, which is in the same region. */
  OperationParser fork(Context context) {
    OperationParser fork = state.fork(context).operations;
    fork.defaultDialect = defaultDialect;
    fork.depth = depth;
    return fork;
  }

  /** Takes over the locations that a fork has left to resolve. */
  void join(OperationParser fork) {
    fork.values.requireDefined(0);
    SequentialOnlyException.unless(fork.state.diagnostics.list().isEmpty());
    locatedOps.addAll(fork.locatedOps);
    locatedArguments.addAll(fork.locatedArguments);
  }

  /** Rejects undefined values and blocks at the end of the file, and resolves location aliases. */
  void finish() {
    requireBlocks();
    values.requireDefined(0);
    for (Operation op : locatedOps) {
      if (op.loc() instanceof LocationParser.Deferred deferred) {
        op.setLoc(state.locations.resolve(deferred));
      }
    }
    for (BlockArgument argument : locatedArguments) {
      if (argument.loc() instanceof LocationParser.Deferred deferred) {
        argument.setLoc(state.locations.resolve(deferred));
      }
    }
  }
}
