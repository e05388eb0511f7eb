package dev.stride.mlir;

import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** Generates functions that move the lanes of vectors about, and a {@code main} that calls them. */
final class RandomVectorProgram {
  private static final String TENSOR = "tensor<5x6xi32>";

  private record Vector(String name, List<Integer> shape) {
    String type() {
      return typeOf(shape);
    }
  }

  private final Random random;
  private final StringBuilder body = new StringBuilder();
  private final List<Vector> values = new ArrayList<>();
  private String tensor = "%t";
  private int names;

  private RandomVectorProgram(Random random) {
    this.random = random;
    values.addAll(
        List.of(
            new Vector("%s", List.of()),
            new Vector("%a", List.of(4)),
            new Vector("%b", List.of(2, 3, 2))));
  }

  static String generate(int seed, int functions) {
    Random random = new Random(seed);
    StringBuilder module = new StringBuilder();
    StringBuilder main =
        new StringBuilder(
            """
            func.func @main() {
            %%s = arith.constant -5 : i32
            %%a = arith.constant dense<%s> : vector<4xi32>
            %%b = arith.constant dense<%s> : vector<2x3x2xi32>
            %%t = arith.constant dense<%s> : %s
            """
                .formatted(
                    literal(List.of(4), random),
                    literal(List.of(2, 3, 2), random),
                    literal(List.of(5, 6), random),
                    TENSOR));
    for (int number = 0; number < functions; number++) {
      module.append(
          "func.func @f%d(%%s: i32, %%a: vector<4xi32>, %%b: vector<2x3x2xi32>, %%t: %s) {\n%sreturn }\n"
              .formatted(number, TENSOR, new RandomVectorProgram(random).body()));
      main.append(
          "call @f%d(%%s, %%a, %%b, %%t) : (i32, vector<4xi32>, vector<2x3x2xi32>, %s) -> ()\n"
              .formatted(number, TENSOR));
    }
    return module.append(main).append("return }\n").toString();
  }

  private static String typeOf(List<Integer> shape) {
    return shape.isEmpty()
        ? "i32"
        : shape.stream().map(size -> size + "x").collect(Collectors.joining("", "vector<", "i32>"));
  }

  private static String literal(List<Integer> shape, Random random) {
    return shape.isEmpty()
        ? Integer.toString(random.nextInt(1000))
        : Lists.tabulate(shape.get(0), at -> literal(shape.subList(1, shape.size()), random))
            .toString();
  }

  private String body() {
    for (int step = 0; step < 8; step++) {
      Vector source = values.get(Math.max(0, values.size() - 1 - random.nextInt(3)));
      switch (source.shape.isEmpty() ? 0 : random.nextInt(11)) {
        case 0 -> broadcast(source);
        case 1, 2 -> extract(source);
        case 3 -> insert(source);
        case 4 -> transpose(source);
        case 5 -> reshape(source);
        case 6 -> slice(source);
        case 7 -> insertSlice(source);
        case 8 -> shuffle(source);
        case 9 -> transfer();
        default -> some(source.shape);
      }
    }
    for (Vector shown : values.subList(values.size() - 2, values.size())) {
      body.append("vector.print %s : %s\n".formatted(shown.name, shown.type()));
    }
    return body.toString();
  }

  private String emit(String text) {
    String name = "%v" + names++;
    body.append(name).append(" = ").append(text).append('\n');
    return name;
  }

  private Vector define(List<Integer> shape, String text) {
    Vector result = new Vector(emit(text), shape);
    values.add(result);
    return result;
  }

  /** Returns an earlier value of this shape, or a new constant or splat. */
  private Vector some(List<Integer> shape) {
    List<Vector> known = values.stream().filter(each -> each.shape.equals(shape)).toList();
    if (shape.isEmpty() || (!known.isEmpty() && random.nextBoolean())) {
      return known.get(random.nextInt(known.size()));
    }
    return define(
        shape,
        random.nextBoolean()
            ? "vector.broadcast %s : i32 to " + typeOf(shape)
            : "arith.constant dense<" + literal(shape, random) + "> : " + typeOf(shape));
  }

  private void convert(String op, Vector source, String details, List<Integer> shape) {
    define(
        shape,
        "vector.%s %s%s : %s to %s"
            .formatted(op, source.name, details, source.type(), typeOf(shape)));
  }

  private void broadcast(Vector source) {
    List<Integer> shape = new ArrayList<>(Lists.map(source.shape, size -> size == 1 ? 2 : size));
    if (shape.size() < 3) {
      shape.add(0, 1 + random.nextInt(3));
    }
    convert("broadcast", source, "", shape);
  }

  private List<Integer> position(Vector vector) {
    return Lists.tabulate(
        1 + random.nextInt(vector.shape.size()), at -> random.nextInt(vector.shape.get(at)));
  }

  private void extract(Vector source) {
    List<Integer> position = position(source);
    List<Integer> shape = source.shape.subList(position.size(), source.shape.size());
    define(
        shape,
        "vector.extract %s%s : %s from %s"
            .formatted(source.name, position, typeOf(shape), source.type()));
  }

  private void insert(Vector dest) {
    List<Integer> position = position(dest);
    Vector part = some(dest.shape.subList(position.size(), dest.shape.size()));
    define(
        dest.shape,
        "vector.insert %s, %s%s : %s into %s"
            .formatted(part.name, dest.name, position, part.type(), dest.type()));
  }

  private void transpose(Vector source) {
    List<Integer> order = new ArrayList<>(Lists.tabulate(source.shape.size(), at -> at));
    Collections.shuffle(order, random);
    convert("transpose", source, ", " + order, Lists.map(order, source.shape::get));
  }

  private void reshape(Vector source) {
    int count = source.shape.stream().reduce(1, (left, right) -> left * right);
    int rows = 1 + random.nextInt(4);
    convert(
        "shape_cast", source, "", count % rows == 0 ? List.of(rows, count / rows) : List.of(count));
  }

  private List<Integer> offsets(Vector whole, List<Integer> sizes) {
    return Lists.tabulate(
        sizes.size(), at -> random.nextInt(whole.shape.get(at) - sizes.get(at) + 1));
  }

  private void slice(Vector source) {
    List<Integer> sizes = Lists.map(source.shape, size -> 1 + random.nextInt(size));
    String details =
        " {offsets = %s, sizes = %s, strides = %s}"
            .formatted(offsets(source, sizes), sizes, Collections.nCopies(sizes.size(), 1));
    convert("extract_strided_slice", source, details, sizes);
  }

  private void insertSlice(Vector dest) {
    Vector part = some(Lists.map(dest.shape, size -> 1 + random.nextInt(size)));
    List<Integer> ones = Collections.nCopies(dest.shape.size(), 1);
    define(
        dest.shape,
        "vector.insert_strided_slice %s, %s {offsets = %s, strides = %s} : %s into %s"
            .formatted(
                part.name, dest.name, offsets(dest, part.shape), ones, part.type(), dest.type()));
  }

  private void shuffle(Vector source) {
    Vector other = some(source.shape);
    List<Integer> shape = new ArrayList<>(source.shape);
    shape.set(0, 1 + random.nextInt(3));
    List<Integer> mask =
        Lists.tabulate(shape.get(0), at -> random.nextInt(2 * source.shape.get(0)));
    define(
        shape,
        "vector.shuffle %s, %s %s : %s, %s"
            .formatted(source.name, other.name, mask, source.type(), other.type()));
  }

  /** Returns one of a few places, so that transfers often meet, and sometimes leave the tensor. */
  private String place() {
    return "[%s, %s]"
        .formatted(
            emit("arith.constant " + 2 * random.nextInt(2) + " : index"),
            emit("arith.constant " + 4 * random.nextInt(2) + " : index"));
  }

  private void transfer() {
    for (int step = 0; step < 4; step++) {
      String map = random.nextInt(5) == 0 ? " {permutation_map = affine_map<(i, j) -> (i)>}" : "";
      if (step == 3 || random.nextInt(3) == 0) {
        define(
            List.of(4),
            "vector.transfer_read %s%s, %%s%s : %s, vector<4xi32>"
                .formatted(tensor, place(), map, TENSOR));
      } else {
        tensor =
            emit(
                "vector.transfer_write %s, %s%s%s : vector<4xi32>, %s"
                    .formatted(some(List.of(4)).name, tensor, place(), map, TENSOR));
      }
    }
  }
}
