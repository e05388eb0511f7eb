package dev.stride.mlir;

import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Generates a program that builds tensors of {@code i32} from one another and prints them. Sizes
 * are hidden behind casts and constant operands at random, so that there is much to fold.
 */
final class RandomTensorProgram {
  /** A value, its sizes at run time, and those that its type gives, with -1 for an open one. */
  private record Tensor(String name, List<Integer> sizes, List<Integer> shape) {
    String type() {
      return typeOf(shape);
    }

    String typed() {
      return name + " : " + type();
    }

    int rank() {
      return sizes.size();
    }
  }

  private final Random random;
  private final boolean dropsDimensions;
  private final StringBuilder text = new StringBuilder();
  private final List<Tensor> tensors = new ArrayList<>();
  private int names;

  private RandomTensorProgram(int seed, boolean dropsDimensions) {
    this.dropsDimensions = dropsDimensions;
    random = new Random(seed);
  }

  /** mlir-opt crashes as it bufferizes some slices that drop a dimension, so those are optional. */
  static String generate(int seed, int length, boolean dropsDimensions) {
    RandomTensorProgram program = new RandomTensorProgram(seed, dropsDimensions);
    program.tensors.add(program.fresh(List.of(3, 4)));
    for (int count = 0; count < length; count++) {
      Tensor next = program.next(program.pick());
      program.tensors.add(next);
      if (program.random.nextInt(3) == 0) {
        program.print(next);
      }
    }
    return "func.func private @printMemrefI32(tensor<*xi32> {bufferization.access = \"read\"})\n"
        + "func.func private @hide(%x: index) -> index { return %x : index }\n"
        + ("func.func @main() {\n" + program.text + "return\n}\n");
  }

  private static String typeOf(List<Integer> shape) {
    return shape.stream()
        .map(size -> (size < 0 ? "?" : size) + "x")
        .collect(Collectors.joining("", "tensor<", "i32>"));
  }

  @SuppressWarnings("AnnotateFormatMethod") // Every run checks the formats.
  private String define(String format, Object... arguments) {
    String name = "%v" + names++;
    text.append(name).append(" = ").append(format.formatted(arguments)).append('\n');
    return name;
  }

  private Tensor define(
      List<Integer> sizes, List<Integer> shape, String format, Object... arguments) {
    return new Tensor(define(format.replace("TYPE", typeOf(shape)), arguments), sizes, shape);
  }

  /** Prefers the latest tensors, so that chains form. */
  private Tensor pick() {
    return tensors.get(Math.max(0, tensors.size() - 1 - random.nextInt(1 + random.nextInt(4))));
  }

  private String index(int number) {
    String constant = define("arith.constant %d : index", number);
    return random.nextInt(4) > 0
        ? constant
        : define("func.call @hide(%s) : (index) -> index", constant);
  }

  private String scalar() {
    return define("arith.constant %d : i32", random.nextInt(3));
  }

  private List<Integer> vague(List<Integer> sizes) {
    return sizes.stream().map(size -> random.nextInt(3) == 0 ? -1 : size).toList();
  }

  /** Lists numbers, with an operand wherever the shape has -1. */
  private String list(List<Integer> numbers, List<Integer> shape) {
    return Lists.tabulate(
            numbers.size(), at -> shape.get(at) < 0 ? index(numbers.get(at)) : numbers.get(at))
        .toString();
  }

  private String list(List<Integer> numbers) {
    return list(numbers, vague(numbers));
  }

  private String dynamicSizes(List<Integer> sizes, List<Integer> shape) {
    return IntStream.range(0, sizes.size())
        .filter(at -> shape.get(at) < 0)
        .mapToObj(at -> index(sizes.get(at)))
        .collect(Collectors.joining(", "));
  }

  private Tensor empty(List<Integer> sizes, List<Integer> shape) {
    return define(sizes, shape, "tensor.empty(%s) : TYPE", dynamicSizes(sizes, shape));
  }

  private Tensor cast(Tensor tensor, List<Integer> shape) {
    return define(tensor.sizes, shape, "tensor.cast %s to TYPE", tensor.typed());
  }

  private String counters(int rank) {
    return IntStream.range(0, rank)
        .mapToObj(at -> "%i" + at + ": index")
        .collect(Collectors.joining(", "));
  }

  private Tensor fresh(List<Integer> sizes) {
    List<Integer> shape = vague(sizes);
    int count = sizes.stream().reduce(1, Math::multiplyExact);
    return switch (random.nextInt(5)) {
      case 0 ->
          define(
              sizes,
              shape,
              "linalg.fill ins(%s : i32) outs(%s) -> TYPE",
              scalar(),
              empty(sizes, shape).typed());
      case 1 -> define(sizes, sizes, "tensor.splat %s : TYPE", scalar());
      case 2 -> define(sizes, sizes, "arith.constant dense<%d> : TYPE", random.nextInt(3));
      case 3 ->
          define(
              sizes,
              sizes,
              "tensor.from_elements %s : TYPE",
              String.join(", ", Lists.<String>tabulate(count, at -> scalar())));
      default ->
          define(
              sizes,
              shape,
              "tensor.generate %s { ^bb0(%s): %%at = affine.apply affine_map<(a, b) -> (a * 10 + b)>(%%i0, %%i%d)"
                  + " %%x = arith.index_cast %%at : index to i32 tensor.yield %%x : i32 } : TYPE",
              dynamicSizes(sizes, shape),
              counters(sizes.size()),
              sizes.size() - 1);
    };
  }

  private Tensor next(Tensor tensor) {
    boolean isSmall =
        tensor.rank() < 4 && tensor.sizes.stream().reduce(1, Math::multiplyExact) < 30;
    return switch (random.nextInt(isSmall ? 14 : 9)) {
      case 0 -> fresh(Lists.tabulate(1 + random.nextInt(3), at -> 1 + random.nextInt(4)));
      case 1 -> cast(tensor, vague(tensor.sizes));
      case 2, 3 -> slice(tensor);
      case 4 -> tensor.rank() > 1 ? collapse(tensor) : expand(tensor);
      case 5 -> transpose(tensor);
      case 6 -> moveElement(tensor);
      case 7, 8 -> combine(tensor);
      case 9 -> pad(tensor);
      case 10 -> concat(tensor);
      case 11 -> broadcast(tensor);
      default -> expand(tensor);
    };
  }

  /** Extracts a slice, and perhaps inserts it or another one at the same place. */
  private Tensor slice(Tensor whole) {
    boolean isFull = random.nextInt(4) == 0;
    List<Integer> offsets = Lists.map(whole.sizes, size -> isFull ? 0 : random.nextInt(size));
    List<Integer> strides = Lists.map(whole.sizes, size -> isFull ? 1 : 1 + random.nextInt(2));
    List<Integer> sizes =
        Lists.tabulate(
            whole.rank(), at -> 1 + (whole.sizes.get(at) - 1 - offsets.get(at)) / strides.get(at));
    List<Integer> shape = vague(sizes);
    String slice = list(offsets) + list(sizes, shape) + list(strides);
    int dropped = dropsDimensions && whole.rank() > 1 && shape.get(0) == 1 ? 1 : 0;
    List<Integer> partSizes = sizes.subList(dropped, sizes.size());
    List<Integer> partShape = shape.subList(dropped, shape.size());
    Function<Tensor, Tensor> extract =
        from ->
            define(
                partSizes,
                partShape,
                "tensor.extract_slice %s%s : %s to TYPE",
                from.name,
                slice,
                from.type());
    Tensor result = whole;
    for (int count = random.nextInt(3); count > 0; count--) {
      Tensor part =
          random.nextBoolean() ? extract.apply(result) : cast(fresh(partSizes), partShape);
      result =
          define(
              whole.sizes,
              whole.shape,
              "tensor.insert_slice %s into %s%s : %s into TYPE",
              part.name,
              result.name,
              slice,
              part.type());
    }
    return result.equals(whole) || random.nextInt(3) == 0 ? extract.apply(result) : result;
  }

  /** Returns the groups that join the dimensions {@code at} and {@code at + 1} of so many. */
  private static List<List<Integer>> groups(int rank, int at) {
    return Lists.tabulate(
        rank - 1, each -> each == at ? List.of(at, at + 1) : List.of(each < at ? each : each + 1));
  }

  private static List<Integer> spliced(List<Integer> list, int at, int count, Integer... others) {
    List<Integer> result = new ArrayList<>(list);
    result.subList(at, at + count).clear();
    result.addAll(at, List.of(others));
    return result;
  }

  private Tensor collapse(Tensor tensor) {
    int at = random.nextInt(tensor.rank() - 1);
    int size = tensor.sizes.get(at) * tensor.sizes.get(at + 1);
    boolean isOpen = tensor.shape.subList(at, at + 2).contains(-1);
    return define(
        spliced(tensor.sizes, at, 2, size),
        spliced(tensor.shape, at, 2, isOpen ? -1 : size),
        "tensor.collapse_shape %s %s : %s into TYPE",
        tensor.name,
        groups(tensor.rank(), at),
        tensor.type());
  }

  private Tensor expand(Tensor tensor) {
    int at = random.nextInt(tensor.rank());
    int size = tensor.sizes.get(at);
    int factor = size % 2 == 0 && random.nextBoolean() ? 2 : size % 3 == 0 ? 3 : 1;
    List<Integer> sizes = spliced(tensor.sizes, at, 1, factor, size / factor);
    List<Integer> shape =
        spliced(tensor.shape, at, 1, factor, tensor.shape.get(at) < 0 ? -1 : size / factor);
    return define(
        sizes,
        shape,
        "tensor.expand_shape %s %s output_shape %s : %s into TYPE",
        tensor.name,
        groups(sizes.size(), at),
        list(sizes, shape),
        tensor.type());
  }

  private Tensor transpose(Tensor tensor) {
    List<Integer> permutation = Lists.tabulate(tensor.rank(), at -> at);
    Collections.shuffle(permutation, random);
    Tensor out =
        empty(Lists.map(permutation, tensor.sizes::get), Lists.map(permutation, tensor.shape::get));
    return define(
        out.sizes,
        out.shape,
        "linalg.transpose ins(%s) outs(%s) permutation = %s",
        tensor.typed(),
        out.typed(),
        permutation);
  }

  private Tensor broadcast(Tensor tensor) {
    int at = random.nextInt(tensor.rank() + 1);
    Tensor out = empty(spliced(tensor.sizes, at, 0, 2), spliced(tensor.shape, at, 0, 2));
    return define(
        out.sizes,
        out.shape,
        "linalg.broadcast ins(%s) outs(%s) dimensions = [%d]",
        tensor.typed(),
        out.typed(),
        at);
  }

  private List<String> subscripts(Tensor tensor) {
    return Lists.map(tensor.sizes, size -> index(random.nextInt(size)));
  }

  /** Inserts an element or a size of the tensor into it. */
  private Tensor moveElement(Tensor tensor) {
    String element =
        random.nextBoolean()
            ? define("tensor.extract %s%s : %s", tensor.name, subscripts(tensor), tensor.type())
            : define(
                "arith.index_cast %s : index to i32",
                define(
                    "tensor.dim %s, %s : %s",
                    tensor.name, index(random.nextInt(tensor.rank())), tensor.type()));
    return define(
        tensor.sizes,
        tensor.shape,
        "tensor.insert %s into %s%s : TYPE",
        element,
        tensor.name,
        subscripts(tensor));
  }

  private Tensor combine(Tensor tensor) {
    Tensor other = fresh(tensor.sizes);
    String identity =
        Lists.tabulate(tensor.rank(), at -> "d" + at).toString().replaceAll("[]\\[]", "");
    String head =
        "linalg.generic {indexing_maps = [MAP, MAP], iterator_types = %s}"
            .replace("MAP", "affine_map<(%1$s) -> (%1$s)>".formatted(identity))
            .formatted(Collections.nCopies(tensor.rank(), "\"parallel\""));
    String format =
        switch (random.nextInt(5)) {
          case 0 -> "linalg.copy ins(%s) outs(%s) -> TYPE";
          case 1 -> "linalg.sub ins(%5$s, %3$s : %4$s, TYPE) outs(%2$s) -> TYPE";
          default ->
              head
                  + " ins(%s) outs(%s) { ^bb0(%%in: i32, %%out: i32): %%sum = arith.addi %%in, %%out : i32 linalg.yield %%"
                  + List.of("in", "out", "sum").get(random.nextInt(3))
                  + " : i32 } -> TYPE";
        };
    return define(
        other.sizes,
        other.shape,
        format,
        tensor.typed(),
        other.typed(),
        other.name,
        tensor.type(),
        tensor.name);
  }

  private Tensor pad(Tensor tensor) {
    List<Integer> low = Lists.map(tensor.sizes, size -> random.nextInt(2));
    List<Integer> high = Lists.map(tensor.sizes, size -> random.nextInt(2));
    List<Integer> sizes =
        Lists.tabulate(tensor.rank(), at -> low.get(at) + tensor.sizes.get(at) + high.get(at));
    List<Integer> shape =
        Lists.tabulate(
            tensor.rank(),
            at -> tensor.shape.get(at) < 0 || random.nextInt(4) == 0 ? -1 : sizes.get(at));
    return define(
        sizes,
        shape,
        "tensor.pad %s low%s high%s { ^bb0(%s): tensor.yield %s : i32 } : %s to TYPE",
        tensor.name,
        list(low, shape),
        list(high, shape),
        counters(tensor.rank()),
        scalar(),
        tensor.type());
  }

  private Tensor concat(Tensor tensor) {
    int at = random.nextInt(tensor.rank());
    Tensor other = fresh(spliced(tensor.sizes, at, 1, 2));
    List<Integer> sizes = spliced(tensor.sizes, at, 1, tensor.sizes.get(at) + 2);
    return define(
        sizes,
        sizes,
        "tensor.concat dim(%d) %s, %s : (%s, %s) -> TYPE",
        at,
        tensor.name,
        other.name,
        tensor.type(),
        other.type());
  }

  /** Prints a copy, since the runner would show the strides that bufferization chose. */
  private void print(Tensor tensor) {
    String buffer = define("bufferization.alloc_tensor() : %s", typeOf(tensor.sizes));
    Tensor copy =
        define(
            tensor.sizes,
            tensor.sizes,
            "linalg.copy ins(%s) outs(%s : TYPE) -> TYPE",
            tensor.typed(),
            buffer);
    String unranked = define("tensor.cast %s to tensor<*xi32>", copy.typed());
    text.append("func.call @printMemrefI32(%s) : (tensor<*xi32>) -> ()\n".formatted(unranked));
  }
}
