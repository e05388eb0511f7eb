package dev.stride.core.validate.smt;

import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.global.Intrinsics;
import dev.stride.core.dialect.llvm.instruction.CallSite;
import dev.stride.core.dialect.llvm.semantics.ValueGuarantee;
import dev.stride.core.interpret.Program;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.interfaces.CallOpInterface;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs a function on symbolic arguments, with its callees inlined and its loops unrolled. */
final class FunctionEncoder {
  /** The limit on calls, regions and loops inside each other. */
  private static final int MAX_DEPTH = 48;

  /** A loop whose tests are constant may run this often, whatever the bound. */
  private static final int MAX_ITERATIONS = 1 << 10;

  private static final String MLIR_INTRINSIC = "llvm.intr.";

  /** The operations of MLIR that compute what an intrinsic does. */
  private static final Map<String, String> AS_INTRINSICS =
      Map.of(
          "math.absi", "abs",
          "math.ctlz", "ctlz",
          "math.cttz", "cttz",
          "math.ctpop", "ctpop",
          "arith.addui_extended", "uadd.with.overflow");

  private final Execution execution;
  private final MemoryEncoding memory;
  private final int bound;
  private final Set<Operation> active = new HashSet<>();
  private int depth;

  /** Each loop is followed through at most {@code bound} iterations in which it may end. */
  FunctionEncoder(Execution execution, int bound) {
    this.execution = execution;
    this.memory = new MemoryEncoding(execution);
    this.bound = bound;
  }

  /**
   * Returns the scalars of a function's results, and leaves the caller with the runs that return.
   *
   * @param arguments one for each parameter, which is null if it is not made of integers
   * @param site the call, or null for the function under comparison
   */
  List<Scalar> call(
      Operation function,
      List<@Nullable List<Scalar>> arguments,
      @Nullable Operation site,
      PathState caller) {
    if (!active.add(function)) {
      throw new NoEncodingException("it is recursive");
    }
    Promises.check(function);
    List<Operation> promisers = site == null ? List.of(function) : List.of(site, function);
    PathState entry = new PathState(execution, caller.condition());
    for (BlockArgument parameter : function.body().entry().arguments()) {
      int index = parameter.argNumber();
      List<Scalar> argument = arguments.get(index);
      if (argument != null) {
        entry.bind(parameter, asParameter(promisers, index, argument, entry));
      }
    }
    List<Type> types = Program.resultsOf(function);
    List<Scalar> yielded = region(function.body(), types, entry);
    caller.resume(entry.condition());
    active.remove(function);
    return asResults(promisers, types, yielded, caller);
  }

  private static List<Scalar> asParameter(
      List<Operation> promisers, int index, List<Scalar> value, PathState state) {
    return Promises.enforce(
        Lists.map(promisers, op -> Promises.ofParameter(op, index)), value, state);
  }

  private List<Scalar> asResults(
      List<Operation> promisers, List<Type> types, List<Scalar> scalars, PathState state) {
    List<Scalar> results = new ArrayList<>();
    for (int index = 0; index < types.size(); index++) {
      List<ValueGuarantee> guarantees = new ArrayList<>();
      for (Operation op : promisers) {
        guarantees.add(Promises.ofResult(op, index));
        guarantees.add(ValueGuarantee.of(op));
      }
      int end = results.size() + execution.widths(types.get(index)).size();
      results.addAll(Promises.enforce(guarantees, scalars.subList(results.size(), end), state));
    }
    return results;
  }

  /** Runs a region, and returns what it yields. The state continues with the runs that leave it. */
  List<Scalar> region(Region region, List<Type> yields, PathState state) {
    PathState exit = nested(() -> new BlockEncoder(this, region, state).run());
    return state.continueFrom(exit, region, yields);
  }

  <T> T nested(Supplier<T> work) {
    if (++depth > MAX_DEPTH) {
      throw new NoEncodingException("its calls, regions and loops nest too deep");
    }
    T result = work.get();
    depth--;
    return result;
  }

  /**
   * Unrolls a loop, and abandons the runs that are still in it at the bound.
   *
   * @param iteration takes the state at the top of the loop, and returns it for the next round
   */
  void unroll(PathState entry, UnaryOperator<PathState> iteration) {
    PathState state = entry;
    int open = 0;
    for (int count = 0; state.isReachable() && open < bound && count < MAX_ITERATIONS; count++) {
      Term before = state.condition();
      state = iteration.apply(state);
      open += state.condition().equals(before) ? 0 : 1;
    }
    state.abandon();
  }

  /** Encodes an operation that is no terminator. */
  void operation(Operation op, PathState state) {
    if (op.hasTrait(Trait.PHI) || op.hasTrait(Trait.DEBUG) || memory.encode(op, state)) {
      return;
    } else if (op.numResults() == 1 && op.result().constantValue() != null) {
      return;
    }
    state.bindAll(op.results(), results(op, state));
  }

  private List<Scalar> results(Operation op, PathState state) {
    String name = op.kind().name();
    CallOpInterface.Call call = CallOpInterface.of(op);
    if (op.hasTrait(Trait.UNREGISTERED)) {
      throw NoEncodingException.of(op);
    } else if (!op.regions().isEmpty()) {
      return new StructuredEncoder(this, op, state).results();
    } else if (name.startsWith(MLIR_INTRINSIC) || AS_INTRINSICS.containsKey(name)) {
      return mlirIntrinsic(op, state);
    }
    return call != null ? call(op, call, state) : ValueEncoding.encode(op, state);
  }

  private List<Scalar> mlirIntrinsic(Operation op, PathState state) {
    String name = op.kind().name();
    List<List<Scalar>> arguments =
        new ArrayList<>(Lists.map(op.operands(), each -> state.use(each, op)));
    for (String flag : List.of("is_zero_poison", "is_int_min_poison")) {
      if (((DeclaredOp) op.kind()).schema().findSlot(flag) != null) {
        arguments.add(execution.constant(Ops.get(op, flag), IntegerType.I1, op));
      }
    }
    String intrinsic = AS_INTRINSICS.getOrDefault(name, name.replace(MLIR_INTRINSIC, ""));
    return IntrinsicEncoding.encode(op, intrinsic, arguments, state);
  }

  private List<Scalar> call(Operation op, CallOpInterface.Call call, PathState state) {
    GlobalSymbol symbol = call.callee() == null ? null : GlobalSymbol.of(call.callee());
    Operation callee =
        call.symbol() != null
            ? execution.program().resolve(call.symbol(), op)
            : symbol != null ? symbol.definition() : null;
    if (callee == null || !(callee.kind() instanceof FunctionLike) || !fits(op, call, callee)) {
      throw NoEncodingException.of(op);
    }
    List<List<Scalar>> arguments = Lists.map(call.arguments(), each -> state.use(each, op));
    if (symbol != null && symbol.isReserved()) {
      Promises.check(callee);
      List<Operation> promisers = List.of(op, callee);
      List<Scalar> results =
          IntrinsicEncoding.encode(
              op,
              Intrinsics.baseName(String.valueOf(symbol.name())),
              Lists.tabulate(
                  arguments.size(), at -> asParameter(promisers, at, arguments.get(at), state)),
              state);
      return asResults(promisers, Program.resultsOf(callee), results, state);
    } else if (callee.body().isEmpty() || execution.isInterposable(callee)) {
      throw new NoEncodingException("it calls a function whose body is not known");
    }
    return call(callee, new ArrayList<>(arguments), op, state);
  }

  /** A call whose type or convention is not its callee's may be undefined. */
  private static boolean fits(Operation op, CallOpInterface.Call call, Operation callee) {
    if (op.properties() instanceof CallSite site) {
      Signature declared = FunctionHeader.of(callee).signature();
      return site.signature().type().equals(declared.type())
          && site.signature().convention().equals(declared.convention())
          && !declared.type().variadic();
    }
    return callee.body().isEmpty()
        || callee.body().entry().arguments().size() == call.arguments().size();
  }
}
