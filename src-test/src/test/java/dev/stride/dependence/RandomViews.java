package dev.stride.dependence;

import static dev.stride.dependence.RandomView.BUFFER;
import static dev.stride.dependence.RandomView.DYNAMIC;

import dev.stride.core.dialect.builtin.attribute.StridedLayout;
import dev.stride.core.support.Lists;
import dev.stride.dependence.RandomView.Layout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/** Writes random view operations. An argument {@code %dN} is N, which the analysis cannot know. */
final class RandomViews {
  static final int ARGUMENTS = 13;

  /** An operand or a static number, with what a type says of it. */
  private record Entry(String text, long inType) {}

  final StringBuilder text = new StringBuilder();

  /** The counters that offsets may use. Each is less than {@link RandomViewNest#TRIPS}. */
  final List<String> counters = new ArrayList<>();

  private final Random random;
  private final boolean isDynamic;
  private int values;

  RandomViews(Random random, boolean isDynamic) {
    this.random = random;
    this.isDynamic = isDynamic;
  }

  <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  String define(String format, Object... arguments) {
    String name = "%v" + values++;
    text.append(name)
        .append(" = ")
        .append(String.format(Locale.ROOT, format, arguments))
        .append('\n');
    return name;
  }

  private Entry entry(long number) {
    return isDynamic && number >= 0 && number < ARGUMENTS && random.nextInt(3) == 0
        ? new Entry("%d" + number, DYNAMIC)
        : new Entry(Long.toString(number), number);
  }

  private static List<String> texts(List<Entry> entries) {
    return Lists.map(entries, Entry::text);
  }

  /** Returns an index from 0 to {@code max}, which mostly depends on a counter. */
  String index(long max) {
    String counter = counters.isEmpty() ? (isDynamic ? "%d0" : "%zero") : oneOf(counters);
    long last = RandomViewNest.TRIPS - 1;
    String expression = Long.toString(random.nextLong(max + 1));
    if (max >= last && random.nextInt(6) > 0) {
      long step = 1 + random.nextLong(Math.min(4, max / last));
      expression = "d0 * " + step + " + " + random.nextLong(Math.min(2, max - step * last) + 1);
    } else if (random.nextBoolean()) {
      expression = "d0 mod " + (max + 1);
    }
    return define("affine.apply affine_map<(d0) -> (%s)>(%s)", expression, counter);
  }

  /** Returns a view of a memref, or that itself if the chosen operation does not apply. */
  RandomView derive(RandomView source) {
    return switch (random.nextInt(10)) {
      case 0 -> transpose(source);
      case 1 -> cast(source);
      case 2, 3 -> collapse(source);
      case 4, 5 -> expand(source);
      case 6 -> source.isAtBase() ? reinterpret(source) : source;
      default ->
          subview(source, Lists.map(source.sizes(), size -> 1 + random.nextLong(size)), true);
    };
  }

  RandomView subview(RandomView source, List<Long> sizes, boolean mayDrop) {
    List<String> offsets = new ArrayList<>();
    List<Entry> extents = new ArrayList<>();
    List<Entry> steps = new ArrayList<>();
    List<Long> typed = new ArrayList<>();
    List<Long> strides = new ArrayList<>();
    for (int at = 0; at < source.rank(); at++) {
      long room = source.sizes().get(at) - 1;
      long step = oneOf(List.of(1L, 1L, 1L, 1L, 1L, 2L, 2L, 0L));
      step = step * (sizes.get(at) - 1) > room || (step == 0 && !isDynamic) ? 1 : step;
      offsets.add(index(room - step * (sizes.get(at) - 1)));
      extents.add(mayDrop ? entry(sizes.get(at)) : new Entry("" + sizes.get(at), sizes.get(at)));
      steps.add(step == 0 ? new Entry("%d0", DYNAMIC) : entry(step));
      typed.add(StridedLayout.product(steps.get(at).inType, source.type().strides().get(at)));
      strides.add(step * source.strides().get(at));
    }
    int first = mayDrop && source.rank() > 1 && extents.get(0).inType == 1 ? 1 : 0;
    int rank = source.rank();
    Layout type =
        new Layout(
            Lists.map(extents, Entry::inType).subList(first, rank),
            typed.subList(first, rank),
            DYNAMIC,
            false);
    String name =
        define(
            "memref.subview %s%s %s %s : %s to %s",
            source.name(), offsets, texts(extents), texts(steps), source.type(), type);
    return new RandomView(
        name, type, sizes.subList(first, rank), strides.subList(first, rank), source.isAtBase());
  }

  private static List<Long> rotated(List<Long> list) {
    List<Long> copy = new ArrayList<>(list);
    Collections.rotate(copy, -1);
    return copy;
  }

  private RandomView transpose(RandomView source) {
    Layout old = source.type();
    Layout type = new Layout(rotated(old.shape()), rotated(old.strides()), old.offset(), false);
    String map =
        List.of("(a) -> (a)", "(a, b) -> (b, a)", "(a, b, c) -> (b, c, a)").get(source.rank() - 1);
    String name = define("memref.transpose %s %s : %s to %s", source.name(), map, old, type);
    return new RandomView(
        name, type, rotated(source.sizes()), rotated(source.strides()), source.isAtBase());
  }

  private RandomView cast(RandomView source) {
    Layout type = Layout.dynamic(source.rank());
    String name = define("memref.cast %s : %s to %s", source.name(), source.type(), type);
    return new RandomView(name, type, source.sizes(), source.strides(), source.isAtBase());
  }

  /** Returns a list in which others take the place of the first {@code count} numbers. */
  private static List<Long> spliced(List<Long> list, int count, Long... others) {
    return Stream.concat(Stream.of(others), list.stream().skip(count)).toList();
  }

  private RandomView collapse(RandomView source) {
    List<Long> sizes = source.sizes();
    if (source.rank() < 2
        || (sizes.get(0) > 1
            && sizes.get(1) > 1
            && source.strides().get(0) != source.strides().get(1) * sizes.get(1))) {
      return source;
    }
    Layout old = source.type();
    int inner = sizes.get(1) == 1 ? 0 : 1;
    List<Long> shape =
        spliced(old.shape(), 2, StridedLayout.product(old.shape().get(0), old.shape().get(1)));
    long stride = old.shape().get(1) == DYNAMIC ? DYNAMIC : old.strides().get(inner);
    Layout type =
        old.isIdentity()
            ? Layout.identity(shape)
            : new Layout(shape, spliced(old.strides(), 2, stride), old.offset(), false);
    String groups = source.rank() == 2 ? "[[0, 1]]" : "[[0, 1], [2]]";
    String name =
        define("memref.collapse_shape %s %s : %s into %s", source.name(), groups, old, type);
    return new RandomView(
        name,
        type,
        spliced(sizes, 2, sizes.get(0) * sizes.get(1)),
        spliced(source.strides(), 2, source.strides().get(inner)),
        source.isAtBase());
  }

  private RandomView expand(RandomView source) {
    long inner = 2L + random.nextInt(3);
    long outer = source.sizes().get(0) / inner;
    if (source.rank() == 3 || outer * inner != source.sizes().get(0)) {
      return source;
    }
    Layout old = source.type();
    boolean isStatic = old.shape().get(0) != DYNAMIC;
    Entry columns = isStatic ? new Entry("" + inner, inner) : entry(inner);
    List<Long> shape = spliced(old.shape(), 1, isStatic ? outer : DYNAMIC, columns.inType);
    List<Long> sizes = spliced(source.sizes(), 1, outer, inner);
    List<String> output = new ArrayList<>();
    for (int at = 0; at < sizes.size(); at++) {
      output.add(shape.get(at) == DYNAMIC ? opaque(sizes.get(at)) : "" + sizes.get(at));
    }
    long typed = old.strides().get(0);
    Layout type =
        old.isIdentity()
            ? Layout.identity(shape)
            : new Layout(
                shape,
                spliced(old.strides(), 1, StridedLayout.product(typed, columns.inType), typed),
                old.offset(),
                false);
    String groups = source.rank() == 1 ? "[[0, 1]]" : "[[0, 1], [2]]";
    String name =
        define(
            "memref.expand_shape %s %s output_shape %s : %s into %s",
            source.name(), groups, output, old, type);
    long stride = source.strides().get(0);
    return new RandomView(
        name, type, sizes, spliced(source.strides(), 1, stride * inner, stride), source.isAtBase());
  }

  private String opaque(long number) {
    if (!isDynamic) {
      return define("arith.constant %s : index", number);
    }
    return number < ARGUMENTS
        ? "%d" + number
        : define("affine.apply affine_map<()[s] -> (s + %s)>()[%%d0]", number);
  }

  /** Gives a memref or its base buffer rows that may overlap or run backwards. */
  private RandomView reinterpret(RandomView source) {
    String from = source.name() + " to";
    String fromType = source.type().toString();
    List<Long> sizes = List.of(3L + random.nextInt(2), 3L + random.nextInt(3));
    List<Long> strides =
        List.of(oneOf(List.of(1L, 2L, 5L, 6L, 8L, 12L, -6L)), oneOf(List.of(1L, 1L, 2L)));
    Entry offset =
        strides.get(0) < 0
            ? entry(24)
            : random.nextBoolean() ? entry(random.nextInt(8)) : new Entry(index(40), DYNAMIC);
    if (random.nextBoolean()) {
      String parts = "%m" + values++;
      text.append(
          "%s:%d = memref.extract_strided_metadata %s : %s -> memref<i32>%s\n"
              .formatted(
                  parts,
                  2 + 2 * source.rank(),
                  source.name(),
                  fromType,
                  ", index".repeat(1 + 2 * source.rank())));
      from = parts + "#0 to";
      fromType = "memref<i32>";
      offset = random.nextBoolean() ? offset : new Entry(parts + "#1", DYNAMIC);
    }
    List<Entry> extents = Lists.map(sizes, this::entry);
    List<Entry> steps = Lists.map(strides, this::entry);
    Layout type =
        new Layout(
            Lists.map(extents, Entry::inType),
            Lists.map(steps, Entry::inType),
            offset.inType,
            false);
    String name =
        define(
            "memref.reinterpret_cast %s offset: [%s], sizes: %s, strides: %s : %s to %s",
            from, offset.text, texts(extents), texts(steps), fromType, type);
    return new RandomView(name, type, sizes, strides, true);
  }

  /** Views some of the bytes of {@code %bytes}. */
  RandomView ofBytes() {
    String shift =
        define(
            "affine.apply affine_map<(d0) -> (d0 * %s)>(%s)",
            oneOf(List.of(2, 4, 48)), index(BUFFER / 16));
    List<Long> sizes = List.of(3L, 4L);
    Entry columns = entry(4);
    Layout type = Layout.identity(List.of(3L, columns.inType));
    String name =
        define(
            "memref.view %%bytes[%s][%s] : memref<%sxi8> to %s",
            shift, columns.inType == DYNAMIC ? columns.text : "", 4 * BUFFER, type);
    return RandomView.contiguous(name, type, sizes, false);
  }
}
