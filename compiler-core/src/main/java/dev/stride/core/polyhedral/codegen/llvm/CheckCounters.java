package dev.stride.core.polyhedral.codegen.llvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.core.dialect.llvm.global.GlobalHeader;
import dev.stride.core.dialect.llvm.global.Linkage;
import dev.stride.core.dialect.llvm.global.ModuleContents;
import dev.stride.core.dialect.llvm.global.VariableHeader;
import dev.stride.core.dialect.llvm.module.FunctionOp;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.StructType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.support.Lists;
import dev.stride.core.support.Numbering;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes a program count the outcomes of its run-time checks, and print them at exit. Each region
 * has an array of counters: one for passing, then one for each assumption that may fail first. All
 * that it adds is internal to the one module that it serves.
 */
public final class CheckCounters {
  private static final Pattern POSIX =
      Pattern.compile("^$|linux|darwin|macos|ios|bsd|dragonfly|solaris|fuchsia|wasi|cygwin");

  private static final String COUNT =
      """
      define internal void @NAME(ptr %counters, i64 %outcome) nounwind "polly-optimized" {
        %counter = getelementptr INT, ptr %counters, i64 %outcome
        %old = atomicrmw add ptr %counter, INT 1 monotonic
        ret void
      }
      """;

  /** Prints one region. Its text is the title and then each label, each with a final zero. */
  private static final String PRINT =
      """
      declare i32 @dprintf(i32, ptr, ...)
      define internal void @NAME(ptr %counters, i64 %size, ptr %text, ptr %summary, ptr %detail)
          nounwind "polly-optimized" {
      entry:
        %passes = load atomic INT, ptr %counters monotonic, align ALIGN
        br label %add
      add:
        %i = phi i64 [ 1, %entry ], [ %i.next, %add ]
        %sum = phi INT [ %passes, %entry ], [ %runs, %add ]
        %i.counter = getelementptr INT, ptr %counters, i64 %i
        %i.count = load atomic INT, ptr %i.counter monotonic, align ALIGN
        %runs = add INT %sum, %i.count
        %i.next = add i64 %i, 1
        %i.more = icmp ult i64 %i.next, %size
        br i1 %i.more, label %add, label %title
      title:
        call i32 (i32, ptr, ...) @dprintf(i32 2, ptr %summary, ptr %text, INT %runs, INT %passes)
        br label %skip
      skip:
        %j = phi i64 [ 1, %title ], [ %j, %skip ], [ %j.next, %latch ]
        %at = phi ptr [ %text, %title ], [ %after, %skip ], [ %after, %latch ]
        %byte = load i8, ptr %at, align 1
        %after = getelementptr i8, ptr %at, i64 1
        %is.end = icmp eq i8 %byte, 0
        br i1 %is.end, label %test, label %skip
      test:
        %j.counter = getelementptr INT, ptr %counters, i64 %j
        %failures = load atomic INT, ptr %j.counter monotonic, align ALIGN
        %never = icmp eq INT %failures, 0
        br i1 %never, label %latch, label %failed
      failed:
        call i32 (i32, ptr, ...) @dprintf(i32 2, ptr %detail, INT %failures, ptr %after)
        br label %latch
      latch:
        %j.next = add i64 %j, 1
        %j.more = icmp ult i64 %j.next, %size
        br i1 %j.more, label %skip, label %exit
      exit:
        ret void
      }
      """;

  /** The lowest priority runs last, so the report covers the program's own destructors. */
  private static final String REPORT =
      """
      define internal void @%1$s() nounwind "polly-optimized" {
      %2$s  ret void
      }
      @llvm.global_dtors = appending global [1 x { i32, ptr, ptr }]
          [{ i32, ptr, ptr } { i32 0, ptr @%1$s, ptr null }]
      """;

  private final Context ir;
  private final IntrinsicCalls calls;
  private final TemplateLinker linker;
  private final ModuleContents.Target target;

  /** The width of a pointer, since wider atomic operations may need a library. */
  private final int width;

  private final Map<String, List<String>> linesByCounters = new LinkedHashMap<>();
  private final Set<Operation> writers = new LinkedHashSet<>();

  public CheckCounters(Block module, Context ir, IntrinsicCalls calls) {
    this.ir = ir;
    this.calls = calls;
    this.linker = calls.linker(module, ir);
    this.target = ModuleContents.of(module.parent().parentOp()).target();
    this.width = (int) target.layout().sizeInBits(PointerType.DEFAULT);
  }

  /** Returns why the module cannot print a report, or null if it can. */
  public @Nullable String obstacle() {
    Operation print = linker.find("dprintf");
    Operation destructors = linker.find("llvm.global_dtors");
    if (!POSIX.matcher(target.triple()).find() || (width != Integer.SIZE && width != Long.SIZE)) {
      return "the C library of its target is not known to have 'dprintf'";
    } else if (print != null && !(print.kind() == FunctionOp.KIND && print.body().isEmpty())) {
      return "it has a 'dprintf' of its own";
    }
    return (destructors == null || isDestructorList(destructors))
        ? null
        : "its 'llvm.global_dtors' is no appending array of '{ i32, ptr, ptr }'";
  }

  private static boolean isDestructorList(Operation global) {
    return GlobalHeader.of(global) instanceof VariableHeader header
        && header.linking().linkage() == Linkage.APPENDING
        && global.numOperands() == 1
        && header.valueType() instanceof ArrayType array
        && array.element() instanceof StructType entry
        && entry
            .members()
            .equals(List.of(IntegerType.I32, PointerType.DEFAULT, PointerType.DEFAULT));
  }

  /** Returns an observer that counts the outcomes of one region's check. */
  public CheckObserver counting(String title, Function<CheckObserver.Conjunct, String> labelOf) {
    return (conjuncts, builder) -> {
      List<CheckObserver.Conjunct> ordered = inOrderOfBlame(conjuncts);
      // Assumptions that read the same share a counter.
      Numbering<String> labels = new Numbering<>();
      List<Integer> outcomes = Lists.map(ordered, each -> 1 + labels.numberOf(labelOf.apply(each)));
      Value outcome = ir.integer(IntegerType.I64, 0);
      for (int index = ordered.size() - 1; index >= 0; index--) {
        Value failure = ir.integer(IntegerType.I64, outcomes.get(index));
        outcome = builder.select(ordered.get(index).holds(), outcome, failure);
      }
      List<String> lines = new ArrayList<>(List.of(title));
      lines.addAll(labels.items());
      count(lines, outcome, builder);
    };
  }

  /**
   * Sorts by the longest chain of loads behind each conjunct. An early load whose guard fails gives
   * any value, so the guard has to come before all that is tested of that value.
   */
  private static List<CheckObserver.Conjunct> inOrderOfBlame(
      List<CheckObserver.Conjunct> conjuncts) {
    Map<Value, Integer> loads = new HashMap<>();
    List<Block> blocks =
        conjuncts.stream()
            .map(each -> each.holds().definingOp())
            .filter(Objects::nonNull)
            .map(Operation::block)
            .distinct()
            .toList();
    for (Block block : blocks) {
      for (Operation op = block.front(); op != null; op = op.nextNode()) {
        if (op.numResults() == 1) {
          int before =
              op.operands().stream().mapToInt(each -> loads.getOrDefault(each, 0)).max().orElse(0);
          loads.put(op.result(), before + (Accesses.isLoad(op) ? 1 : 0));
        }
      }
    }
    return conjuncts.stream()
        .sorted(Comparator.comparingInt(each -> loads.getOrDefault(each.holds(), 0)))
        .toList();
  }

  private void count(List<String> lines, Value outcome, OpBuilder builder) {
    String name = linker.unusedName("polly.checks." + linesByCounters.size());
    Value counters =
        linker.link(
            "@%s = internal global [%s x i%s] zeroinitializer, align 8"
                .formatted(name, lines.size(), width));
    calls.run(
        new RuntimeFunctions.Definition("polly.count_check", withWidth(COUNT)),
        List.of(counters, outcome),
        builder);
    linesByCounters.put(name, lines);
    writers.add(builder.block().parent().parentOp());
  }

  private String withWidth(String template) {
    return template.replace("INT", "i" + width).replace("ALIGN", Integer.toString(width / 8));
  }

  /**
   * Adds the destructor that prints the counts. Call it after the last function, since the
   * attributes that it weakens would keep regions in their callers from being found.
   */
  public void finish(IrModule module) {
    if (writers.isEmpty()) {
      return;
    }
    CallerEffects.allowGlobalWrites(module, writers);
    String print = linker.unusedName("polly.print_checks");
    linker.link(withWidth(PRINT).replace("NAME", print));
    String summary = string("polly.checks.summary", "stride: %s: check ran %zu, passed %zu\n");
    String detail = string("polly.checks.detail", "stride:   %zu failed first: %s\n");
    StringBuilder known = new StringBuilder(declare(print) + declare(summary) + declare(detail));
    StringBuilder body = new StringBuilder();
    linesByCounters.forEach(
        (counters, lines) -> {
          String joined = String.join("\0", Lists.map(lines, CheckCounters::onOneLine));
          String text = string(counters + ".text", joined);
          known.append(declare(counters)).append(declare(text));
          body.append(
              "  call void @%s(ptr @%s, i64 %s, ptr @%s, ptr @%s, ptr @%s)\n"
                  .formatted(print, counters, lines.size(), text, summary, detail));
        });
    linker.link(known + REPORT.formatted(linker.unusedName("polly.report_checks"), body));
  }

  private static String declare(String global) {
    return "@" + global + " = external global i8\n";
  }

  /** Escapes control characters, with which a name could end its text or forge a line. */
  private static String onOneLine(String text) {
    StringBuilder line = new StringBuilder();
    text.codePoints()
        .forEach(
            each ->
                line.append(
                    Character.isISOControl(each)
                        ? "\\%02X".formatted(each)
                        : Character.toString(each)));
    return line.toString();
  }

  /** Adds a constant C string, and returns its name. */
  private String string(String wanted, String text) {
    String name = linker.unusedName(wanted);
    byte[] bytes = (text + "\0").getBytes(UTF_8);
    linker.link(
        "@%s = private unnamed_addr constant [%s x i8] c\"%s\""
            .formatted(name, bytes.length, HexFormat.of().withPrefix("\\").formatHex(bytes)));
    return name;
  }
}
