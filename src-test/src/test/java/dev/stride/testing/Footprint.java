package dev.stride.testing;

import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Verifier;
import dev.stride.core.support.Budget;
import dev.stride.core.support.SourceText;
import org.openjdk.jol.info.GraphStats;

/** Measures how much memory a module takes. */
public final class Footprint {
  private Footprint() {}

  /** All that a verified module keeps alive, its text included, over the size of that text. */
  public static double timesText(String ir) {
    SourceText source = SourceText.of(ir);
    IrModule module = Core.read(source);
    new Verifier(Budget.unlimited()).verify(module.root());
    return (double) GraphStats.parseInstance(module).totalSize() / source.bytes().length;
  }
}
