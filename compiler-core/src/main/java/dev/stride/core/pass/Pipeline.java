package dev.stride.core.pass;

import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The passes to run, in order. */
public record Pipeline(List<Step> steps) {
  /**
   * A pass with its arguments.
   *
   * @param anchors the names of the MLIR operations that it is nested under, outermost first
   */
  public record Step(PassDefinition pass, PassArguments arguments, List<String> anchors) {
    /** Returns the operations of a module of MLIR that the pass is nested under. */
    public List<Operation> scopesIn(IrModule module) {
      return PassAnchors.scopes(module, anchors);
    }
  }

  /** The passes that a pipeline can name. */
  public interface Registry {
    Map<String, PassDefinition> byName();
  }

  /**
   * Parses pipelines in the syntax of opt or of mlir-opt, and concatenates them.
   *
   * @throws PipelineException if one is malformed or names something unknown
   */
  public static Pipeline parse(List<String> entries, Registry registry) {
    List<String> present = new ArrayList<>(entries);
    present.removeIf(String::isBlank);
    return new Pipeline(new PipelineParser(String.join(",", present), registry.byName()).parse());
  }

  /** Returns LLVM IR, unless some pass does not apply to it. */
  public Language likelyLanguage() {
    boolean fitsLlvm = Lists.all(steps, step -> step.pass().languages().contains(Language.LLVM));
    return fitsLlvm ? Language.LLVM : Language.MLIR;
  }

  /** Returns true if any pass writes to the output. */
  public boolean prints() {
    return has(PassDefinition.Role.PRINT);
  }

  boolean has(PassDefinition.Role role) {
    return !Lists.all(steps, step -> step.pass().role() != role);
  }
}
