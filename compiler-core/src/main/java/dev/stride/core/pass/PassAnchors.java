package dev.stride.core.pass;

import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import java.util.ArrayList;
import java.util.List;

/** Finds the operations that a step of a pipeline runs on, from the ops it is nested under. */
final class PassAnchors {
  /** The anchor that matches every isolated operation, as in mlir-opt. */
  static final String ANY = "any";

  private PassAnchors() {}

  static List<Operation> of(IrModule module, Language language, Pipeline.Step step, Pass pass) {
    if (language == Language.LLVM) {
      return module.functions();
    }
    List<Operation> scopes = scopes(module, step.anchors());
    return pass instanceof Pass.OnFunctions
        ? scopes.stream().flatMap(scope -> IrModule.functionsIn(scope).stream()).toList()
        : scopes;
  }

  static List<Operation> scopes(IrModule module, List<String> anchors) {
    boolean namesRoot =
        !anchors.isEmpty()
            && (anchors.get(0).equals(ANY) || anchors.get(0).equals(module.root().kind().name()));
    List<Operation> scopes = List.of(module.root());
    for (String anchor : anchors.subList(namesRoot ? 1 : 0, anchors.size())) {
      scopes = children(scopes, anchor);
    }
    return scopes;
  }

  private static List<Operation> children(List<Operation> parents, String anchor) {
    List<Operation> children = new ArrayList<>();
    parents.forEach(
        parent -> parent.regions().forEach(body -> body.forEachOperation(children::add)));
    children.removeIf(op -> op.regions().isEmpty());
    children.removeIf(
        op ->
            anchor.equals(ANY)
                ? !op.hasTrait(Trait.ISOLATED_FROM_ABOVE)
                : !op.kind().name().equals(anchor));
    return children;
  }
}
