package dev.stride.core.dialect.llvm.semantics;

import static java.util.Objects.requireNonNull;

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
import java.util.regex.Pattern;

/** Finds the semantics of an intrinsic by its base name, such as {@code smax}. */
public final class IntrinsicSemantics {
  /** The table in which each family of intrinsics registers itself. */
  @FunctionalInterface
  interface Table {
    /** Registers the semantics for names that are separated by spaces. */
    void add(String names, Consumer<IntrinsicCall> semantics);
  }

  private static final Map<String, Consumer<IntrinsicCall>> BY_NAME = table();

  private static final Map<String, String> RENAMED =
      Map.of(
          "flt.rounds", "get.rounding",
          "invariant.group.barrier", "launder.invariant.group");

  /** Matches mangled types from the first that is an array or a struct. */
  private static final Pattern AGGREGATE_TYPES = Pattern.compile("\\.(?:a\\d|sl?_).*");

  private IntrinsicSemantics() {}

  private static Map<String, Consumer<IntrinsicCall>> table() {
    Map<String, Consumer<IntrinsicCall>> all = new HashMap<>();
    Table table =
        (names, semantics) ->
            Arrays.stream(names.split(" ")).forEach(name -> all.put(name, semantics));
    NumberIntrinsics.addTo(table);
    LaneIntrinsics.addTo(table);
    PredicatedIntrinsics.addTo(table);
    ConstrainedIntrinsics.addTo(table);
    FixedPointIntrinsics.addTo(table);
    PermutationIntrinsics.addTo(table);
    EffectIntrinsics.addTo(table);
    return Map.copyOf(all);
  }

  /** Translates a call. {@code fullName} has {@code llvm.}, and may have mangled types. */
  public static void translate(
      String fullName, Operation op, List<Value> arguments, Assembler code) {
    String name = currentName(fullName);
    Consumer<IntrinsicCall> semantics = BY_NAME.get(name);
    if (semantics == null) {
      throw StopException.unsupported("the intrinsic '%s' cannot be executed", fullName);
    }
    semantics.accept(new IntrinsicCall(name, op, arguments, code));
  }

  /** Translates a call that has been given the name and the arguments of a simpler intrinsic. */
  static void translate(IntrinsicCall call) {
    requireNonNull(BY_NAME.get(call.name())).accept(call);
  }

  /** Returns the base name, and upgrades the spellings of earlier versions of LLVM. */
  private static String currentName(String fullName) {
    String name = Intrinsics.baseName(fullName.replace(".reduce.v2.", ".reduce."));
    name = AGGREGATE_TYPES.matcher(name).replaceFirst("");
    String promoted = name.replaceFirst("^experimental\\.", "");
    return BY_NAME.containsKey(promoted) ? promoted : RENAMED.getOrDefault(name, name);
  }
}
