package dev.stride.core.transform.print;

import dev.stride.core.analysis.dependence.Dependence;
import dev.stride.core.analysis.dependence.Dependences;
import dev.stride.core.analysis.dependence.MemoryAccess;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.ir.Operation;
import dev.stride.core.rewrite.Pass;
import dev.stride.core.rewrite.PassContext;
import dev.stride.core.rewrite.PassDefinition;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Pairs each operation that may touch memory with itself and each later one, as opt does.
 *
 * <pre>
 * Src:  store i32 1, ptr %wr, align 4 --&gt; Dst:  %v = load i32, ptr %rd, align 4
 *   da analyze - flow [2 -3]!
 * </pre>
 */
public final class PrintDependences implements Pass.OnFunctions {
  public static final PassDefinition DEFINITION =
      PassDefinition.of(
          "print<da>",
          PassDefinition.Role.PRINT,
          "Prints in which iterations each two accesses can touch the same memory.",
          PrintDependences::new);

  @Override
  public void run(Operation function, PassContext context) {
    context
        .output()
        .append("Printing analysis 'Dependence Analysis' for function '")
        .appendUnicode(context.notation().functionName(function))
        .append("':\n");
    try (ScalarEvolution evolution = new ScalarEvolution(function, context.analyses())) {
      Dependences dependences = new Dependences(function, evolution);
      List<MemoryAccess> accesses = dependences.accesses();
      DependenceReport report = new DependenceReport(evolution, accesses, context);
      OperationTexts texts = new OperationTexts(context);
      for (int first = 0; first < accesses.size(); first++) {
        for (int second = first; second < accesses.size(); second++) {
          MemoryAccess source = accesses.get(first);
          MemoryAccess target = accesses.get(second);
          Dependence dependence = dependences.between(source, target);
          texts.write("Src:", source.op());
          texts
              .write(" --> Dst:", target.op())
              .append("\n  da analyze - ")
              .append(spell(dependence, source.kindWith(target)))
              .append("!\n");
          report.add(first, second, dependence);
        }
      }
      report.remark();
      context.publish(function, report::asData);
    }
  }

  static String spell(Dependence dependence, String kind) {
    if (dependence instanceof Dependence.Vector vector) {
      return vector.entries().stream()
          .map(Object::toString)
          .collect(
              Collectors.joining(" ", kind + " [", vector.meetsInOneIteration() ? "|<]" : "]"));
    }
    return dependence instanceof Dependence.None ? "none" : "confused";
  }
}
