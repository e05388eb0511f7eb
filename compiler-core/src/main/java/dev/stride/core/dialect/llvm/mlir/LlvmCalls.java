package dev.stride.core.dialect.llvm.mlir;

import dev.stride.core.dialect.builtin.attribute.SymbolReference;
import dev.stride.core.dialect.builtin.type.FunctionalType;
import dev.stride.core.dialect.cf.CfDialect;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.declare.VerifierContext;
import dev.stride.core.dialect.func.DeclaredFunction;
import dev.stride.core.dialect.func.SignatureSyntax;
import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.interfaces.CallOpInterface.Call;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Declares the llvm dialect's calls. An indirect callee is the first operand. */
final class LlvmCalls {
  private static final String VARIADIC = "` vararg($var_callee_type)`";

  private static final TypeConstraint VARIADIC_FUNCTION =
      TypeConstraint.of(
          "a variadic function", type -> type instanceof FunctionType f && f.variadic());

  static final List<DeclaredOp> ALL =
      List.of(
          functionCall("llvm.call")
              .with(OperandBundles::declare)
              .with(LlvmRules::fastMath)
              .with(LlvmRules::aliasing)
              .defaultValuedAttr(
                  "TailCallKind", LlvmRules.TAIL.asWord(), LlvmRules.TAIL.attribute("none"))
              .unitAttr("always_inline convergent inline_hint no_inline no_unwind will_return")
              .optionalAttr("memory_effects", AttrConstraints.node("llvm.memory_effects"))
              .format(
                  "` $CConv`` $TailCallKind` $callee" + VARIADIC + "$bundles$attributes : $types")
              .build(),
          functionCall("llvm.invoke")
              .successor("normal")
              .successor("unwind")
              .with(OperandBundles::declare)
              .with(CfDialect::weighted)
              .format(
                  "` $CConv` $callee to $normal unwind $unwind"
                      + VARIADIC
                      + "$bundles$attributes : $types")
              .verifyThat(
                  op -> isLandingPad(op.successor(1).front()),
                  "must unwind to a block that starts with 'llvm.landingpad'")
              .build(),
          call("llvm.call_intrinsic")
              .semantics(LlvmDialectSemantics::callIntrinsic)
              .with(OperandBundles::declare)
              .with(LlvmRules::fastMath)
              .attr("intrin", AttrConstraints.STRING)
              .custom(
                  "types",
                  (in, state) -> readTypes(in, state, List.of()),
                  (op, out) -> SignatureSyntax.printCall(op, Ops.values(op, "arguments"), out))
              .format(" $intrin($arguments)$bundles$attributes : $types")
              .verifyThat(
                  op -> Ops.string(op, "intrin").startsWith("llvm."),
                  "needs a name that starts with 'llvm.'")
              .build(),
          Declaration.of("llvm.inline_asm")
              .variadicOperand("arguments", LlvmRules.VALUE)
              .optionalResult("result", LlvmRules.VALUE)
              .attr("asm_string constraints", AttrConstraints.STRING)
              .unitAttr("has_side_effects is_align_stack")
              .defaultValuedAttr(
                  "tail_call_kind", LlvmRules.TAIL.asBracketed(), LlvmRules.TAIL.attribute("none"))
              .optionalAttr("asm_dialect", EnumInfo.of("", "att intel").asInteger(IntegerType.I64))
              .optionalAttr("operand_attrs", AttrConstraints.ARRAY)
              .format(
                  "` has_side_effects$has_side_effects`` is_align_stack$is_align_stack`` tail_call_kind = $tail_call_kind`"
                      + "` asm_dialect = $asm_dialect`` operand_attrs = $operand_attrs`$attributes $asm_string, $constraints $arguments : $signature")
              .effects(LlvmCalls::assemblyEffects)
              .build());

  private LlvmCalls() {}

  /** Inline assembly has effects if it says so, clobbers memory or has an indirect operand. */
  private static int assemblyEffects(Operation op) {
    String constraints = Ops.string(op, "constraints");
    boolean touchesMemory = constraints.contains("{memory}") || constraints.contains("*");
    return touchesMemory || Ops.has(op, "has_side_effects") ? Effect.ANY : Effect.NONE;
  }

  private static boolean isLandingPad(@Nullable Operation op) {
    return op != null && op.kind() == LlvmBranches.LANDING_PAD;
  }

  private static Declaration call(String name) {
    return Declaration.of(name)
        .variadicOperand("arguments", LlvmRules.VALUE)
        .optionalResult("result", LlvmRules.VALUE)
        .with(SignatureSyntax::declare);
  }

  private static Declaration functionCall(String name) {
    return call(name)
        .with(LlvmRules::convention)
        .optionalAttr("callee", AttrConstraints.FLAT_SYMBOL)
        .optionalAttr("var_callee_type", AttrConstraints.typeThat(VARIADIC_FUNCTION))
        .custom("callee", LlvmCalls::readCallee, LlvmCalls::printCallee)
        .custom("types", LlvmCalls::readCallTypes, LlvmCalls::printCallTypes)
        .verifyThat(
            op ->
                Ops.has(op, "callee")
                    || (!Ops.values(op, "arguments").isEmpty()
                        && op.operand(0).type() instanceof PointerType),
            "needs a symbol or a pointer to call")
        .lateVerifier(LlvmCalls::checkCallee)
        .callLike(op -> new Call(indirectCallee(op), Ops.find(op, "callee"), arguments(op)))
        .semantics(ControlSemantics::call);
  }

  private static @Nullable Value indirectCallee(Operation op) {
    return Ops.has(op, "callee") ? null : op.operand(0);
  }

  private static void readCallee(OpAsmParser in, OperationState state) {
    List<UnresolvedOperand> arguments = new ArrayList<>(4);
    if (in.peek() == '%') {
      arguments.add(in.operand());
    } else {
      state.set("callee", SymbolReference.to(in.symbolName()));
    }
    arguments.addAll(in.list('(', in::operand, ')'));
    state.unresolved("arguments", arguments);
  }

  /** Returns the call's arguments, without an indirect callee. */
  private static List<Value> arguments(Operation op) {
    List<Value> all = Ops.values(op, "arguments");
    return Ops.has(op, "callee") ? all : all.subList(1, all.size());
  }

  private static void printCallee(Operation op, OpAsmPrinter out) {
    (Ops.has(op, "callee") ? out.attribute(Ops.get(op, "callee")) : out.value(op.operand(0)))
        .text('(')
        .values(arguments(op))
        .text(')');
  }

  private static void readCallTypes(OpAsmParser in, OperationState state) {
    List<Type> callee = state.get("callee") == null ? List.of(in.type()) : List.of();
    if (!callee.isEmpty()) {
      in.expect(',');
    }
    readTypes(in, state, callee);
  }

  private static void readTypes(OpAsmParser in, OperationState state, List<Type> before) {
    FunctionalType type = SignatureSyntax.read(in, state, false).type();
    List<Type> inputs = new ArrayList<>(before);
    inputs.addAll(type.inputs());
    state.types("arguments", inputs).types("result", type.results());
  }

  private static void printCallTypes(Operation op, OpAsmPrinter out) {
    SignatureSyntax.printCall(
        op, arguments(op), Ops.has(op, "callee") ? out : out.type(op.operand(0).type()).text(", "));
  }

  private static void checkCallee(Operation op, VerifierContext verifier) {
    if (Ops.has(op, "var_callee_type")) {
      checkAgainst(op, (FunctionType) Ops.type(op, "var_callee_type"));
    }
    Operation callee =
        LlvmSymbols.resolve(
            op, verifier, "callee", "llvm.func", "llvm.mlir.ifunc", "llvm.mlir.alias");
    if (callee != null && callee.kind() == LlvmFunction.KIND && !op.hasTrait(Trait.TERMINATOR)) {
      FunctionType type = (FunctionType) Ops.type(callee, DeclaredFunction.TYPE);
      if (type.variadic() && !Ops.has(op, "var_callee_type")) {
        throw VerifierException.of(
            op, "a call of a variadic function needs 'vararg' with its type");
      }
      checkAgainst(op, type);
    }
  }

  private static void checkAgainst(Operation op, FunctionType type) {
    List<Value> arguments = arguments(op);
    List<Value> fixed =
        type.variadic()
            ? arguments.subList(0, Math.min(arguments.size(), type.parameters().size()))
            : arguments;
    Values.requireTypes(op, "arguments", fixed, "parameters of the callee", type.parameters());
    Values.requireTypes(
        op, "results", op.results(), "results of the callee", LlvmFunction.resultsOf(type));
  }
}
