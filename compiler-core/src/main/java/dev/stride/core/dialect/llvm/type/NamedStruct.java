package dev.stride.core.dialect.llvm.type;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Name;
import dev.stride.core.ir.Type;
import dev.stride.core.support.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A struct that equals only itself. It may be mentioned before its definition gives it a body. */
public final class NamedStruct implements StructType {
  private final @Nullable Name name;
  private final int number;
  private int position;
  private boolean defined;
  private @Nullable LiteralStruct body;
  private @Nullable Sizing sizing;

  /** A struct known by {@code name}, or if that is null by {@code number}. */
  public NamedStruct(@Nullable Name name, int number, int position) {
    this.name = name;
    this.number = number;
    this.position = position;
  }

  /** Defines it, as opaque if {@code body} is null. */
  public void define(@Nullable LiteralStruct body, int position) {
    this.defined = true;
    this.body = body;
    this.position = position;
  }

  public @Nullable Name name() {
    return name;
  }

  public int number() {
    return number;
  }

  /** Where it is defined, or until then where it was first mentioned. */
  public int position() {
    return position;
  }

  public boolean isDefined() {
    return defined;
  }

  public @Nullable LiteralStruct body() {
    return body;
  }

  @Override
  public List<Type> members() {
    return body == null ? List.of() : body.members();
  }

  @Override
  public boolean packed() {
    return body != null && body.packed();
  }

  /** Throws if the struct contains itself or a struct that is not defined yet. */
  public Sizing sizing() {
    if (sizing == null) {
      StructOrder.innermostFirst(
          this,
          struct -> struct.sizing != null,
          struct -> struct.sizing = struct.body == null ? Sizing.UNSIZED : Sizing.of(struct.body));
    }
    return requireNonNull(sizing);
  }

  /** The name as messages show it. */
  @Override
  public String toString() {
    return "%" + (name == null ? Integer.toString(number) : Spelling.abbreviate(name.toString()));
  }
}
