package dev.stride.core.dialect.llvm.mlir;

import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.interfaces.Formula;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Declares {@code llvm.intr.*} ops from a signature: a letter for each operand, a colon, and a
 * letter for the result. {@code I} is integers, {@code F} floats, {@code P} a pointer, {@code V} a
 * vector, {@code M} a mask, {@code B} i1, {@code Y} i8, {@code W} i32, {@code T} a token, {@code A}
 * any type, and a digit the type of that operand. Formats call the operands {@code $a}, {@code $b}.
 */
final class IntrinsicShapes {
  private IntrinsicShapes() {}

  /** Declares an intrinsic that has no custom syntax and may have any effect. */
  static Declaration intrinsic(String name, String signature) {
    Declaration declaration =
        Declaration.of("llvm.intr." + name)
            .semantics(LlvmDialectSemantics::intrinsic)
            .formula(op -> Formula.ofIntrinsic(name, op.operands()));
    int colon = signature.indexOf(':');
    for (int index = 0; index < colon; index++) {
      declaration.operand(operandName(index), ruleOf(signature.charAt(index)));
    }
    return colon + 1 < signature.length()
        ? declaration.result("result", ruleOf(signature.charAt(colon + 1)))
        : declaration;
  }

  /** Declares an intrinsic for each of the space-separated names. */
  static List<DeclaredOp> family(String names, String signature, UnaryOperator<Declaration> rest) {
    return Dialect.family(names, name -> intrinsic(name, signature).with(rest));
  }

  /** Declares pure intrinsics with the syntax {@code (%a, %b) : (types) -> type}. */
  static List<DeclaredOp> functions(
      String names, String signature, UnaryOperator<Declaration> rest) {
    String format = "(" + operands(signature) + ")$attributes : $signature";
    return family(names, signature, declaration -> declaration.format(format).pure().with(rest));
  }

  /** Declares an intrinsic with the syntax {@code %a, %b : (types) -> type}. */
  static Declaration listed(String name, String signature) {
    return intrinsic(name, signature)
        .format(" " + operands(signature) + "$attributes : $signature");
  }

  private static String operands(String signature) {
    return IntStream.range(0, signature.indexOf(':'))
        .mapToObj(index -> "$" + operandName(index))
        .collect(Collectors.joining(", "));
  }

  private static String operandName(int index) {
    return String.valueOf((char) ('a' + index));
  }

  private static TypeConstraint ruleOf(char letter) {
    return switch (letter) {
      case 'I' -> LlvmRules.INTEGERS;
      case 'F' -> LlvmRules.FLOATS;
      case 'P' -> LlvmRules.POINTER;
      case 'V' -> LlvmRules.VECTOR;
      case 'M' -> LlvmRules.BOOLEANS;
      case 'B' -> TypeConstraint.I1;
      case 'Y' -> TypeConstraint.exactly(IntegerType.I8);
      case 'W' -> TypeConstraint.I32;
      case 'T' -> TypeConstraint.exactly(KeywordType.TOKEN);
      case 'A' -> LlvmRules.VALUE;
      default -> TypeConstraint.sameAs(operandName(letter - '0'));
    };
  }
}
