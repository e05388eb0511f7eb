package dev.stride.core.dialect.func;

import dev.stride.core.dialect.builtin.attribute.AscribedAttribute;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.builtin.attribute.TypeAttribute;
import dev.stride.core.dialect.builtin.type.FunctionalType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.dialect.declare.TypeConstraint;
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
  public static final TypeConstraint FUNCTION =
      TypeConstraint.of("a function", FunctionalType.class::isInstance);

  public static final DeclaredOp FUNC =
      new DeclaredFunction(
          Declaration.of("func.func")
              .attr(DeclaredFunction.TYPE, AttrConstraints.typeThat(FUNCTION))
              .unitAttr("no_inline")
              .defaultDialect("func")
              .semantics(ControlSemantics::body)
              .custom("visibility", FuncDialect::readVisibility, FuncDialect::printVisibility)
              .custom("rest", FuncDialect::readFunction, FuncDialect::printFunction)
              .elidedAttrs(SymbolTableCollection.VISIBILITY)
              .format("$visibility $sym_name$rest")
              .verifyThat(
                  FuncDialect::mayLackBody,
                  "without a body cannot be public; write 'private' before its name"),
          FuncDialect::signature);

  public static final DeclaredOp RETURN =
      OpFamilies.yielding("func.return")
          .hasParent("func.func")
          .semantics(ControlSemantics::ret)
          .verifier(FuncDialect::checkReturn)
          .build();

  public static final DeclaredOp CALL =
      call("func.call")
          .attr("callee", AttrConstraints.FLAT_SYMBOL)
          .unitAttr("no_inline")
          .variadicOperand("arguments", TypeConstraint.ANY)
          .format(" $callee($arguments)$attributes : $signature")
          .lateVerifier(FuncDialect::checkCallee)
          .callLike(op -> new Call(null, Ops.get(op, "callee"), op.operands()))
          .build();

  public static final DeclaredOp CALL_INDIRECT =
      call("func.call_indirect")
          .callLike(op -> new Call(op.operand(0), null, Ops.values(op, "arguments")))
          .operand("callee", FUNCTION)
          .variadicOperand("arguments", TypeConstraint.ANY)
          .custom("type", FuncDialect::readCalleeType, (op, out) -> out.type(op.operand(0).type()))
          .format(" $callee($arguments)$attributes : $type")
          .verifier(op -> checkCall(op, (FunctionalType) op.operand(0).type()))
          .build();

  public static final DeclaredOp CONSTANT =
      Declaration.of("func.constant")
          .attr("value", AttrConstraints.FLAT_SYMBOL)
          .result("result", TypeConstraint.ANY)
          .format("$attributes $value : type($result)")
          .resultNames("f")
          .constantLike(op -> new AscribedAttribute(Ops.get(op, "value"), op.result().type()))
          .lateVerifier(FuncDialect::checkConstant)
          .build();

  public static final Dialect DIALECT =
      Dialect.of("func", FUNC, RETURN, CALL, CALL_INDIRECT, CONSTANT);

  private FuncDialect() {}

  private static Declaration call(String name) {
    return Declaration.of(name)
        .optionalAttr("arg_attrs res_attrs", AttrConstraints.DICTIONARIES)
        .variadicResult("results", TypeConstraint.ANY)
        .semantics(ControlSemantics::call);
  }

  public static FunctionalType signature(Operation function) {
    return (FunctionalType) Ops.type(function, DeclaredFunction.TYPE);
  }

  private static boolean mayLackBody(Operation op) {
    String visibility = SymbolTableCollection.stringOf(op, SymbolTableCollection.VISIBILITY);
    return !op.body().isEmpty() || (visibility != null && !visibility.equals("public"));
  }

  private static void readVisibility(OpAsmParser in, OperationState state) {
    for (String word : SymbolTableCollection.VISIBILITIES) {
      if (in.accept(word)) {
        state.set(SymbolTableCollection.VISIBILITY, new StringAttribute(word));
        return;
      }
    }
  }

  private static void printVisibility(Operation op, OpAsmPrinter out) {
    if (Ops.has(op, SymbolTableCollection.VISIBILITY)) {
      out.text(' ').text(Ops.string(op, SymbolTableCollection.VISIBILITY));
    }
  }

  private static void readFunction(OpAsmParser in, OperationState state) {
    SignatureSyntax signature = SignatureSyntax.read(in, state, false);
    state.set(DeclaredFunction.TYPE, new TypeAttribute(signature.type()));
    signature.readRest(state, false);
  }

  private static void printFunction(Operation op, OpAsmPrinter out) {
    SignatureSyntax.printFunction(op, signature(op), false, out);
    SignatureSyntax.printRest(op, out);
  }

  private static void readCalleeType(OpAsmParser in, OperationState state) {
    int position = in.position();
    if (!(in.type() instanceof FunctionalType type)) {
      throw in.error(position, "expected a function type");
    }
    state.type("callee", type).types("arguments", type.inputs()).types("results", type.results());
  }

  /** Verifies that a return has the result types of the function around it. */
  public static void checkReturn(Operation op) {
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
