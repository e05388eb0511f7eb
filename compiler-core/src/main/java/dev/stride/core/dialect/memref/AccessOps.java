package dev.stride.core.dialect.memref;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.AttrConstraint;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.declare.OpAsmPrinter;
import dev.stride.core.dialect.declare.OpFamilies;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface.BulkAccess;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface.Whole;
import java.util.List;

/** Declares the operations that read and write memory through a memref. */
public final class AccessOps {
  /** Lists the kinds of atomic updates and reductions, like {@code arith::AtomicRMWKind}. */
  public static final EnumInfo RMW_KINDS =
      EnumInfo.of(
          "",
          "addf addi andi assign maximumf maxnumf maxs maxu minimumf minnumf mins minu mulf muli ori xori");

  /** The format after the subscripts of a prefetch, in this dialect and in {@code affine}. */
  public static final String PREFETCH_SYNTAX =
      ", $isWrite, locality<$localityHint>, $isDataCache$attributes : type($memref)";

  private static final TypeConstraint MEMREF_OF_NUMBERS =
      TypeConstraint.memRefThat(
          "a memref of numbers",
          type -> type.isRanked() && TypeConstraint.INTEGER_OR_FLOAT.test().test(type.element()));

  public static final DeclaredOp LOAD =
      indexed(Declaration.of("memref.load"), TypeConstraint.MEMREF)
          .result("result", TypeConstraint.elementOf("memref"))
          .with(AccessOps::hinted)
          .format(" $memref[$indices]$attributes : type($memref)")
          .memoryAccess(AccessOps::subscripts)
          .semantics((op, code) -> MemRefSemantics.load(op, Ops.values(op, "indices"), code))
          .effects(Effect.READ)
          .build();

  public static final DeclaredOp STORE =
      indexed(
              Declaration.of("memref.store").operand("value", TypeConstraint.elementOf("memref")),
              TypeConstraint.MEMREF)
          .with(AccessOps::hinted)
          .format(" $value, $memref[$indices]$attributes : type($memref)")
          .memoryAccess(AccessOps::subscripts)
          .semantics((op, code) -> MemRefSemantics.store(op, Ops.values(op, "indices"), code))
          .effects(Effect.WRITE)
          .build();

  public static final DeclaredOp COPY =
      Declaration.of("memref.copy")
          .semantics(MemRefSemantics::copy)
          .bulkAccess(
              op ->
                  List.of(
                      new BulkAccess(op.operand(0), false, new Whole()),
                      new BulkAccess(op.operand(1), true, new Whole())))
          .operand("source", TypeConstraint.ANY_MEMREF)
          .operand("target", TypeConstraint.ANY_MEMREF)
          .format(" $source, $target$attributes : type($source) to type($target)")
          .verifyThat(
              op -> ViewOps.haveLikeElements(op.operand(0), op.operand(1)),
              "needs one shape and element type on both sides")
          .effects(Effect.READ | Effect.WRITE)
          .build();

  public static final DeclaredOp PREFETCH =
      indexed(Declaration.of("memref.prefetch"), TypeConstraint.MEMREF)
          .with(AccessOps::prefetching)
          .semantics(ControlSemantics::nothing)
          .format(" $memref[$indices]" + PREFETCH_SYNTAX)
          .build();

  public static final DeclaredOp ATOMIC_RMW =
      indexed(
              Declaration.of("memref.atomic_rmw")
                  .operand("value", TypeConstraint.elementOf("memref")),
              MEMREF_OF_NUMBERS)
          .attr("kind", RMW_KINDS.asInteger(IntegerType.I64))
          .result("result", TypeConstraint.sameAs("value"))
          .semantics(MemRefSemantics::update)
          .format(
              " $kind $value, $memref[$indices]$attributes : (type($value), type($memref)) -> type($result)")
          .verifyThat(
              op -> appliesTo(Ops.number(op, "kind"), op.result().type()),
              "cannot combine numbers of this type in this way")
          .effects(Effect.READ | Effect.WRITE)
          .build();

  public static final DeclaredOp GENERIC_ATOMIC_RMW =
      indexed(Declaration.of("memref.generic_atomic_rmw"), MEMREF_OF_NUMBERS)
          .result("result", TypeConstraint.elementOf("memref"))
          .region("body", Declaration.Blocks.ONE, OpAsmPrinter.RegionStyle.WHOLE)
          .format(" $memref[$indices] : type($memref) $body$attributes")
          .semantics(MemRefSemantics::updateByRegion)
          .verifier(AccessOps::checkAtomicBody)
          .lateVerifier((op, verifier) -> op.body().forEachOperation(AccessOps::requireNoEffects))
          .effects(Effect.READ | Effect.WRITE)
          .build();

  public static final DeclaredOp ATOMIC_YIELD =
      OpFamilies.yieldingOne("memref.atomic_yield")
          .hasParent("memref.generic_atomic_rmw")
          .lateVerifier(OpFamilies::yieldsResults)
          .build();

  static final List<DeclaredOp> ALL =
      List.of(
          LOAD,
          STORE,
          COPY,
          PREFETCH,
          ATOMIC_YIELD,
          ATOMIC_RMW,
          GENERIC_ATOMIC_RMW,
          DmaOps.START,
          DmaOps.WAIT);

  private AccessOps() {}

  private static AffineValueMap subscripts(Operation op) {
    return AffineValueMap.identity(Ops.values(op, "indices"));
  }

  private static Declaration indexed(Declaration declaration, TypeConstraint memref) {
    return declaration
        .operand("memref", memref)
        .variadicOperand("indices", TypeConstraint.INDEX)
        .verifyThat(
            op -> Ops.values(op, "indices").size() == MemRefType.of(Ops.value(op, "memref")).rank(),
            "needs one index for each dimension of its memref");
  }

  private static Declaration hinted(Declaration declaration) {
    return declaration
        .optionalAttr("nontemporal", AttrConstraints.BOOLEAN, IntegerAttribute.FALSE)
        .optionalAttr("alignment", AllocationOps.ALIGNMENT);
  }

  /** Declares the attributes of a prefetch: read or write, locality, and which cache. */
  public static Declaration prefetching(Declaration declaration) {
    return declaration
        .attr("isWrite", either("read", "write"))
        .attr(
            "localityHint",
            AttrConstraints.integerThat(
                AttrConstraints.I32, "from 0 to 3", value -> value >= 0 && value <= 3))
        .attr("isDataCache", either("instr", "data"));
  }

  private static AttrConstraint either(String whenFalse, String whenTrue) {
    EnumInfo words = EnumInfo.of("", whenFalse + " " + whenTrue);
    return AttrConstraints.withSyntax(
        AttrConstraints.BOOLEAN,
        whenFalse.charAt(0),
        in -> IntegerAttribute.of(words.read(in) == 1),
        (value, out) -> out.text(value.equals(IntegerAttribute.TRUE) ? whenTrue : whenFalse));
  }

  /** Returns true if this one of the {@link #RMW_KINDS} applies to the type. */
  public static boolean appliesTo(long kind, Type type) {
    String word = RMW_KINDS.spell((int) kind);
    return word.equals("assign")
        || (word.endsWith("f")
            ? type instanceof FloatType
            : type instanceof IntegralType && type != IndexType.INDEX);
  }

  private static void checkAtomicBody(Operation op) {
    Ops.requireArguments(op, "body's arguments", op.body(), "results", Values.types(op.results()));
  }

  private static void requireNoEffects(Operation op) {
    if ((op.kind().effects(op) & ~Effect.DIVERGE) != Effect.NONE
        && !op.hasTrait(Trait.UNREGISTERED)) {
      throw VerifierException.of(
          op, "%s has effects, so it cannot be part of an atomic update", op);
    }
  }
}
