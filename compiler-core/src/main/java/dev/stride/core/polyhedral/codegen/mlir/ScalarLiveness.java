package dev.stride.core.polyhedral.codegen.mlir;

import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopStmt;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds which scalars a piece of the AST changes for later code, so that its loops and conditionals
 * carry only those.
 */
final class ScalarLiveness {
  private ScalarLiveness() {}

  /** Returns the scalars whose values some nodes, or the code after them, may read. */
  static Set<Scalar> before(List<Ast> nodes, Set<Scalar> after) {
    Set<Scalar> live = after;
    for (int at = nodes.size() - 1; at >= 0; at--) {
      live = before(nodes.get(at), live);
    }
    return live;
  }

  static Set<Scalar> before(Ast node, Set<Scalar> after) {
    Set<Scalar> live = new HashSet<>(after);
    if (node instanceof Ast.If guard) {
      live.clear();
      live.addAll(before(guard.body(), after));
      live.addAll(before(guard.otherwise(), after));
    } else if (node instanceof Ast.For loop) {
      live.addAll(before(loop.body(), Set.of()));
    } else {
      ScopStmt.Scalars scalars = ((Ast.Run) node).statement().scalars();
      scalars.writes().forEach(live::remove);
      live.addAll(scalars.reads());
    }
    return live;
  }

  /** Returns the plain scalars among the live ones that a node writes. */
  static List<Element> changedBy(Ast node, Set<Scalar> live) {
    return instancesIn(node)
        .flatMap(
            instance ->
                instance.statement().scalars().writes().stream()
                    .filter(live::contains)
                    .map(scalar -> Element.of(scalar, instance)))
        .filter(Element::isPlainScalar)
        .distinct()
        .toList();
  }

  static Stream<Ast.User> instancesIn(Ast node) {
    return node.nodes().filter(Ast.User.class::isInstance).map(Ast.User.class::cast);
  }
}
