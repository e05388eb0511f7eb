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

/** Prints types. A type that was printed before is copied from the output. */
final class TypeWriter {
  /** The range of the output in which a type was first printed. */
  private record Span(int from, int length) {}

  private final TextBuffer out;
  private final AliasState aliases;
  private final AttributeWriter attributes;
  private final IdentityHashMap<Type, Span> printed = new IdentityHashMap<>();
  private final Set<NamedStruct> openStructs = new HashSet<>();

  TypeWriter(TextBuffer out, AliasState aliases, AttributeWriter attributes) {
    this.out = out;
    this.aliases = aliases;
    this.attributes = attributes;
  }

  void print(Type type) {
    if (type == PointerType.DEFAULT) {
      out.append("!llvm.ptr");
    } else if (type instanceof IntegerType integer) {
      out.append('i').append(integer.width());
    } else if (type == IndexType.INDEX) {
      out.append("index");
    } else if (type instanceof FloatType floating) {
      out.append(floating.mlirName());
    } else if (!(type instanceof TupleType
        && AliasInitializer.prefixOf(type) != null
        && aliases.printAlias(type, out))) {
      printCached(type);
    }
  }

  private void printCached(Type type) {
    Span span = openStructs.isEmpty() ? printed.get(type) : null;
    if (span != null) {
      out.append(out, span.from, span.length);
      return;
    }
    int from = out.length();
    int aliasCount = aliases.count();
    printInFull(type);
    if (openStructs.isEmpty() && aliases.count() == aliasCount) {
      printed.put(type, new Span(from, out.length() - from));
    }
  }

  /** Prints the type in full, even if it has an alias. */
  void printInFull(Type type) {
    ShapedType shaped = ShapedType.of(type);
    if (shaped != null) {
      printShaped(shaped);
    } else if (type instanceof FunctionalType function) {
      printFunction(function.inputs(), function.results());
    } else if (type instanceof OpaqueType opaque) {
      out.append(opaque.text());
    } else if (type instanceof DialectType own) {
      own.print(out::append, this::print);
    } else if (type instanceof SignfulType integer) {
      out.append(integer.signed() ? "si" : "ui").append(integer.width());
    } else if (type instanceof ComplexType complex) {
      attributes.printList("complex<", List.of(complex.element()), this::print, ">");
    } else if (type instanceof TupleType tuple) {
      attributes.printList("tuple<", tuple.members(), this::print, ">");
    } else if (type == NoneType.NONE) {
      out.append("none");
    } else if (isLlvmType(type)) {
      out.append("!llvm.");
      printLlvm(type);
    } else {
      print(type);
    }
  }

  private void printFunction(List<Type> inputs, List<Type> results) {
    attributes.printList("(", inputs, this::print, ") -> ");
    boolean bare = results.size() == 1 && !(results.get(0) instanceof FunctionalType);
    attributes.printList(bare ? "" : "(", results, this::print, bare ? "" : ")");
  }

  private void printShaped(ShapedType type) {
    out.append(
        type instanceof MemRefType
            ? "memref<"
            : type instanceof TensorType ? "tensor<" : "vector<");
    out.append(type.isRanked() ? "" : "*x");
    for (int dimension = 0; dimension < type.rank(); dimension++) {
      boolean scalable = type instanceof MultiVectorType vector && vector.scalable().get(dimension);
      out.append(scalable ? "[" : "");
      attributes.printSize(type.shape().get(dimension));
      out.append(scalable ? "]x" : "x");
    }
    print(type.element());
    if (type instanceof MemRefType memref) {
      printOptional(memref.layout(), attributes::printElidingType);
      printOptional(memref.space(), attributes::printElidingType);
    } else if (type instanceof TensorType tensor) {
      printOptional(tensor.encoding(), attributes::print);
    }
    out.append('>');
  }

  private void printOptional(@Nullable Attribute attribute, Consumer<Attribute> writer) {
    if (attribute != null) {
      out.append(", ");
      writer.accept(attribute);
    }
  }

  private static boolean isLlvmType(Type type) {
    return type instanceof PointerType
        || type instanceof StructType
        || type instanceof ArrayType
        || type instanceof FunctionType
        || type instanceof KeywordType
        || type instanceof TargetType;
  }

  /** Prints a type that is nested in an llvm type, and so omits the {@code !llvm.} prefix. */
  private void printLlvm(Type type) {
    if (type instanceof PointerType pointer) {
      out.append(pointer.addressSpace() == 0 ? "ptr" : "ptr<" + pointer.addressSpace() + ">");
    } else if (type instanceof ArrayType array) {
      out.append("array<").append(array.length());
      attributes.printList(" x ", List.of(array.element()), this::printLlvm, ">");
    } else if (type instanceof StructType struct) {
      printStruct(struct);
    } else if (type instanceof FunctionType function) {
      attributes.printList("func<", List.of(function.result()), this::printLlvm, " (");
      String rest = function.parameters().isEmpty() ? "...)>" : ", ...)>";
      attributes.printList(
          "", function.parameters(), this::printLlvm, function.variadic() ? rest : ")>");
    } else if (type instanceof TargetType target) {
      StringLiterals.print(target.name(), out.append("target<"));
      attributes.printList(target.types().isEmpty() ? "" : ", ", target.types(), this::print, "");
      target.numbers().forEach(number -> out.append(", ").append(number));
      out.append('>');
    } else if (type instanceof KeywordType keyword) {
      out.append(keyword.name().toLowerCase(Locale.ROOT));
    } else if (type == FloatType.PPC_FP128) {
      out.append("ppc_fp128");
    } else {
      print(type);
    }
  }

  private void printStruct(StructType struct) {
    out.append("struct<");
    if (!(struct instanceof NamedStruct named)) {
      printMembers(struct);
    } else {
      StringLiterals.print(requireNonNull(named.name()).toLatin1(), out);
      if (named.body() == null) {
        out.append(", opaque");
      } else if (openStructs.add(named)) {
        out.append(", ");
        printMembers(named);
        openStructs.remove(named);
      }
    }
    out.append('>');
  }

  private void printMembers(StructType struct) {
    attributes.printList(
        struct.packed() ? "packed (" : "(", struct.members(), this::printLlvm, ")");
  }
}
