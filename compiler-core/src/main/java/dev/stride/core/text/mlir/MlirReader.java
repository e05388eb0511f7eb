package dev.stride.core.text.mlir;

import dev.stride.core.dialect.builtin.BuiltinDialect;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.SourceText;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** Reads a file of MLIR: operations, aliases and resources. It does not verify them. */
public final class MlirReader {
  private final MlirScanner in;
  private final Parsers parsers;
  private final Map<String, Map<String, Map<String, Attribute>>> resources = new TreeMap<>();

  private MlirReader(MlirScanner in, Diagnostics diagnostics) {
    this.in = in;
    this.parsers = new Parsers(in, diagnostics);
  }

  /** Reads the text between two offsets. Unless that is one module, it is put into one. */
  public static IrModule read(
      SourceText source, int from, int to, Context context, Diagnostics diagnostics) {
    return new IrModule(
        context, new MlirReader(new MlirScanner(source, from, to, context), diagnostics).file());
  }

  private Operation file() {
    OperationState wrapper = BuiltinDialect.MODULE.draft(in.context);
    Block top = new Block(in.context);
    wrapper.region(0).append(top);
    while (!in.isAtEnd()) {
      if (in.peek() == '#') {
        parsers.aliases.define(parsers.attributes::attribute);
      } else if (in.peek() == '!') {
        parsers.aliases.define(parsers.types::type);
      } else if (in.accept("{-#")) {
        resources();
      } else {
        parsers.operations.operation(top);
      }
    }
    parsers.operations.finish();
    Operation root = top.first();
    if (root != null && root.next() == null && root.kind() == BuiltinDialect.MODULE) {
      root.detach();
    } else {
      root = wrapper.finish();
    }
    return root.setProperties(new FileContents(parsers.aliases.pinned(), resources));
  }

  private void resources() {
    if (in.accept("#-}")) {
      return;
    }
    do {
      if (!in.isNext("dialect_resources") && !in.isNext("external_resources")) {
        throw in.expected("'dialect_resources' or 'external_resources'");
      }
      Map<String, Map<String, Attribute>> section =
          resources.computeIfAbsent(key(), name -> new LinkedHashMap<>());
      in.expect('{');
      in.listUntil('}', () -> group(section.computeIfAbsent(key(), name -> new LinkedHashMap<>())));
    } while (in.accept(','));
    in.expect("#-}");
  }

  private String key() {
    String key = in.name("a key").asBytes();
    in.expect(':');
    return key;
  }

  private void group(Map<String, Attribute> entries) {
    in.expect('{');
    in.listUntil(
        '}',
        () -> {
          int position = in.at;
          String key = key();
          Attribute value =
              in.peek() == '"'
                  ? new StringAttribute(in.string())
                  : parsers.numbers.number(IntegerType.I1);
          if (entries.put(key, value) != null) {
            throw in.errorAt(
                position,
                ErrorCode.REDEFINITION,
                "the resource '%s' is defined twice",
                StringAttribute.decode(key));
          }
        });
  }
}
