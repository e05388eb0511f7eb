package dev.stride.core.dialect.llvm.type;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Name;
import dev.stride.core.ir.Type;
import dev.stride.core.support.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An identified struct type, which equals only itself. It may be used before it is defined. */
public final class NamedStruct implements StructType {
  private final @Nullable Name name;
  private final int number;
  private int position;
  private boolean defined;
  private @Nullable LiteralStruct body;
  private @Nullable Sizing sizing;

  /** Creates an undefined struct with a name, or with a number if the name is null. */
  public NamedStruct(@Nullable Name name, int number, int position) {
    this.name = name;
    this.number = number;
    this.position = position;
  }

  /** Defines the struct. A null body makes it opaque. */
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

  /** Returns the position of the definition, or of the first use while it is undefined. */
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

  /** Returns whether the struct is sized. Throws if it contains itself or an undefined struct. */
  public Sizing sizing() {
    if (sizing == null) {
      StructOrder.postOrder(
          this,
          struct -> struct.sizing != null,
          struct -> struct.sizing = struct.body == null ? Sizing.UNSIZED : Sizing.of(struct.body));
    }
    return requireNonNull(sizing);
  }

  /** Returns the name as diagnostics show it. */
  @Override
  public String toString() {
    return "%" + (name == null ? Integer.toString(number) : Spelling.abbreviate(name.toString()));
  }
}
