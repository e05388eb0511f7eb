package dev.stride.mlir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.driver.Option;
import dev.stride.core.ir.FunctionLike;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.interfaces.RegionFlow;
import dev.stride.core.text.mlir.MlirNotation;
import dev.stride.testing.Core;
import dev.stride.testing.Llvm;
import dev.stride.testing.Mlir;
import dev.stride.testing.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Puts each declared operation into probes, and compares what {@code cse} and {@code
 * loop-invariant-code-motion} leave of them with what mlir-opt leaves. The samples are the
 * operations of the files under {@code mlir}, and {@link OpSamples} for the rest.
 */
class EffectsAgainstMlirTest {
  private static final Pattern OPERATION = Pattern.compile("^( *)(?:%\\S+ = )?(\"[\\w.]+\"\\(.*)");

  /** A question about an operation. {@code A} and {@code B} are two copies of it. */
  private enum Probe {
    ERASED("A"),
    MERGED("A\nB\nUSE"),
    MERGED_ACROSS_A_WRITE("A\n\"my.write\"() : () -> ()\nB\nUSE"),
    LOADS_MERGED_ACROSS_IT(
        """
        A
        %cell = "my.cell"() : () -> memref<i1>
        %early = memref.load %cell[] : memref<i1>
        B
        %late = memref.load %cell[] : memref<i1>
        "my.use"(%early, %late) : (i1, i1) -> ()
        USE"""),
    HOISTED(
        """
        %bound = "my.bound"() : () -> index
        scf.for %counter = %bound to %bound step %bound {
        A
        }""");

    final String text;

    Probe(String text) {
      this.text = text;
    }
  }

  /**
   * What Stride does and mlir-opt does not, as a pattern for "operation probe". It merges loops and
   * masked operations that only read, and knows that a clone writes only to new memory.
   */
  private static final String BOLDER =
      "(affine.parallel|vector.mask) MERGED|bufferization.clone LOADS_MERGED_ACROSS_IT";

  /** What mlir-opt does and Stride does not. */
  private static final String MORE_CAREFUL =
      String.join(
          "|",
          // These are undefined for some operands.
          "(affine.delinearize_index|arith.(floordivsi|rem[su]i)|math.ipowi|llvm.[su]rem) HOISTED",
          "(memref.(assume_alignment|distinct_objects)|llvm.intr.vp..*) HOISTED",
          // The variable of the first may overflow, and the second may never end.
          "affine.parallel HOISTED|scf.while (ERASED|MERGED.*)",
          // These may read the rounding mode and raise exceptions.
          "llvm.intr.experimental.constrained..*",
          // Releasing memory counts as writing it.
          "(memref.(de|re)alloc|gpu.dealloc) LOADS_MERGED_ACROSS_IT",
          // What these give depends on which threads run them together.
          "gpu.(shuffle|rotate|subgroup_broadcast|subgroup_mma_compute) HOISTED",
          "gpu.subgroup_broadcast MERGED_ACROSS_A_WRITE",
          // With sizes or subscripts that do not fit, these reach outside their buffers.
          "(linalg..*|tensor.(concat|extract|gather|insert|insert_slice|pad|scatter)) HOISTED",
          // Two buffers that may be written are not interchangeable.
          "bufferization.to_buffer (MERGED.*|HOISTED)");

  /** It must be first in its block, or be the only one with its tag. */
  private static final Set<String> NOT_COPIED = Set.of("llvm.landingpad", "llvm.blocktag");

  /** These are valid only inside one other operation, where no probe may stand. */
  private static final Set<String> ENCLOSED =
      Set.of("linalg.index", "tensor.parallel_insert_slice");

  private final Set<String> sampled = new HashSet<>();
  private final Set<String> bolder = new TreeSet<>();
  private final Set<String> moreCareful = new TreeSet<>();

  @BeforeAll
  static void requireLlvm() {
    Llvm.require();
  }

  @Test
  void everyOperationHasTheEffectsThatMlirGivesIt() {
    Resources.files("mlir").stream()
        .flatMap(file -> Pattern.compile("(?m)^// -----$").splitAsStream(Resources.read(file)))
        .forEach(this::compare);
    compare(OpSamples.without(sampled));
    assertThat(bolder).filteredOn(each -> !each.matches(BOLDER)).isEmpty();
    assertThat(moreCareful).isNotEmpty().filteredOn(each -> !each.matches(MORE_CAREFUL)).isEmpty();
    assertThat(sampled)
        .containsAll(
            Dialects.ALL.stream()
                .filter(dialect -> !dialect.isPartial())
                .flatMap(dialect -> dialect.ops().stream())
                .filter(EffectsAgainstMlirTest::canBeProbed)
                .map(DeclaredOp::name)
                .toList());
  }

  /** No pass moves or merges a terminator, a symbol, or what stands only beside symbols. */
  private static boolean canBeProbed(DeclaredOp kind) {
    return !kind.kind().hasTrait(Trait.TERMINATOR)
        && kind.schema().findSlot(SymbolTableCollection.NAME) == null
        && !NOT_COPIED.contains(kind.name())
        && !ENCLOSED.contains(kind.name())
        && !kind.name().matches("llvm.(mlir.global_.tors|linker_options|module_flags)");
  }

  private void compare(String ir) {
    String probed = withProbes(Core.ir(ir, "", Option.GENERIC));
    for (String pass : List.of("cse", "loop-invariant-code-motion")) {
      Map<String, Integer> ours = remains(Core.ir(probed, pass));
      Map<String, Integer> theirs =
          remains(Mlir.opt(probed, "--" + pass, "--mlir-print-op-generic").clean());
      ours.forEach(
          (probe, count) -> {
            int order = count.compareTo(theirs.get(probe));
            if (order != 0 && probe.contains(" HOISTED") != pass.equals("cse")) {
              (order < 0 ? bolder : moreCareful).add(probe.substring(0, probe.lastIndexOf(' ')));
            }
          });
    }
  }

  /** Puts the probes of each operation just before it, where its operands are in sight. */
  private String withProbes(String generic) {
    IrModule module = Mlir.read(generic);
    List<Operation> ops = new ArrayList<>();
    collect(module.root(), ops);
    List<String> lines = generic.lines().toList();
    StringBuilder probed = new StringBuilder();
    for (int line = 0, next = 0; line < lines.size(); line++) {
      Operation op = OPERATION.matcher(lines.get(line)).matches() ? ops.get(next++) : null;
      if (op != null && isSample(op)) {
        sampled.add(op.kind().name());
        for (Probe probe : Probe.values()) {
          probed.append(probe(probe, op, textAt(lines, line), new MlirNotation(module.context())));
        }
      }
      probed.append(lines.get(line)).append('\n');
    }
    return probed.toString();
  }

  private static void collect(Operation op, List<Operation> ops) {
    ops.add(op);
    op.regions().forEach(region -> region.forEachOperation(inner -> collect(inner, ops)));
  }

  private static boolean isSample(Operation op) {
    DeclaredOp kind = Dialects.declarationOf(op);
    return kind != null && canBeProbed(kind) && isInFunction(op);
  }

  /** The operations around it must also allow an unknown one. */
  private static boolean isInFunction(Operation op) {
    return op.isAttached()
        && (op.parentOp().kind() instanceof FunctionLike
            || (RegionFlow.of(op.parentOp()) != null && isInFunction(op.parentOp())));
  }

  /** The text of an operation with its regions, and without the names of its results. */
  private static String textAt(List<String> lines, int first) {
    Matcher head = OPERATION.matcher(lines.get(first));
    assertThat(head.matches()).isTrue();
    StringBuilder text = new StringBuilder(head.group(2));
    boolean isOpen = lines.get(first).endsWith("({");
    for (int line = first + 1; isOpen; line++) {
      text.append('\n').append(lines.get(line));
      isOpen = !lines.get(line).startsWith(head.group(1) + "})");
    }
    return text.toString();
  }

  private static String probe(Probe probe, Operation op, String text, MlirNotation notation) {
    List<String> values = new ArrayList<>();
    List<String> types = new ArrayList<>();
    for (String copy : List.of("%A#", "%B#")) {
      op.results().forEach(result -> values.add(copy + ((OpResult) result).resultNumber()));
      op.results().forEach(result -> types.add(notation.describe(result.type())));
    }
    String use =
        "\"my.use\"(%s) : (%s) -> ()"
            .formatted(String.join(", ", values), String.join(", ", types));
    UnaryOperator<String> expand =
        line ->
            switch (line) {
              case "A", "B" ->
                  (op.numResults() == 0 ? "" : "%" + line + ":" + op.numResults() + " = ") + text;
              case "USE" -> use;
              default -> line;
            };
    // With only one region, MLIR would take the probe for a symbol table.
    return "\"my.probe\"() ({\n%s\n\"my.end\"() : () -> ()\n}, {}) {name = \"%s %s %d\"} : () -> ()\n"
        .formatted(
            probe.text.lines().map(expand).collect(Collectors.joining("\n")),
            op.kind().name(),
            probe,
            op.id());
  }

  /** For each probe, how many of the operations that it asks about are still in their place. */
  private static Map<String, Integer> remains(String ir) {
    List<Operation> ops = new ArrayList<>();
    collect(Mlir.read(ir).root(), ops);
    Map<String, Integer> counts = new HashMap<>();
    for (Operation op : ops) {
      String name =
          op.kind().name().equals("my.probe") ? SymbolTableCollection.stringOf(op, "name") : null;
      if (name != null) {
        List<Operation> left = new ArrayList<>();
        op.body().forEachOperation(left::add);
        counts.put(name, count(name, left));
      }
    }
    return counts;
  }

  private static int count(String probe, List<Operation> left) {
    if (probe.contains(" LOADS_")) {
      Operation use =
          left.stream()
              .filter(each -> each.kind().name().equals("my.use"))
              .findFirst()
              .orElseThrow();
      return Set.copyOf(use.operands()).size();
    }
    return probe.contains(" HOISTED") ? -left.size() : left.size();
  }
}
