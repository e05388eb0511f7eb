package dev.stride.polyhedral.nest;

import java.util.EnumSet;
import java.util.Set;

/** Generates a nest as people write it, for the inputs of {@code nests/idiom-driver.c}. */
final class RandomIdiom {
  /** What a kernel may use. Each seed has one form for certain, and others by chance. */
  enum Form {
    AFFINE_CHECK,
    POLYNOMIAL_CHECK,
    LOADED_SIZES,
    GLOBAL_SIZES,
    ROW_POINTERS,
    ROW_LENGTHS,
    ROW_SPANS,
    UNSIGNED_COUNTERS,
    INCLUSIVE_COUNTERS,
    POINTER_PAIR,
    RUNNING_INDEX,
    ERRNO,
    COMPLEX,
    DIAGONAL,
    SWAP
  }

  final Set<Form> forms;
  private final int seed;
  private final Dice dice;
  private final String failure;
  private final boolean isReal;
  private boolean isTall = true;

  RandomIdiom(int seed) {
    this.seed = seed;
    this.dice = new Dice(seed);
    this.forms = EnumSet.of(mainForm(seed));
    for (Form form : Form.values()) {
      if (dice.odd(0.7)) {
        forms.add(form);
      }
    }
    this.failure = dice.pick("fail(-1)", "fail(-2 - i)", "return -3", "return -4 - i", "goto bad");
    this.isReal = has(Form.ERRNO) || dice.chance(0.4);
  }

  static Form mainForm(int seed) {
    return Form.values()[seed % Form.values().length];
  }

  private boolean has(Form form) {
    return forms.contains(form);
  }

  private boolean isWords() {
    return !isReal && !has(Form.COMPLEX);
  }

  /** Returns the kernel, and its entry for the driver's table as {@code entry<seed>}. */
  String definition() {
    String type = has(Form.COMPLEX) ? "_Complex double" : isReal ? "double" : "long";
    String check = has(Form.AFFINE_CHECK) ? check("i >= limit") : "";
    String nest = loop("i", "0", "n") + "{" + check + body() + "}";
    if (has(Form.SWAP)) {
      nest = swapping(nest);
    }
    return """
        #define T %2$s
        long kernel%1$d(struct matrix *a, struct matrix *b, struct matrix *c, struct sizes *s,
            long n, long m, long k, long stride, long limit) {
          long at = 0;
          %3$s
          return at;
        bad:
          fail(-9);
        }
        #undef T
        #define entry%1$d {%1$d, kernel%1$d, %4$s, %5$b, %6$b}
        """
        .formatted(
            seed,
            type,
            nest,
            has(Form.COMPLEX) ? "COMPLEXES" : isReal ? "REALS" : "WORDS",
            isTall,
            has(Form.AFFINE_CHECK));
  }

  private String swapping(String nest) {
    String steps = "for (int t = 0; t < k % 5; t++) {";
    return "if (!n || !limit) return 0; T *p = a->data, *q = b->data;"
        + steps
        + nest
        + "T *old = p; p = q; q = old; } at += p == a->data;";
  }

  private String body() {
    String inner = loop("j", has(Form.DIAGONAL) ? "i" : dice.pick("0", "0", "1"), "m");
    String target = element("a", "i", "j");
    if (has(Form.POINTER_PAIR)) {
      return "for (T *e = &%s, *end = e + m; e != end; e++) { long j = m - (end - e); %s }"
          .formatted(element("a", "i", "0"), update("*e", operand("b", "j")));
    } else if (has(Form.RUNNING_INDEX)) {
      return inner + update("((T *)a->data)[at++]", operand("b", "j"));
    } else if (has(Form.SWAP)) {
      return inner + update(target, element("b", "i + 1", "j") + "+" + element("b", "i", "j + 1"));
    } else if (dice.chance(0.5)) {
      isTall = false;
      String product = element("b", "i", "l") + "*" + element("c", "l", "j");
      return inner + loop("l", "0", "k") + update(target, product);
    }
    String sum = operand("b", "j") + "+" + operand(dice.pick("a", "c"), "j");
    if (dice.chance(0.5)) {
      isTall = false;
      target = element("a", "j", "i");
    }
    return inner + update(target, sum);
  }

  private String operand(String matrix, String column) {
    if (dice.chance(0.3)) {
      isTall = false;
      return element(matrix, column, "i");
    }
    return element(matrix, dice.pick("i", "i", "i + 1", "0"), column + dice.pick("", "", " + 1"));
  }

  private String update(String target, String value) {
    String term = value;
    if (has(Form.COMPLEX)) {
      term = "(%s) * %s".formatted(value, element("c", "i", "j"));
    } else if (has(Form.ERRNO)) {
      term = "%s(%s)".formatted(dice.pick("sqrt", "exp", "log", "acos"), value);
      term += dice.chance(0.4) ? " + exp(%s)".formatted(element("c", "i", "j")) : "";
    }
    String condition = dice.odd(1) ? "if (__real__ %s > 0.5) ".formatted(operand("c", "j")) : "";
    return "%s{ T v = %s; T *to = &%s; *to = (*to + v)%s; }"
        .formatted(condition, term, target, isWords() ? " & 15" : "");
  }

  private String loop(String counter, String start, String size) {
    String type = has(Form.UNSIGNED_COUNTERS) ? "size_t" : dice.pick("int", "long");
    String bound = size(size);
    String test = has(Form.INCLUSIVE_COUNTERS) ? " + 1 <= " + bound : " < " + bound;
    if (has(Form.INCLUSIVE_COUNTERS) && !size.equals("n")) {
      test = " <= " + bound;
    }
    return "for (%1$s %2$s = %3$s; %2$s%4$s; %2$s++) ".formatted(type, counter, start, test);
  }

  private String size(String name) {
    return (has(Form.LOADED_SIZES) ? "s->" : has(Form.GLOBAL_SIZES) ? "global." : "") + name;
  }

  private String check(String condition) {
    return "if (%s) %s;".formatted(condition, failure);
  }

  private String element(String matrix, String row, String column) {
    String flat = "(%s) * %s + %s".formatted(row, size("stride"), column);
    String data = "((T *)%s->data)".formatted(matrix);
    if (has(Form.SWAP) && !matrix.equals("c")) {
      return (matrix.equals("a") ? "p" : "q") + "[" + flat + "]";
    } else if (has(Form.ROW_LENGTHS)) {
      String vec = "%s->vecs[%s]".formatted(matrix, row);
      return checked("(T *)" + vec + ".data", column, vec + ".length");
    } else if (has(Form.ROW_SPANS)) {
      String span = "(T *)%s->spans[%s]".formatted(matrix, row);
      return checked(span + ".begin", column, span + ".end - " + span + ".begin");
    } else if (has(Form.ROW_POINTERS)) {
      return "((T *)%s->rows[%s])[%s]".formatted(matrix, row, column);
    } else if (has(Form.POLYNOMIAL_CHECK)) {
      return checked(data, flat, matrix + "->length");
    }
    return has(Form.DIAGONAL)
        ? "((T (*)[WIDTH])%s->data)[%s][%s]".formatted(matrix, row, column)
        : data + "[" + flat + "]";
  }

  private String checked(String base, String index, String length) {
    String test = check("(size_t)(%s) >= (size_t)(%s)".formatted(index, length));
    return "(*({ %s %s + (%s); }))".formatted(test, base, index);
  }
}
