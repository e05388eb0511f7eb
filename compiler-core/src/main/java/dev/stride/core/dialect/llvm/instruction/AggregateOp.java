package dev.stride.core.dialect.llvm.instruction;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.semantics.ValueSemantics;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Properties;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.machine.Assembler;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.support.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code extractvalue} and {@code insertvalue} instructions. */
public final class AggregateOp extends PureInstruction implements Formula.Source {
  public static final AggregateOp EXTRACT = new AggregateOp("extractvalue");
  public static final AggregateOp INSERT = new AggregateOp("insertvalue");
  static final List<AggregateOp> ALL = List.of(EXTRACT, INSERT);

  /** The indices that select the member. */
  public record MemberPath(List<Long> indices) implements Properties {}

  private AggregateOp(String mnemonic) {
    super(mnemonic);
  }

  public static List<Long> indices(Operation op) {
    return ((MemberPath) op.properties()).indices();
  }

  @Override
  public Operation read(InstructionReader in) {
    Value aggregate = in.typedValue();
    Value inserted = this == INSERT ? in.nextTypedValue() : null;
    List<Long> indices = new ArrayList<>(2);
    Type member = aggregate.type();
    in.expect(',');
    do {
      int position = in.position();
      long index = in.unsignedInteger();
      indices.add(index);
      member = memberOf(member, index, in, position);
    } while (in.acceptComma());
    Operation op =
        inserted == null
            ? in.create(this, member, aggregate)
            : in.create(this, aggregate.type(), aggregate, inserted);
    return op.setProperties(new MemberPath(List.copyOf(indices)));
  }

  private static Type memberOf(Type aggregate, long index, InstructionReader in, int position) {
    Sizing.of(aggregate); // Reports an undefined struct as such, not as a missing member.
    Type member = Types.memberAt(aggregate, index);
    if (member == null) {
      throw in.error(position, ErrorCode.TYPE_MISMATCH, "%s has no member %s", aggregate, index);
    }
    return member;
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    out.head(op).typedOperands(op);
    for (long index : indices(op)) {
      out.text(", ").number(index);
    }
  }

  @Override
  public void check(Operation op) {
    Type member = op.operand(0).type();
    for (long index : indices(op)) {
      member = requireNonNull(Types.memberAt(member, index));
    }
    Type given = (this == INSERT ? op.operand(1) : op.result()).type();
    if (!Type.same(member, given)) {
      throw VerifierException.ofType(op, "the member has type %s, not %s", member, given);
    }
  }

  /** Returns the plain arithmetic for member 0 of a {@code with.overflow} call, or else null. */
  @Override
  public @Nullable Formula formula(Operation op) {
    Operation call = this == EXTRACT ? op.operand(0).definingOp() : null;
    Intrinsic intrinsic = call == null ? null : Calls.intrinsic(call);
    if (call == null || intrinsic == null || !indices(op).equals(List.of(0L))) {
      return null;
    }
    IntegerOperator operator =
        switch (intrinsic.name()) {
          case "sadd.with.overflow", "uadd.with.overflow" -> IntegerOperator.ADD;
          case "ssub.with.overflow", "usub.with.overflow" -> IntegerOperator.SUB;
          case "smul.with.overflow", "umul.with.overflow" -> IntegerOperator.MUL;
          default -> null;
        };
    return operator == null
        ? null
        : new Formula.Binary(operator, Calls.argument(call, 0), Calls.argument(call, 1), 0);
  }

  @Override
  public void translate(Operation op, Assembler code) {

    if (this == INSERT) {
      ValueSemantics.insertValue(op, indices(op), code);
    } else {
      ValueSemantics.extractValue(op, indices(op), code);
    }
  }
}
