package dev.stride.dependence;

import static dev.stride.dependence.RandomView.BUFFER;
import static dev.stride.dependence.RandomView.DYNAMIC;

import dev.stride.core.support.Lists;
import dev.stride.dependence.RandomView.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes two loops that access views of arguments and allocations, and a caller for them. */
final class RandomViewNest {
  static final int TRIPS = 3;

  private static final List<Long> SHAPE = List.of(8L, BUFFER / 8L);
  private static final Layout WHOLE = Layout.identity(SHAPE);

  private final Random random;
  private final RandomViews views;
  private final List<RandomView> pool = new ArrayList<>();

  private RandomViewNest(Random random, boolean isDynamic) {
    this.random = random;
    this.views = new RandomViews(random, isDynamic);
  }

  /**
   * Returns a module of {@code @f} and its caller.
   *
   * @param isDynamic whether sizes and strides may be arguments
   * @param aliases whether the caller passes one buffer twice
   */
  static String generate(Random random, boolean isDynamic, boolean aliases) {
    RandomViewNest nest = new RandomViewNest(random, isDynamic);
    Layout type =
        nest.views.oneOf(
            List.of(WHOLE, Layout.identity(List.of(DYNAMIC, DYNAMIC)), Layout.dynamic(2)));
    type = isDynamic ? type : WHOLE;
    nest.writeLoops(type, isDynamic && random.nextBoolean() ? "%d" + TRIPS : "" + TRIPS);
    return """
        func.func @f(%A: TYPE, %B: TYPE, %bytes: memref<BYTESxi8>, PARAMETERS) {
        %x = arith.constant 1 : i32
        %zero = arith.constant 0 : index
        BODY
        return
        }
        func.func @main() {
        %a = memref.alloc() : WHOLE
        %b = memref.alloc() : WHOLE
        %bytes = memref.alloc() : memref<BYTESxi8>
        %A = memref.cast %a : WHOLE to TYPE
        %B = memref.cast SECOND : WHOLE to TYPE
        CONSTANTS
        func.call @f(%A, %B, %bytes, NUMBERS) : (TYPE, TYPE, memref<BYTESxi8>, INDICES) -> ()
        return
        }
        """
        .replace("TYPE", type.toString())
        .replace("WHOLE", WHOLE.toString())
        .replace("BYTES", "" + 4 * BUFFER)
        .replace("SECOND", aliases ? "%a" : "%b")
        .replace("PARAMETERS", forEachNumber("%d#: index", ", "))
        .replace("CONSTANTS", forEachNumber("%d# = arith.constant # : index", "\n"))
        .replace("NUMBERS", forEachNumber("%d#", ", "))
        .replace("INDICES", forEachNumber("index", ", "))
        .replace("BODY", nest.views.text);
  }

  private static String forEachNumber(String pattern, String separator) {
    return IntStream.range(0, RandomViews.ARGUMENTS)
        .mapToObj(number -> pattern.replace("#", "" + number))
        .collect(Collectors.joining(separator));
  }

  private void writeLoops(Layout type, String trips) {
    if (random.nextInt(6) > 0) {
      pool.add(RandomView.contiguous("%A", type, SHAPE, true));
    }
    if (random.nextInt(4) == 0) {
      pool.add(RandomView.contiguous("%B", type, SHAPE, true));
    }
    boolean usesBytes = pool.isEmpty();
    addViews(usesBytes);
    for (String counter : List.of("%i", "%j")) {
      views.text.append("affine.for " + counter + " = 0 to " + trips + " {\n");
      views.counters.add(counter);
      addViews(usesBytes);
      if (counter.equals("%j") || random.nextInt(4) == 0) {
        access(true);
        access(random.nextInt(4) == 0);
      }
    }
    views.text.append("}\n}");
  }

  private void addViews(boolean usesBytes) {
    if (usesBytes) {
      pool.add(views.ofBytes());
    }
    if (random.nextInt(6) == 0) {
      String name =
          views.define("memref.%s() : %s", views.oneOf(List.of("alloc", "alloca")), WHOLE);
      pool.add(RandomView.contiguous(name, WHOLE, SHAPE, true));
    }
    for (int count = random.nextInt(4); count > 0; count--) {
      pool.add(views.derive(recent()));
    }
  }

  private RandomView recent() {
    return random.nextBoolean() ? pool.get(pool.size() - 1) : views.oneOf(pool);
  }

  private void access(boolean writes) {
    RandomView view = recent();
    int form = random.nextInt(5);
    if (form == 0 && writes) {
      copyTo(view);
      return;
    }
    // A vector may run on into the next row.
    String at =
        view.name() + Lists.map(view.sizes(), size -> views.index(size - 1)) + " : " + view.type();
    String vector =
        "vector<"
            + (view.rank() > 1 && random.nextInt(4) == 0 ? "2x" : "")
            + (2 + random.nextInt(2))
            + "xi32>";
    boolean isVector = form == 1 && view.type().strides().get(view.rank() - 1) == 1;
    if (!writes) {
      views.define(isVector ? "affine.vector_load %s, " + vector : "memref.load %s", at);
    } else if (isVector) {
      String lanes = views.define("arith.constant dense<1> : %s", vector);
      views.text.append("affine.vector_store " + lanes + ", " + at + ", " + vector + "\n");
    } else {
      views.text.append("affine.store %x, " + at + "\n");
    }
  }

  private void copyTo(RandomView target) {
    RandomView source =
        views.oneOf(pool.stream().filter(each -> each.rank() == target.rank()).toList());
    List<Long> sizes =
        IntStream.range(0, target.rank())
            .mapToObj(
                at ->
                    1
                        + random.nextLong(
                            Math.min(3, Math.min(source.sizes().get(at), target.sizes().get(at)))))
            .toList();
    RandomView from = views.subview(source, sizes, false);
    RandomView to = views.subview(target, sizes, false);
    views.text.append(
        "memref.copy %s, %s : %s to %s\n"
            .formatted(from.name(), to.name(), from.type(), to.type()));
  }
}
