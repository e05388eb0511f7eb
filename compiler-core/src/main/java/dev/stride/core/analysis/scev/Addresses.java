package dev.stride.core.analysis.scev;

import dev.stride.core.analysis.algebra.Algebra;
import dev.stride.core.analysis.algebra.Expression;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.dialect.llvm.type.StructType;
import dev.stride.core.dialect.meaning.Formula;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Translates {@code getelementptr} into a base plus bytes. */
final class Addresses {
  private final Descriptions table;
  private final Algebra algebra;

  Addresses(Descriptions table) {
    this.table = table;
    this.algebra = table.algebra;
  }

  @Nullable Expression of(Formula.ElementAddress address, int width) {
    Expression offset = offset(address, width);
    return offset == null ? null : algebra.sum(table.of(address.inputs().get(0)), offset);
  }

  @Nullable Expression offset(Formula.ElementAddress address, int width) {
    Type type = address.source();
    if (!table.layout.isCertain() || Sizing.of(type) == Sizing.UNSIZED) {
      return null;
    }
    List<Expression> parts = new ArrayList<>(address.inputs().size());
    for (int at = 1; at < address.inputs().size(); at++) {
      Value index = address.inputs().get(at);
      if (at > 1 && type instanceof StructType struct) {
        int member = table.of(index).number().intValue();
        parts.add(bytes(table.layout.memberOffset(struct, member), struct, width));
        type = struct.members().get(member);
      } else {
        type = at == 1 ? type : type instanceof ArrayType array ? array.element() : type.scalar();
        parts.add(
            algebra.product(
                bytes(table.layout.allocationSize(type), type, width),
                new Widening(table, width, true).of(index)));
      }
    }
    return parts.isEmpty() ? algebra.constant(width, 0) : algebra.sum(parts);
  }

  private Expression bytes(long least, Type type, int width) {
    Expression bytes = algebra.constant(width, least);
    return Sizing.of(type) == Sizing.SCALABLE
        ? algebra.product(bytes, algebra.vectorScale(width))
        : bytes;
  }
}
