package dev.stride.core.text.mlir;

import dev.stride.core.dialect.builtin.BuiltinDialect;
import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.dialect.builtin.attribute.ResourceElements;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.SourceText;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Parses an MLIR file: operations, aliases and resources. The caller must verify the result. */
public final class MlirReader {
  private final MlirLexer in;
  private final ParserState state;
  private final Map<String, Map<String, Map<String, Attribute>>> resources = new TreeMap<>();

  private MlirReader(MlirLexer in, Diagnostics diagnostics) {
    this.in = in;
    this.state = new ParserState(in, diagnostics, new FileTables());
  }

  /** Parses a range of the source, and wraps it in a module unless it is exactly one module. */
  public static IrModule read(
      SourceText source, int from, int to, Context context, Diagnostics diagnostics) {
    return new IrModule(
        context, new MlirReader(new MlirLexer(source, from, to, context), diagnostics).parseFile());
  }

  private Operation parseFile() {
    OperationState wrapper = BuiltinDialect.MODULE.newState(in.context);
    Block top = new Block(in.context);
    wrapper.region(0).append(top);
    while (!in.isAtEnd()) {
      if (in.peek() == '#') {
        state.aliases.define(state.attributes::parse);
      } else if (in.peek() == '!') {
        state.aliases.define(state.types::parse);
      } else if (in.accept("{-#")) {
        parseResources();
      } else {
        state.operations.parseOperation(top);
      }
    }
    state.operations.finish();
    Operation root = top.front();
    if (root != null && root.nextNode() == null && root.kind() == BuiltinDialect.MODULE) {
      root.remove();
    } else {
      root = wrapper.finish();
    }
    return root.setProperties(new FileContents(state.aliases.pinned(), resources));
  }

  private void parseResources() {
    if (in.accept("#-}")) {
      return;
    }
    do {
      if (!in.isNext("dialect_resources") && !in.isNext("external_resources")) {
        throw in.expected("'dialect_resources' or 'external_resources'");
      }
      Map<String, Map<String, Attribute>> section =
          resources.computeIfAbsent(parseKey(), name -> new LinkedHashMap<>());
      in.expect('{');
      in.listUntil(
          '}',
          () -> parseGroup(section.computeIfAbsent(parseKey(), name -> new LinkedHashMap<>())));
    } while (in.accept(','));
    in.expect("#-}");
  }

  private String parseKey() {
    String key = in.readName("a key").toLatin1();
    in.expect(':');
    return key;
  }

  private void parseGroup(Map<String, Attribute> entries) {
    in.expect('{');
    in.listUntil('}', () -> parseEntry(entries));
  }

  private void parseEntry(Map<String, Attribute> entries) {
    int position = in.at;
    String key = parseKey();
    Attribute value =
        in.peek() == '"'
            ? new StringAttribute(in.readString())
            : state.numbers.parse(IntegerType.I1);
    if (entries.put(key, value) != null) {
      throw in.redefinition(
          position, "the resource '%s' is defined twice", StringAttribute.decode(key));
    }
  }

  /** Returns the numbers that a module's file has for a resource, or null if it has none. */
  public static @Nullable DenseElements blobOf(ResourceElements resource, IrModule module) {
    return module.root().properties() instanceof FileContents file ? file.blobOf(resource) : null;
  }
}
