package dev.stride.access;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * Writes MLIR functions that reach two buffers through trees of selects, ifs and links, and give a
 * checksum of what they loaded and of the buffers. Only a null side makes a run undefined.
 */
@SuppressWarnings("AnnotateFormatMethod") // Every run checks the formats.
final class RandomSelects {
  private static final String POINTER = "!llvm.ptr";
  private static final String VIEW = "memref<?xi32>";

  /** How far an address may be from the middle of its buffer, in elements. */
  private static final int REACH = 24;

  static final String SUPPORT =
      """
      func.func private @clear(%m: memref<64xi32>, %from: i32) {
        affine.for %i = 0 to 64 {
          %k = arith.index_cast %i : index to i32
          %x = arith.addi %k, %from : i32
          affine.store %x, %m[%i] : memref<64xi32>
        }
        return
      }
      func.func private @sum(%m: memref<64xi32>, %start: i32) -> i32 {
        %factor = arith.constant 31 : i32
        %r = affine.for %i = 0 to 64 iter_args(%s = %start) -> i32 {
          %x = affine.load %m[%i] : memref<64xi32>
          %t = arith.muli %s, %factor : i32
          %u = arith.addi %t, %x : i32
          affine.yield %u : i32
        }
        return %r : i32
      }
      """;

  /** {@code reach} bounds an index, or the distance of an address from the middle. */
  private record Named(String name, String type, int reach) {}

  private final Random random;
  private final boolean hasNulls;
  private final StringBuilder text = new StringBuilder();
  private final List<Named> visible = new ArrayList<>();
  private int names;
  private int depth;

  private RandomSelects(Random random, boolean hasNulls) {
    this.random = random;
    this.hasNulls = hasNulls;
  }

  static String generate(String name, Random random, boolean hasNulls) {
    RandomSelects function = new RandomSelects(random, hasNulls);
    function.start();
    function.statements(14);
    return """
        func.func @%s(%%c: i1, %%d: i1, %%e: i1, %%n: i2) -> i32 {
        %s%%last = affine.load %%total[] : memref<i32>
        %%half = func.call @sum(%%a, %%last) : (memref<64xi32>, i32) -> i32
        %%all = func.call @sum(%%b, %%half) : (memref<64xi32>, i32) -> i32
        return %%all : i32
        }
        """
        .formatted(name, function.text);
  }

  private void start() {
    List.of("%c", "%d", "%e").forEach(name -> visible.add(new Named(name, "i1", 0)));
    line("%%three = arith.constant 3 : i32 %%total = memref.alloca() : memref<i32>");
    line("affine.store %%three, %%total[] : memref<i32>");
    line(
        "%%one = arith.constant 1 : i32 %%slot = llvm.alloca %%one x !llvm.ptr : (i32) -> !llvm.ptr");
    for (String buffer : List.of("%a", "%b")) {
      String first = define("i32", 0, "arith.constant %s : i32", buffer.equals("%a") ? 100 : 200);
      line("%s = memref.alloca() : memref<64xi32>", buffer);
      line("func.call @clear(%s, %s) : (memref<64xi32>, i32) -> ()", buffer, first);
      line("%1$sp = \"enzymexla.memref2pointer\"(%1$s) : (memref<64xi32>) -> !llvm.ptr", buffer);
      viewOf(
          new Named(
              define(
                  POINTER, 0, "llvm.getelementptr %sp[32] : (!llvm.ptr) -> !llvm.ptr, i32", buffer),
              POINTER,
              0));
    }
    line("llvm.store %s, %%slot : !llvm.ptr, !llvm.ptr", recent(POINTER).name);
    define("i64", 2, "arith.extsi %%n : i2 to i64");
    define("index", 2, "arith.index_cast %%n : i2 to index");
  }

  private void line(String format, Object... arguments) {
    text.append(format.formatted(arguments)).append('\n');
  }

  private String define(String type, int reach, String format, Object... arguments) {
    String name = "%v" + names++;
    line("%s = %s", name, format.formatted(arguments));
    visible.add(new Named(name, type, reach));
    return name;
  }

  private Named recent(String type) {
    List<Named> fitting = visible.stream().filter(each -> each.type.equals(type)).toList();
    int among = random.nextInt(3) == 0 ? fitting.size() : Math.min(2, fitting.size());
    return fitting.get(fitting.size() - 1 - random.nextInt(among));
  }

  private void statements(int most) {
    for (int count = random.nextInt(most + 1); count > 0; count--) {
      switch (random.nextInt(depth < 3 ? 17 : 12)) {
        case 0, 1 -> select(random.nextInt(3) == 0 ? VIEW : POINTER);
        case 2, 3 -> step();
        case 4 -> convert();
        case 5 -> index();
        case 6, 7 -> origin();
        case 8, 9, 10, 11 -> access();
        case 12, 13, 14, 15 -> conditional();
        default -> loop();
      }
    }
  }

  private void select(String type) {
    Named first = recent(type);
    Named second = recent(type);
    boolean isLlvm = type.equals(POINTER) && random.nextBoolean();
    define(
        type,
        Math.max(first.reach, second.reach),
        isLlvm ? "llvm.select %s, %s, %s : i1, %s" : "arith.select %s, %s, %s : %s",
        recent("i1").name,
        first.name,
        second.name,
        type);
  }

  private void step() {
    Named base = recent(POINTER);
    Named index = recent("i64");
    if (base.reach + 2 * index.reach + 1 <= REACH) {
      define(
          POINTER,
          base.reach + 2 * index.reach + 1,
          "llvm.getelementptr %s[%s, %s] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<2 x i32>",
          base.name,
          index.name,
          random.nextInt(2));
    }
  }

  private void viewOf(Named pointer) {
    define(
        VIEW,
        pointer.reach,
        "\"enzymexla.pointer2memref\"(%s) : (!llvm.ptr) -> %s",
        pointer.name,
        VIEW);
  }

  private void convert() {
    Named view = recent(VIEW);
    if (random.nextBoolean()) {
      viewOf(recent(POINTER));
    } else {
      define(
          POINTER,
          view.reach,
          "\"enzymexla.memref2pointer\"(%s) : (%s) -> !llvm.ptr",
          view.name,
          VIEW);
    }
  }

  /** What it reads is overwritten by each later load, so reading again would show. */
  private void index() {
    String read = define("i32", 0, "affine.load %%total[] : memref<i32>");
    String small = define("i32", 0, "arith.andi %s, %%three : i32", read);
    define("i64", 3, "arith.extsi %s : i32 to i64", small);
  }

  private void origin() {
    if (hasNulls && random.nextInt(3) == 0) {
      Named other = recent(POINTER);
      String nothing = "%v" + names++;
      line("%s = llvm.mlir.zero : !llvm.ptr", nothing);
      define(
          POINTER,
          other.reach,
          "arith.select %s, %s, %s : !llvm.ptr",
          recent("i1").name,
          other.name,
          nothing);
    } else if (random.nextInt(4) == 0) {
      line("llvm.store %s, %%slot : !llvm.ptr, !llvm.ptr", recent(POINTER).name);
    } else {
      define(POINTER, REACH, "llvm.load %%slot : !llvm.ptr -> !llvm.ptr");
    }
  }

  private void access() {
    String place = "%s[%s + 1] : %s".formatted(recent(VIEW).name, recent("index").name, VIEW);
    String pointer = (random.nextInt(8) == 0 ? "volatile " : "");
    switch (random.nextInt(5)) {
      case 0 -> line("affine.store %s, %s", recent("i32").name, place);
      case 1 -> observe(define("i32", 0, "affine.load %s", place));
      case 2 ->
          line(
              "llvm.store %s%s, %s : i32, !llvm.ptr",
              pointer, recent("i32").name, recent(POINTER).name);
      default ->
          observe(
              define("i32", 0, "llvm.load %s%s : !llvm.ptr -> i32", pointer, recent(POINTER).name));
    }
  }

  private void observe(String loaded) {
    if (random.nextInt(4) > 0) {
      String old = define("i32", 0, "affine.load %%total[] : memref<i32>");
      String scaled = define("i32", 0, "arith.muli %s, %%three : i32", old);
      line(
          "affine.store %s, %%total[] : memref<i32>",
          define("i32", 0, "arith.addi %s, %s : i32", scaled, loaded));
    }
  }

  private void conditional() {
    List<String> types = random.nextBoolean() ? List.of(POINTER) : List.of(VIEW, "i32", POINTER);
    String dialect = random.nextInt(3) == 0 ? "affine" : "scf";
    String guard =
        dialect.equals("scf")
            ? recent("i1").name
            : "affine_set<(d0) : (d0 - %s >= 0)>(%s)"
                .formatted(random.nextInt(2), recent("index").name);
    String name = "%v" + names++;
    line(
        "%s:%s = %s.if %s -> (%s) {", name, types.size(), dialect, guard, String.join(", ", types));
    List<Named> first = arm(dialect, types);
    line("else {");
    List<Named> second = arm(dialect, types);
    for (int at = 0; at < types.size(); at++) {
      visible.add(
          new Named(
              name + "#" + at, types.get(at), Math.max(first.get(at).reach, second.get(at).reach)));
    }
    if (random.nextBoolean()) {
      access();
    }
  }

  private List<Named> arm(String dialect, List<String> types) {
    int mark = visible.size();
    depth++;
    statements(2);
    if (random.nextInt(3) == 0) {
      index();
      step();
    }
    List<Named> yielded = types.stream().map(this::recent).toList();
    line(
        "%s.yield %s : %s }",
        dialect,
        yielded.stream().map(Named::name).collect(Collectors.joining(", ")),
        String.join(", ", types));
    leave(mark);
    return yielded;
  }

  private void leave(int mark) {
    depth--;
    visible.subList(mark, visible.size()).clear();
  }

  private void loop() {
    int mark = visible.size();
    String counter = "%v" + names++;
    line("affine.for %s = 0 to %s {", counter, random.nextInt(4));
    visible.add(new Named(counter, "index", 2));
    define("i64", 2, "arith.index_cast %s : index to i64", counter);
    depth++;
    statements(5);
    line("}");
    leave(mark);
  }
}
