package dev.stride.core.dialect.vector;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.EnumAttribute;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.declare.InherentAttribute;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.memref.AccessOps;
import dev.stride.core.dialect.memref.ReductionKind;
import dev.stride.core.dialect.semantics.CombiningKinds;
import dev.stride.core.dialect.semantics.FastMath;
import dev.stride.core.dialect.semantics.FloatFunctions;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.math.IntegerOperator;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The function with which a reduction combines two values, written {@code #vector.kind<add>}. */
public enum CombiningKind {
  ADD(IntegerOperator.ADD, "fadd"),
  MUL(IntegerOperator.MUL, "fmul"),
  MINUI(IntegerOperator.UMIN, null),
  MINSI(IntegerOperator.SMIN, null),
  MINNUMF(null, "minnum"),
  MAXUI(IntegerOperator.UMAX, null),
  MAXSI(IntegerOperator.SMAX, null),
  MAXNUMF(null, "maxnum"),
  AND(IntegerOperator.AND, null),
  OR(IntegerOperator.OR, null),
  XOR(IntegerOperator.XOR, null),
  MINIMUMF(null, "minimum"),
  MAXIMUMF(null, "maximum");

  static final EnumInfo WORDS =
      EnumInfo.of(
          "vector.kind",
          Arrays.stream(values()).map(CombiningKind::word).collect(Collectors.joining(" ")));

  private final @Nullable IntegerOperator onIntegers;
  private final @Nullable String onFloats;

  CombiningKind(@Nullable IntegerOperator onIntegers, @Nullable String onFloats) {
    this.onIntegers = onIntegers;
    this.onFloats = onFloats;
  }

  public static CombiningKind of(Operation op) {
    return values()[((EnumAttribute) Ops.get(op, "kind")).value()];
  }

  static Declaration required(Declaration declaration) {
    return declaration.attr("kind", WORDS.asBracketed());
  }

  static Declaration addByDefault(Declaration declaration) {
    return declaration.defaultValuedAttr("kind", WORDS.asBracketed(), WORDS.attribute("add"));
  }

  /** Returns the attribute as one that custom syntax prints even if it has its default value. */
  static InherentAttribute alwaysPrinted(InherentAttribute slot) {
    return new InherentAttribute(
        slot.name(), slot.index(), slot.rule(), slot.presence(), null, slot.storage());
  }

  /** Verifies that the kind of an operation suits the elements of its first result. */
  static void check(Operation op) {
    Type element = VectorTypes.of(op.result(0)).element();
    if (!of(op).appliesTo(element)) {
      throw VerifierException.ofType(
          op, "%s cannot combine values of type %s by '%s'", op, element, of(op).word());
    }
  }

  private String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean appliesTo(Type scalar) {
    return scalar instanceof FloatType
        ? onFloats != null
        : scalar instanceof IntegralType && onIntegers != null;
  }

  /** Returns the name of the {@code arith} operation that combines scalars of a type like this. */
  public String arithName(Type scalar) {
    boolean hasSuffix = word().length() > "add".length();
    return "arith." + word() + (hasSuffix ? "" : scalar instanceof FloatType ? "f" : "i");
  }

  /** Returns the function on two scalars, under the fast-math flags of an operation. */
  Computation on(ValueLayout scalar, Operation op) {
    if (!appliesTo(scalar.type())) {
      throw Assembler.unsupported(op);
    } else if (scalar.kind() == ValueLayout.Kind.INTEGER) {
      return CombiningKinds.integer(requireNonNull(onIntegers), scalar);
    }
    Computation defined = FloatFunctions.named(requireNonNull(onFloats), Floats.typeOf(scalar));
    return FastMath.around(op.flags(), List.of(scalar, scalar), scalar, defined);
  }

  /** Returns the result of combining no values. */
  RuntimeValue identity(ValueLayout scalar) {
    String suffix = scalar.kind() == ValueLayout.Kind.FLOAT ? "f" : "i";
    String word =
        switch (this) {
          case ADD, MUL, AND, OR, XOR -> word() + suffix;
          case MINUI, MINSI, MAXUI, MAXSI -> word().substring(0, "minu".length());
          case MINNUMF, MAXNUMF, MINIMUMF, MAXIMUMF -> word();
        };
    return ReductionKind.of(AccessOps.RMW_KINDS.valueOf(word), scalar).identity();
  }
}
