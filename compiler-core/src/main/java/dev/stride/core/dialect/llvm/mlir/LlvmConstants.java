package dev.stride.core.dialect.llvm.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.AscribedAttribute;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.builtin.type.SignfulType;
import dev.stride.core.dialect.declare.AttrConstraint;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.VerifierContext;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.StructType;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.KeywordConstant;
import dev.stride.core.ir.KeywordConstant.Keyword;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.interfaces.AllocationOpInterface.Storage;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Declares the ops that stand for LLVM IR's constants, such as {@code llvm.mlir.constant}. */
final class LlvmConstants {
  private static final DeclaredOp CONSTANT =
      Declaration.of("llvm.mlir.constant")
          .attr("value", AttrConstraints.ANY)
          .result("result", LlvmRules.VALUE)
          .format("($value)$attributes : type($result)")
          .verifyThat(
              op -> fits(Ops.get(op, "value"), op.result().type()),
              "has a value that does not fit its type")
          .constantLike(LlvmConstants::valueOf)
          .build();

  static final DeclaredOp ZERO = keyword("zero", Keyword.ZEROINITIALIZER, LlvmRules.VALUE);

  private static final Map<Keyword, DeclaredOp> KEYWORDS =
      new EnumMap<>(
          Map.of(
              Keyword.ZEROINITIALIZER, ZERO,
              Keyword.UNDEF, keyword("undef", Keyword.UNDEF, LlvmRules.VALUE),
              Keyword.POISON, keyword("poison", Keyword.POISON, LlvmRules.VALUE),
              Keyword.NONE,
                  keyword("none", Keyword.NONE, TypeConstraint.exactly(KeywordType.TOKEN))));

  static final List<DeclaredOp> ALL =
      Dialect.join(
          List.copyOf(KEYWORDS.values()),
          List.of(
              CONSTANT,
              address("llvm.mlir.addressof", "global_name", AttrConstraints.FLAT_SYMBOL)
                  .allocation(Storage.SYMBOL, "global_name")
                  .lateVerifier(LlvmConstants::checkAddress)
                  .build(),
              address("llvm.dso_local_equivalent", "function_name", AttrConstraints.FLAT_SYMBOL)
                  .lateVerifier(
                      (op, verifier) ->
                          LlvmSymbols.resolve(
                              op, verifier, "function_name", "llvm.func", "llvm.mlir.alias"))
                  .build(),
              address("llvm.blockaddress", "block_addr", AttrConstraints.node("llvm.blockaddress"))
                  .build()));

  private LlvmConstants() {}

  private static DeclaredOp keyword(String name, Keyword keyword, TypeConstraint type) {
    return Declaration.of("llvm.mlir." + name)
        .result("result", type)
        .format("$attributes : type($result)")
        .constantLike(op -> new KeywordConstant(op.result().type(), keyword))
        .build();
  }

  private static Declaration address(String name, String slot, AttrConstraint rule) {
    return Declaration.of(name)
        .attr(slot, rule)
        .result("result", LlvmRules.POINTER)
        .format(" $" + slot + "$attributes : type($result)")
        .constantLike(op -> new AscribedAttribute(Ops.get(op, slot), op.result().type()));
  }

  private static void checkAddress(Operation op, VerifierContext verifier) {
    String[] kinds = {"llvm.mlir.global", "llvm.func", "llvm.mlir.alias", "llvm.mlir.ifunc"};
    Operation target = LlvmSymbols.resolve(op, verifier, "global_name", kinds);
    PointerType type = (PointerType) op.result().type();
    if (target != null
        && target.kind() == LlvmSymbols.GLOBAL
        && Ops.number(target, "addr_space") != type.addressSpace()) {
      String format = "the global is in address space %s, unlike %s";
      throw VerifierException.ofType(op, format, Ops.number(target, "addr_space"), type);
    }
  }

  /** Returns the constant in the result's type, as {@code 1 : index} may define an {@code i64}. */
  private static TypedAttribute valueOf(Operation op) {
    Attribute value = requireNonNull(op.inherentAttr(0));
    Type type = op.result().type();
    if (value instanceof TypedAttribute typed && Type.same(typed.type(), type)) {
      return typed;
    }
    return value instanceof IntegerAttribute number
            && type instanceof IntegerType integer
            && number.type().width() > 1
            && !(number.type() instanceof SignfulType)
        ? IntegerAttribute.of(integer, number.signedValue())
        : new AscribedAttribute(value, type);
  }

  private static boolean fits(Attribute value, Type type) {
    if (value instanceof IntegerAttribute) {
      return type instanceof IntegerType;
    } else if (value instanceof FloatAttribute number) {
      return type == number.type()
          || (type instanceof IntegerType bits && bits.width() == number.type().width());
    } else if (value instanceof StringAttribute text) {
      return type.equals(new ArrayType(text.value().length(), IntegerType.I8));
    } else if (value instanceof ArrayAttribute array) {
      return type instanceof ArrayType row
          ? row.length() == array.elements().size()
          : type instanceof StructType struct && struct.members().size() == array.elements().size();
    }
    ShapedType shaped = value instanceof TypedAttribute typed ? ShapedType.of(typed.type()) : null;
    return shaped != null
        && (type instanceof VectorType || type instanceof ArrayType)
        && shaped.elementCount() == countElements(type);
  }

  private static long countElements(Type type) {
    if (type instanceof ArrayType array) {
      return array.length() * countElements(array.element());
    }
    return type instanceof VectorType vector ? vector.length() : 1;
  }

  /** Materializes a constant, as {@link Dialect.Constants#create} describes. */
  static @Nullable Operation create(Context context, TypedAttribute value) {
    DeclaredOp keyword =
        value instanceof KeywordConstant constant ? KEYWORDS.get(constant.keyword()) : null;
    if (keyword != null) {
      return keyword.newState(context).result(value.type()).finish();
    }
    return LlvmRules.isCompatible(value.type()) && fits(value, value.type())
        ? CONSTANT.newState(context).set("value", value).result(value.type()).finish()
        : null;
  }
}
