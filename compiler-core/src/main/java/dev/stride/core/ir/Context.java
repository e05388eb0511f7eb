package dev.stride.core.ir;

import dev.stride.core.support.Budget;

/**
 * Owns what the IR of one request shares: its budget, its ids, and its uniqued names and constants.
 * Unlike {@code mlir::MLIRContext}, it does not unique types or attributes.
 */
public final class Context {
  /** Estimates the memory of an operation, value or block, with its uses and side tables. */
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

  /** Returns the unique constant with this value, so that constants compare by identity. */
  public Constant constant(TypedAttribute value) {
    return constants.intern(value);
  }

  /** Returns the unique constant for {@code value} truncated to the width of the type. */
  public Constant integer(IntegralType type, long value) {
    return constants.internInteger(type, value);
  }

  int nextId() {
    budget.allocate(BYTES_PER_ID);
    return idCount++;
  }

  /** Returns one more than the highest id of any operation, value or block so far. */
  public int idCount() {
    return idCount;
  }
}
