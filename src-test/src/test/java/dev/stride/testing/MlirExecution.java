package dev.stride.testing;

import dev.stride.core.dialect.builtin.type.FunctionalType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.SymbolTableCollection;
import dev.stride.core.dialect.func.FuncDialect;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Operation;
import dev.stride.core.text.mlir.MlirNotation;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs every public {@code func.func} of a module on several inputs with mlir-runner, and gives all
 * that can be observed: the results, the final contents of memref arguments, and what is passed to
 * functions that are declared as {@code @use_T(T)}.
 */
public final class MlirExecution {
  private static final long[] INTEGERS = {
    0, 1, -1, 7, 2, -128, 100, Integer.MAX_VALUE, Integer.MIN_VALUE, 3, 5
  };
  private static final String[] FLOATS = {
    "0.0", "-0.0", "1.5", "-2.25", "4.0", "0x7FC00000", "0x7F800000"
  };
  private static final int RUNS = 12;
  private static final Pattern BUFFER = Pattern.compile("memref<((?:[?\\d]+x)+)([if]32)>");
  private static final Pattern OBSERVER =
      Pattern.compile("(?m)^ *func.func private @use_(\\w+)\\(\\w+\\)$");
  private static final String[] LOWERING =
      ("--memref-expand --convert-math-to-funcs"
              + " --expand-strided-metadata --affine-expand-index-ops --lower-affine --scf-forall-to-for --convert-scf-to-cf"
              + " --arith-expand --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts")
          .split(" ");
  private static final String SUPPORT =
      """
      llvm.mlir.global private constant @format("%llx\\0A\\00")
      llvm.func @printf(!llvm.ptr, ...) -> i32
      func.func private @show_i64(%x: i64) {
        %f = llvm.mlir.addressof @format : !llvm.ptr
        %n = llvm.call @printf(%f, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
        return
      }
      func.func private @show_f32(%x: f32) {
        %nan = arith.cmpf uno, %x, %x : f32
        %bits = arith.bitcast %x : f32 to i32
        %any = arith.constant -1 : i32
        %y = arith.select %nan, %any, %bits : i32
        call @show_i32(%y) : (i32) -> ()
        return
      }
      """
          + Stream.of("i32", "f32").map(MlirExecution::bufferSupport).collect(Collectors.joining())
          + Stream.of("i1", "i8", "i16", "i32", "index")
              .map(
                  type ->
                      "func.func private @show_T(%x: T) { %y = arith.CAST %x : T to i64 call @show_i64(%y) : (i64) -> () return }\n"
                          .replace("CAST", type.equals("index") ? "index_cast" : "extsi")
                          .replace("T", type))
              .collect(Collectors.joining());

  private static final String VIEWS =
      """
      func.func private @view(%p: !llvm.ptr) -> memref<?xi32> {
        %zero = llvm.mlir.zero : DESCRIPTOR
        %whole = llvm.insertvalue %p, %zero[1] : DESCRIPTOR
        %m = builtin.unrealized_conversion_cast %whole : DESCRIPTOR to memref<?xi32>
        return %m : memref<?xi32>
      }
      func.func private @start(%m: memref<?xi32>) -> !llvm.ptr {
        %whole = builtin.unrealized_conversion_cast %m : memref<?xi32> to DESCRIPTOR
        %p = llvm.extractvalue %whole[1] : DESCRIPTOR
        return %p : !llvm.ptr
      }
      func.func private @start64(%m: memref<64xi32>) -> !llvm.ptr {
        %any = memref.cast %m : memref<64xi32> to memref<?xi32>
        %p = call @start(%any) : (memref<?xi32>) -> !llvm.ptr
        return %p : !llvm.ptr
      }
      """
          .replace("DESCRIPTOR", "!llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>");

  private final StringBuilder main = new StringBuilder("func.func @main() {\n");
  private final Random random = new Random(1);
  private int names;

  private MlirExecution() {}

  /** A buffer counts down to 0. */
  private static String bufferSupport(String element) {
    return """
      func.func private @fill_ELEMENT(%m: memref<?xELEMENT>) {
        %zero = arith.constant 0 : index
        %n = memref.dim %m, %zero : memref<?xELEMENT>
        affine.for %i = 0 to %n {
          %count = arith.index_cast %i : index to i32
          %x = arith.CAST %count : i32 to ELEMENT
          affine.store %x, %m[symbol(%n) - 1 - %i] : memref<?xELEMENT>
        }
        return
      }
      func.func private @show_buffer_ELEMENT(%m: memref<?xELEMENT>) {
        %zero = arith.constant 0 : index
        %n = memref.dim %m, %zero : memref<?xELEMENT>
        affine.for %i = 0 to %n {
          %x = affine.load %m[%i] : memref<?xELEMENT>
          func.call @show_ELEMENT(%x) : (ELEMENT) -> ()
        }
        return
      }
      """
        .replace("CAST", element.equals("i32") ? "bitcast" : "sitofp")
        .replace("ELEMENT", element);
  }

  public static String observe(String ir) {
    return MlirRunner.run(lowered(program(ir))).clean();
  }

  public static String lowered(String program) {
    boolean isStructured =
        Stream.of("tensor<", "linalg.", "bufferization.").anyMatch(program::contains);
    String bufferized =
        isStructured ? Mlir.opt(program, MlirRunner.BUFFERIZATION.split(" ", -1)).clean() : program;
    return Mlir.opt(withoutViews(bufferized), LOWERING).clean();
  }

  /** MLIR does not know enzymexla, so views of {@code i32} become calls that build descriptors. */
  private static String withoutViews(String program) {
    if (!program.contains("enzymexla")) {
      return program;
    }
    return program
            .substring(0, program.lastIndexOf('}'))
            .replace("\"enzymexla.pointer2memref\"", "func.call @view")
            .replaceAll("\"enzymexla.memref2pointer\"(.*memref<\\?)", "func.call @start$1")
            .replace("\"enzymexla.memref2pointer\"", "func.call @start64")
        + VIEWS
        + "}";
  }

  /** The module with a {@code main} that makes the calls and prints. */
  public static String program(String ir) {
    String printed = Core.ir(ir, "");
    MlirExecution driver = new MlirExecution();
    IrModule module = Mlir.read(printed);
    for (Operation function : module.functions()) {
      for (int run = 0;
          run < RUNS
              && function.kind() == FuncDialect.FUNC
              && !Ops.has(function, SymbolTableCollection.VISIBILITY);
          run++) {
        driver.call(function, new MlirNotation(module.context()));
      }
    }
    return OBSERVER
            .matcher(printed.substring(0, printed.lastIndexOf('}')))
            .replaceAll(
                "func.func private @use_$1(%x: $1) { call @show_$1(%x) : ($1) -> () return }")
        + SUPPORT
        + driver.main
        + "return } }";
  }

  private void call(Operation function, Notation notation) {
    FunctionalType type = FuncDialect.signature(function);
    List<String> inputs = type.inputs().stream().map(notation::describe).toList();
    List<String> arguments = inputs.stream().map(this::argument).toList();
    String results = "%r" + names++;
    main.append(type.results().isEmpty() ? "" : results + ":" + type.results().size() + " = ");
    main.append(
        "call @%s(%s) : %s\n"
            .formatted(
                notation.functionName(function),
                String.join(", ", arguments),
                notation.describe(type)));
    for (int index = 0; index < type.results().size(); index++) {
      String result = notation.describe(type.results().get(index));
      if (!BUFFER.matcher(result).matches()) {
        main.append(
            "call @show_%2$s(%1$s) : (%2$s) -> ()\n".formatted(results + "#" + index, result));
      }
    }
    for (int index = 0; index < inputs.size(); index++) {
      Matcher buffer = BUFFER.matcher(inputs.get(index));
      if (buffer.matches()) {
        main.append(
            "call @show_buffer_%2$s(%1$s_flat) : (memref<?x%2$s>) -> ()\n"
                .formatted(arguments.get(index), buffer.group(2)));
      }
    }
  }

  /** A dynamic size is 8. */
  private String buffer(Matcher type) {
    String sizes = type.group(1).replace("?", "8");
    int count =
        Stream.of(sizes.split("x", 0)).mapToInt(Integer::parseInt).reduce(1, Math::multiplyExact);
    String name = "%a" + names++;
    main.append(
        """
        %1$s_fixed = memref.alloca() : memref<%2$s%3$s>
        %1$s_row = memref.reinterpret_cast %1$s_fixed to offset: [0], sizes: [%4$s], strides: [1] : memref<%2$s%3$s> to memref<%4$sx%3$s>
        %1$s_flat = memref.cast %1$s_row : memref<%4$sx%3$s> to memref<?x%3$s>
        call @fill_%3$s(%1$s_flat) : (memref<?x%3$s>) -> ()
        %1$s = memref.cast %1$s_fixed : memref<%2$s%3$s> to %5$s
        """
            .formatted(name, sizes, type.group(2), count, type.group()));
    return name;
  }

  /** An index is from 0 to 3, so that it can be a bound or a subscript. */
  private String argument(String type) {
    Matcher buffer = BUFFER.matcher(type);
    if (buffer.matches()) {
      return buffer(buffer);
    }
    String name = "%a" + names++;
    long integer = INTEGERS[random.nextInt(INTEGERS.length)];
    String definition =
        switch (type) {
          case "index" -> "arith.constant " + random.nextInt(4) + " : index";
          case "i1" -> "arith.constant " + random.nextBoolean();
          case "f32" -> "arith.constant " + FLOATS[random.nextInt(FLOATS.length)] + " : f32";
          default ->
              "arith.constant "
                  + IntegerType.of(Integer.parseInt(type.substring(1))).wrap(integer)
                  + " : "
                  + type;
        };
    main.append(name).append(" = ").append(definition).append('\n');
    return name;
  }
}
