package dev.stride.core.interpret;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.builtin.type.FunctionalType;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.dialect.func.DeclaredFunction;
import dev.stride.core.dialect.llvm.global.DataLayouts;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalHeader;
import dev.stride.core.dialect.llvm.global.ModuleContents;
import dev.stride.core.dialect.llvm.module.IndirectOp;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.interpret.library.StdioFunctions;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.IndexWidths;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.CompiledFunction;
import dev.stride.core.machine.Executable;
import dev.stride.core.machine.Linker;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.ObjectBytes;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.ResourceMeter;
import dev.stride.core.machine.RunOutcome;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Limits;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A module that is ready to run, like {@code llvm::ExecutionEngine}. It compiles each function, and
 * initialises each global, when a run first needs it.
 */
public final class Program implements Linker, AutoCloseable {
  /** The size in bytes that is assumed for an external array of unknown size. */
  private static final long UNKNOWN_SIZE = 1 << 16;

  /** The step limit for initializers. A longer one would exhaust the memory budget anyway. */
  private static final long MAX_INITIALIZER_STEPS = 1 << 24;

  /** The buffer name under which requests and replies refer to the {@link #vectorBuffer}. */
  public static final String VECTOR_BUFFER = "#ub";

  /** The name of the buffer with the variadic arguments of the function that a run starts in. */
  public static final String VARIADIC_BUFFER = "...";

  private static final long VECTOR_BUFFER_SIZE = 256 << 10;

  private final IrModule module;
  private final AddressSpace space;
  private final boolean bigEndian;
  private final ResourceMeter meter;
  private final ValueLayouts layouts;
  private final ConstantValues constants;
  private final SymbolTableCollection symbols = new SymbolTableCollection();
  private final Map<Operation, Pointer> addresses = new HashMap<>();
  private final Map<MemoryObject, Operation> definitions = new HashMap<>();
  private final Map<MemoryObject, CompiledFunction> functions = new HashMap<>();
  private final Map<MemoryObject, ObjectBytes> initializers = new HashMap<>();
  private final Map<String, Operation> byName = new LinkedHashMap<>();
  private int evaluationDepth;

  public Program(IrModule module, AddressSpace space) {
    DataLayout dataLayout = DataLayouts.of(module.root(), module.context().budget());
    this.module = module;
    this.space = space;
    this.bigEndian = dataLayout.isBigEndian();
    this.meter = new ResourceMeter(module.context().budget(), MAX_INITIALIZER_STEPS);
    this.layouts = new ValueLayouts(dataLayout, IndexWidths.at(module.root()));
    this.constants = new ConstantValues(this, meter);
  }

  public IrModule module() {
    return module;
  }

  @Override
  public int pointerWidth() {
    return space.pointerWidth();
  }

  @Override
  public boolean isBigEndian() {
    return bigEndian;
  }

  @Override
  public String triple() {
    return module.root().properties() instanceof ModuleContents contents
        ? contents.target().triple()
        : Objects.toString(
            SymbolTableCollection.stringOf(module.root(), "llvm.target_triple"), "x86_64");
  }

  @Override
  public @Nullable String functionAttribute(Operation op, String key) {
    return op.isAttached() && op.parentOp().properties() instanceof FunctionHeader header
        ? header.signature().function().findString(key)
        : null;
  }

  @Override
  public ValueLayout layout(Type type) {
    return layouts.of(type);
  }

  @Override
  public RuntimeValue constant(TypedAttribute value, Operation user) {
    return constants.of(value, layout(value.type()), user);
  }

  @Override
  public Pointer externalFunction(String name) {
    return space.object(MemoryObject.Kind.CODE, name, 0, 1).at(0);
  }

  @Override
  public MemoryObject vectorBuffer() {
    return space.object(MemoryObject.Kind.GLOBAL, VECTOR_BUFFER, VECTOR_BUFFER_SIZE, 1);
  }

  @Override
  public @Nullable MemoryObject globalAt(long address) {
    return space.at(address);
  }

  /** Returns a name such as {@code @f}, or {@code @inner::@f} in a nested module. */
  public static String nameOf(Operation symbol) {
    if (symbol.properties() instanceof GlobalHeader header) {
      return "@"
          + Objects.toString(
              header.symbol().name(), Integer.toString(header.symbol().inputNumber()));
    }
    String own = "@" + StringAttribute.decode(Objects.toString(symbolName(symbol), ""));
    return symbol.parentOp().isAttached() ? nameOf(symbol.parentOp()) + "::" + own : own;
  }

  /** Returns all functions and globals, including declarations, keyed by {@link #nameOf}. */
  public Map<String, Operation> symbols() {
    if (byName.isEmpty()) {
      collect(module.root());
    }
    return byName;
  }

  private void collect(Operation table) {
    for (Region region : table.regions()) {
      region.forEachOperation(
          op -> {
            if (op.properties() instanceof GlobalHeader || symbolName(op) != null) {
              byName.putIfAbsent(nameOf(op), op);
            }
            if (!(op.kind() instanceof FunctionLike)) {
              collect(op);
            }
          });
    }
  }

  private static @Nullable String symbolName(Operation op) {
    return SymbolTableCollection.stringOf(op, SymbolTableCollection.NAME);
  }

  /** Looks up a symbol from the scope of {@code user}. Returns null if it is not defined. */
  public @Nullable Operation resolve(Attribute symbol, Operation user) {
    try {
      return symbols.resolve(user, symbol);
    } catch (VerifierException undefined) {
      return null;
    }
  }

  /** Returns the address of a function, a global or an alias. */
  public Pointer addressOf(Operation symbol) {
    Pointer address = addresses.get(symbol);
    if (address == null) {
      address = allocate(symbol);
      addresses.put(symbol, address);
    }
    return address;
  }

  private Pointer allocate(Operation symbol) {
    GlobalVariable global = GlobalVariable.of(symbol, this);
    MemoryObject object;
    if (global != null) {
      long stride = global.layout().stride();
      long size = global.isExternal() && stride == 0 ? UNKNOWN_SIZE : stride;
      MemoryObject.Kind kind =
          global.isConstant() ? MemoryObject.Kind.CONSTANT : MemoryObject.Kind.GLOBAL;
      object = space.object(kind, nameOf(symbol), size, global.alignment());
    } else if (symbol.kind() instanceof FunctionLike) {
      object = space.object(MemoryObject.Kind.CODE, nameOf(symbol), 0, 1);
    } else {
      return resolveAlias(symbol);
    }
    definitions.put(object, symbol);
    return object.at(0);
  }

  private Pointer resolveAlias(Operation symbol) {
    boolean hasRegion =
        symbol.kind() instanceof DeclaredOp
            && !symbol.hasTrait(Trait.SYMBOL_TABLE)
            && symbol.regions().size() == 1;
    RuntimeValue target =
        symbol.kind() == IndirectOp.ALIAS
            ? constant(((Constant) symbol.operand(0)).value(), symbol)
            : hasRegion ? evaluateRegion(symbol) : null;
    if (!(target instanceof Pointer pointer)) {
      throw StopException.unsupported("the address of '%s' cannot be computed", nameOf(symbol));
    }
    return pointer;
  }

  Pointer addressOf(Block block) {
    return space.object(MemoryObject.Kind.CODE, block, 0, 1).at(0);
  }

  /** Returns this module's symbol for an object, or null. Another module may have created it. */
  public @Nullable Operation definitionOf(MemoryObject object) {
    Operation named =
        definitions.containsKey(object) || object.kind() == MemoryObject.Kind.BUFFER
            ? null
            : symbols().get(object.label());
    if (named != null
        && (named.kind() instanceof FunctionLike || GlobalVariable.of(named, this) != null)) {
      addressOf(named);
    }
    return definitions.get(object);
  }

  public @Nullable GlobalVariable variable(MemoryObject object) {
    Operation definition = definitionOf(object);
    return definition == null ? null : GlobalVariable.of(definition, this);
  }

  /** Returns a copy of a global's initial contents, or null if the module does not give them. */
  public @Nullable ObjectBytes initialContents(MemoryObject object, ResourceMeter payer) {
    if (!initializers.containsKey(object)) {
      GlobalVariable global = variable(object);
      ObjectBytes contents =
          global == null
              ? null
              : global.isExternal()
                  ? StdioFunctions.standard(object, this, meter)
                  : constants.initial(global);
      if (contents == null) {
        return null;
      }
      initializers.put(object, contents);
    }
    return requireNonNull(initializers.get(object)).copy(payer);
  }

  @Override
  public @Nullable CompiledFunction compile(MemoryObject object) {
    CompiledFunction compiled = functions.get(object);
    Operation function =
        compiled == null && object.kind() == MemoryObject.Kind.CODE ? definitionOf(object) : null;
    if (function != null && DataLayouts.owner(function) != module.root()) {
      throw StopException.unsupported(
          "'%s' is in a nested module with a layout of its own", nameOf(function));
    } else if (function != null && !function.body().isEmpty()) {
      List<? extends Value> parameters = function.body().entry().arguments();
      Executable body = (Executable) function.kind();
      compiled =
          Assembler.assemble(function, parameters, resultsOf(function), this, meter.budget(), body);
      functions.put(object, compiled);
    }
    return compiled;
  }

  /** Returns the code of a function, which must have a body. */
  public CompiledFunction compile(Operation function) {
    return requireNonNull(compile(requireNonNull(addressOf(function).object())));
  }

  public static List<Type> resultsOf(Operation function) {
    Type type =
        function.properties() instanceof FunctionHeader header
            ? header.signature().type()
            : Ops.type(function, DeclaredFunction.TYPE);
    if (type instanceof FunctionType llvm) {
      return llvm.result() == KeywordType.VOID ? List.of() : List.of(llvm.result());
    }
    return ((FunctionalType) type).results();
  }

  /** Folds a pure op with constant operands, and adds any nondeterminism that it met to a set. */
  public RuntimeValue evaluate(Operation op, Set<Nondeterminism> choices) {
    return evaluate(
        op,
        choices,
        (source, code) -> {
          code.translate(op);
          code.act(op.results(), (frame, values) -> frame.machine().leave(Arrays.asList(values)));
        });
  }

  RuntimeValue evaluateRegion(Operation op) {
    return evaluate(op, EnumSet.noneOf(Nondeterminism.class), ControlSemantics::body);
  }

  private RuntimeValue evaluate(Operation op, Set<Nondeterminism> choices, Executable body) {
    if (evaluationDepth > Limits.MAX_NESTING) {
      throw StopException.unsupported(
          "constants refer to each other more than %s deep", Limits.MAX_NESTING);
    }
    evaluationDepth++;
    try (ResourceMeter steps = new ResourceMeter(meter.budget(), MAX_INITIALIZER_STEPS)) {
      Machine machine = new Machine(this, new StandaloneEnvironment(this), steps);
      RunOutcome outcome =
          machine.run(
              Assembler.assemble(op, List.of(), List.of(), this, meter.budget(), body), List.of());
      if (outcome.kind() != RunOutcome.Kind.RETURNED) {
        throw StopException.unsupported(outcome.format(), outcome.arguments().toArray());
      }
      choices.addAll(machine.nondeterminism());
      return outcome.results().get(0);
    } finally {
      evaluationDepth--;
    }
  }

  @Override
  public void close() {
    meter.close();
  }
}
