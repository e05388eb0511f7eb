package dev.stride.core.text.mlir;

import dev.stride.core.dialect.Dialects;

/** Finds where an undeclared operation in custom syntax ends, since no punctuation says so. */
final class RegularFormEnd {
  private final MlirLexer in;
  private final String defaultDialect;

  RegularFormEnd(MlirLexer in, String defaultDialect) {
    this.in = in;
    this.defaultDialect = defaultDialect;
  }

  /**
   * Returns true if the next token belongs to what follows the operation. It reads nothing.
   *
   * @param awaitsTypes whether the operation has had operands, but no types yet
   */
  boolean isNext(boolean awaitsTypes) {
    int at = in.at;
    int previousEnd = in.previousEnd;
    boolean isEnd = scan(awaitsTypes);
    in.at = at;
    in.previousEnd = previousEnd;
    return isEnd;
  }

  private boolean scan(boolean awaitsTypes) {
    char next = in.peek();
    if (MlirLexer.startsWord(next)) {
      return endsAtWord(awaitsTypes);
    }
    return switch (next) {
      case '%' -> skipResultNames();
      case '"' -> {
        in.moveTo(in.stringEnd(in.at));
        yield in.peek() == '(';
      }
      case '{' -> in.isNext("{-#");
      case '(', '[', '<', ',', ':', '=' -> false;
      case 0, '}', ')', ']', '^' -> true;
      default -> in.startsLine() && !in.isNext("->");
    };
  }

  private boolean endsAtWord(boolean awaitsTypes) {
    boolean startsLine = in.startsLine();
    String word = in.slice(in.at, in.wordEnd(in.at));
    in.moveTo(in.at + word.length());
    if (word.contains(".")
        || Dialects.findOp(defaultDialect + "." + word) != null
        || (word.equals("loc") && in.peek() == '(')) {
      return true;
    }
    boolean opensClause = in.peek() == '(' || in.peek() == '[' || in.peek() == '=';
    return startsLine && !opensClause && !awaitsTypes;
  }

  /** Skips {@code %a, %b:2}, and returns true if the {@code =} of a definition follows. */
  private boolean skipResultNames() {
    do {
      in.budget.tick();
      if (in.peek() != '%') {
        return false;
      }
      in.moveTo(in.suffixEnd(in.at + 1));
      if (in.accept(':')) {
        in.moveTo(in.digitsEnd(in.at));
      }
    } while (in.accept(','));
    return in.peek() == '=';
  }
}
