package dev.stride.core.dialect.llvm.global;

import dev.stride.core.ir.Effect;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of known intrinsics. Any other behaves as its declared attributes say. */
public final class Intrinsics {
  private static final int PURE = Effect.NONE;
  private static final int MEMORY = Effect.READ | Effect.WRITE;

  /** Matches the start of the first mangled type in a name. */
  private static final Pattern FIRST_TYPE = Pattern.compile("\\.(?:[pivf]|nxv|bf|ppcf)\\d");

  private static final Map<String, Intrinsic> BY_NAME =
      Stream.of(
              row("smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat", "I 0 0", PURE),
              row("sshl.sat ushl.sat expect", "I 0 0", PURE),
              row("abs ctlz cttz", "I 0 i1!", PURE),
              row("ctpop bswap bitreverse", "I 0", PURE),
              row("fshl fshr", "I 0 0 0", PURE),
              row("sadd.with.overflow ssub.with.overflow smul.with.overflow", "o0 I 0", PURE),
              row("uadd.with.overflow usub.with.overflow umul.with.overflow", "o0 I 0", PURE),
              row("sqrt fabs floor ceil trunc rint nearbyint round roundeven", "F 0", PURE),
              row("sin cos tan asin acos atan sinh cosh tanh canonicalize", "F 0", PURE),
              row("exp exp2 exp10 log log2 log10", "F 0", PURE),
              row("pow atan2 copysign minnum maxnum minimum maximum", "F 0 0", PURE),
              row("minimumnum maximumnum", "F 0 0", PURE),
              row("fma fmuladd", "F 0 0 0", PURE),
              row("powi ldexp", "F 0 I", PURE),
              row("lround llround lrint llrint fptosi.sat fptoui.sat", "I F", PURE),
              row("is.fpclass", "b0 F i32!", PURE),
              row("vector.reduce.add vector.reduce.mul vector.reduce.and", "e0 V", PURE),
              row("vector.reduce.or vector.reduce.xor vector.reduce.smax", "e0 V", PURE),
              row("vector.reduce.smin vector.reduce.umax vector.reduce.umin", "e0 V", PURE),
              row("vector.reduce.fmax vector.reduce.fmin", "e0 V", PURE),
              row("vector.reduce.fadd vector.reduce.fmul", "e0 e0 V", PURE),
              row("objectsize", "I P i1! i1! i1!", PURE),
              row("threadlocal.address strip.invariant.group", "P 0", PURE),
              row("vscale", "I", PURE),
              row("donothing", "void", PURE),
              row("memcpy memmove memcpy.inline", "void P P I i1!", MEMORY),
              row("memset memset.inline", "void P i8 I i1!", MEMORY),
              row("lifetime.start lifetime.end va_start va_end", "void P", MEMORY),
              row("stackrestore", "void P", MEMORY),
              row("va_copy", "void P 0", MEMORY),
              row("stacksave", "P", MEMORY),
              row("launder.invariant.group", "P 0", MEMORY),
              row("prefetch", "void P i32! i32! i32!", MEMORY),
              row("assume", "void i1", MEMORY),
              row("experimental.noalias.scope.decl", "void metadata", MEMORY),
              row("trap debugtrap", "void", Effect.ANY))
          .flatMap(Function.identity())
          .collect(Collectors.toUnmodifiableMap(Intrinsic::name, Function.identity()));

  private Intrinsics() {}

  private static Stream<Intrinsic> row(String names, String signature, int effects) {
    List<String> words = List.of(signature.split(" "));
    return Stream.of(names.split(" ")).map(name -> new Intrinsic(name, words, effects));
  }

  /** Returns the intrinsic for a name such as {@code llvm.smax.i32}, or null if it is unknown. */
  static @Nullable Intrinsic named(String name) {
    return BY_NAME.get(baseName(name));
  }

  /** Strips {@code llvm.} and the mangled types from a name such as {@code llvm.smax.i32}. */
  public static String baseName(String name) {
    Matcher firstType = FIRST_TYPE.matcher(name);
    int end = firstType.find("llvm.".length()) ? firstType.start() : name.length();
    return name.substring("llvm.".length(), end);
  }

  public static Collection<Intrinsic> all() {
    return BY_NAME.values();
  }
}
