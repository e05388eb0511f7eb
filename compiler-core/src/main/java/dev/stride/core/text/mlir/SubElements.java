package dev.stride.core.text.mlir;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.DictionaryAttribute;
import dev.stride.core.dialect.builtin.attribute.DistinctAttribute;
import dev.stride.core.dialect.builtin.attribute.Location;
import dev.stride.core.dialect.builtin.attribute.NodeAttribute;
import dev.stride.core.dialect.builtin.attribute.TypeAttribute;
import dev.stride.core.dialect.builtin.type.FunctionalType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.TensorType;
import dev.stride.core.dialect.builtin.type.TupleType;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Lists the types and attributes directly nested in another, in printing order. */
public final class SubElements {
  private SubElements() {}

  public static List<?> of(Object value) {
    if (value instanceof NodeAttribute node) {
      return node.parts().stream().filter(part -> !(part instanceof String)).toList();
    } else if (value instanceof Location location) {
      return ofLocation(location);
    } else if (value instanceof ArrayAttribute array) {
      return array.elements();
    } else if (value instanceof DictionaryAttribute dictionary) {
      return dictionary.entries().stream().map(NamedAttribute::value).toList();
    } else if (value instanceof DistinctAttribute distinct) {
      return List.of(distinct.value());
    } else if (value instanceof TypeAttribute type) {
      return List.of(type.type());
    } else if (value instanceof TypedAttribute typed) {
      return List.of(typed.type());
    }
    return value instanceof Type type ? ofType(type) : List.of();
  }

  private static List<?> ofLocation(Location location) {
    if (location instanceof Location.Named named) {
      return named.inner() == Location.Unknown.UNKNOWN ? List.of() : List.of(named.inner());
    } else if (location instanceof Location.CallSiteLoc called) {
      return List.of(called.callee(), called.caller());
    } else if (location instanceof Location.Fused fused) {
      return Stream.concat(Stream.ofNullable(fused.metadata()), fused.parts().stream()).toList();
    }
    return List.of();
  }

  private static List<?> ofType(Type type) {
    if (type instanceof MemRefType memref) {
      return Stream.of(memref.element(), memref.layout(), memref.space())
          .filter(Objects::nonNull)
          .toList();
    } else if (type instanceof TensorType tensor) {
      return Stream.of(tensor.element(), tensor.encoding()).filter(Objects::nonNull).toList();
    } else if (type instanceof FunctionalType function) {
      return Stream.concat(function.inputs().stream(), function.results().stream()).toList();
    }
    return type instanceof TupleType tuple ? tuple.members() : List.of();
  }
}
