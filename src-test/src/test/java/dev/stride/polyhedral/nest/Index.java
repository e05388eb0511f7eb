package dev.stride.polyhedral.nest;

import java.util.LongSummaryStatistics;
import java.util.function.LongBinaryOperator;
import java.util.stream.LongStream;

/** An integer expression of C, and the range of its values. */
record Index(String text, long low, long high, boolean isUnsigned) {
  static Index of(long value) {
    return new Index(Long.toString(value), value, value, false);
  }

  Index signed() {
    return isUnsigned ? new Index("(int)" + text, low, high, false) : this;
  }

  Index plus(Index other) {
    return apply("+", other, Long::sum);
  }

  Index minus(Index other) {
    return apply("-", other, (left, right) -> left - right);
  }

  Index times(Index other) {
    return apply("*", other, (left, right) -> left * right);
  }

  Index plus(int amount) {
    return amount == 0 ? this : amount > 0 ? plus(of(amount)) : minus(of(-amount));
  }

  private Index apply(String symbol, Index other, LongBinaryOperator operator) {
    LongSummaryStatistics ends =
        LongStream.of(low, high)
            .flatMap(
                left ->
                    LongStream.of(other.low, other.high)
                        .map(right -> operator.applyAsLong(left, right)))
            .summaryStatistics();
    Index result =
        new Index(
            "(%s %s %s)".formatted(text, symbol, other.text),
            ends.getMin(),
            ends.getMax(),
            isUnsigned || other.isUnsigned);
    return result.low < 0 ? result.signed() : result;
  }
}
