package dev.stride.core.dialect.gpu;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.BuiltinDialect;
import dev.stride.core.dialect.builtin.attribute.SymbolReference;
import dev.stride.core.dialect.builtin.attribute.UnitAttribute;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.RegionArgument;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.UnresolvedOperand;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.declare.VerifierContext;
import dev.stride.core.dialect.func.FuncDialect;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.machine.Executable;
import dev.stride.core.support.ErrorCode;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Declares {@code gpu.launch} and {@code gpu.launch_func}, which run a grid of threads. */
public final class LaunchOps {
  static final String GRID = "gridSize";
  static final String BLOCK = "blockSize";
  static final String CLUSTER = "clusterSize";
  static final String SHARED_BYTES = "dynamicSharedMemorySize";
  static final String ARGUMENTS = "kernelOperands";

  private static final List<String> AXES = List.of("X", "Y", "Z");

  private static final TypeConstraint SIZE =
      TypeConstraint.of(
          "an index, an i32 or an i64",
          type ->
              type == IndexType.INDEX
                  || IntegerType.I32.equals(type)
                  || IntegerType.I64.equals(type));

  /** One level of a launch: its keyword, its operands, and its first id and size in the body. */
  private record Level(String keyword, String sizes, int firstId, int firstSize) {}

  private static final Level CLUSTERS = new Level("clusters", CLUSTER, 12, 15);
  private static final Level BLOCKS = new Level("blocks", GRID, 0, 6);
  private static final Level THREADS = new Level("threads", BLOCK, 3, 9);

  private static final DeclaredOp TERMINATOR =
      OpFamilies.terminator("gpu.terminator")
          .hasParent("gpu.launch")
          .format("$attributes")
          .pure()
          .build();

  public static final DeclaredOp LAUNCH =
      launching("gpu.launch", TypeConstraint.INDEX, LaunchSemantics::launch)
          .traits(Trait.KERNEL, Trait.AFFINE_SCOPE, Trait.AUTOMATIC_ALLOCATION_SCOPE)
          .optionalAttr("module function", AttrConstraints.FLAT_SYMBOL)
          .region("body", Declaration.Blocks.ANY, OpAsmPrinter.RegionStyle.WITHOUT_ARGUMENTS)
          .custom("launch", LaunchOps::readLaunch, LaunchOps::printLaunch)
          .format("$launch")
          // mlir-opt reads dependencies in custom syntax only after 'async'.
          .printableIf(op -> AsyncOps.isAsync(op) || AsyncOps.dependencies(op).isEmpty())
          .verifier(LaunchOps::checkBody)
          .recursiveEffects()
          .effects(op -> AsyncOps.effects(op, Effect.NONE))
          .build();

  private static final DeclaredOp LAUNCH_FUNC =
      launching("gpu.launch_func", SIZE, LaunchSemantics::launchFunction)
          .variadicOperand(ARGUMENTS, TypeConstraint.ANY)
          .optionalOperand("asyncObject", TypeConstraint.ANY)
          .attr("kernel", AttrConstraints.SYMBOL)
          .custom("sizeType", LaunchOps::readSizeType, LaunchOps::printSizeType)
          .custom("arguments", LaunchOps::readArguments, LaunchOps::printArguments)
          .format(
              " $async`<$asyncObject : type($asyncObject)>` $kernel"
                  + "` clusters in ($clusterSizeX, $clusterSizeY, $clusterSizeZ)`"
                  + " blocks in ($gridSizeX, $gridSizeY, $gridSizeZ)"
                  + " threads in ($blockSizeX, $blockSizeY, $blockSizeZ) $sizeType"
                  + "` dynamic_shared_memory_size $dynamicSharedMemorySize`"
                  + " $arguments$attributes")
          .lateVerifier(LaunchOps::checkKernel)
          .build();

  static final List<DeclaredOp> ALL = List.of(TERMINATOR, LAUNCH, LAUNCH_FUNC);

  private LaunchOps() {}

  private static Declaration launching(String name, TypeConstraint size, Executable semantics) {
    Declaration launch = AsyncOps.declare(Declaration.of(name), semantics);
    TypeConstraint same = TypeConstraint.sameAs("gridSizeX");
    AXES.forEach(axis -> launch.operand(GRID + axis, axis.equals("X") ? size : same));
    AXES.forEach(axis -> launch.operand(BLOCK + axis, same));
    AXES.forEach(axis -> launch.optionalOperand(CLUSTER + axis, same));
    return launch
        .optionalOperand(SHARED_BYTES, TypeConstraint.I32)
        .verifyThat(
            op -> sizes(op, CLUSTER).size() % AXES.size() == 0,
            "needs three sizes for its clusters, or none");
  }

  /**
   * Returns the three sizes of the grid, of a block or of a cluster; none if there is no cluster.
   */
  static List<Value> sizes(Operation launch, String level) {
    return AXES.stream().flatMap(axis -> Ops.values(launch, level + axis).stream()).toList();
  }

  /** Returns the six sizes that bound the first six arguments of the body of a launch. */
  public static List<Value> gridAndBlockSizes(Operation launch) {
    return Stream.of(GRID, BLOCK).flatMap(level -> sizes(launch, level).stream()).toList();
  }

  private static List<Level> levels(boolean hasClusters) {
    return hasClusters ? List.of(CLUSTERS, BLOCKS, THREADS) : List.of(BLOCKS, THREADS);
  }

  private static List<Level> levels(Operation launch) {
    return levels(!sizes(launch, CLUSTER).isEmpty());
  }

  /** Returns how many arguments of the body are ids and sizes. */
  static int idCount(Operation launch) {
    return 2 * AXES.size() * levels(launch).size();
  }

  private static void readLaunch(OpAsmParser in, OperationState state) {
    AsyncOps.read(in, state);
    state.type("gridSizeX", IndexType.INDEX);
    List<Level> levels = levels(in.isNext(CLUSTERS.keyword));
    UnresolvedOperand[] names = new UnresolvedOperand[2 * AXES.size() * levels.size()];
    levels.forEach(level -> readLevel(in, state, level, names));
    if (in.accept("dynamic_shared_memory_size")) {
      state.unresolved(SHARED_BYTES, List.of(in.operand()));
    }
    for (String slot : List.of("module", "function")) {
      if (in.accept(slot)) {
        in.expect('(');
        state.set(slot, in.attribute());
        in.expect(')');
      }
    }
    List<RegionArgument> arguments = OpFamilies.withIndexType(in, List.of(names));
    int shared = Attributions.read(in, state, arguments);
    state.readRegion(in, 0, arguments);
    state.attributes(in.optionalDictionary());
    GpuAttributes.imply(state, Attributions.COUNT, IntegerAttribute.of(IntegerType.I64, shared));
  }

  /** Reads {@code blocks(%x, %y, %z) in (%a = %l, %b = %m, %c = %n)}. */
  private static void readLevel(
      OpAsmParser in, OperationState state, Level level, UnresolvedOperand[] names) {
    in.expect(level.keyword);
    for (int axis = 0; axis < AXES.size(); axis++) {
      in.expect(axis == 0 ? '(' : ',');
      names[level.firstId + axis] = in.operand();
    }
    in.expect(')');
    in.expect("in");
    for (int axis = 0; axis < AXES.size(); axis++) {
      in.expect(axis == 0 ? '(' : ',');
      names[level.firstSize + axis] = in.operand();
      in.expect('=');
      state.unresolved(level.sizes + AXES.get(axis), List.of(in.operand()));
    }
    in.expect(')');
  }

  private static void printLaunch(Operation op, OpAsmPrinter out) {
    if (AsyncOps.isAsync(op)) {
      AsyncOps.print(op, out.text(' '));
    }
    List<BlockArgument> names = op.body().entry().arguments();
    for (Level level : levels(op)) {
      out.text(' ').text(level.keyword).text('(');
      out.values(names.subList(level.firstId, level.firstId + AXES.size())).text(") in ");
      for (int axis = 0; axis < AXES.size(); axis++) {
        out.text(axis == 0 ? "(" : ", ").value(names.get(level.firstSize + axis));
        out.text(" = ").value(Ops.value(op, level.sizes + AXES.get(axis)));
      }
      out.text(')');
    }
    Ops.values(op, SHARED_BYTES)
        .forEach(size -> out.text(" dynamic_shared_memory_size ").value(size));
    for (String slot : List.of("module", "function")) {
      if (Ops.has(op, slot)) {
        out.text(' ').text(slot).text('(').attribute(Ops.get(op, slot)).text(')');
      }
    }
    Attributions.of(op, idCount(op)).print(op, out);
    out.text(' ').region(op.body(), OpAsmPrinter.RegionStyle.WITHOUT_ARGUMENTS);
    out.optionalDictionary(GpuAttributes.without(op, Attributions.COUNT));
  }

  private static void checkBody(Operation op) {
    Attributions.check(op, "ids and sizes", Collections.nCopies(idCount(op), IndexType.INDEX));
    for (Block block = op.body().front(); block != null; block = block.nextNode()) {
      Operation last = block.back();
      if (last != null && last.numSuccessors() == 0 && last.kind() != TERMINATOR) {
        String format = "a block of %s must end in 'gpu.terminator' or in a branch";
        throw new VerifierException(last, ErrorCode.INVALID_TERMINATOR, format, op);
      }
    }
  }

  private static void readSizeType(OpAsmParser in, OperationState state) {
    state.type("gridSizeX", in.accept(':') ? in.type() : IndexType.INDEX);
  }

  private static void printSizeType(Operation op, OpAsmPrinter out) {
    Type type = Ops.value(op, "gridSizeX").type();
    if (type != IndexType.INDEX) {
      out.text(": ").type(type);
    }
  }

  private static void readArguments(OpAsmParser in, OperationState state) {
    Supplier<Value> argument =
        () -> {
          UnresolvedOperand name = in.operand();
          in.expect(':');
          return in.resolve(name, in.type());
        };
    if (in.accept("args")) {
      state.operands(ARGUMENTS, in.list('(', argument, ')'));
    }
  }

  private static void printArguments(Operation op, OpAsmPrinter out) {
    List<Value> arguments = Ops.values(op, ARGUMENTS);
    if (!arguments.isEmpty()) {
      out.text("args(").list(arguments, each -> out.value(each).text(" : ").type(each.type()));
      out.text(')');
    }
  }

  /** As in mlir-opt, only a launch in a function directly in the container is looked up. */
  private static void checkKernel(Operation op, VerifierContext verifier) {
    Operation container = op.parentOp();
    while (container.kind() != BuiltinDialect.MODULE) {
      container = container.parentOp();
    }
    Ops.require(
        op,
        GpuAttributes.find(container, "gpu.container_module") == UnitAttribute.UNIT,
        "the module around %s needs the attribute 'gpu.container_module'");
    if (op.parentOp() == container || op.parentOp().parentOp() != container) {
      return;
    }
    SymbolReference symbol = (SymbolReference) Ops.get(op, "kernel");
    Attribute root = new SymbolReference(symbol.path().subList(0, 1));
    Operation code = verifier.symbols().resolve(op, root, "gpu.module", "gpu.binary");
    if (code != null && code.kind() == GpuModuleOps.MODULE) {
      checkArguments(op, requireNonNull(verifier.symbols().resolve(op, symbol)));
    }
  }

  private static void checkArguments(Operation op, Operation kernel) {
    Ops.require(
        op,
        (kernel.kind() instanceof FunctionLike || kernel.hasTrait(Trait.UNREGISTERED))
            && GpuFuncOp.isKernel(kernel),
        "%s must refer to a function that is a kernel, with the attribute 'gpu.kernel'");
    if (kernel.kind() == GpuFuncOp.KIND) {
      List<Type> parameters = FuncDialect.signature(kernel).inputs();
      Values.requireTypes(
          op, "arguments", Ops.values(op, ARGUMENTS), "parameters of the kernel", parameters);
    }
  }
}
