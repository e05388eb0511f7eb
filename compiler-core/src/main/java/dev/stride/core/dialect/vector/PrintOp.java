package dev.stride.core.dialect.vector;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.SignfulType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.EnumAttribute;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.dialect.semantics.Lanes;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.Registers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import java.util.List;

/** Declares {@code vector.print}, which calls the runner's library as its lowering does. */
final class PrintOp {
  static final EnumInfo PUNCTUATION =
      EnumInfo.of("vector.punctuation", "no_punctuation newline comma open close");

  private static final String MARK = "punctuation";
  private static final String STRING = "stringLiteral";

  static final DeclaredOp KIND =
      Declaration.of("vector.print")
          .optionalOperand(
              "source",
              TypeConstraint.of(
                  "a number or a vector",
                  type ->
                      VectorTypes.isVector(type)
                          || type instanceof IntegralType
                          || type instanceof FloatType))
          .defaultValuedAttr(MARK, PUNCTUATION.asBracketed(), PUNCTUATION.attribute("newline"))
          .optionalAttr(STRING, AttrConstraints.STRING)
          .custom("late", PrintOp::readLateString, PrintOp::printNewlineIfNeeded)
          .format(
              "` $source : type($source)`` str $stringLiteral`` punctuation $punctuation`$late$attributes")
          .verifyThat(
              op -> !Ops.has(op, STRING) || (op.numOperands() == 0 && endsLine(op)),
              "cannot print a value or punctuation together with a string")
          .effects(Effect.WRITE)
          .semantics(PrintOp::translate)
          .build();

  /** Calls a function of the library that returns nothing. */
  private record Callee(MemoryObject function, CallDescriptor call) {
    static Callee of(String name, Operation op, Assembler code, ValueLayout... arguments) {
      return new Callee(
          requireNonNull(code.linker().externalFunction("@" + name).object()),
          new CallDescriptor(op, List.of(arguments), List.of(), new Registers(), null));
    }

    void call(Machine machine, RuntimeValue... arguments) {
      machine.meter().spend(1);
      machine.environment().call(function, call, List.of(arguments), machine);
    }
  }

  private PrintOp() {}

  /** Without any clause, mlir-opt would read the result of the next operation as the operand. */
  private static void printNewlineIfNeeded(Operation op, OpAsmPrinter out) {
    Operation next = op.nextNode();
    boolean isBare =
        op.numOperands() == 0
            && !Ops.has(op, STRING)
            && endsLine(op)
            && op.discardableAttrs().isEmpty();
    if (isBare && next != null && next.numResults() > 0) {
      out.text(" punctuation <newline>");
    }
  }

  private static boolean endsLine(Operation op) {
    return Ops.get(op, MARK).equals(PUNCTUATION.attribute("newline"));
  }

  /** The clauses come in either order, so a string is also read after the punctuation. */
  private static void readLateString(OpAsmParser in, OperationState state) {
    if (state.get(STRING) == null && in.accept("str")) {
      state.set(STRING, AttrConstraints.STRING.read(in));
    }
  }

  private static void translate(Operation op, Assembler code) {
    if (Ops.has(op, STRING)) {
      Callee putchar = Callee.of("putchar", op, code, ValueLayout.BYTE);
      String text = Ops.string(op, STRING);
      code.emit(
          frame ->
              text.chars()
                  .takeWhile(each -> each != 0)
                  .forEach(each -> putchar.call(frame.machine(), Bits.of(each, Byte.SIZE))));
      return;
    } else if (op.numOperands() > 0) {
      printValue(op, code);
    }
    String mark = PUNCTUATION.spell(((EnumAttribute) Ops.get(op, MARK)).value());
    if (!mark.equals("no_punctuation")) {
      Callee print =
          Callee.of("print" + Character.toUpperCase(mark.charAt(0)) + mark.substring(1), op, code);
      code.emit(frame -> print.call(frame.machine()));
    }
  }

  private static String printerOf(Type scalar) {
    boolean isUnsigned =
        scalar == IndexType.INDEX
            || Types.isBoolean(scalar)
            || (scalar instanceof SignfulType integer && !integer.signed());
    return scalar instanceof FloatType ? "printF64" : isUnsigned ? "printU64" : "printI64";
  }

  private static void printValue(Operation op, Assembler code) {
    Value source = op.operand(0);
    ValueLayout scalar = Lanes.of(source, code);
    if (scalar.kind() != ValueLayout.Kind.INTEGER && scalar.kind() != ValueLayout.Kind.FLOAT) {
      throw Assembler.unsupported(op);
    }
    Callee number = Callee.of(printerOf(scalar.type()), op, code, scalar);
    Callee open = Callee.of("printOpen", op, code);
    Callee close = Callee.of("printClose", op, code);
    Callee comma = Callee.of("printComma", op, code);
    List<Long> shape = VectorTypes.isVector(source.type()) ? MaskOps.bounds(source) : List.of();
    code.act(
        op.operands(),
        (frame, in) -> {
          Machine machine = frame.machine();
          List<RuntimeValue> lanes = VectorTypes.lanes(in[0]);
          for (int lane = 0; lane < lanes.size(); lane++) {
            if (lane > 0) {
              comma.call(machine);
            }
            forEachRowStartingAt(lane, shape, () -> open.call(machine));
            number.call(machine, lanes.get(lane));
            forEachRowStartingAt(lane + 1, shape, () -> close.call(machine));
          }
        });
  }

  private static void forEachRowStartingAt(int lane, List<Long> shape, Runnable action) {
    long[] position = VectorTypes.delinearize(lane, shape);
    for (int at = position.length - 1; at >= 0 && position[at] == 0; at--) {
      action.run();
    }
  }
}
