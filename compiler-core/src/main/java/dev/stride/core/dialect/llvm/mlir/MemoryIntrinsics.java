package dev.stride.core.dialect.llvm.mlir;

import static dev.stride.core.dialect.llvm.mlir.IntrinsicShapes.family;
import static dev.stride.core.dialect.llvm.mlir.IntrinsicShapes.intrinsic;
import static dev.stride.core.dialect.llvm.mlir.IntrinsicShapes.listed;

import dev.stride.core.dialect.declare.AttrConstraint;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.llvm.global.FunctionAttributes;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.Trait;
import java.util.List;
import java.util.stream.Stream;

/** Declares the intrinsics for memory, varargs, annotations and coroutines. */
final class MemoryIntrinsics {
  private static final String ONE_POINTER = " $a$attributes : type($a)";
  private static final String RESULT_ONLY = "$attributes : type($result)";
  private static final AttrConstraint LENGTH =
      AttrConstraints.of("an integer", IntegerAttribute.class::isInstance);

  static final List<DeclaredOp> ALL =
      Dialect.join(
          family("memcpy memmove", "PPI:", MemoryIntrinsics::memIntrinsic),
          family(
              "lifetime.start lifetime.end",
              "P:",
              op -> op.traits(Trait.LIFETIME_MARKER).format(ONE_POINTER)),
          family("stackrestore vastart vaend coro.resume", "P:", op -> op.format(ONE_POINTER)),
          family(
              "launder.invariant.group strip.invariant.group", "P:0", op -> op.format(ONE_POINTER)),
          family("coro.size coro.align", ":A", op -> op.format(RESULT_ONLY)),
          Stream.of(
                  memIntrinsic(intrinsic("memset", "PYI:")),
                  memIntrinsic(intrinsic("memcpy.inline", "PP:")).attr("len", LENGTH),
                  memIntrinsic(intrinsic("memset.inline", "PY:")).attr("len", LENGTH),
                  intrinsic("prefetch", "P:").attr("rw hint cache", AttrConstraints.I32),
                  intrinsic("stacksave", ":P").format(RESULT_ONLY),
                  intrinsic("vacopy", "PP:").format(" $b to $a$attributes : type($a), type($b)"),
                  intrinsic("invariant.start", "P:")
                      .result("result", TypeConstraint.exactly(PointerType.DEFAULT))
                      .attr("size", AttrConstraints.I64)
                      .format(" $size, $a$attributes : type($a)"),
                  intrinsic("invariant.end", ":")
                      .operand("start", TypeConstraint.exactly(PointerType.DEFAULT))
                      .operand("address", LlvmRules.POINTER)
                      .attr("size", AttrConstraints.I64)
                      .format(" $start, $size, $address$attributes : type($address)"),
                  intrinsic("experimental.noalias.scope.decl", ":")
                      .attr("scope", AttrConstraints.node("llvm.alias_scope"))
                      .format(" $scope$attributes"),
                  intrinsic("threadlocal.address", "P:P").with(MemoryIntrinsics::threadDependent),
                  listed("ptrmask", "AI:0").pure(),
                  intrinsic("annotation", "IP1W:0"),
                  intrinsic("ptr.annotation", "PP1W1:0"),
                  intrinsic("var.annotation", "PP1W1:"),
                  listed("coro.id", "WPPP:A"),
                  listed("coro.begin", "TP:A"),
                  listed("coro.save", "P:A"),
                  listed("coro.end", "PBT:A"),
                  listed("coro.free", "TP:A"),
                  listed("coro.promise", "PWB:P"),
                  intrinsic("coro.suspend", "TB:A").format(" $a, $b" + RESULT_ONLY))
              .map(Declaration::build)
              .toList());

  private MemoryIntrinsics() {}

  /** Makes the op pure except in a coroutine, which a write may move to another thread. */
  private static Declaration threadDependent(Declaration declaration) {
    return declaration
        .pure()
        .effects(op -> FunctionAttributes.isInCoroutine(op) ? Effect.READ : Effect.NONE);
  }

  private static Declaration memIntrinsic(Declaration declaration) {
    return declaration
        .attr("isVolatile", AttrConstraints.BOOLEAN)
        .optionalAttr("arg_attrs res_attrs", AttrConstraints.DICTIONARIES)
        .with(LlvmRules::aliasing)
        .effects(Effect.READ | Effect.WRITE);
  }
}
