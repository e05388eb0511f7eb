package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.dialect.semantics.ComparisonSemantics;
import dev.stride.core.dialect.semantics.Formula;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Properties;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.machine.Assembler;
import dev.stride.core.support.WordTable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code icmp slt i32 %a, %b} and {@code fcmp olt double %x, %y}. */
public final class CompareOp extends PureInstruction implements Formula.Source {
  /** What a comparison tests. Each is written as its name in lower case. */
  public interface Condition extends Properties {
    String name();

    int ordinal();
  }

  /** The conditions of {@code icmp}. */
  public enum ICmpPredicate implements Condition {
    EQ,
    NE,
    SLT,
    SLE,
    SGT,
    SGE,
    ULT,
    ULE,
    UGT,
    UGE;

    /** The condition that holds when this one does not. */
    public ICmpPredicate inverse() {
      return List.of(NE, EQ, SGE, SGT, SLE, SLT, UGE, UGT, ULE, ULT).get(ordinal());
    }

    /** The condition that says the same of exchanged operands. */
    public ICmpPredicate swapped() {
      return List.of(EQ, NE, SGT, SGE, SLT, SLE, UGT, UGE, ULT, ULE).get(ordinal());
    }

    public boolean holds(IntegerAttribute left, IntegerAttribute right) {
      boolean unsigned = compareTo(ULT) >= 0;
      return holds(
          unsigned
              ? left.unsignedValue().compareTo(right.unsignedValue())
              : left.signedValue().compareTo(right.signedValue()));
    }

    public boolean isEquality() {
      return this == EQ || this == NE;
    }

    public boolean isSigned() {
      return !isEquality() && compareTo(ULT) < 0;
    }

    /** For operands whose comparison has this sign. */
    public boolean holds(int order) {
      return switch (this) {
        case EQ -> order == 0;
        case NE -> order != 0;
        case SLT, ULT -> order < 0;
        case SLE, ULE -> order <= 0;
        case SGT, UGT -> order > 0;
        case SGE, UGE -> order >= 0;
      };
    }
  }

  /** The conditions of {@code fcmp}. */
  public enum FloatCondition implements Condition {
    FALSE,
    OEQ,
    OGT,
    OGE,
    OLT,
    OLE,
    ONE,
    ORD,
    UEQ,
    UGT,
    UGE,
    ULT,
    ULE,
    UNE,
    UNO,
    TRUE;

    public boolean holds(double left, double right) {
      if (Double.isNaN(left) || Double.isNaN(right)) {
        return compareTo(UEQ) >= 0;
      }
      return switch (this) {
        case FALSE, UNO -> false;
        case OEQ, UEQ -> left == right;
        case OGT, UGT -> left > right;
        case OGE, UGE -> left >= right;
        case OLT, ULT -> left < right;
        case OLE, ULE -> left <= right;
        case ONE, UNE -> left != right;
        case ORD, TRUE -> true;
      };
    }
  }

  public static final CompareOp ICMP =
      new CompareOp("icmp", ICmpPredicate.values(), Flags.SAMESIGN);
  public static final CompareOp FCMP = new CompareOp("fcmp", FloatCondition.values(), Flags.FAST);
  static final List<CompareOp> ALL = List.of(ICMP, FCMP);

  private final List<String> spellings;
  private final WordTable<Condition> conditions;
  private final int allowedFlags;

  private CompareOp(String mnemonic, Condition[] conditions, int allowedFlags) {
    super(mnemonic);
    this.spellings =
        Arrays.stream(conditions).map(each -> each.name().toLowerCase(Locale.ROOT)).toList();
    this.conditions = WordTable.of(List.of(conditions), this::spelling);
    this.allowedFlags = allowedFlags;
  }

  private String spelling(Condition condition) {
    return spellings.get(condition.ordinal());
  }

  @Override
  public Operation read(InstructionReader in) {
    int flags = in.flags(allowedFlags);
    Condition condition = in.accept(conditions);
    if (condition == null) {
      throw in.expected("a condition (" + String.join(", ", conditions.spellings()) + ")");
    }
    Value left = in.typedValue();
    in.expect(',');
    Type result = VectorType.shapedLike(left.type(), IntegerType.I1);
    return in.create(this, result, left, in.value(left.type()))
        .setFlags(flags)
        .setProperties(condition);
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    out.head(op).text(spelling((Condition) op.properties())).text(' ');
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
    return op.properties() instanceof ICmpPredicate condition
        ? new Formula.Comparison(condition, op.operand(0), op.operand(1))
        : null;
  }

  @Override
  public void translate(Operation op, Assembler code) {
    if (op.properties() instanceof ICmpPredicate condition) {
      ComparisonSemantics.ofIntegers(op, condition, code);
    } else {
      ComparisonSemantics.ofFloats(op, (FloatCondition) op.properties(), code);
    }
  }
}
