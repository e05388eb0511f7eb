package dev.stride.core.driver;

import dev.stride.core.ir.Context;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.ModuleVerifier;
import dev.stride.core.ir.Notation;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.TextBuffer;
import java.util.List;

/** How one job's language is read, checked and written. */
interface Syntax {
  /** The offsets between which one module stands in the posted text. */
  record Chunk(int from, int to) {}

  Language language();

  /** At least one. */
  List<Chunk> split(Budget budget, Diagnostics diagnostics);

  IrModule read(Chunk chunk, Context context, Diagnostics diagnostics);

  ModuleVerifier verifier(Budget budget);

  /** Prints one module for each chunk. */
  TextBuffer print(List<IrModule> modules, Budget budget);

  /** A notation that has numbered nothing yet. */
  Notation notation(Context context);

  /** Room for the printed form of some posted text. */
  static int expectedLength(int posted) {
    return posted + posted / 16 + 256;
  }
}
