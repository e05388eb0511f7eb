package dev.stride.core.ir;

import dev.stride.core.support.Budget;

/** What one request's IR shares: its budget, its ids, and its interned names and constants. */
public final class Context {
  /** About what an operation, value or block takes with its share of uses and side tables. */
  private static final int BYTES_PER_ID = 96;

  private final Budget budget;
  private final NameTable names;
  private final ConstantTable constants = new ConstantTable(this);
  private final IndexWidths indexWidths = new IndexWidths();
  private int idCount;

  public Context(Budget budget) {
    this.budget = budget;
    this.names = new NameTable(budget);
  }

  public Budget budget() {
    return budget;
  }

  public NameTable names() {
    return names;
  }

  public IndexWidths indexWidths() {
    return indexWidths;
  }

  /** The one constant with this value, so that constants compare by identity. */
  public Constant constant(TypedAttribute value) {
    return constants.intern(value);
  }

  /** The constant for {@code value}, wrapped to the type's width. */
  public Constant integer(IntegralType type, long value) {
    return constants.internInteger(type, value);
  }

  int nextId() {
    budget.allocate(BYTES_PER_ID);
    return idCount++;
  }

  /** One more than the highest id of any operation, value or block so far. */
  public int idCount() {
    return idCount;
  }
}
