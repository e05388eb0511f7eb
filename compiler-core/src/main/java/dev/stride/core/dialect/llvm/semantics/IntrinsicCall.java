package dev.stride.core.dialect.llvm.semantics;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.semantics.FloatFunctions;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** A call of an intrinsic, in either language, that is being translated for the interpreter. */
record IntrinsicCall(String name, Operation op, List<Value> arguments, Assembler code) {
  /** Reports unsupported types unless the condition holds. No verifier knows every signature. */
  void require(boolean condition) {
    if (!condition) {
      throw StopException.unsupported("'llvm.%s' cannot be executed with these types", name);
    }
  }

  /**
   * Checks the types against a signature: a letter for each argument, a colon, and a letter for the
   * result if there is one. {@code I}, {@code F} and {@code P} are integers, floats and pointers,
   * as scalars or vectors of one length; in lower case they are scalars only. A digit is the type
   * of that argument, and {@code ?} is any type.
   */
  IntrinsicCall expect(String signature) {
    List<Value> values = new ArrayList<>(arguments);
    values.addAll(op.results());
    String letters = signature.replace(":", "");
    require(signature.indexOf(':') == arguments.size() && letters.length() == values.size());
    Type shape = null;
    for (int index = 0; index < values.size(); index++) {
      char letter = letters.charAt(index);
      Type type = values.get(index).type();
      shape = shape == null && Character.isUpperCase(letter) ? type : shape;
      require(
          switch (letter) {
            case '?' -> true;
            case 'i', 'f', 'p' -> isOfKind(type, letter);
            case 'I', 'F', 'P' ->
                isOfKind(type.scalar(), Character.toLowerCase(letter))
                    && VectorType.sameShape(requireNonNull(shape), type);
            default -> type.equals(values.get(letter - '0').type());
          });
    }
    return this;
  }

  private static boolean isOfKind(Type scalar, char letter) {
    return letter == 'i'
        ? scalar instanceof IntegerType
        : letter == 'f' ? scalar instanceof FloatType : scalar instanceof PointerType;
  }

  IntrinsicCall withArguments(List<Value> others) {
    return new IntrinsicCall(name, op, others, code);
  }

  ValueLayout layout(int argument) {
    return code.layout(arguments.get(argument));
  }

  ValueLayout lane(int argument) {
    return layout(argument).lane();
  }

  ValueLayout result() {
    return code.layout(op.result());
  }

  FloatType floatType() {
    return Floats.typeOf(layout(0));
  }

  void compute(Computation function) {
    code.compute(op.result(), arguments, function);
  }

  /** Emits an elementwise function that never creates poison from defined operands. */
  void total(Computation function) {
    compute(Lanes.over(result(), Lanes.total(result().lane(), function)));
  }

  /** Emits an elementwise function that propagates poison and may also create it. */
  void strict(Computation function) {
    compute(Lanes.over(result(), Lanes.strict(function)));
  }

  /** Emits an elementwise floating-point function that honours the fast-math flags. */
  void floating(Computation function) {
    FloatFunctions.emit(op, arguments, code, function);
  }

  /** Emits two elementwise functions whose results form a struct. */
  void pair(Computation first, Computation second) {
    require(
        op.numResults() == 1
            && result().kind() == ValueLayout.Kind.STRUCT
            && result().count() == 2
            && result().member(0).type().equals(layout(0).type())
            && VectorType.sameShape(result().member(1).type(), layout(0).type()));
    Computation left = Lanes.over(layout(0), Lanes.total(result().member(0).lane(), first));
    Computation right = Lanes.over(layout(0), Lanes.total(result().member(1).lane(), second));
    compute((machine, in) -> AggregateValue.of(left.apply(machine, in), right.apply(machine, in)));
  }

  void act(BiConsumer<StackFrame, RuntimeValue[]> work) {
    code.act(arguments, work);
  }
}
