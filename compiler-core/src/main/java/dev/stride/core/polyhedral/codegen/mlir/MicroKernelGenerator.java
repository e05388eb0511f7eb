package dev.stride.core.polyhedral.codegen.mlir;

import dev.stride.core.ir.Value;
import dev.stride.core.polyhedral.ast.MicroKernel;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Generates a {@link MicroKernel}: it packs what is missing, and runs the steps on vectors that the
 * loop carries.
 */
final class MicroKernelGenerator {
  private final AstNodeBuilder codegen;
  private final MicroKernel kernel;
  private final MicroKernel.Shape shape;
  private final KernelOperands rows;
  private final KernelOperands columns;
  private final KernelAccumulators accumulators;

  MicroKernelGenerator(AstNodeBuilder codegen, MicroKernel kernel) {
    this.codegen = codegen;
    this.kernel = kernel;
    this.shape = kernel.shape();
    this.rows = new KernelOperands(codegen, kernel, 0);
    this.columns = new KernelOperands(codegen, kernel, 1);
    this.accumulators = new KernelAccumulators(codegen, kernel);
  }

  /** Allocates the scratch memory that all kernels of the statement share. */
  void allocate() {
    rows.allocate();
    columns.allocate();
    accumulators.allocate();
  }

  void emit() {
    rows.prepare();
    columns.prepare();
    accumulators.store(
        codegen.code.loop(
            kernel.depth() + 2,
            kernel.steps(),
            1,
            accumulators.load(),
            current -> codegen.registers.inBlock(() -> emitStep(current))));
  }

  private List<Value> emitStep(List<Value> current) {
    List<Map<MemoryAccess, Value>> ofColumns =
        Lists.tabulate(
            shape.vectors(), vector -> columns.read(vector * shape.lanes(), shape.lanes()));
    List<Value> next = new ArrayList<>(current);
    int count = accumulators.elements.size();
    for (int row = 0; row < shape.rows(); row++) {
      Map<MemoryAccess, Value> operands = rows.read(row, 1);
      for (int vector = 0; vector < shape.vectors(); vector++) {
        operands.putAll(ofColumns.get(vector));
        int first = (row * shape.vectors() + vector) * count;
        new StmtGenerator(
                codegen,
                kernel.instance(),
                new Update(operands, next.subList(first, first + count)))
            .emit();
      }
    }
    return next;
  }

  /** One step of one vector of the tile, which changes its accumulators in place. */
  private final class Update implements ElementStore {
    private final Map<MemoryAccess, Value> operands;
    private final List<Value> own;

    Update(Map<MemoryAccess, Value> operands, List<Value> own) {
      this.operands = operands;
      this.own = own;
    }

    @Override
    public Value load(Element element, @Nullable MemoryAccess access) {
      Value operand = operands.get(access);
      int index = accumulators.elements.indexOf(element);
      return operand != null
          ? operand
          : index >= 0 ? own.get(index) : codegen.registers.load(element, access);
    }

    @Override
    public void store(Element element, Value value) {
      own.set(accumulators.elements.indexOf(element), codegen.code.broadcast(value, shape.lanes()));
    }
  }
}
