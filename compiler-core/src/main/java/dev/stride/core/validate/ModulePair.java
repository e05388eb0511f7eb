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

/** The two modules that are compared, loaded into one address space. */
public final class ModulePair implements AutoCloseable {
  /** One module with what it takes to speak of it. */
  public record Version(IrModule module, Notation notation, SourceText source) {}

  /** What the second module may rely on. */
  public enum Origin {
    /**
     * Any compiler: it may have looked at all callers of a function, and know functions and
     * operations that we do not.
     */
    ANY_COMPILER,
    /** Passes that look at one function at a time, and take what is unknown to do anything. */
    OWN_PASSES
  }

  final Version before;
  final Version after;
  final Origin origin;
  final Program original;

  /**
   * In this one {@code undef} is a fixed value, so that any difference which it shows can really
   * happen.
   */
  final Program rewritten;

  final Budget budget;
  private @Nullable SymbolUses uses;

  public ModulePair(Version before, Version after, Origin origin) {
    AddressSpace space = new AddressSpace(before.module);
    this.before = before;
    this.after = after;
    this.origin = origin;
    this.original = new Program(before.module, space, true);
    this.rewritten = new Program(after.module, space, false);
    this.budget = before.module.context().budget();
  }

  SymbolUses uses() {
    if (uses == null) {
      uses = new SymbolUses(original);
    }
    return uses;
  }

  /** Whether both have the global as a variable, so that what is left in it can be compared. */
  boolean isShared(MemoryObject global) {
    return original.variable(global) != null && rewritten.variable(global) != null;
  }

  /** Whether other modules can read and write the global. */
  boolean isPublic(MemoryObject global) {
    GlobalVariable variable = original.variable(global);
    return global.kind() == MemoryObject.Kind.GLOBAL
        && (variable != null ? !variable.isLocal() : global.label().equals(Program.VECTOR_BUFFER));
  }

  /**
   * Whether a global may hold anything when a function is called. A private one may be known to
   * hold few values.
   */
  boolean mayHoldAnything(MemoryObject global) {
    Operation definition = original.definitionOf(global);
    return isPublic(global)
        || (global.kind() == MemoryObject.Kind.GLOBAL
            && definition != null
            && isShared(global)
            && (origin == Origin.OWN_PASSES || uses().isWrittenFreely(definition)));
  }

  @Override
  public void close() {
    original.close();
    rewritten.close();
  }
}
