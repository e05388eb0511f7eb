package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopArrayInfo;
import dev.stride.core.polyhedral.model.Storage;
import dev.stride.core.polyhedral.model.Symbol;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An access as the cost model sees it.
 *
 * @param offset its distance from the base in bytes
 * @param strides its stride along each loop of its statement, from the outermost
 */
record ArrayReference(
    Storage storage, Polynomial offset, int bytes, boolean writes, List<Stride> strides) {
  private static final BigInteger CACHE_LINE = BigInteger.valueOf(64);

  /** How far an access moves from one iteration to the next. */
  enum Stride {
    NONE,
    /** It moves to the neighbouring element. */
    UNIT,
    /** It moves by less than a cache line. */
    NEAR,
    FAR
  }

  static ArrayReference to(
      ScopArrayInfo array, Polynomial offset, int bytes, boolean writes, int depth) {
    return new ArrayReference(
        array,
        offset,
        bytes,
        writes,
        IntStream.range(0, depth)
            .mapToObj(level -> strideOf(offset, new Symbol.Counter(level), bytes))
            .toList());
  }

  /**
   * Returns a reference to a scalar that is private to its first loops. It has unit stride along
   * those, because an expanded scalar is laid out to suit whichever loop is innermost.
   */
  static ArrayReference to(Scalar scalar, int privateDepth, boolean writes, int depth) {
    return new ArrayReference(
        scalar,
        Polynomial.of(0),
        scalar.bytes(),
        writes,
        IntStream.range(0, depth)
            .mapToObj(level -> level < privateDepth ? Stride.UNIT : Stride.NONE)
            .toList());
  }

  private static Stride strideOf(Polynomial offset, Variable counter, int bytes) {
    Polynomial step = offset.cofactorOf(counter);
    BigInteger size = step.constant().abs();
    if (!step.isConstant() || size.compareTo(CACHE_LINE) >= 0) {
      return Stride.FAR;
    } else if (QuasiAffine.symbols(offset)
        .flatMap(symbol -> symbol.operands().stream())
        .anyMatch(part -> QuasiAffine.mentions(part, counter))) {
      return Stride.NEAR;
    }
    return size.signum() == 0 ? Stride.NONE : size.intValue() == bytes ? Stride.UNIT : Stride.NEAR;
  }

  Stride along(int level) {
    return strides.get(level);
  }

  boolean movesWith(int level) {
    return along(level) != Stride.NONE;
  }

  /** Returns true if it comes back to the same element in each iteration, or in every other one. */
  boolean repeatsAlong(int level) {
    return !movesWith(level)
        || (storage instanceof ScopArrayInfo
            && IntStream.range(0, 4)
                .allMatch(start -> at(level, start).equals(at(level, start + 2))));
  }

  private Polynomial at(int level, int iteration) {
    return QuasiAffine.withCounters(
        offset, each -> each == level ? Polynomial.of(iteration) : QuasiAffine.counter(each));
  }

  /** Returns a key that is equal for references that share most of their cache lines. */
  List<Object> stream() {
    BigInteger start = offset.constant();
    return List.of(storage, offset.minus(Polynomial.of(start)), start.divide(CACHE_LINE));
  }
}
