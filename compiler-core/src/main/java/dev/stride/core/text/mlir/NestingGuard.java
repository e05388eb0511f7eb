package dev.stride.core.text.mlir;

import dev.stride.core.dialect.builtin.attribute.Location;
import dev.stride.core.support.DenseMap;
import dev.stride.core.support.Limits;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Limits the depth and size of types and attributes, counting aliases as if they were expanded. It
 * also caches top-level ones by their text, since a file repeats a few of them very often.
 */
final class NestingGuard {
  /** A type or attribute, with its depth and approximate length once aliases are expanded. */
  record Measured(Object value, int depth, long length) {}

  private final MlirLexer in;
  private final DenseMap<Measured> byText = new DenseMap<>();
  private int depth;
  private int maxDepth;
  private long expansion;

  NestingGuard(MlirLexer in) {
    this.in = in;
  }

  void enter() {
    in.budget.tick();
    checkDepth(++depth);
  }

  void leave() {
    depth--;
  }

  private void checkDepth(int level) {
    maxDepth = Math.max(maxDepth, level);
    if (level > Limits.MAX_NESTING) {
      throw in.tooDeep(in.at);
    }
  }

  boolean isOutermost() {
    return depth == 0;
  }

  /** Runs a parser for a top-level type or attribute, and measures the result. */
  Measured measure(Supplier<Object> parser) {
    int from = in.at;
    maxDepth = 0;
    expansion = 0;
    Object value = parser.get();
    return new Measured(value, maxDepth, in.previousEnd - from + expansion);
  }

  /** Charges for an alias as if it were written out here, and returns its value. */
  Object expand(Measured alias) {
    checkDepth(depth + alias.depth());
    expansion += alias.length();
    // Locations are printed as aliases or not at all, so they cost time but no memory.
    if (alias.value() instanceof Location) {
      in.budget.tick((int) Math.min(alias.length(), Integer.MAX_VALUE / 2));
    } else {
      in.budget.allocate(alias.length());
    }
    return alias.value();
  }

  /** Returns the cached value of the text up to {@code to} and skips that text, or returns null. */
  @Nullable Object lookup(int to) {
    Measured known = byText.get(in.intern(in.at, to).id());
    if (known == null) {
      return null;
    }
    in.budget.allocate(known.length() - (to - in.at));
    expansion += known.length() - (to - in.at);
    checkDepth(known.depth());
    in.moveTo(to);
    return known.value();
  }

  /** Parses a top-level type or attribute, and caches it if it ends at {@code to}. */
  Object parseAndCache(int to, Supplier<Object> parser) {
    int from = in.at;
    long before = expansion;
    int outerMaxDepth = maxDepth;
    Measured parsed = measure(parser);
    expansion += before;
    maxDepth = Math.max(maxDepth, outerMaxDepth);
    if (in.previousEnd == to) {
      byText.put(in.intern(from, to).id(), parsed);
    }
    return parsed.value();
  }
}
