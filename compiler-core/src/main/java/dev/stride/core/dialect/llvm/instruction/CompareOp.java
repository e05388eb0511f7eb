package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.dialect.semantics.ComparisonSemantics;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.interfaces.CmpPredicate;
import dev.stride.core.ir.interfaces.FCmpPredicate;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.machine.Assembler;
import dev.stride.core.support.WordTable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The comparisons {@code icmp slt i32 %a, %b} and {@code fcmp olt double %x, %y}. */
public final class CompareOp extends PureInstruction implements Formula.Source {

  public static final CompareOp ICMP =
      new CompareOp("icmp", ICmpPredicate.values(), Flags.SAMESIGN);
  public static final CompareOp FCMP = new CompareOp("fcmp", FCmpPredicate.values(), Flags.FAST);
  static final List<CompareOp> ALL = List.of(ICMP, FCMP);

  private final List<String> spellings;
  private final WordTable<CmpPredicate> predicates;
  private final int allowedFlags;

  private CompareOp(String mnemonic, CmpPredicate[] predicates, int allowedFlags) {
    super(mnemonic);
    this.spellings =
        Arrays.stream(predicates).map(each -> each.name().toLowerCase(Locale.ROOT)).toList();
    this.predicates = WordTable.of(List.of(predicates), this::spelling);
    this.allowedFlags = allowedFlags;
  }

  private String spelling(CmpPredicate predicate) {
    return spellings.get(predicate.ordinal());
  }

  @Override
  public Operation read(InstructionReader in) {
    int flags = in.flags(allowedFlags);
    CmpPredicate predicate = in.accept(predicates);
    if (predicate == null) {
      throw in.expected("a condition (" + String.join(", ", predicates.spellings()) + ")");
    }
    Value left = in.typedValue();
    in.expect(',');
    Type result = VectorType.shapedLike(left.type(), IntegerType.I1);
    return in.create(this, result, left, in.value(left.type()))
        .setFlags(flags)
        .setProperties(predicate);
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    out.head(op).text(spelling((CmpPredicate) op.properties())).text(' ');
    out.typedValue(op.operand(0)).text(", ").value(op.operand(1));
  }

  @Override
  public void check(Operation op) {
    Type type = op.operand(0).type();
    if (this == ICMP) {
      boolean comparable = Types.isIntegerLike(type) || Types.isPointerLike(type);
      requireOperand(op, comparable, "integers or pointers", type);
    } else {
      requireOperand(op, Types.isFloatLike(type), "floating-point operands", type);
    }
    requireSameType(op, op.operand(0), op.operand(1));
  }

  @Override
  public @Nullable Formula formula(Operation op) {
    return op.properties() instanceof ICmpPredicate predicate
        ? new Formula.Comparison(predicate, op.operand(0), op.operand(1))
        : null;
  }

  @Override
  public void translate(Operation op, Assembler code) {
    if (op.properties() instanceof ICmpPredicate predicate) {
      ComparisonSemantics.ofIntegers(op, predicate, code);
    } else {
      ComparisonSemantics.ofFloats(op, (FCmpPredicate) op.properties(), code);
    }
  }
}
