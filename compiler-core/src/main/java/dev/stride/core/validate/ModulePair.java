package dev.stride.core.validate;

import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalHeader;
import dev.stride.core.dialect.llvm.global.VariableHeader;
import dev.stride.core.interpret.AddressSpace;
import dev.stride.core.interpret.GlobalVariable;
import dev.stride.core.interpret.Program;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.support.Budget;
import dev.stride.core.support.SourceText;
import dev.stride.core.validate.attribute.Promises;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The source and target modules, loaded into one address space. */
public final class ModulePair implements AutoCloseable {
  /** One module, with what is needed to describe its parts in messages. */
  public record Version(IrModule module, Notation notation, SourceText source) {}

  /** What produced the target, which determines what it may have assumed. */
  public enum Origin {
    /** Any compiler, which may use all callers of a function, or know more functions than we do. */
    ANY_COMPILER,
    /** Our own passes, which see one function at a time and assume the worst of unknown code. */
    OWN_PASSES
  }

  final Version src;
  final Version tgt;
  final Origin origin;
  final Program srcProgram;
  final Program tgtProgram;

  final Budget budget;
  private final Map<Operation, Promises> promises = new HashMap<>();
  private final Map<Operation, ExternalCallee> callees = new HashMap<>();
  private @Nullable SymbolUses uses;

  public ModulePair(Version src, Version tgt, Origin origin) {
    AddressSpace space = new AddressSpace(src.module);
    this.src = src;
    this.tgt = tgt;
    this.origin = origin;
    this.srcProgram = new Program(src.module, space);
    this.tgtProgram = new Program(tgt.module, space);
    this.budget = src.module.context().budget();
  }

  SymbolUses uses() {
    if (uses == null) {
      uses = new SymbolUses(srcProgram);
    }
    return uses;
  }

  /** Returns true if an optimiser could see all callers, and specialise the function for them. */
  boolean mayBeSpecialized(Operation function) {
    boolean isLocal =
        function.properties() instanceof FunctionHeader header
            ? header.linking().linkage().isLocal()
            : "private"
                .equals(SymbolTableCollection.stringOf(function, SymbolTableCollection.VISIBILITY));
    return origin == Origin.ANY_COMPILER && isLocal && uses().isReferenced(function);
  }

  Notation notationOf(Machine machine) {
    return (machine.linker() == srcProgram ? src : tgt).notation();
  }

  /** Returns the promises of a function of LLVM IR. */
  Promises promisesOf(Operation function) {
    return promises.computeIfAbsent(
        function,
        key -> {
          Signature signature = FunctionHeader.of(function).signature();
          return new Promises(List.of(signature), signature.type().parameters().size());
        });
  }

  /** Describes the callee at a call site. The last one of each site is kept. */
  ExternalCallee calleeOf(
      CallDescriptor call, MemoryObject function, Program program, boolean isInterposed) {
    boolean isExternal = isInterposed || !hasBody(function, program);
    ExternalCallee callee = callees.get(call.op());
    if (callee == null
        || !callee.call.equals(call)
        || callee.function != function
        || callee.isExternal != isExternal) {
      Program other = program == srcProgram ? tgtProgram : srcProgram;
      callee = new ExternalCallee(call, function, program, other, isExternal);
      callees.put(call.op(), callee);
    }
    return callee;
  }

  private static boolean hasBody(MemoryObject function, Program program) {
    Operation definition =
        function.kind() == MemoryObject.Kind.CODE ? program.definitionOf(function) : null;
    return definition != null && !definition.body().isEmpty();
  }

  boolean isDefinedInBoth(MemoryObject function) {
    return hasBody(function, srcProgram) && hasBody(function, tgtProgram);
  }

  /** Returns true if linking may replace the source's definition of a symbol by any other. */
  boolean isInterposable(MemoryObject symbol) {
    Operation definition = srcProgram.definitionOf(symbol);
    return definition != null
        && definition.properties() instanceof GlobalHeader header
        && (header.linking().isInterposable(false)
            || (header instanceof VariableHeader variable && variable.externallyInitialized()));
  }

  /** Returns the alignment that a program declares for a global of LLVM IR, or 0. */
  long alignmentOf(MemoryObject global, Program program) {
    Operation definition =
        global.kind() == MemoryObject.Kind.BUFFER ? null : program.definitionOf(global);
    return definition != null && definition.properties() instanceof VariableHeader header
        ? header.placement().alignment()
        : 0;
  }

  /** Returns true if both modules have the global variable, so its contents can be compared. */
  boolean isShared(MemoryObject global) {
    GlobalVariable before = srcProgram.variable(global);
    GlobalVariable after = tgtProgram.variable(global);
    // An optimiser may give a local variable another type and meaning, such as one bit for two
    // values.
    return before != null && after != null && before.layout().isLike(after.layout());
  }

  /** Returns true if other modules can read and write the global. */
  boolean isPublic(MemoryObject global) {
    GlobalVariable variable = srcProgram.variable(global);
    return global.kind() == MemoryObject.Kind.GLOBAL
        && (variable != null ? !variable.isLocal() : global.label().equals(Program.VECTOR_BUFFER));
  }

  /** Returns true unless an optimiser may know which values the global holds at a call. */
  boolean mayHoldAnything(MemoryObject global) {
    Operation definition = srcProgram.definitionOf(global);
    return isPublic(global)
        || isInterposable(global)
        || (global.kind() == MemoryObject.Kind.GLOBAL
            && definition != null
            && isShared(global)
            && (origin == Origin.OWN_PASSES || uses().isWrittenFreely(definition)));
  }

  @Override
  public void close() {
    srcProgram.close();
    tgtProgram.close();
  }
}
