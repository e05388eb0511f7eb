package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalHeader;
import dev.stride.core.dialect.llvm.global.ModuleContents;
import dev.stride.core.dialect.llvm.type.FunctionType;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Operation;
import dev.stride.core.polyhedral.model.TargetInfo;
import dev.stride.core.support.Budget;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Reads the {@link TargetInfo} of each function in one module, from the triple and its attributes.
 */
public final class Targets {
  private static final Pattern HOSTED =
      Pattern.compile(
          "^$|linux|darwin|macos|ios|bsd|dragonfly|solaris|fuchsia|cygwin|windows|mingw");

  // clang lists all features of the CPU, but rustc may give only its name.
  private static final Pattern CPU_WITH_AVX =
      Pattern.compile("sandybridge|ivybridge|corei7-avx|core-avx-i|btver2|bdver[1-3]");
  private static final Pattern CPU_WITH_AVX2 =
      Pattern.compile(
          "x86-64-v3|haswell|core-avx2|broadwell|skylake|(alder|raptor|meteor|arrow|lunar|panther|wildcat)lake(-s)?|gracemont|sierraforest|grandridge|clearwaterforest|bdver4|znver[1-3]");
  private static final Pattern CPU_WITH_AVX512 =
      Pattern.compile(
          "x86-64-v4|skylake-avx512|skx|(cascade|cooper|cannon|tiger|rocket|nova)lake|icelake-.*|.*rapids(-d)?|kn[lm]|znver([4-9]|\\d\\d)");

  /** On the others, LLVM's vectoriser leaves the upper halves of 512-bit registers alone. */
  private static final Pattern CPU_PREFERRING_512 = Pattern.compile("kn[lm]|znver.*");

  private static final Map<String, FunctionType> HEAP =
      Map.of(
          "malloc", new FunctionType(PointerType.DEFAULT, List.of(IntegerType.I64), false),
          "free", new FunctionType(KeywordType.VOID, List.of(PointerType.DEFAULT), false));
  private static final Map<String, FunctionType> THREADS =
      Map.of(
          "omp_get_max_threads", new FunctionType(IntegerType.I32, List.of(), false),
          "GOMP_parallel",
              new FunctionType(
                  KeywordType.VOID,
                  List.of(
                      PointerType.DEFAULT, PointerType.DEFAULT, IntegerType.I32, IntegerType.I32),
                  false));

  private final String triple;
  private final boolean hasHeap;
  private final boolean hasThreads;

  public Targets(Operation anyFunction, Budget budget) {
    ModuleContents.Target target = ModuleContents.of(anyFunction).target();
    this.triple = target.triple();
    boolean isHosted =
        HOSTED.matcher(triple).find()
            && target.layout().sizeInBits(PointerType.DEFAULT) == Long.SIZE
            && target.layout().addressSpace('A') == 0
            && target.layout().addressSpace('P') == 0;
    this.hasHeap = isHosted && leavesToLibrary(anyFunction.block(), HEAP, budget);
    this.hasThreads = isHosted && leavesToLibrary(anyFunction.block(), THREADS, budget);
  }

  /**
   * Returns true unless the module defines one of some functions, or has something else of its
   * name.
   */
  private static boolean leavesToLibrary(
      Block module, Map<String, FunctionType> functions, Budget budget) {
    for (Operation op = module.front(); op != null; op = op.nextNode()) {
      budget.tick();
      Name name = op.properties() instanceof GlobalHeader header ? header.symbol().name() : null;
      for (Map.Entry<String, FunctionType> wanted : functions.entrySet()) {
        if (name != null
            && name.is(wanted.getKey())
            && !(op.properties() instanceof FunctionHeader function
                && op.body().isEmpty()
                && function.signature().type().equals(wanted.getValue())
                && function.signature().convention().isEmpty())) {
          return false;
        }
      }
    }
    return true;
  }

  public TargetInfo of(DetectionContext context) {
    Operation function = context.function();
    AttributeSet attributes = FunctionHeader.of(function).signature().function();
    List<String> features = List.of(valueOf("target-features", attributes).split(",", -1));
    // A freestanding program need not have the C library, and a call in a funclet would need a
    // bundle.
    boolean hasLibrary =
        attributes.findString("no-builtins") == null
            && context.canGrowFrame()
            && !attributes.has(AttributeKind.PRESPLITCOROUTINE);
    boolean hasVectors =
        !attributes.has(AttributeKind.NOIMPLICITFLOAT)
            && has("sse2", true, features)
            && has("neon", true, features)
            && !has("soft-float", false, features);
    boolean heap = hasHeap && hasLibrary;
    boolean threads = hasThreads && hasLibrary;
    if (hasVectors && triple.startsWith("x86_64")) {
      return ofX86(attributes, features, heap, threads);
    } else if (hasVectors && (triple.startsWith("aarch64") || triple.startsWith("arm64"))) {
      return new TargetInfo(16, 16, 32, true, heap, threads);
    }
    return new TargetInfo(16, (hasVectors && triple.isEmpty()) ? 16 : 0, 16, false, heap, threads);
  }

  private static TargetInfo ofX86(
      AttributeSet attributes, List<String> features, boolean heap, boolean threads) {
    String cpu = valueOf("target-cpu", attributes);
    boolean knownAvx512 = CPU_WITH_AVX512.matcher(cpu).matches();
    boolean knownAvx2 = knownAvx512 || CPU_WITH_AVX2.matcher(cpu).matches();
    boolean avx512 = has("avx512f", knownAvx512, features);
    boolean avx2 = has("avx2", knownAvx2 || avx512, features);
    boolean avx = has("avx", avx2 || CPU_WITH_AVX.matcher(cpu).matches(), features);
    int widest = !avx ? 16 : (avx2 && avx512) ? 64 : 32;
    int preferred =
        switch (valueOf("prefer-vector-width", attributes)) {
          case "128" -> 16;
          case "256" -> 32;
          case "512", "none" -> 64;
          default -> 0;
        };
    int usual = (knownAvx512 && !CPU_PREFERRING_512.matcher(cpu).matches()) ? 32 : 64;
    // A dense kernel gains from 512 bits even where other code does not, unless the user says
    // otherwise.
    return new TargetInfo(
        Math.min(widest, preferred > 0 ? preferred : usual),
        Math.min(widest, preferred > 0 ? preferred : widest),
        widest == 64 ? 32 : 16,
        avx && has("fma", knownAvx2 || avx512, features),
        heap,
        threads);
  }

  /** The last mention of a feature counts. */
  private static boolean has(String feature, boolean byDefault, List<String> features) {
    int on = features.lastIndexOf("+" + feature);
    int off = features.lastIndexOf("-" + feature);
    return on == off ? byDefault : on > off;
  }

  private static String valueOf(String key, AttributeSet attributes) {
    return Objects.toString(attributes.findString(key), "");
  }
}
