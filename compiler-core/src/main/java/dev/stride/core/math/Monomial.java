package dev.stride.core.math;

import java.util.AbstractMap;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An immutable map from variables to their powers. Each operation on polynomials looks monomials
 * up, so this map keeps its hash code, which those of the library compute each time.
 */
final class Monomial extends AbstractMap<Object, Integer> {
  static final Monomial ONE = new Monomial(Collections.emptyMap());

  private final Map<Object, Integer> powers;
  private final int hash;

  private Monomial(Map<Object, Integer> powers) {
    this.powers = powers;
    this.hash = powers.hashCode();
  }

  static Monomial of(Object variable) {
    return new Monomial(Collections.singletonMap(variable, 1));
  }

  static Monomial copyOf(Map<Object, Integer> powers) {
    return powers.isEmpty()
        ? ONE
        : new Monomial(Collections.unmodifiableMap(new LinkedHashMap<>(powers)));
  }

  @Override
  public Set<Entry<Object, Integer>> entrySet() {
    return powers.entrySet();
  }

  @Override
  public Set<Object> keySet() {
    return powers.keySet();
  }

  @Override
  public Collection<Integer> values() {
    return powers.values();
  }

  @Override
  public int size() {
    return powers.size();
  }

  @Override
  public @Nullable Integer get(Object variable) {
    return powers.get(variable);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (other instanceof Monomial monomial) {
      return this == monomial || (hash == monomial.hash && powers.equals(monomial.powers));
    }
    return powers.equals(other);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
