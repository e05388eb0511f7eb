package dev.stride.core.dialect.llvm.semantics;

import dev.stride.core.dialect.llvm.global.Intrinsics;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.StopException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What the intrinsics do, by their names without {@code llvm.} and without types. */
public final class IntrinsicSemantics {
  /** Collects the families. */
  @FunctionalInterface
  interface Table {
    /** {@code names} have spaces between them. */
    void add(String names, Consumer<IntrinsicUse> meaning);
  }

  private static final Map<String, Consumer<IntrinsicUse>> BY_NAME = table();

  private IntrinsicSemantics() {}

  private static Map<String, Consumer<IntrinsicUse>> table() {
    Map<String, Consumer<IntrinsicUse>> all = new HashMap<>();
    Table table =
        (names, meaning) -> Arrays.stream(names.split(" ")).forEach(name -> all.put(name, meaning));
    NumberIntrinsics.addTo(table);
    LaneIntrinsics.addTo(table);
    EffectIntrinsics.addTo(table);
    return Map.copyOf(all);
  }

  /** {@code fullName} is as in LLVM IR, with or without its types. */
  public static void translate(
      String fullName, Operation op, List<Value> arguments, Assembler code) {
    String name = Intrinsics.stemOf(fullName);
    Consumer<IntrinsicUse> meaning = BY_NAME.get(name);
    if (meaning == null) {
      throw StopException.unsupported("the intrinsic '%s' cannot be executed", fullName);
    }
    meaning.accept(new IntrinsicUse(name, op, arguments, code));
  }
}
