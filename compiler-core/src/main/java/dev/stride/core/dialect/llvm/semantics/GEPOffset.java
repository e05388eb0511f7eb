package dev.stride.core.dialect.llvm.semantics;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.dialect.llvm.type.StructType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One term of a {@code getelementptr}'s offset: {@code index * bytes}, or just {@code bytes} for a
 * struct member, which has no index.
 *
 * @param isScalable whether the term is also multiplied by {@code vscale}
 */
public record GEPOffset(@Nullable Value index, long bytes, boolean isScalable) {
  /** Returns one term for each index, or null if the layout or the type's size is unknown. */
  public static @Nullable List<GEPOffset> of(Formula.GEP address, DataLayout layout) {
    Type type = address.source();
    if (!layout.isKnown() || Sizing.of(type) == Sizing.UNSIZED) {
      return null;
    }
    List<GEPOffset> terms = new ArrayList<>(address.inputs().size());
    for (int at = 1; at < address.inputs().size(); at++) {
      Value index = address.inputs().get(at);
      if (at > 1 && type instanceof StructType struct) {
        int member = (int) requireNonNull(Constants.splatInteger(index)).value();
        terms.add(
            new GEPOffset(
                null, layout.memberOffset(struct, member), Sizing.of(struct) == Sizing.SCALABLE));
        type = struct.members().get(member);
      } else {
        type = at == 1 ? type : type instanceof ArrayType array ? array.element() : type.scalar();
        terms.add(new GEPOffset(index, layout.allocSize(type), Sizing.of(type) == Sizing.SCALABLE));
      }
    }
    return terms;
  }
}
