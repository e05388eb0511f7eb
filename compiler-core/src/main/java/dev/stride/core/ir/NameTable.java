package dev.stride.core.ir;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stride.core.support.Budget;
import dev.stride.core.support.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Interns the names of one request in an open-addressing hash table. */
public final class NameTable {
  private static final int BYTES_PER_NAME = 56;

  private final Budget budget;

  /** In the table of a fork, the context that owns the names. This table is then only a cache. */
  private final @Nullable Context owner;

  private final List<Name> names = new ArrayList<>();

  /** Each slot packs a hash (high half) and an index plus one, so that a miss loads no name. */
  private long[] slots = new long[512];

  NameTable(Budget budget, @Nullable Context owner) {
    this.budget = budget;
    this.owner = owner;
  }

  /** Returns the name with these bytes. The array is not copied, and must not change. */
  public Name intern(byte[] bytes, int from, int length) {
    int hash = Bytes.hash(bytes, from, length);
    int mask = slots.length - 1;
    for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
      long entry = slots[slot];
      if (entry == 0) {
        return add(slot, hash, newName(bytes, from, length));
      }
      if ((int) (entry >>> Integer.SIZE) == hash) {
        Name name = names.get((int) entry - 1);
        if (name.matches(bytes, from, length)) {
          return name;
        }
      }
      budget.tick();
    }
  }

  private Name newName(byte[] bytes, int from, int length) {
    if (owner == null) {
      budget.allocate(BYTES_PER_NAME);
      return new Name(bytes, from, length, names.size());
    }
    synchronized (owner) {
      return owner.names().intern(bytes, from, length);
    }
  }

  public Name intern(String text) {
    return internWhole(text.getBytes(UTF_8));
  }

  /** Returns the name made of {@code stem} and an ASCII suffix. */
  public Name withSuffix(Name stem, String suffix) {
    budget.allocate(stem.length());
    budget.tick(stem.length() / 64);
    return internWhole(stem.withSuffix(suffix));
  }

  /** Returns the name made of an ASCII prefix and {@code stem}. */
  public Name withPrefix(String prefix, Name stem) {
    budget.allocate(stem.length());
    budget.tick(stem.length() / 64);
    return internWhole((prefix + stem.toLatin1()).getBytes(StandardCharsets.ISO_8859_1));
  }

  private Name internWhole(byte[] bytes) {
    return intern(bytes, 0, bytes.length);
  }

  public Name byId(int id) {
    if (owner == null) {
      return names.get(id);
    }
    synchronized (owner) {
      return owner.names().byId(id);
    }
  }

  private Name add(int slot, int hash, Name name) {
    names.add(name);
    slots[slot] = (long) hash << Integer.SIZE | names.size();
    if (names.size() * 2 > slots.length) {
      grow();
    }
    return name;
  }

  private void grow() {
    long[] larger = new long[slots.length * 2];
    int mask = larger.length - 1;
    for (long entry : slots) {
      if (entry != 0) {
        int slot = (int) (entry >>> Integer.SIZE) & mask;
        while (larger[slot] != 0) {
          budget.tick();
          slot = (slot + 1) & mask;
        }
        larger[slot] = entry;
      }
    }
    slots = larger;
  }
}
