package dev.stride.core.validate;

import dev.stride.core.dialect.affine.AffineDialect;
import dev.stride.core.dialect.affine.MapSite;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.SwitchCases;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.constant.SplatConstant;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.dialect.scf.ScfDialect;
import dev.stride.core.interpret.Program;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.StopException;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The constants and globals in a function and its callees, which help inputs reach branches. */
final class FuzzDictionary {
  private static final int MAX_OPERATIONS = 5000;

  /** The integers in comparisons and switches, each with its two neighbours. */
  final List<BigInteger> thresholds;

  final List<BigInteger> integers;
  final List<Double> floats;

  /** The globals and functions to which other modules can pass a pointer. */
  final List<MemoryObject> globals;

  final boolean callsDefinitions;

  /** The functions without a body that a pointer is compared with. */
  private final Set<MemoryObject> comparedWith = new HashSet<>();

  private final Set<BigInteger> compared = new LinkedHashSet<>();
  private final Set<BigInteger> others = new LinkedHashSet<>();
  private final Set<Double> reals = new LinkedHashSet<>();
  private int operations;

  FuzzDictionary(ModulePair modules, Operation src, Operation tgt) {
    Set<Operation> used = scan(src, modules.srcProgram);
    callsDefinitions =
        used.stream()
            .anyMatch(
                each ->
                    each != src && each.kind() instanceof FunctionLike && !each.body().isEmpty());
    globals =
        Stream.concat(
                used.stream().map(symbol -> objectOf(symbol, modules.srcProgram)),
                scan(tgt, modules.tgtProgram).stream()
                    .map(symbol -> objectOf(symbol, modules.tgtProgram)))
            .filter(Objects::nonNull)
            .filter(object -> modules.isPublic(object) || comparedWith.contains(object))
            .distinct()
            .toList();
    thresholds =
        compared.stream()
            .flatMap(
                each -> Stream.of(each, each.subtract(BigInteger.ONE), each.add(BigInteger.ONE)))
            .distinct()
            .toList();
    integers = List.copyOf(others);
    floats = List.copyOf(reals);
  }

  private static @Nullable MemoryObject objectOf(Operation symbol, Program program) {
    try {
      return program.addressOf(symbol).object();
    } catch (StopException unsupported) {
      return null;
    }
  }

  /** Collects the constants of a function and its callees, and returns the symbols they use. */
  private Set<Operation> scan(Operation function, Program program) {
    Set<Operation> symbols = new LinkedHashSet<>(List.of(function));
    Deque<Operation> pending = new ArrayDeque<>(symbols);
    operations = 0;
    while (!pending.isEmpty() && operations < MAX_OPERATIONS) {
      Region body = pending.remove().body();
      body.walk(
          op -> {
            operations++;
            if (!op.hasTrait(Trait.DEBUG)) {
              collectConstants(op);
              collectComparedFunctions(op, program);
              SymbolUses.symbolsOf(op, program).stream()
                  .filter(each -> symbols.add(each) && each.kind() instanceof FunctionLike)
                  .forEach(pending::add);
            }
          });
    }
    return symbols;
  }

  private void collectComparedFunctions(Operation op, Program program) {
    if (op.numResults() == 1 && Formula.of(op.result()) instanceof Formula.Comparison) {
      SymbolUses.symbolsOf(op, program).stream()
          .filter(each -> each.kind() instanceof FunctionLike && each.body().isEmpty())
          .map(each -> objectOf(each, program))
          .filter(Objects::nonNull)
          .forEach(comparedWith::add);
    }
  }

  private void collectConstants(Operation op) {
    boolean isCondition =
        op.numSuccessors() > 1
            || (op.numResults() == 1 && Types.isBoolean(op.result().type().scalar()));
    for (Value operand : op.operands()) {
      TypedAttribute constant =
          operand.constantValue() instanceof SplatConstant splat
              ? splat.element().value()
              : Values.splatValue(operand);
      if (constant instanceof IntegerAttribute number) {
        (isCondition ? compared : others).add(number.signedValue());
      } else if (constant instanceof FloatAttribute number && number.type().width() <= Long.SIZE) {
        reals.add(number.doubleValue());
      }
    }
    if (op.kind() == ScfDialect.INDEX_SWITCH) {
      Ops.numbers(op, "cases").forEach(each -> compared.add(BigInteger.valueOf(each)));
    } else if (op.kind() instanceof DeclaredOp kind
        && kind.schema().findSlot(SwitchCases.VALUES) != null) {
      SwitchCases.values(op).forEach(each -> compared.add(each.signedValue()));
    } else if (op.kind() == AffineDialect.IF) {
      MapSite.CONDITION.get(op).map().results().forEach(this::collectBound);
    }
  }

  private void collectBound(AffineExpression constraint) {
    if (constraint instanceof AffineExpression.Binary sum
        && sum.right() instanceof AffineExpression.Literal bound) {
      compared.add(BigInteger.valueOf(bound.value()));
      compared.add(BigInteger.valueOf(-bound.value()));
    }
  }
}
