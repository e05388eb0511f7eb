package dev.stride.core.transform.polyhedral;

import dev.stride.core.ir.Block;
import dev.stride.core.ir.Language;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.pass.Pass;
import dev.stride.core.pass.PassArguments;
import dev.stride.core.pass.PassContext;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.pass.PassParameter;
import dev.stride.core.polyhedral.extract.llvm.ExtractedScop;
import dev.stride.core.polyhedral.extract.llvm.RejectReason;
import dev.stride.core.polyhedral.extract.llvm.ScopDetection;
import dev.stride.core.polyhedral.extract.llvm.ScopRegion;
import dev.stride.core.polyhedral.extract.llvm.StmtBody;
import dev.stride.core.transform.print.PrintRegions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Prints the static control parts of each function: their ends, their models, their dependences or
 * their loops.
 *
 * <pre>
 * Detected Scops in Function f
 * Valid Region for Scop: head =&gt; done
 * </pre>
 */
public final class PrintScops implements Pass.OnFunctions {
  public static final PassDefinition DETECT =
      define(
          "detect",
          "Prints the regions that the polyhedral passes take.",
          "Detected Scops",
          (scop, context, text) -> Map.of());
  public static final PassDefinition SCOPS =
      define(
          "scops",
          "Prints each region's statements, domains, schedule, accesses and assumptions.",
          "Models",
          (scop, context, text) -> new ScopPrinter(scop, context.notation(), text).write());
  public static final PassDefinition DEPENDENCES =
      define(
          "dependences",
          "Prints the exact dependences between each region's statement instances.",
          "Dependences",
          (scop, context, text) -> new DependencePrinter(scop, context.notation(), text).write());
  private static final PassParameter.Switch OPTIMIZE =
      new PassParameter.Switch(
          "optimize", "Prints the loops that polly-opt makes with the same parameters.", false);

  public static final PassDefinition AST =
      define(
          "ast",
          "Prints each region's run-time check and new loops as C.",
          Stream.concat(OptimizerRemarks.PARAMETERS.stream(), Stream.of(OPTIMIZE)).toList(),
          arguments ->
              new PrintScops(
                  arguments,
                  "Loops",
                  loops(arguments.get(OPTIMIZE) ? new OptimizerRemarks(arguments) : null)));

  /** Prints one view of a SCoP, and returns it as structured data. */
  @FunctionalInterface
  private interface View {
    Map<String, Object> write(ExtractedScop scop, PassContext context, StringBuilder text);
  }

  private final DetectionRemarks detection;
  private final String title;
  private final View view;

  private PrintScops(PassArguments arguments, String title, View view) {
    this.detection = new DetectionRemarks(arguments);
    this.title = title;
    this.view = view;
  }

  private static PassDefinition define(String name, String description, String title, View view) {
    return define(
        name,
        description,
        List.of(DetectionRemarks.UNPROFITABLE),
        arguments -> new PrintScops(arguments, title, view));
  }

  private static PassDefinition define(
      String name,
      String description,
      List<PassParameter> parameters,
      Function<PassArguments, Pass> factory) {
    return new PassDefinition(
        "print<polly-" + name + ">",
        PassDefinition.Role.PRINT,
        description,
        Set.of(Language.LLVM),
        parameters,
        List.of(),
        factory);
  }

  /** Returns the view of the AST. A SCoP that the optimiser leaves alone keeps its source order. */
  private static View loops(@Nullable OptimizerRemarks optimizer) {
    return (scop, context, text) -> {
      ScopRegion region = scop.region();
      Consumer<List<LoopRemarks.Verdict>> report =
          verdicts ->
              verdicts.forEach(
                  each -> DetectionRemarks.report(region.entry(), region.exit(), each, context));
      OptimizerRemarks.Optimized result =
          optimizer == null ? null : optimizer.run(scop, context, report);
      return new AstPrinter(scop, context.notation(), text)
          .write(
              result == null
                  ? scop.model().condition()
                  : result.schedule().isWorthwhile().and(scop.model().condition()),
              result == null ? scop.loops() : result.schedule().loops());
    };
  }

  @Override
  public void run(Operation function, PassContext context) {
    Notation notation = context.notation();
    DetectionRemarks.Found found = detection.run(function, context);
    context
        .output()
        .append(title)
        .append(" in Function ")
        .appendUnicode(notation.functionName(function))
        .append('\n');
    List<Map<String, Object>> scops = new ArrayList<>();
    for (ExtractedScop scop : found.scops()) {
      StringBuilder text = new StringBuilder("Valid Region for Scop: ");
      text.append(PrintRegions.label(scop.region().entry(), notation)).append(" => ");
      text.append(PrintRegions.label(scop.region().exit(), notation)).append('\n');
      Map<String, Object> data = detected(scop.region(), notation);
      data.put(
          "subregions",
          scop.detected().bodies().stream()
              .map(StmtBody::subregion)
              .filter(Objects::nonNull)
              .map(each -> detected(each, notation))
              .toList());
      data.putAll(view.write(scop, context, text));
      context.output().appendUnicode(text.toString());
      scops.add(data);
    }
    context.publish(
        function,
        () ->
            new TreeMap<>(
                Map.of(
                    "scops",
                    scops,
                    "rejected",
                    found.rejected().stream()
                        .map(each -> rejectionData(each, notation))
                        .toList())));
  }

  private static Map<String, Object> ends(Block entry, Block exit, Notation notation) {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("entry", notation.describe(entry));
    data.put("exit", notation.describe(exit));
    return data;
  }

  private static Map<String, Object> detected(ScopRegion region, Notation notation) {
    Map<String, Object> data = ends(region.entry(), region.exit(), notation);
    data.put("blocks", region.blocks().stream().map(notation::describe).toList());
    return data;
  }

  private static Map<String, Object> rejectionData(
      ScopDetection.Rejected rejected, Notation notation) {
    RejectReason rejection = rejected.rejection();
    Map<String, Object> data = ends(rejected.entry(), rejected.exit(), notation);
    data.put("reason", rejection.reason().code());
    data.put("message", notation.format(rejection.format(), rejection.arguments().toArray()));
    return data;
  }
}
