package dev.stride.core.dialect.func;

import dev.stride.core.dialect.builtin.attribute.AscribedAttribute;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.builtin.attribute.TypeAttribute;
import dev.stride.core.dialect.builtin.type.FunctionalType;
import dev.stride.core.dialect.declare.AttributeRules;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.OpPrinter;
import dev.stride.core.dialect.declare.OpReader;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.dialect.declare.TypeRule;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.declare.VerifierContext;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.interfaces.CallOpInterface.Call;
import java.util.List;

/** Declares the functions, calls and returns of the {@code func} dialect. */
public final class FuncDialect {
  private static final TypeRule FUNCTION =
      TypeRule.of("a function", FunctionalType.class::isInstance);

  public static final DeclaredOp FUNC =
      new DeclaredFunction(
          Declaration.of("func.func")
              .required(DeclaredFunction.TYPE, AttributeRules.typeThat(FUNCTION))
              .units("no_inline")
              .defaultDialect("func")
              .means(ControlSemantics::body)
              .part("visibility", FuncDialect::readVisibility, FuncDialect::printVisibility)
              .part("rest", FuncDialect::readFunction, FuncDialect::printFunction)
              .spells(SymbolTableCollection.VISIBILITY)
              .format("$visibility $sym_name$rest")
              .requires(
                  FuncDialect::mayLackBody,
                  "without a body cannot be public; write 'private' before its name"),
          FuncDialect::signature);

  public static final DeclaredOp RETURN =
      OpFamilies.yielding("func.return")
          .inside("func.func")
          .means(ControlSemantics::leave)
          .checks(FuncDialect::checkReturn)
          .build();

  public static final DeclaredOp CALL =
      call("func.call")
          .required("callee", AttributeRules.FLAT_SYMBOL)
          .units("no_inline")
          .operands("arguments", TypeRule.ANY)
          .format(" $callee($arguments)$attributes : $signature")
          .checksAround(FuncDialect::checkCallee)
          .calls(op -> new Call(null, Ops.get(op, "callee"), op.operands()))
          .build();

  public static final DeclaredOp CALL_INDIRECT =
      call("func.call_indirect")
          .calls(op -> new Call(op.operand(0), null, Ops.values(op, "arguments")))
          .operand("callee", FUNCTION)
          .operands("arguments", TypeRule.ANY)
          .part("type", FuncDialect::readCalleeType, (op, out) -> out.type(op.operand(0).type()))
          .format(" $callee($arguments)$attributes : $type")
          .checks(op -> checkCall(op, (FunctionalType) op.operand(0).type()))
          .build();

  public static final DeclaredOp CONSTANT =
      Declaration.of("func.constant")
          .required("value", AttributeRules.FLAT_SYMBOL)
          .result("result", TypeRule.ANY)
          .format("$attributes $value : type($result)")
          .named("f")
          .constant(op -> new AscribedAttribute(Ops.get(op, "value"), op.result().type()))
          .checksAround(FuncDialect::checkConstant)
          .build();

  public static final Dialect DIALECT =
      Dialect.of("func", FUNC, RETURN, CALL, CALL_INDIRECT, CONSTANT);

  private FuncDialect() {}

  private static Declaration call(String name) {
    return Declaration.of(name)
        .optional("arg_attrs res_attrs", AttributeRules.DICTIONARIES)
        .results("results", TypeRule.ANY)
        .means(ControlSemantics::call);
  }

  public static FunctionalType signature(Operation function) {
    return (FunctionalType) Ops.type(function, DeclaredFunction.TYPE);
  }

  private static boolean mayLackBody(Operation op) {
    String visibility = SymbolTableCollection.stringOf(op, SymbolTableCollection.VISIBILITY);
    return !op.body().isEmpty() || (visibility != null && !visibility.equals("public"));
  }

  private static void readVisibility(OpReader in, OperationState state) {
    for (String word : SymbolTableCollection.VISIBILITIES) {
      if (in.accept(word)) {
        state.set(SymbolTableCollection.VISIBILITY, new StringAttribute(word));
        return;
      }
    }
  }

  private static void printVisibility(Operation op, OpPrinter out) {
    if (Ops.has(op, SymbolTableCollection.VISIBILITY)) {
      out.text(' ').text(Ops.string(op, SymbolTableCollection.VISIBILITY));
    }
  }

  private static void readFunction(OpReader in, OperationState state) {
    SignatureSyntax signature = SignatureSyntax.read(in, state, false);
    state.set(DeclaredFunction.TYPE, new TypeAttribute(signature.type()));
    signature.readRest(state, false);
  }

  private static void printFunction(Operation op, OpPrinter out) {
    SignatureSyntax.printFunction(op, signature(op), false, out);
    SignatureSyntax.printRest(op, out);
  }

  private static void readCalleeType(OpReader in, OperationState state) {
    int position = in.position();
    if (!(in.type() instanceof FunctionalType type)) {
      throw in.error(position, "expected a function type");
    }
    state.type("callee", type).types("arguments", type.inputs()).types("results", type.results());
  }

  private static void checkReturn(Operation op) {
    List<Type> results = signature(op.parentOp()).results();
    Values.requireTypes(op, "operands", op.operands(), "results of the function", results);
  }

  private static void checkCallee(Operation op, VerifierContext verifier) {
    Operation callee = verifier.symbols().resolve(op, Ops.get(op, "callee"), FUNC.name());
    if (callee != null) {
      checkCall(op, signature(callee));
    }
  }

  private static void checkCall(Operation op, FunctionalType type) {
    Values.requireTypes(
        op, "arguments", Ops.values(op, "arguments"), "parameters of the callee", type.inputs());
    Values.requireTypes(op, "results", op.results(), "results of the callee", type.results());
  }

  private static void checkConstant(Operation op, VerifierContext verifier) {
    Operation function = verifier.symbols().resolve(op, Ops.get(op, "value"), FUNC.name());
    if (function != null && !signature(function).equals(op.result().type())) {
      throw VerifierException.ofType(
          op, "the function has type %s, not %s", signature(function), op.result().type());
    }
  }
}
