package dev.stride.core.text.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.ComplexType;
import dev.stride.core.dialect.builtin.type.DialectType;
import dev.stride.core.dialect.builtin.type.FunctionalType;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.MultiVectorType;
import dev.stride.core.dialect.builtin.type.NoneType;
import dev.stride.core.dialect.builtin.type.OpaqueType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.SignfulType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.builtin.type.TupleType;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.NamedStruct;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.StructType;
import dev.stride.core.dialect.llvm.type.TargetType;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import dev.stride.core.support.TextBuffer;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Prints types. */
final class TypeWriter {
  /** Where in the output a type was printed before. */
  private record Span(int from, int length) {}

  private final TextBuffer out;
  private final AliasUses mentions;
  private final AttributeWriter attributes;
  private final IdentityHashMap<Type, Span> printed = new IdentityHashMap<>();
  private final Set<NamedStruct> open = new HashSet<>();

  TypeWriter(TextBuffer out, AliasUses mentions, AttributeWriter attributes) {
    this.out = out;
    this.mentions = mentions;
    this.attributes = attributes;
  }

  void type(Type type) {
    if (type == PointerType.DEFAULT) {
      out.append("!llvm.ptr");
    } else if (type instanceof IntegerType integer) {
      out.append('i').append(integer.width());
    } else if (type == IndexType.INDEX) {
      out.append("index");
    } else if (type instanceof FloatType floating) {
      out.append(floating.mlirName());
    } else if (!(type instanceof TupleType
        && AliasNames.prefixOf(type) != null
        && mentions.mention(type, out))) {
      copyOrWrite(type);
    }
  }

  private void copyOrWrite(Type type) {
    Span span = open.isEmpty() ? printed.get(type) : null;
    if (span != null) {
      out.append(out, span.from, span.length);
      return;
    }
    int from = out.length();
    int mentioned = mentions.count();
    writeOut(type);
    if (open.isEmpty() && mentions.count() == mentioned) {
      printed.put(type, new Span(from, out.length() - from));
    }
  }

  /** The type itself, even if it has an alias. */
  void writeOut(Type type) {
    ShapedType shaped = ShapedType.of(type);
    if (shaped != null) {
      shaped(shaped);
    } else if (type instanceof FunctionalType function) {
      functional(function.inputs(), function.results());
    } else if (type instanceof OpaqueType opaque) {
      out.append(opaque.text());
    } else if (type instanceof DialectType own) {
      own.print(out::append, this::type);
    } else if (type instanceof SignfulType integer) {
      out.append(integer.signed() ? "si" : "ui").append(integer.width());
    } else if (type instanceof ComplexType complex) {
      list("complex<", List.of(complex.element()), this::type, ">");
    } else if (type instanceof TupleType tuple) {
      list("tuple<", tuple.members(), this::type, ">");
    } else if (type == NoneType.NONE) {
      out.append("none");
    } else if (isOfLlvm(type)) {
      out.append("!llvm.");
      insideLlvm(type);
    } else {
      type(type);
    }
  }

  private void list(String opening, List<Type> types, Consumer<Type> writer, String closing) {
    out.append(opening);
    for (int index = 0; index < types.size(); index++) {
      out.append(index == 0 ? "" : ", ");
      writer.accept(types.get(index));
    }
    out.append(closing);
  }

  private void functional(List<Type> inputs, List<Type> results) {
    list("(", inputs, this::type, ") -> ");
    boolean bare = results.size() == 1 && !(results.get(0) instanceof FunctionalType);
    list(bare ? "" : "(", results, this::type, bare ? "" : ")");
  }

  private void shaped(ShapedType type) {
    out.append(
        type instanceof MemRefType
            ? "memref<"
            : type instanceof TensorType ? "tensor<" : "vector<");
    out.append(type.isRanked() ? "" : "*x");
    for (int dimension = 0; dimension < type.rank(); dimension++) {
      boolean scalable = type instanceof MultiVectorType vector && vector.scalable().get(dimension);
      out.append(scalable ? "[" : "");
      attributes.size(type.shape().get(dimension));
      out.append(scalable ? "]x" : "x");
    }
    type(type.element());
    if (type instanceof MemRefType memref) {
      optional(memref.layout(), attributes::inArray);
      optional(memref.space(), attributes::inArray);
    } else if (type instanceof TensorType tensor) {
      optional(tensor.encoding(), attributes::attribute);
    }
    out.append('>');
  }

  private void optional(@Nullable Attribute attribute, Consumer<Attribute> writer) {
    if (attribute != null) {
      out.append(", ");
      writer.accept(attribute);
    }
  }

  private static boolean isOfLlvm(Type type) {
    return type instanceof PointerType
        || type instanceof StructType
        || type instanceof ArrayType
        || type instanceof FunctionType
        || type instanceof KeywordType
        || type instanceof TargetType;
  }

  /** Inside a type of the llvm dialect, the others have no {@code !llvm.}. */
  private void insideLlvm(Type type) {
    if (type instanceof PointerType pointer) {
      out.append(pointer.addressSpace() == 0 ? "ptr" : "ptr<" + pointer.addressSpace() + ">");
    } else if (type instanceof ArrayType array) {
      out.append("array<").append(array.length());
      list(" x ", List.of(array.element()), this::insideLlvm, ">");
    } else if (type instanceof StructType struct) {
      struct(struct);
    } else if (type instanceof FunctionType function) {
      list("func<", List.of(function.result()), this::insideLlvm, " (");
      String rest = function.parameters().isEmpty() ? "...)>" : ", ...)>";
      list("", function.parameters(), this::insideLlvm, function.variadic() ? rest : ")>");
    } else if (type instanceof TargetType target) {
      Quoting.string(target.name(), out.append("target<"));
      list(target.types().isEmpty() ? "" : ", ", target.types(), this::type, "");
      target.numbers().forEach(number -> out.append(", ").append(number));
      out.append('>');
    } else if (type instanceof KeywordType keyword) {
      out.append(keyword.name().toLowerCase(Locale.ROOT));
    } else if (type == FloatType.PPC_FP128) {
      out.append("ppc_fp128");
    } else {
      type(type);
    }
  }

  private void struct(StructType struct) {
    out.append("struct<");
    if (!(struct instanceof NamedStruct named)) {
      members(struct);
    } else {
      Quoting.string(requireNonNull(named.name()).asBytes(), out);
      if (named.body() == null) {
        out.append(", opaque");
      } else if (open.add(named)) {
        out.append(", ");
        members(named);
        open.remove(named);
      }
    }
    out.append('>');
  }

  private void members(StructType struct) {
    list(struct.packed() ? "packed (" : "(", struct.members(), this::insideLlvm, ")");
  }
}
