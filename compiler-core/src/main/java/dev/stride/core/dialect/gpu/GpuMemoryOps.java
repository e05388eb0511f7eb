package dev.stride.core.dialect.gpu;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.dialect.memref.AllocationOps;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.interfaces.AllocationOpInterface;
import java.util.List;

/** Declares the operations on a device's memory, with {@code gpu.wait} and {@code gpu.printf}. */
public final class GpuMemoryOps {
  private static final TypeConstraint UNRANKED =
      TypeConstraint.memRefThat("a memref without a rank", type -> !type.isRanked());

  private static final Type SHARED_BYTES =
      new MemRefType(
          true,
          List.of(ShapedType.DYNAMIC),
          IntegerType.I8,
          null,
          GpuAttributes.ADDRESS_SPACE.attribute("workgroup"));

  public static final DeclaredOp ALLOC =
      AsyncOps.declare(
              Declaration.of("gpu.alloc").result("memref", TypeConstraint.MEMREF),
              DeviceSemantics::allocate)
          .variadicOperand("sizes", TypeConstraint.INDEX)
          .variadicOperand("symbols", TypeConstraint.INDEX)
          .unitAttr("hostShared")
          .format(
              " $async` host_shared$hostShared` ($sizes)`[$symbols]`$attributes : type($memref)")
          .resultNames(op -> List.of("memref", AsyncOps.TOKEN))
          .verifyThat(
              op -> Ops.values(op, "sizes").size() == MemRefType.of(op.result()).dynamicCount(),
              "needs one size for each '?' in its shape")
          .verifyThat(
              op ->
                  Ops.values(op, "symbols").size()
                      == AllocationOps.symbolCount(MemRefType.of(op.result())),
              "needs one operand for each symbol of its layout")
          .allocation(AllocationOpInterface.Storage.HEAP, null)
          .effects(op -> AsyncOps.effects(op, Effect.ALLOCATE))
          .build();

  public static final DeclaredOp DEALLOC =
      AsyncOps.declare(Declaration.of("gpu.dealloc"), DeviceSemantics::free)
          .operand("memref", TypeConstraint.MEMREF)
          .format(" $async $memref$attributes : type($memref)")
          .effects(op -> AsyncOps.effects(op, Effect.WRITE))
          .build();

  public static final DeclaredOp MEMCPY =
      AsyncOps.declare(Declaration.of("gpu.memcpy"), DeviceSemantics::copy)
          .operand("dst", TypeConstraint.MEMREF)
          .operand("src", TypeConstraint.MEMREF)
          .format(" $async $dst, $src : type($dst), type($src)$attributes")
          .verifyThat(GpuMemoryOps::hasLikeSides, "needs one shape and element type on both sides")
          .effects(op -> AsyncOps.effects(op, Effect.READ | Effect.WRITE))
          .build();

  public static final DeclaredOp MEMSET =
      AsyncOps.declare(Declaration.of("gpu.memset"), DeviceSemantics::fill)
          .operand("dst", TypeConstraint.MEMREF)
          .operand("value", TypeConstraint.elementOf("dst"))
          .format(" $async $dst, $value : type($dst), type($value)$attributes")
          .effects(op -> AsyncOps.effects(op, Effect.WRITE))
          .build();

  public static final DeclaredOp WAIT =
      AsyncOps.declare(Declaration.of("gpu.wait"), ControlSemantics::nothing)
          .format(" $async$attributes")
          .build();

  static final List<DeclaredOp> ALL =
      List.of(
          ALLOC,
          DEALLOC,
          MEMCPY,
          MEMSET,
          WAIT,
          registration("gpu.host_register"),
          registration("gpu.host_unregister"),
          Declaration.of("gpu.set_default_device")
              .operand("devIndex", TypeConstraint.I32)
              .format("$attributes $devIndex")
              .semantics(ControlSemantics::nothing)
              .effects(Effect.WRITE)
              .build(),
          Declaration.of("gpu.dynamic_shared_memory")
              .traits(Trait.THREAD_DEPENDENT)
              .result("memref", TypeConstraint.exactly(SHARED_BYTES))
              .format("$attributes : type($memref)")
              .semantics(
                  (op, code) ->
                      code.compute(
                          op, (machine, in) -> Grid.current(machine).dynamicSharedMemory()))
              .pure()
              .build(),
          Declaration.of("gpu.printf")
              .attr("format", AttrConstraints.STRING)
              .variadicOperand(
                  "args",
                  TypeConstraint.of(
                      "an integer, an index or a floating-point number",
                      type -> type instanceof IntegralType || type instanceof FloatType))
              .format(" $format$attributes`, $args : type($args)`")
              .semantics(DeviceSemantics::print)
              .effects(Effect.WRITE)
              .build());

  private GpuMemoryOps() {}

  private static DeclaredOp registration(String name) {
    return Declaration.of(name)
        .operand("value", UNRANKED)
        .format(" $value$attributes : type($value)")
        .semantics(ControlSemantics::nothing)
        .build();
  }

  private static boolean hasLikeSides(Operation copy) {
    MemRefType target = MemRefType.of(Ops.value(copy, "dst"));
    MemRefType source = MemRefType.of(Ops.value(copy, "src"));
    return Type.same(target.element(), source.element()) && target.hasShapeCompatibleWith(source);
  }
}
