package dev.stride.smt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.machine.Bits;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.support.Lists;
import dev.stride.core.validate.smt.SolverAnswer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Holds random code with undef and freeze against LangRef's own definition, in which a value is the
 * set of what a use of it may see. A set is a mask with a bit for each {@code i2} and one for
 * poison.
 */
class UndefRefinementTest {
  private static final int SEEDS = Integer.getInteger("seeds", 150);
  private static final int UNDEF = 0b1111;
  private static final int POISON = 0b10000;
  private static final List<Integer> ARGUMENTS = List.of(1, 2, 4, 8, UNDEF, POISON);

  /** The operands that follow the two parameters. */
  private static final List<String> CONSTANTS = List.of("1", "-2", "undef");

  private static final List<String> OPERATIONS =
      List.of("add", "add nuw", "mul", "and", "or", "xor", "udiv", "freeze", "freeze", "noundef");

  private record Statement(String operation, int left, int right) {
    static Statement random(Random random, int position) {
      int values = 2 + CONSTANTS.size() + position;
      return new Statement(
          OPERATIONS.get(random.nextInt(OPERATIONS.size())),
          position > 0 && random.nextBoolean() ? values - 1 : random.nextInt(values),
          random.nextInt(values));
    }

    String text() {
      return switch (operation) {
        case "freeze" -> "freeze i2 " + name(left);
        case "noundef" -> "call i2 @defined(i2 " + name(left) + ")";
        default -> operation + " i2 " + name(left) + ", " + name(right);
      };
    }

    /** Returns the set that the result is in each possible run, or nothing if one is undefined. */
    List<Integer> results(List<Integer> values) {
      int first = values.get(left);
      int second = values.get(right);
      if (operation.equals("freeze")) {
        return members(first == POISON ? UNDEF : first).mapToObj(each -> 1 << each).toList();
      } else if (operation.equals("noundef")) {
        return first == POISON || Integer.bitCount(first) > 1 ? List.of() : List.of(first);
      } else if (operation.equals("udiv") && (second & (POISON | 1)) != 0) {
        return List.of();
      }
      int set =
          members(first)
              .flatMap(x -> members(second).map(y -> apply(x, y)))
              .reduce(0, (x, y) -> x | y);
      return List.of(((first | second | set) & POISON) != 0 ? POISON : set);
    }

    private int apply(int x, int y) {
      return switch (operation) {
        case "add" -> 1 << (x + y) % 4;
        case "add nuw" -> 1 << Math.min(x + y, 4);
        case "mul" -> 1 << x * y % 4;
        case "and" -> 1 << (x & y);
        case "or" -> 1 << (x | y);
        case "xor" -> 1 << (x ^ y);
        default -> 1 << (x / y);
      };
    }
  }

  private static IntStream members(int set) {
    return IntStream.range(0, 4).filter(each -> (set >> each & 1) != 0);
  }

  private static String name(int value) {
    return value >= 2 && value < 2 + CONSTANTS.size() ? CONSTANTS.get(value - 2) : "%v" + value;
  }

  private static String function(String name, List<Statement> code) {
    StringBuilder text = new StringBuilder("define i2 @" + name + "(i2 %v0, i2 %v1) {\n");
    int value = 1 + CONSTANTS.size();
    for (Statement statement : code) {
      text.append(name(++value)).append(" = ").append(statement.text()).append('\n');
    }
    return text + "ret i2 " + name(value) + "\n}\n";
  }

  /** Returns the results of all runs, with the empty set for one that is undefined. */
  private static List<Integer> run(List<Statement> code, List<Integer> values) {
    if (code.isEmpty()) {
      return List.of(values.get(values.size() - 1));
    }
    List<Integer> results = code.get(0).results(values);
    return results.isEmpty()
        ? List.of(0)
        : results.stream()
            .flatMap(
                result ->
                    run(
                        code.subList(1, code.size()),
                        Stream.concat(values.stream(), Stream.of(result)).toList())
                        .stream())
            .toList();
  }

  private static boolean refinesOn(List<Statement> src, List<Statement> tgt, int x, int y) {
    List<Integer> values = List.of(x, y, 1 << 1, 1 << 2, UNDEF);
    List<Integer> allowed = run(src, values);
    return allowed.contains(0)
        || run(tgt, values).stream()
            .allMatch(
                actual ->
                    actual != 0
                        && allowed.stream().anyMatch(set -> set == POISON || (actual & ~set) == 0));
  }

  private static int setOf(RuntimeValue argument) {
    return argument instanceof Bits bits
        ? 1 << (bits.value() & 3)
        : argument == RuntimeValue.POISON ? POISON : UNDEF;
  }

  @Test
  void agreesWithSetsOfValues() {
    int proofs = 0;
    int counterexamples = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(7919L * seed);
      List<Statement> src =
          Lists.tabulate(2 + random.nextInt(3), at -> Statement.random(random, at));
      List<Statement> tgt = new ArrayList<>(src);
      int changed = random.nextInt(tgt.size());
      tgt.set(changed, Statement.random(random, changed));
      String text =
          "define i2 @defined(i2 noundef %x) {\nret i2 %x\n}\n"
              + function("src", src)
              + function("tgt", tgt);
      SolverAnswer answer = new Rewrite(text).check();
      if (answer instanceof SolverAnswer.Counterexample found) {
        counterexamples++;
        List<Integer> sets = Lists.map(found.arguments(), UndefRefinementTest::setOf);
        assertThat(refinesOn(src, tgt, sets.get(0), sets.get(1))).as(text).isFalse();
      } else if (answer instanceof SolverAnswer.Proved) {
        proofs++;
        assertThat(ARGUMENTS)
            .as(text)
            .allMatch(x -> Lists.all(ARGUMENTS, y -> refinesOn(src, tgt, x, y)));
      }
    }
    assertThat(proofs).isGreaterThan(SEEDS / 4);
    assertThat(counterexamples).isGreaterThan(SEEDS / 8);
    assertThat(proofs + counterexamples).isGreaterThan(SEEDS * 9 / 10);
  }
}
