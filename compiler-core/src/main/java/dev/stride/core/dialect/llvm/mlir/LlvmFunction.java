package dev.stride.core.dialect.llvm.mlir;

import dev.stride.core.dialect.builtin.attribute.NodeAttribute;
import dev.stride.core.dialect.builtin.attribute.TypeAttribute;
import dev.stride.core.dialect.builtin.type.FunctionalType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.func.DeclaredFunction;
import dev.stride.core.dialect.func.SignatureSyntax;
import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VerifierException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Declares {@code llvm.func}, like MLIR's {@code LLVMFuncOp}. */
final class LlvmFunction {
  private static final String RANGE = "llvm.vscale_range";

  static final DeclaredOp KIND =
      new DeclaredFunction(
          Declaration.of("llvm.func")
              .attr(
                  DeclaredFunction.TYPE,
                  AttrConstraints.typeThat(
                      TypeConstraint.of("an !llvm.func", FunctionType.class::isInstance)))
              .with(LlvmSymbols::visibility)
              .with(LlvmRules::convention)
              .with(LlvmFunction::declareAttributes)
              .defaultValuedAttr(
                  "linkage", LlvmRules.LINKAGE.asWord(), LlvmRules.LINKAGE.attribute("external"))
              .optionalAttr("comdat", AttrConstraints.SYMBOL)
              .optionalAttr("personality", AttrConstraints.FLAT_SYMBOL)
              .optionalAttr("vscale_range", AttrConstraints.node(RANGE))
              .custom("rest", LlvmFunction::read, LlvmFunction::print)
              .elidedAttrs("comdat vscale_range")
              .format("` $linkage`` $visibility_`$unnamed_addr` $CConv` $sym_name$rest")
              .verifier(LlvmFunction::check)
              .semantics(LlvmDialectSemantics::function)
              .lateVerifier(LlvmSymbols::checkComdat),
          LlvmFunction::signature);

  private LlvmFunction() {}

  /** Declares the attributes that are function attributes or metadata in LLVM IR. */
  private static Declaration declareAttributes(Declaration declaration) {
    return declaration
        .unitAttr(
            """
            always_inline arm_in_za arm_inout_za arm_locally_streaming arm_new_za arm_out_za arm_preserves_za
            arm_streaming arm_streaming_compatible convergent dso_local inline_hint no_inline no_unwind
            optimize_none will_return
            """)
        .optionalAttr(
            """
            denormal_fp_math denormal_fp_math_f32 fp_contract garbageCollector instrument_function_entry
            instrument_function_exit prefer_vector_width reciprocal_estimates section target_cpu tune_cpu
            """,
            AttrConstraints.STRING)
        .optionalAttr(
            "no_infs_fp_math no_nans_fp_math no_signed_zeros_fp_math", AttrConstraints.BOOLEAN)
        .optionalAttr("alignment function_entry_count", AttrConstraints.I64)
        .optionalAttr("intel_reqd_sub_group_size", AttrConstraints.I32)
        .optionalAttr("reqd_work_group_size work_group_size_hint", AttrConstraints.I32_ARRAY)
        .optionalAttr("passthrough", AttrConstraints.ARRAY)
        .optionalAttr("frame_pointer", LlvmRules.FRAME_POINTER.asBracketed())
        .optionalAttr("uwtable_kind", LlvmRules.UNWIND_TABLE.asBracketed())
        .optionalAttr("memory_effects", AttrConstraints.node("llvm.memory_effects"))
        .optionalAttr("target_features", AttrConstraints.node("llvm.target_features"))
        .optionalAttr("vec_type_hint", AttrConstraints.node("llvm.vec_type_hint"));
  }

  static List<Type> resultsOf(FunctionType type) {
    return type.result() == KeywordType.VOID ? List.of() : List.of(type.result());
  }

  static FunctionalType signature(Operation function) {
    FunctionType type = (FunctionType) Ops.type(function, DeclaredFunction.TYPE);
    return new FunctionalType(type.parameters(), resultsOf(type));
  }

  private static void read(OpAsmParser in, OperationState state) {
    int position = in.position();
    SignatureSyntax signature = SignatureSyntax.read(in, state, true);
    FunctionalType type = signature.type();
    if (type.results().size() > 1
        || !Stream.concat(type.inputs().stream(), type.results().stream())
            .allMatch(LlvmRules::isCompatible)
        || !type.inputs().stream().allMatch(Types::isFirstClass)) {
      throw in.error(position, "an llvm.func takes types that LLVM has, and gives at most one");
    }
    Type result = type.results().isEmpty() ? KeywordType.VOID : type.results().get(0);
    state.set(
        DeclaredFunction.TYPE,
        new TypeAttribute(new FunctionType(result, type.inputs(), signature.isVariadic())));
    if (in.accept("vscale_range")) {
      state.set("vscale_range", readRange(in));
    }
    if (in.accept("comdat")) {
      in.expect('(');
      state.set("comdat", in.attribute());
      in.expect(')');
    }
    // With parameters, mlir-opt parses empty braces as an entry block without a terminator.
    signature.readRest(state, type.inputs().isEmpty());
  }

  private static Attribute readRange(OpAsmParser in) {
    in.expect('(');
    long min = in.integer();
    in.expect(',');
    long max = in.integer();
    in.expect(')');
    return new NodeAttribute(
        RANGE, List.of("<minRange = " + min + " : i32, maxRange = " + max + " : i32>"));
  }

  private static void print(Operation op, OpAsmPrinter out) {
    SignatureSyntax.printFunction(
        op, signature(op), ((FunctionType) Ops.type(op, DeclaredFunction.TYPE)).variadic(), out);
    if (Ops.find(op, "vscale_range") instanceof NodeAttribute range) {
      out.text(" vscale_range(" + bound(range, "minRange") + ", " + bound(range, "maxRange") + ")");
    }
    if (Ops.has(op, "comdat")) {
      out.text(" comdat(").attribute(Ops.get(op, "comdat")).text(')');
    }
    SignatureSyntax.printRest(op, out);
  }

  /** Returns the text of one bound of a {@code vscale_range}, or "" if it is missing. */
  private static String bound(NodeAttribute range, String name) {
    Matcher number = Pattern.compile(name + " = (-?\\d+)").matcher(range.parts().toString());
    return number.find() ? number.group(1) : "";
  }

  private static void check(Operation op) {
    String linkage = LlvmSymbols.linkageOf(op);
    if (linkage.equals("common") || (op.body().isEmpty() && !linkage.startsWith("extern"))) {
      throw VerifierException.of(op, "this %s cannot have the linkage '%s'", op, linkage);
    } else if (!op.body().isEmpty()
        && !signature(op).inputs().stream().allMatch(LlvmRules::isCompatible)) {
      throw VerifierException.ofType(op, "the parameters of %s must have types that LLVM has", op);
    } else if (Ops.has(op, "no_inline")
        ? Ops.has(op, "always_inline")
        : Ops.has(op, "optimize_none")) {
      throw VerifierException.of(
          op, "'no_inline' rules out 'always_inline', and 'optimize_none' requires it");
    } else if (Ops.find(op, "vscale_range") instanceof NodeAttribute range
        && (bound(range, "minRange").isEmpty() || bound(range, "maxRange").isEmpty())) {
      throw VerifierException.of(op, "'vscale_range' needs a 'minRange' and a 'maxRange'");
    }
  }
}
