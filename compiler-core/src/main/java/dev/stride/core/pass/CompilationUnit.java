package dev.stride.core.pass;

import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.ModuleVerifier;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.InvalidInputException;
import dev.stride.core.support.SourceText;
import java.util.List;

/** The verified input that a {@link PassManager} works on, and what depends on its language. */
public interface CompilationUnit {
  Language language();

  SourceText source();

  /** Returns one module, or one for each chunk if the input was split. */
  List<IrModule> modules();

  /** Returns true for a module that has an error, and that passes therefore skip. */
  boolean isRejected(IrModule module);

  /** Gives up on a module in which a pass found an error, or throws that to end the request. */
  void reject(IrModule module, InvalidInputException error);

  Diagnostics diagnostics();

  /** Returns the number of operations after the last pass that finished. */
  int operationCount();

  ModuleVerifier verifier(Budget budget);

  /** Returns a new notation, which has numbered no value yet, for an op that has a region. */
  Notation notationFor(Operation scope);

  default Budget budget() {
    return modules().get(0).context().budget();
  }
}
