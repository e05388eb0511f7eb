package dev.stride.core.dialect.llvm.mlir;

import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.LiteralStruct;
import dev.stride.core.dialect.llvm.type.NamedStruct;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.TargetType;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.interfaces.Flags;
import java.util.List;
import java.util.function.Predicate;

/** The type constraints, enums and attributes that the llvm dialect's ops share. */
final class LlvmRules {
  static final TypeConstraint VALUE =
      TypeConstraint.of("a type that LLVM has", LlvmRules::isCompatible);
  static final TypeConstraint POINTER =
      TypeConstraint.of("a pointer", PointerType.class::isInstance);
  static final TypeConstraint POINTERS = orVector(POINTER);
  static final TypeConstraint INTEGERS = orVector(TypeConstraint.INTEGER);
  static final TypeConstraint FLOAT =
      TypeConstraint.of(
          "a floating-point number that LLVM has",
          type -> type instanceof FloatType floating && floating.existsInLlvm());
  static final TypeConstraint FLOATS = orVector(FLOAT);
  static final TypeConstraint BOOLEANS = orVector(TypeConstraint.of("i1", Types::isBoolean));
  static final TypeConstraint VECTOR =
      TypeConstraint.of(
          "a vector that LLVM has", type -> type instanceof VectorType && isCompatible(type));
  static final TypeConstraint AGGREGATE =
      TypeConstraint.of("a struct or an array", Types::isAggregate);
  static final TypeConstraint LOADABLE =
      TypeConstraint.of("a type with a size that LLVM has", LlvmRules::isLoadable);

  static final EnumInfo LINKAGE =
      EnumInfo.of(
          "llvm.linkage",
          "external available_externally linkonce linkonce_odr weak weak_odr appending internal private extern_weak common");
  static final EnumInfo CONVENTION =
      EnumInfo.of(
          "llvm.cconv",
          """
          ccc fastcc coldcc cc_10 cc_11 anyregcc preserve_mostcc preserve_allcc swiftcc cxx_fast_tlscc
          tailcc cfguard_checkcc swifttailcc x86_stdcallcc x86_fastcallcc arm_apcscc arm_aapcscc
          arm_aapcs_vfpcc msp430_intrcc x86_thiscallcc ptx_kernelcc ptx_devicecc spir_funccc
          spir_kernelcc intel_ocl_bicc x86_64_sysvcc win64cc x86_vectorcallcc hhvmcc hhvm_ccc x86_intrcc
          avr_intrcc avr_builtincc amdgpu_vscc amdgpu_gscc amdgpu_cscc amdgpu_kernelcc x86_regcallcc
          amdgpu_hscc msp430_builtincc amdgpu_lscc amdgpu_escc aarch64_vectorcallcc
          aarch64_sve_vectorcallcc wasm_emscripten_invokecc amdgpu_gfxcc m68k_intrcc
          """);
  static final EnumInfo TAIL = EnumInfo.of("llvm.tailcallkind", "none notail musttail tail");
  static final EnumInfo FRAME_POINTER =
      EnumInfo.of("llvm.framePointerKind", "none non-leaf all reserved non-leaf-no-reserve");
  static final EnumInfo UNWIND_TABLE = EnumInfo.of("llvm.uwtableKind", "none sync async");

  private static final EnumInfo FAST_MATH =
      EnumInfo.flags(
          "llvm.fastmath",
          ", ",
          "fast nnan ninf nsz arcp contract afn reassoc",
          Flags.BY_WORD::get);
  private static final EnumInfo OVERFLOW =
      EnumInfo.flags("llvm.overflow", ", ", "nsw nuw", word -> word.equals("nsw") ? 1 : 2);

  static final List<EnumInfo> ATTRIBUTES =
      List.of(LINKAGE, CONVENTION, TAIL, FRAME_POINTER, UNWIND_TABLE, FAST_MATH, OVERFLOW);

  static final String OVERFLOW_SYNTAX = "` overflow$overflowFlags`";

  private LlvmRules() {}

  static boolean isCompatible(Type type) {
    if (type instanceof IntegerType || type instanceof PointerType || type instanceof NamedStruct) {
      return true;
    } else if (type instanceof LiteralStruct struct) {
      return struct.members().stream().allMatch(LlvmRules::isCompatible);
    } else if (type instanceof VectorType || type instanceof ArrayType) {
      return isCompatible(type instanceof ArrayType array ? array.element() : type.scalar());
    }
    return type instanceof FloatType floating
        ? floating.existsInLlvm()
        : type instanceof KeywordType || type instanceof FunctionType || type instanceof TargetType;
  }

  private static boolean isLoadable(Type type) {
    return (isCompatible(type) || type instanceof VectorType || Types.isAggregate(type))
        && Types.isFirstClass(type)
        && !(type instanceof NamedStruct struct && struct.body() == null);
  }

  private static TypeConstraint orVector(TypeConstraint rule) {
    Predicate<Type> test = rule.test();
    return TypeConstraint.of(
        rule.description() + ", or a vector of such",
        type -> test.test(type instanceof VectorType vector ? vector.element() : type));
  }

  static Declaration fastMath(Declaration declaration) {
    return declaration.flags("fastmathFlags", FAST_MATH.asBracketed(), Flags.FAST);
  }

  static Declaration overflow(Declaration declaration) {
    EnumInfo.Coding coding = OVERFLOW.asInteger(IntegerType.I32, "<", ">");
    return declaration
        .flags("overflowFlags", coding, Flags.NSW | Flags.NUW, Flags.NSW, Flags.NUW)
        .notInDictionary("overflowFlags");
  }

  /** Declares the access group, alias scope and TBAA attributes, which are metadata in LLVM IR. */
  static Declaration aliasing(Declaration declaration) {
    return declaration
        .optionalAttr(
            "access_groups", AttrConstraints.arrayOf(AttrConstraints.node("llvm.access_group")))
        .optionalAttr(
            "alias_scopes noalias_scopes",
            AttrConstraints.arrayOf(AttrConstraints.node("llvm.alias_scope")))
        .optionalAttr("tbaa", AttrConstraints.arrayOf(AttrConstraints.node("llvm.tbaa_tag")));
  }

  /** Declares the optional {@code dereferenceable} attribute. */
  static Declaration dereferenceable(Declaration declaration) {
    return declaration.optionalAttr(
        "dereferenceable", AttrConstraints.node("llvm.dereferenceable"));
  }

  static Declaration convention(Declaration declaration) {
    return declaration.defaultValuedAttr("CConv", CONVENTION.asWord(), CONVENTION.attribute("ccc"));
  }
}
