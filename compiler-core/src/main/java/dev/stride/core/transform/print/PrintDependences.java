package dev.stride.core.transform.print;

import dev.stride.core.analysis.dependence.Dependence;
import dev.stride.core.analysis.dependence.DependenceAnalysis;
import dev.stride.core.analysis.dependence.LoopAccess;
import dev.stride.core.analysis.loop.LoopNest;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.pass.PassParameter;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Prints the dependence of each memory access with itself and each later one, as opt does.
 *
 * <pre>
 * Src:  store i32 1, ptr %wr, align 4 --&gt; Dst:  %v = load i32, ptr %rd, align 4
 *   da analyze - flow [2 -3]!
 * </pre>
 */
public final class PrintDependences implements Pass.OnFunctions {
  private static final PassParameter.Count LOOP =
      new PassParameter.Count(
          "loop",
          "Only the accesses in the loop with this place in each function's structured 'loops'; -1 for all.",
          -1,
          -1,
          Integer.MAX_VALUE);

  private static final PassParameter.Switch PAIRS =
      new PassParameter.Switch(
          "pairs",
          "Lists all pairs. Without it, each loop gets its verdict and one dependence that it carries.",
          true);

  /** The user's statement about arguments, which the passes that use dependences take too. */
  public static final PassParameter.Switch DISTINCT_ARGUMENTS =
      new PassParameter.Switch(
          "distinct-arguments",
          "States that no memref argument of a function overlaps another one or a global.",
          false);

  public static final PassDefinition DEFINITION =
      new PassDefinition(
              "print<da>",
              PassDefinition.Role.PRINT,
              "Prints in which iterations each two accesses can touch the same memory.",
              Set.of(Language.values()),
              List.of(LOOP, PAIRS, DISTINCT_ARGUMENTS, PostedNamesOption.POSTED),
              List.of(),
              arguments ->
                  new PrintDependences(
                      arguments.get(LOOP),
                      arguments.get(PAIRS),
                      arguments.get(DISTINCT_ARGUMENTS),
                      new PostedNamesOption(arguments.get(PostedNamesOption.POSTED))))
          .local();

  private final int chosenLoop;
  private final boolean listsPairs;
  private final boolean distinctArguments;
  private final PostedNamesOption names;

  private PrintDependences(
      int chosenLoop, boolean listsPairs, boolean distinctArguments, PostedNamesOption names) {
    this.names = names;
    this.distinctArguments = distinctArguments;
    this.listsPairs = listsPairs;
    this.chosenLoop = chosenLoop;
  }

  @Override
  public void run(Operation function, PassContext context) {
    context.output().append("Printing analysis 'Dependence Analysis' for function '");
    context.output().appendUnicode(context.notation().functionName(function)).append("':\n");
    try (ScalarEvolution scev = new ScalarEvolution(function, context.analyses())) {
      int loops = scev.nest().all().size();
      if (chosenLoop >= loops) {
        String format = "this function has no loop %s: loops count from 0, and it has %s";
        context.warn(function, "no-such-loop", format, chosenLoop, loops);
      }
      DependenceAnalysis dependences = new DependenceAnalysis(function, scev, distinctArguments);
      List<LoopAccess> accesses =
          dependences.accesses().stream()
              .filter(access -> chosenLoop < 0 || access.loops().stream().anyMatch(this::isChosen))
              .toList();
      DependenceReport report =
          new DependenceReport(
              scev, dependences, accesses, loop -> covers(loop, scev.nest()), context);
      if (listsPairs) {
        listPairs(dependences, accesses, report, context);
      } else {
        report.addOneForEachLoop();
        report.printVerdicts();
      }
      report.remark();
      context.publish(function, () -> report.asData(names));
    }
  }

  private static void listPairs(
      DependenceAnalysis dependences,
      List<LoopAccess> accesses,
      DependenceReport report,
      PassContext context) {
    OperationTextCache texts = new OperationTextCache(context);
    for (int first = 0; first < accesses.size(); first++) {
      for (int second = first; second < accesses.size(); second++) {
        LoopAccess source = accesses.get(first);
        LoopAccess target = accesses.get(second);
        Dependence dependence = dependences.between(source, target);
        texts.write("Src:", source.op());
        texts.write(" --> Dst:", target.op()).append("\n  da analyze - ");
        context.output().append(format(dependence, source.kindWith(target))).append("!\n");
        report.add(first, second, dependence);
      }
    }
  }

  private boolean isChosen(NestedLoop loop) {
    return loop.index() == chosenLoop;
  }

  /** Returns true if all accesses of a loop are among the chosen ones. */
  private boolean covers(NestedLoop loop, LoopNest nest) {
    return chosenLoop < 0
        || (chosenLoop < nest.all().size() && nest.all().get(chosenLoop).contains(loop));
  }

  static String format(Dependence dependence, String kind) {
    if (dependence instanceof Dependence.Vector vector) {
      return vector.entries().stream()
          .map(Object::toString)
          .collect(Collectors.joining(" ", kind + " [", vector.isLoopIndependent() ? "|<]" : "]"));
    }
    return dependence instanceof Dependence.None ? "none" : "confused";
  }
}
