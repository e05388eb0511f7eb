package dev.stride.core.dialect.pto;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.machine.RuntimeValue;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Describes a vector load or store, which has two forms. The plain form accesses {@code base +
 * offset}. The post-update form accesses {@code base}, and also yields {@code base + offset}.
 *
 * @param plainResults the number of results of the plain form
 */
public record VectorAccess(DeclaredOp kind, Unit unit, Offset offset, int plainResults) {
  /** Says what the offset counts. */
  public enum Unit {
    POINTER_ELEMENT,
    /** Counts elements of a load's result, which may differ from those of its pointer. */
    RESULT_ELEMENT,
    BYTE,
    WORD,
    BLOCK,
    /** Counts units of a mask's alignment, which depends on the target. */
    MASK
  }

  /** Says what kind of operand the offset is. */
  public enum Offset {
    INDEX(TypeConstraint.INDEX),
    /** The offset must be a constant. */
    IMMEDIATE(TypeConstraint.INDEX),
    SIGNED(TypeConstraint.I32),
    /** The offset must be a constant of 8 bits. */
    SHORT_IMMEDIATE(TypeConstraint.I32),
    /** The offset is read as unsigned. */
    REPEAT(PtoConstraints.I16),
    /** Only the post-update form has the offset. */
    STEP_ONLY(TypeConstraint.INDEX),
    /** The offset is the number of elements stored. The plain form does not add it. */
    AMOUNT(TypeConstraint.I32);

    @SuppressWarnings("ImmutableEnumChecker") // Its functions have no state.
    private final TypeConstraint rule;

    Offset(TypeConstraint rule) {
      this.rule = rule;
    }

    public Type type() {
      return requireNonNull(rule.fixed());
    }

    /** Returns true if the plain form adds the offset to the base. */
    public boolean displaces() {
      return this != STEP_ONLY && this != AMOUNT;
    }
  }

  static final int BLOCK_BYTES = 32;

  private static final List<VectorAccess> ALL =
      List.of(
          new Syntax("vlds", " $base[$offset]", "B", "v")
              .declare(Unit.RESULT_ELEMENT, Offset.INDEX, AccessExecution::load),
          new Syntax("vsts", " $value, $base[$offset], $mask", "VBM", "")
              .declare(Unit.POINTER_ELEMENT, Offset.INDEX, AccessExecution::store),
          new Syntax("vsstb", " $value, $base, $stride, $offset, $mask", "VBSOM", "")
              .declare(Unit.BLOCK, Offset.REPEAT, AccessExecution::storeBlocks),
          new Syntax("vsldb", " $base, $stride, $offset, $mask", "BSOM", "v")
              .declare(Unit.BLOCK, Offset.REPEAT, AccessExecution::loadBlocks),
          new Syntax("vldsx2", " $base[$offset], $dist", "BO", "vw")
              .declare(Unit.RESULT_ELEMENT, Offset.INDEX, AccessExecution::loadPair),
          new Syntax("plds", " $base[$offset], $dist", "BO", "m")
              .declare(Unit.BYTE, Offset.INDEX, AccessExecution::loadMask),
          new Syntax("pldi", " $base[$offset], $dist", "BO", "m")
              .declare(Unit.MASK, Offset.IMMEDIATE, AccessExecution::loadMask),
          new Syntax("psts", " $mask, $base[$offset], $dist", "MBO", "")
              .declare(Unit.BYTE, Offset.INDEX, AccessExecution::storeMask),
          new Syntax("psti", " $mask, $base[$offset], $dist", "MBO", "")
              .declare(Unit.MASK, Offset.IMMEDIATE, AccessExecution::storeMask),
          new Syntax("sprsts", " $spr, $base[$offset]", "BO", "")
              .declare(Unit.BYTE, Offset.SIGNED, AccessExecution::storeRegister),
          new Syntax("sprsti", " $spr, $base[$offset]", "BO", "")
              .declare(Unit.WORD, Offset.SHORT_IMMEDIATE, AccessExecution::storeRegister),
          new Syntax("vstas", " $state, $base, $offset", "ABO", "")
              .declare(Unit.POINTER_ELEMENT, Offset.SIGNED, AccessExecution::flush),
          new Syntax("vldus", " $base, $state`, $offset`", "BAO", "va")
              .declare(Unit.RESULT_ELEMENT, Offset.STEP_ONLY, AccessExecution::loadUnaligned),
          new Syntax("vstus", " $state, $offset, $value, $base", "AOVB", "a")
              .declare(Unit.POINTER_ELEMENT, Offset.AMOUNT, AccessExecution::append));

  private static final Map<OpKind, VectorAccess> BY_KIND =
      ALL.stream().collect(Collectors.toMap(VectorAccess::kind, Function.identity()));

  static List<DeclaredOp> kinds() {
    return ALL.stream().map(VectorAccess::kind).toList();
  }

  public static @Nullable VectorAccess of(Operation op) {
    return BY_KIND.get(op.kind());
  }

  private static String group(int letter) {
    return switch (letter) {
      case 'B' -> "base";
      case 'O' -> "offset";
      case 'S' -> "stride";
      case 'V' -> "value";
      case 'M' -> "mask";
      case 'A' -> "state";
      case 'w' -> "high";
      case 'a' -> "next";
      default -> "result";
    };
  }

  private static TypeConstraint ruleOf(String group, Offset offset) {
    return switch (group) {
      case "base" -> PtoConstraints.BASE;
      case "offset" -> offset.rule;
      case "stride" -> PtoConstraints.I16;
      case "mask" -> PtoConstraints.MASK;
      case "state", "next" -> PtoConstraints.STREAM;
      case "high" -> TypeConstraint.sameAs("result");
      default -> PtoConstraints.VECTOR;
    };
  }

  /**
   * The custom syntax of an access. The letters stand for value groups; see {@link #group}.
   *
   * @param operands the format of the operands, which also gives their order
   * @param typed a letter for each operand whose type is written
   * @param results a letter for each result of the plain form
   */
  private record Syntax(String name, String operands, String typed, String results) {
    VectorAccess declare(
        Unit unit, Offset offset, Function<AccessExecution, List<RuntimeValue>> semantics) {
      Declaration declaration = PtoConstraints.declare(name);
      for (MatchResult match : Pattern.compile("\\$(\\w+)").matcher(operands).results().toList()) {
        declareVariable(match.group(1), offset, declaration);
      }
      if (!typed.contains("O")) {
        declaration.optionalAttr("dist", AttrConstraints.STRING);
      }
      for (int index = 0; index < results.length(); index++) {
        char letter = results.charAt(index);
        declaration.result(
            group(letter), letter == 'm' ? PtoConstraints.MASK : ruleOf(group(letter), offset));
      }
      boolean loads = results.contains("v") || results.contains("m");
      String operandTypes =
          offset == Offset.STEP_ONLY
              ? "type($base), type($state)`, type($offset)`"
              : typesOf(typed);
      String resultTypes =
          results.isEmpty()
              ? "` -> type($updated)`"
              : " -> " + typesOf(results) + "`, type($updated)`";
      DeclaredOp kind =
          declaration
              .optionalResult("updated", TypeConstraint.sameAs("base"))
              .format(operands + "$attributes : " + operandTypes + resultTypes)
              .effects(loads ? Effect.READ : Effect.WRITE)
              .semantics((op, code) -> AccessExecution.translate(op, code, semantics))
              .build();
      return new VectorAccess(kind, unit, offset, results.length());
    }
  }

  private static void declareVariable(String variable, Offset offset, Declaration declaration) {
    if (variable.equals("dist")) {
      declaration.attr(variable, AttrConstraints.STRING);
    } else if (variable.equals("spr")) {
      declaration
          .attr(variable, AttrConstraints.STRING)
          .verifyThat(
              op ->
                  elementOf(op.operand(0)) instanceof IntegralType word
                      && word.width() == Integer.SIZE,
              "needs a pointer to integers of 32 bits");
    } else if (variable.equals("offset") && offset == Offset.STEP_ONLY) {
      declaration
          .optionalOperand(variable, offset.rule)
          .verifyThat(
              op -> op.numOperands() == op.numResults(),
              "needs a step if, and only if, it gives an updated base");
    } else {
      declaration.operand(variable, ruleOf(variable, offset));
    }
  }

  private static String typesOf(String letters) {
    return letters
        .chars()
        .mapToObj(letter -> "type($" + group(letter) + ")")
        .collect(Collectors.joining(", "));
  }

  /** Returns the element type of a pointer or a memref. */
  public static Type elementOf(Value base) {
    return base.type() instanceof PtoType.Address address
        ? address.element()
        : MemRefType.of(base).element();
  }

  public boolean isPlain(Operation op) {
    return op.numResults() == plainResults;
  }

  public int baseIndex(Operation op) {
    return kind.schema().group("base").start(op);
  }

  /** Returns the operand index that the offset has, or would have if it is absent. */
  public int offsetIndex(Operation op) {
    return kind.schema().group("offset").start(op);
  }

  /** Returns the offset's unit in bits, or 0 if unknown. A mask's unit is that of target a5. */
  public long unitWidth(Operation op) {
    return switch (unit) {
      case POINTER_ELEMENT -> PtoType.widthOf(elementOf(op.operand(baseIndex(op))));
      case RESULT_ELEMENT -> PtoType.widthOf(((PtoType.Register) op.result().type()).element());
      case BYTE -> Byte.SIZE;
      case WORD -> Integer.SIZE;
      case BLOCK -> BLOCK_BYTES * Byte.SIZE;
      case MASK ->
          switch (Ops.string(op, "dist")) {
            case "NORM", "DS" -> BLOCK_BYTES * Byte.SIZE;
            case "US", "PK" -> BLOCK_BYTES * Byte.SIZE / 2;
            default -> 0;
          };
    };
  }
}
