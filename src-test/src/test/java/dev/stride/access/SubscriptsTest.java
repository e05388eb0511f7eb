package dev.stride.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.analysis.access.AffineAddresses;
import dev.stride.core.dialect.llvm.global.DataLayouts;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StackFrame;
import dev.stride.core.machine.Tracer;
import dev.stride.core.support.Budget;
import dev.stride.testing.Core;
import dev.stride.testing.Mlir;
import dev.stride.testing.Runs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds each affine subscript against the address that generated arithmetic computes. The accesses
 * never run, so the addresses may be anything.
 */
class SubscriptsTest {
  private static final String[] TYPES = {"i8", "i32", "i64", "i64", "index"};
  private static final long[] NUMBERS = {
    0, 1, 2, 3, 4, 7, 8, -1, -2, -3, 31, 32, 62, 100, 1L << 32, 6364136223846793005L
  };
  private static final long[] ARGUMENTS = {
    0, 1, 5, -1, -7, 127, 1L << 31, (1L << 33) + 3, Long.MAX_VALUE, Long.MIN_VALUE
  };
  private static final String[] OPERATORS =
      "addi addi subi muli muli ori shli shrsi shrui divsi divui remsi remui andi".split(" ");

  /** Writes one function, half of whose arithmetic stands before its loops. */
  private static final class Generator {
    private final Random random;
    private final StringBuilder text = new StringBuilder();
    private final Map<String, List<String>> values = new HashMap<>();
    private int names;

    Generator(Random random) {
      this.random = random;
      Map.of("i8", "%a", "i32", "%b", "i64", "%c", "index", "%d")
          .forEach((type, name) -> values.put(type, new ArrayList<>(List.of(name))));
    }

    String define(String type, String definition) {
      text.append("%v" + names + " = " + definition + "\n");
      return remember(type, "%v" + names++);
    }

    String remember(String type, String name) {
      values.get(type).add(name);
      return name;
    }

    String recent(String type) {
      List<String> all = values.get(type);
      return all.get(all.size() - 1 - random.nextInt(Math.min(3, all.size())));
    }

    static int width(String type) {
      return type.equals("index") ? 64 : Integer.parseInt(type.substring(1));
    }

    String constant(String type, boolean divides) {
      long number = IntegerType.of(width(type)).wrap(NUMBERS[random.nextInt(NUMBERS.length)]);
      text.append(
          "%k"
              + names
              + " = arith.constant "
              + ((divides && (number == 0 || number == -1)) ? 2 : number)
              + " : "
              + type
              + "\n");
      return "%k" + names++;
    }

    String convert(String from, String to) {
      boolean signed = random.nextBoolean();
      String name =
          (from.equals("index") || to.equals("index"))
              ? (signed ? "index_cast" : "index_castui")
              : width(from) > width(to) ? "trunci" : signed ? "extsi" : "extui";
      return from.equals(to)
          ? recent(to)
          : define(to, "arith.%s %s : %s to %s".formatted(name, recent(from), from, to));
    }

    void arithmetic(int count) {
      String type = TYPES[random.nextInt(TYPES.length)];
      for (int step = 0; step < count; step++) {
        String operator = OPERATORS[random.nextInt(OPERATORS.length)];
        boolean divides = operator.matches("div.*|rem.*");
        String right =
            (divides || operator.startsWith("sh") || random.nextBoolean())
                ? constant(type, divides)
                : recent(type);
        String flag =
            (operator.matches("add.|sub.|mul.|shl.") && random.nextInt(3) == 0)
                ? " overflow<nsw>"
                : "";
        define(type, "arith.%s %s, %s%s : %s".formatted(operator, recent(type), right, flag, type));
        if (random.nextBoolean()) {
          String next = TYPES[random.nextInt(TYPES.length)];
          convert(type, next);
          type = next;
        }
      }
      convert(type, "i64");
    }

    String function(String name) {
      arithmetic(random.nextInt(4));
      text.append(
          "affine.for %i = "
              + (random.nextInt(4) * 2 - 2)
              + " to 6 step "
              + (1 + random.nextInt(2))
              + " {\n");
      text.append("affine.for %j = 0 to " + (random.nextBoolean() ? "3" : "%bound") + " {\n");
      remember("index", "%i");
      remember("index", "%j");
      define(
          "index",
          "affine.apply affine_map<(d0, d1) -> (d0 floordiv 2 + d1 * 3 + d0 mod 4)>(%i, %j)");
      List.of("i8", "i32", "i64").forEach(type -> convert("index", type));
      arithmetic(random.nextInt(4));
      return """
          func.func @%s(%%a: i8, %%b: i32, %%c: i64, %%d: index, %%bound: index, %%never: i1) {
          %%p = llvm.mlir.zero : !llvm.ptr
          %s%%g = llvm.getelementptr %%p[%s, %s] : (!llvm.ptr, i64, i8) -> !llvm.ptr, !llvm.array<%s x i16>
          scf.if %%never { %%x = llvm.load %%g : !llvm.ptr -> i16 }
          scf.execute_region { scf.yield }
          } }
          return
          }
          """
          .formatted(
              name,
              text,
              recent("i64"),
              random.nextBoolean() ? "%a" : recent("i8"),
              1 + random.nextInt(3));
    }
  }

  /** Compares at the region that follows the access. */
  private static final class Check implements Tracer {
    private final Operation load;
    private final AffineValueMap subscript;
    int comparisons;
    final List<String> faults = new ArrayList<>();

    Check(Operation load, AffineValueMap subscript) {
      this.load = load;
      this.subscript = subscript;
    }

    @Override
    public void entered(Block block, StackFrame frame) {
      if (block.parent().parentOp() == load.parentOp().nextNode()
          && frame.valueOf(load.operand(0)) instanceof Pointer address) {
        comparisons++;
        if (2 * evaluate(subscript.map().result(0), frame) != address.address()) {
          faults.add(subscript.map() + " at " + address);
        }
      }
    }

    private long evaluate(AffineExpression expression, StackFrame frame) {
      if (expression instanceof AffineExpression.Literal literal) {
        return literal.value();
      } else if (expression instanceof AffineExpression.Binary binary) {
        long left = evaluate(binary.left(), frame);
        long right = evaluate(binary.right(), frame);
        return switch (binary.operator()) {
          case ADD -> left + right;
          case MULTIPLY -> left * right;
          case FLOOR_DIVIDE -> Math.floorDiv(left, right);
          case CEILING_DIVIDE -> -Math.floorDiv(-left, right);
          case MODULO -> Math.floorMod(left, right);
        };
      }
      return ((Bits)
              frame.valueOf(subscript.operands().get(subscript.map().positionOf(expression))))
          .value();
    }
  }

  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("seeds", 3));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aSubscriptGivesTheAddress(int seed) {
    Random random = new Random(seed);
    int checked = 0;
    for (int count = 0; count < 600; count++) {
      String ir = new Generator(random).function("f");
      checked += comparisons(ir, random) > 0 ? 1 : 0;
      String raised = Core.ir(ir, "llvm-to-affine-access");
      assertThat(Core.ir(raised, "")).isEqualTo(raised);
    }
    assertThat(checked).isGreaterThan(100);
  }

  private static int comparisons(String ir, Random random) {
    IrModule module = Mlir.read(ir);
    Operation function = module.functions().get(0);
    List<Operation> loads = new ArrayList<>();
    function.body().walk(op -> loads.addAll(op.kind() == LoadOp.KIND ? List.of(op) : List.of()));
    Budget budget = module.context().budget();
    try (AffineAddresses addresses =
        new AffineAddresses(
            function, DataLayouts.of(function, budget), new AnalysisManager(budget), () -> false)) {
      if (!(addresses.of(loads.get(0)) instanceof AffineAddresses.Element element)) {
        return 0;
      }
      Check check = new Check(loads.get(0), element.subscript());
      Runs runs = new Runs(module);
      for (int run = 0; run < 20; run++) {
        List<RuntimeValue> arguments = new ArrayList<>();
        IntStream.of(8, 32, 64, 64)
            .forEach(
                width ->
                    arguments.add(Bits.of(ARGUMENTS[random.nextInt(ARGUMENTS.length)], width)));
        arguments.addAll(List.of(new Bits(2), new Bits(0)));
        runs.run(function, arguments, check);
      }
      assertThat(check.faults).as(ir).isEmpty();
      return check.comparisons;
    }
  }
}
