package dev.stride.core.text.mlir;

import dev.stride.core.dialect.builtin.attribute.Location;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.ForwardReference;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.support.SourceLocation;
import dev.stride.core.support.TextBuffer;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Prints fragments of MLIR for diagnostics and analysis listings. It names the module's values on
 * first use, and again only when it is asked about a newer value.
 */
public final class MlirNotation implements Notation {
  private final Context context;
  private final boolean keepsNames;
  private @Nullable SSANameState names;

  public MlirNotation(Context context) {
    this(context, false);
  }

  private MlirNotation(Context context, boolean keepsNames) {
    this.context = context;
    this.keepsNames = keepsNames;
  }

  @Override
  public Notation withPostedNames() {
    return new MlirNotation(context, true);
  }

  private String printed(Consumer<TextBuffer> printer) {
    TextBuffer out = new TextBuffer(context.budget(), 16);
    printer.accept(out);
    return out.toString();
  }

  @Override
  public String describe(Type type) {
    AliasState aliases = AliasState.withoutAliases();
    return printed(out -> new AttributeWriter(out, context.budget(), aliases).types().print(type));
  }

  private SSANameState names(Block block, int id) {
    if (names == null || !names.knows(id)) {
      Operation root = block.parent().parentOp();
      while (root.isAttached()) {
        root = root.parentOp();
      }
      names =
          keepsNames
              ? SSANameState.asPosted(context, root)
              : SSANameState.ofAll(context, root, false);
    }
    return names;
  }

  @Override
  public String describe(Value value) {
    Operation definition = value.definingOp();
    if (!(value instanceof LocalValue local)
        || value instanceof ForwardReference
        || (definition != null && !definition.isAttached())) {
      return "a value";
    }
    return printed(out -> names(local.parentBlock(), value.id()).printValue(value, out));
  }

  @Override
  public void write(Value value, TextBuffer out) {
    out.append(describe(value));
  }

  @Override
  public void write(Operation op, TextBuffer out) {
    out.append("  ");

    MlirPrinter.Style style = new MlirPrinter.Style(false, null, "");
    SSANameState state = names(op.block(), op.block().id());
    new OperationPrinter(context.budget(), state, style, AliasState.withoutAliases(), out)
        .printWithoutRegions(op);
  }

  @Override
  public void writeDefinition(LocalValue value, TextBuffer out) {
    Operation op = value.definingOp();
    if (op != null && op.regions().isEmpty() && op.numResults() == 1) {
      write(op, out);
      return;
    }
    out.append("  ");
    Block block = value.parentBlock();
    String role =
        op != null
            ? "result of " + describe(op)
            : "argument of "
                + (block.index() == 0 ? describe(block.parent().parentOp()) : describe(block));
    out.append(describe(value))
        .append(" = ")
        .appendUnicode(role)
        .append(" : ")
        .appendUnicode(describe(value.type()));
  }

  @Override
  public String describeAsPosted(Value value) {
    String name = postedName(value);
    context.budget().allocate(name.length());
    return name;
  }

  private static String postedName(Value value) {
    if (value instanceof OpResult result) {
      // Only the first result of a group holds the name.
      for (int index = result.resultNumber(); index >= 0; index--) {
        Name name = result.owner().result(index).name();
        if (name != null) {
          return "%"
              + name
              + (index == result.resultNumber() ? "" : "#" + (result.resultNumber() - index));
        }
      }
    }
    return value instanceof BlockArgument argument && argument.name() != null
        ? "%" + argument.name()
        : "a value";
  }

  @Override
  public String describe(Block block) {
    return keepsNames ? describeAsPosted(block) : "^bb" + names(block, block.id()).number(block);
  }

  @Override
  public String describeAsPosted(Block block) {
    return block.name() == null ? "^bb0" : "^" + block.name();
  }

  @Override
  public String describe(Operation op) {
    return StringAttribute.decode(op.kind().name());
  }

  @Override
  public String functionName(Operation function) {
    return StringAttribute.decode(
        Objects.toString(SymbolTableCollection.stringOf(function, SymbolTableCollection.NAME), ""));
  }

  @Override
  public @Nullable SourceLocation sourceOf(Operation op) {
    Location.FileLineCol range =
        op.loc() instanceof Location location ? location.firstFileLoc() : null;
    return range == null
        ? null
        : new SourceLocation(
            StringAttribute.decode(range.file()), (int) range.line(), (int) range.column());
  }
}
