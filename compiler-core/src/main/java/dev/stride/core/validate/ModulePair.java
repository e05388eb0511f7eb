package dev.stride.core.validate;

import dev.stride.core.interpret.AddressSpace;
import dev.stride.core.interpret.GlobalVariable;
import dev.stride.core.interpret.Program;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.MemoryObject;
import dev.stride.core.support.Budget;
import dev.stride.core.support.SourceText;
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

  /** The target treats {@code undef} as a fixed value, so any difference it shows is possible. */
  final Program tgtProgram;

  final Budget budget;
  private @Nullable SymbolUses uses;

  public ModulePair(Version src, Version tgt, Origin origin) {
    AddressSpace space = new AddressSpace(src.module);
    this.src = src;
    this.tgt = tgt;
    this.origin = origin;
    this.srcProgram = new Program(src.module, space, true);
    this.tgtProgram = new Program(tgt.module, space, false);
    this.budget = src.module.context().budget();
  }

  SymbolUses uses() {
    if (uses == null) {
      uses = new SymbolUses(srcProgram);
    }
    return uses;
  }

  /** Returns true if both modules have the global variable, so its contents can be compared. */
  boolean isShared(MemoryObject global) {
    return srcProgram.variable(global) != null && tgtProgram.variable(global) != null;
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
