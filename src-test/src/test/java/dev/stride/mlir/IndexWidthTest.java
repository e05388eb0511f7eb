package dev.stride.mlir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.Option;
import dev.stride.core.ir.IntegerType;
import dev.stride.testing.Core;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Under a layout that narrows {@code index}, the interpreter must do what it does with an integer
 * type of that width, and no pass may change that.
 */
class IndexWidthTest {
  private static final String[] NUMBERS = {
    "0",
    "1",
    "-1",
    "3",
    "7",
    "127",
    "128",
    "255",
    "256",
    "-128",
    "32767",
    "65536",
    "2147483647",
    "2147483648",
    "4294967295",
    "4294967296",
    "4294967301",
    "-4294967296"
  };
  private static final String[] ARITH = {
    "addi", "subi", "muli", "andi", "ori", "xori", "maxsi", "maxui", "minsi", "minui"
  };
  private static final String[] DIVISIONS = {
    "divsi divs",
    "divui divu",
    "remsi rems",
    "remui remu",
    "ceildivui ceildivu",
    "floordivsi floordivs",
    "shli shl",
    "shrsi shrs",
    "shrui shru"
  };
  private static final String[] PREDICATES = {"eq", "slt", "sge", "ult", "ugt"};

  /** Writes one function twice: with {@code index}, and with a plain integer in its place. */
  private static final class Twins {
    final StringBuilder indexed = new StringBuilder();
    final StringBuilder plain = new StringBuilder();
    private final Random random;
    private final IntegerType type;
    private int count;

    Twins(Random random, int width) {
      this.random = random;
      this.type = IntegerType.of(width);
      both("func.func @f(%wide: i64) -> i64 {");
      define("arith.index_cast %wide : i64 to T", "arith.trunci %wide : i64 to T");
      both("%hash0 = arith.constant 0 : i64\n%prime = arith.constant 1000003 : i64");
      for (int step = 0; step < 12; step++) {
        both("%%seen%d = %s".formatted(step, widened(step)));
        both("%%scaled%1$d = arith.muli %%hash%1$d, %%prime : i64".formatted(step));
        both("%%hash%d = arith.addi %%scaled%2$d, %%seen%2$d : i64".formatted(step + 1, step));
      }
      both("return %hash12 : i64 }");
    }

    private String pick(String... choices) {
      return choices[random.nextInt(choices.length)];
    }

    private void both(String line) {
      lines(line, line);
    }

    private void lines(String withIndex, String without) {
      indexed.append(withIndex.replace("T", "index")).append('\n');
      plain.append(without.replace("T", "i" + type.width())).append('\n');
    }

    private String define(String withIndex, String without) {
      String name = "%v" + count++;
      lines(name + " = " + withIndex, name + " = " + without);
      return name;
    }

    private String define(String text) {
      return define(text, text);
    }

    private String constant(String number) {
      return define(
          "arith.constant " + number + " : T",
          "arith.constant " + type.wrap(Long.parseLong(number)) + " : T");
    }

    private String value() {
      return random.nextBoolean() ? constant(pick(NUMBERS)) : "%v" + random.nextInt(count);
    }

    /** Computes a value, and gives the text of an operation that holds it in 64 bits. */
    private String widened(int step) {
      String value = compute(value(), value());
      boolean signed = random.nextBoolean();
      lines(
          "%%cast%d = %s %s : T to i64"
              .formatted(
                  step,
                  signed
                      ? pick("arith.index_cast", "index.casts")
                      : pick("arith.index_castui", "index.castu"),
                  value),
          "%%cast%d = arith.ext%si %s : T to i64".formatted(step, signed ? "s" : "u", value));
      return "arith.addi %%cast%d, %%prime : i64".formatted(step);
    }

    private String compute(String left, String right) {
      return switch (random.nextInt(7)) {
        case 0, 1 -> define("arith.%s %s, %s : T".formatted(pick(ARITH), left, right));
        case 2 -> divide(left, constant(pick("1", "3", "7", "4294967299")));
        case 3 -> define("math.%s %s : T".formatted(pick("ctlz", "cttz", "ctpop", "absi"), left));
        case 4 -> choose(left, right);
        case 5 -> define("index.sizeof", "arith.constant " + type.width() + " : T");
        default -> loop(left, right);
      };
    }

    private String divide(String left, String right) {
      String[] names = pick(DIVISIONS).split(" ", -1);
      String arith = "arith.%s %s, %s : T".formatted(names[0], left, right);
      return define(
          random.nextBoolean() ? arith : "index.%s %s, %s".formatted(names[1], left, right), arith);
    }

    private String choose(String left, String right) {
      String predicate = pick(PREDICATES);
      String name = "%c" + count;
      String arith = "%s = arith.cmpi %s, %s, %s : T".formatted(name, predicate, left, right);
      lines(
          random.nextBoolean()
              ? arith
              : "%s = index.cmp %s(%s, %s)".formatted(name, predicate, left, right),
          arith);
      return define("arith.select %s, %s, %s : T".formatted(name, left, right));
    }

    private String loop(String first, String addend) {
      String start = constant(pick("0", "4294967296", "-3"));
      String end = define("arith.andi %s, %s : T".formatted(value(), constant("15")));
      return define(
          """
          scf.for %%i = %s to %s step %s iter_args(%%sum = %s) -> T : T {
            %%term = arith.addi %s, %s : T
            %%next = arith.addi %%sum, %%term : T
            scf.yield %%next : T
          }"""
              .formatted(
                  start,
                  end,
                  constant(pick("1", "2", "4294967297")),
                  first,
                  addend,
                  pick("%i", addend)));
    }
  }

  private static String inModule(String entry, Object functions) {
    return "module attributes {dlti.dl_spec = #dlti.dl_spec<%s>} {\n%s}"
        .formatted(entry, functions);
  }

  private static List<Object> results(String ir, String... inputs) {
    return Stream.of(inputs)
        .map(input -> Core.run(ir, "f", Long.parseLong(input)).report().results().get(0))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 16, 32})
  void indexActsAsAnIntegerOfItsWidth(int width) {
    Random random = new Random(width);
    for (int round = 0; round < 20 * Integer.getInteger("seeds", 3); round++) {
      Twins twins = new Twins(random, width);
      String ir = inModule("index = " + width, twins.indexed);
      String[] inputs = {"5", "-2", "3000000000"};
      List<Object> expected = results(twins.plain.toString(), inputs);
      for (String passes :
          List.of(
              "",
              "canonicalize",
              "indvars,dce",
              "loop-invariant-code-motion,cse,indvars,canonicalize")) {
        assertThat(results(Core.ir(ir, passes), inputs))
            .as("%s\n%s", passes, ir)
            .isEqualTo(expected);
      }
    }
  }

  private static final String THERE_AND_BACK =
      """
      func.func @f(%x: i64) -> i64 {
        %a = arith.index_cast %x : i64 to index
        %b = arith.index_cast %a : index to i64
        return %b : i64
      }
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "index = 32 : i64",
        "#dlti.dl_entry<index, 32 : i32>",
        "index = 0x20",
        "#entry",
        "!key = #width"
      })
  void everySpellingOfTheWidthCounts(String entry) {
    String ir =
        "!key = index\n#width = 32 : i32\n#entry = #dlti.dl_entry<!key, #width>\n"
            + inModule(entry, THERE_AND_BACK);
    assertThat(results(Core.ir(ir, "canonicalize"), "4294967301"))
        .isEqualTo(results(THERE_AND_BACK, "5"));
  }

  @Test
  void eachModuleHasItsOwnWidth() {
    String ir = THERE_AND_BACK + inModule("index = 32", "module {" + THERE_AND_BACK + "}");
    for (Option form : List.of(Option.GENERIC, Option.REMARKS)) {
      assertThat(Core.ir(Core.ir(ir, "", form), "canonicalize"))
          .containsOnlyOnce("return %arg0")
          .containsSubsequence("return %arg0", "dlti", "index_cast", "index_cast");
    }
  }

  @Test
  void aWidthOfZeroIsRefused() {
    assertThat(Core.compile(inModule("index = 0", ""), "").diagnostics().get(0).message())
        .contains("a width from 1");
  }

  @Test
  void whatDoesNotFitAConstantIsNotFolded() {
    String function =
        """
        func.func @f() -> index {
          %big = arith.constant 4294967296 : index
          %square = arith.muli %big, %big : index
          return %square : index
        }
        """;
    assertThat(Core.ir(inModule("index = 128", function), "canonicalize")).contains("arith.muli");
    assertThat(Core.ir(function, "canonicalize")).doesNotContain("arith.muli");
  }

  @Test
  void anAffineBoundWrapsToo() {
    String function =
        """
        func.func @f(%x: i64) -> i64 {
          %zero = arith.constant 0 : i64
          %r = affine.for %i = 0 to 200 iter_args(%a = %x) -> i64 { affine.yield %zero : i64 }
          return %r : i64
        }
        """;
    String ir = inModule("index = 8", function);
    for (String passes : List.of("", "canonicalize", "indvars")) {
      assertThat(results(Core.ir(ir, passes), "5")).isEqualTo(results(THERE_AND_BACK, "5"));
    }
  }

  @Test
  void subscriptsThatWrapMeet() {
    String function =
        """
        func.func @f(%m: memref<?xi8>, %v: i8) {
          %half = arith.constant 2147483648 : index
          affine.for %i = 0 to 2 {
            %twice = arith.addi %half, %half : index
            %j = arith.muli %i, %twice : index
            memref.store %v, %m[%j] : memref<?xi8>
          }
          return
        }
        """;
    assertThat(Core.success(function, "print<da>").output().toString()).contains("none");
    assertThat(Core.success(inModule("index = 32", function), "print<da>").output().toString())
        .contains("output");
  }
}
