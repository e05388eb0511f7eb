package dev.stride.core.ir;

import dev.stride.core.support.Budget;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Owns what the IR of one request shares: its budget, its ids, and its uniqued names and constants.
 * Unlike {@code mlir::MLIRContext}, it does not unique types or attributes.
 *
 * <p>A context is for one thread. In {@link Threading#parallelFor} each thread has a {@link #fork},
 * which caches names and constants, and locks the original only for those that it has not met.
 */
public final class Context {
  /** Estimates the memory of an operation, value or block, with its uses and side tables. */
  private static final int BYTES_PER_ID = 96;

  private static final int IDS_PER_LEASE = 1024;

  /** The fork of each thread that is in a parallel loop. */
  static final ThreadLocal<Context> CURRENT = new ThreadLocal<>();

  private final @Nullable Context parent;
  private final Budget budget;
  private final NameTable names;
  private final ConstantTable constants = new ConstantTable(this);
  private final IndexWidths indexWidths;
  private int idCount;
  private int idLimit;

  /** Whether a parallel loop is running, so that only forks may be used. */
  boolean isShared;

  public Context(Budget budget) {
    this.parent = null;
    this.budget = budget;
    this.names = new NameTable(budget, null);
    this.indexWidths = new IndexWidths();
    this.idLimit = Integer.MAX_VALUE;
  }

  private Context(Context parent) {
    this.parent = parent;
    this.budget = parent.budget.fork();
    this.names = new NameTable(budget, parent);
    this.indexWidths = parent.indexWidths;
    this.idCount = parent.idCount;
    this.idLimit = idCount;
  }

  /** Returns a context for the same IR that another thread may use. */
  public synchronized Context fork() {
    return new Context(this);
  }

  public boolean isFork() {
    return parent != null;
  }

  /** Returns the context that this is a fork of, or else this one. */
  Context original() {
    return parent == null ? this : parent;
  }

  /** Returns the context that the calling thread may use in place of this one. */
  Context current() {
    return isShared ? CURRENT.get() : this;
  }

  /** Runs code that uses the original context, while no other thread does. */
  public <T> T exclusively(Supplier<T> code) {
    synchronized (original()) {
      return code.get();
    }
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

  /** Creates a constant that this context has not met. All forks share the original's. */
  Constant newConstant(TypedAttribute value) {
    return parent == null
        ? new Constant(this, value)
        : exclusively(() -> original().constant(value));
  }

  int nextId() {
    budget.allocate(BYTES_PER_ID);
    if (idCount == idLimit) {
      idCount = original().leaseIds();
      idLimit = idCount + IDS_PER_LEASE;
    }
    return idCount++;
  }

  private synchronized int leaseIds() {
    idCount += IDS_PER_LEASE;
    return idCount - IDS_PER_LEASE;
  }

  /**
   * Returns one more than the highest id of any operation, value or block so far, apart from those
   * that other forks have made. Within a function, what is newer has the higher id.
   */
  public int idCount() {
    return idCount;
  }
}
