package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.constant.ConstantExpr;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.GetElementPtrOp;
import dev.stride.core.dialect.llvm.instruction.Instruction;
import dev.stride.core.dialect.llvm.instruction.Instructions;
import dev.stride.core.dialect.llvm.instruction.VectorOp;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Properties;
import dev.stride.core.ir.Type;
import dev.stride.core.support.WordTable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads constant expressions, verifies them as instructions, and folds the trivial ones. */
final class ConstantExpressionReader {
  private static final WordTable<Instruction> INSTRUCTIONS =
      WordTable.of(Instructions.ALL, Instruction::mnemonic);

  private static final Set<Instruction> ALLOWED =
      Set.of(
          BinaryOp.ADD,
          BinaryOp.SUB,
          BinaryOp.XOR,
          CastOp.TRUNC,
          CastOp.PTRTOINT,
          CastOp.PTRTOADDR,
          CastOp.INTTOPTR,
          CastOp.BITCAST,
          CastOp.ADDRSPACECAST,
          GetElementPtrOp.KIND,
          VectorOp.EXTRACT,
          VectorOp.INSERT,
          VectorOp.SHUFFLE);

  private final TokenStream tokens;
  private final TypeReader types;
  private final ConstantReader constants;

  ConstantExpressionReader(TokenStream tokens, TypeReader types, ConstantReader constants) {
    this.tokens = tokens;
    this.types = types;
    this.constants = constants;
  }

  Constant read() {
    int position = tokens.start;
    ConstantExpr expression = readOperands(readKind());
    Operation op = expression.toOperation(tokens.context).setPosition(position);
    op.kind().verify(op, tokens.budget);
    Constant folded = fold(expression, op);
    return folded != null ? folded : tokens.context.constant(expression);
  }

  private Instruction readKind() {
    Instruction kind = tokens.find(INSTRUCTIONS);
    if (kind == null) {
      throw tokens.expected("a value");
    } else if (!ALLOWED.contains(kind)) {
      String format = "expected a value, found '%s', which LLVM 22 has only as an instruction";
      throw tokens.syntaxError(tokens.start, format, kind.mnemonic());
    }
    tokens.advance();
    return kind;
  }

  private ConstantExpr readOperands(Instruction kind) {
    if (kind == GetElementPtrOp.KIND) {
      return readGetElementPtr();
    }
    int flags = kind instanceof BinaryOp binary ? tokens.readFlags(binary.allowedFlags()) : 0;
    tokens.expect('(');
    List<Constant> operands = new ArrayList<>(List.of(constants.readTyped()));
    Type type = operands.get(0).type();
    if (kind instanceof CastOp) {
      tokens.expect("to");
      type = types.read();
    } else {
      while (operands.size() < (kind instanceof VectorOp vector ? vector.operandCount() : 2)) {
        tokens.expect(',');
        operands.add(constants.readTyped());
      }
      type = kind instanceof VectorOp vector ? vector.resultType(operands) : type;
    }
    tokens.expect(')');
    return new ConstantExpr(kind, type, flags, Properties.NONE, List.copyOf(operands));
  }

  private ConstantExpr readGetElementPtr() {
    int flags = tokens.readFlags(GetElementPtrOp.ALLOWED_FLAGS);
    String range = tokens.accept("inrange") ? tokens.parenthesized(this::readRange) : "";
    tokens.expect('(');
    Properties indexing = new GetElementPtrOp.Indexing(types.read(), range);
    tokens.expect(',');
    if (tokens.is(')')) {
      throw tokens.expected("a pointer");
    }
    List<Constant> operands = tokens.readList(')', constants::readTyped);
    return new ConstantExpr(
        GetElementPtrOp.KIND, GetElementPtrOp.resultType(operands), flags, indexing, operands);
  }

  private String readRange() {
    BigInteger from = tokens.readInteger();
    tokens.expect(',');
    return "inrange(" + from + ", " + tokens.readInteger() + ")";
  }

  /** Returns the folded constant, or null. This removes the no-op casts of typed pointers. */
  private @Nullable Constant fold(ConstantExpr expression, Operation op) {
    Constant first = expression.operands().get(0);
    OpKind kind = expression.kind();
    boolean keepsType = Type.same(first.type(), expression.type());
    if (expression.properties() instanceof GetElementPtrOp.Indexing indexing) {
      return keepsType && indexing.range().isEmpty() && GetElementPtrOp.hasOnlyZeroIndices(op)
          ? first
          : null;
    } else if (kind == CastOp.BITCAST && keepsType) {
      return first;
    } else if (kind instanceof CastOp && kind != CastOp.ADDRSPACECAST && Constants.isZero(first)) {
      return Constants.zero(tokens.context, expression.type());
    }
    return foldIntegers(expression);
  }

  private @Nullable Constant foldIntegers(ConstantExpr expression) {
    List<Constant> operands = expression.operands();
    if (!(expression.type() instanceof IntegerType type)
        || !(operands.get(0).value() instanceof IntegerAttribute first)
        || !(operands.get(operands.size() - 1).value() instanceof IntegerAttribute last)) {
      return null;
    }
    BigInteger left = first.signedValue();
    BigInteger result =
        switch (((Instruction) expression.kind()).mnemonic()) {
          case "add" -> left.add(last.signedValue());
          case "sub" -> left.subtract(last.signedValue());
          case "xor" -> left.xor(last.signedValue());
          default -> left;
        };
    return tokens.context.constant(IntegerAttribute.of(type, result));
  }
}
