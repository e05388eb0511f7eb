package dev.stride.core.dialect.scf;

import static dev.stride.core.dialect.scf.ParallelLoops.range;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.dialect.semantics.RegionSemantics;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Assembler;
import java.util.List;

/** Executes the operations of {@code scf}. Parallel loops run sequentially. */
final class ScfSemantics {
  private ScfSemantics() {}

  static void forLoop(Operation op, Assembler code) {
    Value variable = op.body().entry().arguments().get(0);
    RegionSemantics.Counter count =
        new RegionSemantics.Counter(
            variable, op.operand(0), op.operand(1), op.operand(2), Ops.has(op, "unsignedCmp"));
    RegionSemantics.forLoop(op, count, code);
  }

  static void whileLoop(Operation op, Assembler code) {
    List<BlockArgument> carried = op.body().entry().arguments();
    Region after = op.regions().get(1);
    Assembler.Label again = new Assembler.Label();
    Assembler.Label end = new Assembler.Label();
    code.move(op.operands(), carried);
    Assembler.Label top = code.here();
    code.region(
        op.body(),
        test -> {
          List<Value> passed = Ops.values(test, "values");
          ControlSemantics.choose(
              test.operand(0),
              code.jump(again, passed, after.entry().arguments()),
              code.jump(end, passed, op.results()),
              code);
        });
    code.bind(again);
    code.region(after, exit -> code.emit(code.jump(top, exit.operands(), carried)));
    code.bind(end);
  }

  static void indexSwitch(Operation op, Assembler code) {
    List<IntegerAttribute> values =
        ScfDialect.caseValues(op).stream()
            .map(each -> IntegerAttribute.of(IndexType.INDEX, each))
            .toList();
    RegionSemantics.oneOf(
        op, code, jumps -> ControlSemantics.dispatch(op.operand(0), values, jumps, code));
  }

  static void parallel(Operation op, Assembler code) {
    code.move(Ops.values(op, "initial"), op.results());
    RegionSemantics.parallel(
        op,
        Ops.values(op, "lower"),
        Ops.values(op, "upper"),
        Ops.values(op, "step"),
        code,
        exit -> reduce(op, exit, code));
  }

  private static void reduce(Operation loop, Operation reduction, Assembler code) {
    for (int index = 0; index < reduction.regions().size(); index++) {
      Region region = reduction.regions().get(index);
      Value total = loop.result(index);
      code.move(List.of(total, reduction.operand(index)), region.entry().arguments());
      code.region(region, exit -> code.move(exit.operands(), List.of(total)));
    }
  }

  /** The operations in the terminator update the arguments that stand for the shared outputs. */
  static void forall(Operation op, Assembler code) {
    List<BlockArgument> arguments = op.body().entry().arguments();
    List<BlockArgument> shared =
        arguments.subList(arguments.size() - op.numResults(), arguments.size());
    code.move(Ops.values(op, "initial"), shared);
    RegionSemantics.parallel(
        op,
        range(op, 0),
        range(op, 1),
        range(op, 2),
        code,
        exit -> exit.body().forEachOperation(update -> translateUpdate(update, code)));
    code.move(shared, op.results());
  }

  /** Refuses an unregistered update, of which it is not known what it does to the outputs. */
  private static void translateUpdate(Operation update, Assembler code) {
    if (update.hasTrait(Trait.UNREGISTERED)) {
      throw Assembler.unsupported(update);
    }
    code.translate(update);
  }
}
