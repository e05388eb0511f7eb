package dev.stride.core.dialect.gpu;

import dev.stride.core.dialect.builtin.attribute.AscribedAttribute;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.dialect.gpu.GpuThread.Geometry;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.memref.MemRefDescriptor;
import dev.stride.core.dialect.memref.MemRefSemantics;
import dev.stride.core.dialect.semantics.RegionSemantics;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.Registers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;

/** Executes launches. The host loops over the blocks, and the {@link Grid} runs their threads. */
final class LaunchSemantics {
  /** The ids and sizes in the order of the arguments of a launch's body. */
  private static final List<GpuThread.Coordinate> ARGUMENTS =
      List.of(
          GpuThread::blockId,
          GpuThread::threadId,
          GpuThread::gridDim,
          GpuThread::blockDim,
          GpuThread::clusterId,
          GpuThread::clusterSize);

  /** Suits any type that a kernel may view its dynamic shared memory as. */
  private static final int SHARED_ALIGNMENT = 1024;

  /** Where the host is in its loop over the blocks. */
  private record Progress(Geometry geometry, long sharedBytes, long block)
      implements RuntimeValue {}

  private LaunchSemantics() {}

  static void launch(Operation op, Assembler code) {
    List<BlockArgument> ids = op.body().entry().arguments().subList(0, LaunchOps.idCount(op));
    Attributions buffers = Attributions.of(op, ids.size());
    int width = code.layout(IndexType.INDEX).width();
    run(
        op,
        buffers.workgroup(),
        buffers.own(),
        code,
        () -> {
          code.perform(ids, List.of(), (frame, in) -> idsOf(frame.machine(), ids.size(), width));
          code.region(op.body(), terminator -> exit(code));
        });
  }

  private static List<RuntimeValue> idsOf(Machine machine, int count, int width) {
    GpuThread thread = Grid.current(machine).thread();
    return Lists.tabulate(count, at -> Bits.of(ARGUMENTS.get(at / 3).of(thread, at % 3), width));
  }

  static void launchFunction(Operation op, Assembler code) {
    Attribute symbol = Ops.get(op, "kernel");
    Operation kernel = kernelOf(op, symbol);
    Attributions buffers =
        kernel.kind() == GpuFuncOp.KIND
            ? GpuFuncOp.attributions(kernel)
            : new Attributions(List.of(), List.of());
    List<Value> workgroup = temporaries(op, buffers.workgroup());
    List<Value> own = temporaries(op, buffers.own());
    List<Value> arguments = new ArrayList<>(Ops.values(op, LaunchOps.ARGUMENTS));
    arguments.addAll(workgroup);
    arguments.addAll(own);
    RuntimeValue callee =
        code.linker().constant(new AscribedAttribute(symbol, PointerType.DEFAULT), op);
    CallDescriptor call =
        new CallDescriptor(
            op, code.layouts(arguments), List.of(), new Registers(), CallDescriptor.NO_UNWINDING);
    run(
        op,
        workgroup,
        own,
        code,
        () -> {
          code.act(arguments, (frame, in) -> frame.machine().call(callee, call, List.of(in)));
          exit(code);
        });
  }

  private static Operation kernelOf(Operation op, Attribute symbol) {
    Operation kernel;
    try {
      kernel = new SymbolTableCollection().resolve(op, symbol);
    } catch (VerifierException inABinary) {
      kernel = null;
    }
    if (kernel == null || !(kernel.kind() instanceof FunctionLike)) {
      throw StopException.unsupported("the kernel of %s is no function in the module", op);
    }
    return kernel;
  }

  private static List<Value> temporaries(Operation op, List<BlockArgument> models) {
    return Lists.map(models, each -> RegionSemantics.temporary(op, each.type()));
  }

  private static void exit(Assembler code) {
    code.emit(frame -> Grid.current(frame.machine()).exit());
  }

  /** Emits the host's loop, and after it the code of a thread, whose end {@code body} emits. */
  private static void run(
      Operation op,
      List<? extends Value> workgroup,
      List<? extends Value> own,
      Assembler code,
      Runnable body) {
    int progress = code.temporary();
    Assembler.Label entry = new Assembler.Label();
    Assembler.Label end = new Assembler.Label();
    emitStart(op, progress, code);
    Assembler.Label top = code.here();
    code.emit(frame -> leaveIfDone(frame, (Progress) frame.get(progress), end));
    MemRefSemantics.withStackScope(
        code,
        () -> {
          workgroup.forEach(buffer -> allocate(buffer, code));
          code.emit(frame -> runBlock(frame, progress, entry));
        });
    code.emit(frame -> frame.goTo(top));
    code.bind(entry);
    own.forEach(buffer -> allocate(buffer, code));
    body.run();
    code.bind(end);
  }

  private static void emitStart(Operation op, int progress, Assembler code) {
    Registers grid = code.registers(LaunchOps.sizes(op, LaunchOps.GRID));
    Registers block = code.registers(LaunchOps.sizes(op, LaunchOps.BLOCK));
    Registers cluster = code.registers(LaunchOps.sizes(op, LaunchOps.CLUSTER));
    Registers shared = code.registers(Ops.values(op, LaunchOps.SHARED_BYTES));
    code.emit(
        frame -> {
          Geometry geometry =
              new Geometry(
                  sizes(grid, frame),
                  sizes(block, frame),
                  cluster.size() == 0 ? Geometry.ONE : sizes(cluster, frame));
          requireWholeClusters(geometry);
          long bytes = shared.size() == 0 ? 0 : sizes(shared, frame).get(0);
          frame.set(progress, new Progress(geometry, bytes, 0));
        });
  }

  private static List<Long> sizes(Registers registers, StackFrame frame) {
    List<Long> sizes =
        Lists.map(registers.list(frame), size -> Numbers.requireLong(size, "a size"));
    if (sizes.stream().anyMatch(size -> size < 0)) {
      throw StopException.undefined("a size of the launch is negative");
    }
    return sizes;
  }

  private static void requireWholeClusters(Geometry geometry) {
    for (int axis = 0; axis < geometry.grid().size(); axis++) {
      long size = geometry.cluster().get(axis);
      if (size == 0 || geometry.grid().get(axis) % size != 0) {
        throw StopException.undefined("the grid is not a whole number of clusters");
      }
    }
  }

  private static void leaveIfDone(StackFrame frame, Progress progress, Assembler.Label end) {
    if (progress.block == Geometry.volume(progress.geometry.grid())
        || progress.geometry.block().contains(0L)) {
      frame.goTo(end);
    }
  }

  private static void runBlock(StackFrame host, int register, Assembler.Label entry) {
    Progress now = (Progress) host.get(register);
    host.set(register, new Progress(now.geometry, now.sharedBytes, now.block + 1));
    Pointer bytes = host.allocate(now.sharedBytes, SHARED_ALIGNMENT);
    RuntimeValue shared = MemRefDescriptor.contiguous(bytes, 0, List.of(now.sharedBytes));
    Grid.current(host.machine()).runBlock(host, entry, now.geometry, now.block, shared);
  }

  private static void allocate(Value buffer, Assembler code) {
    MemRefType type = MemRefType.of(buffer);
    if (!type.isStatic()) {
      throw StopException.unsupported("the attribution %s has no static size", type);
    }
    ValueLayout element = code.layout(type.element());
    MemRefDescriptor view = MemRefDescriptor.of(type, Pointer.NULL, type.shape());
    long alignment = Long.highestOneBit(element.stride());
    code.compute(
        buffer,
        List.of(),
        (machine, in) -> view.at(machine.frame().allocate(view.extent(element), alignment)));
  }
}
