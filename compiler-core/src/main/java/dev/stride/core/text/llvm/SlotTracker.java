package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.Escapes;
import dev.stride.core.dialect.llvm.global.GlobalHeader;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.IntList;
import dev.stride.core.support.TextBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides how values, blocks and globals are written: unnamed ones count up from 0, and where a
 * pass has used a name twice in one function, the newer bearer gets a suffix.
 */
final class SlotTracker {
  private final Context context;

  /** By id: a number, or the complement of the id of a name that replaces the bearer's own. */
  private int[] slots = {};

  /** By name id: one more than the id of the function that last had the name. */
  private int[] owners = {};

  /** By name id: the id of the oldest bearer in that function. */
  private int[] bearers = {};

  private final BitSet numbered = new BitSet();
  private final IntList displaced = new IntList();
  private int owner;
  private int next;

  SlotTracker(Context context) {
    this.context = context;
  }

  /** Numbers those of a module's globals that are unnamed, in the order given. */
  void numberGlobals(Operation module, List<Operation> globals) {
    if (!begin(module)) {
      return;
    }
    for (Operation global : globals) {
      GlobalHeader header = GlobalHeader.of(global);
      if (header.symbol().name() == null) {
        slots[header.address().id()] = next++;
      }
    }
  }

  void numberFunction(Operation function) {
    if (!begin(function)) {
      return;
    }
    for (BlockArgument argument : function.body().entry().arguments()) {
      assign(argument.id(), argument.name());
    }
    for (Block block = function.body().first(); block != null; block = block.next()) {
      assign(block.id(), block.name());
      for (Operation op = block.first(); op != null; op = op.next()) {
        context.budget().tick();
        if (op.resultCount() > 0) {
          assign(op.result().id(), op.result().name());
        }
      }
    }
    renameDisplaced();
  }

  private boolean begin(Operation scope) {
    if (numbered.get(scope.id())) {
      return false;
    }
    numbered.set(scope.id());
    if (slots.length < context.idCount()) {
      slots = Arrays.copyOf(slots, Math.max(context.idCount(), 2 * slots.length));
    }
    owner = scope.id() + 1;
    next = 0;
    return true;
  }

  private void assign(int id, @Nullable Name name) {
    if (name == null) {
      slots[id] = next++;
    } else if (!claim(id, name)) {
      displaced.add(Math.max(id, bearers[name.id()]));
      displaced.add(name.id());
      bearers[name.id()] = Math.min(id, bearers[name.id()]);
    }
  }

  private boolean claim(int id, Name name) {
    if (name.id() >= owners.length) {
      owners = Arrays.copyOf(owners, context.names().size() + owners.length);
      bearers = Arrays.copyOf(bearers, owners.length);
    }
    if (owners[name.id()] == owner) {
      return false;
    }
    owners[name.id()] = owner;
    bearers[name.id()] = id;
    return true;
  }

  private void renameDisplaced() {
    int suffix = 0;
    for (int index = 0; index < displaced.size(); index += 2) {
      int id = displaced.get(index);
      Name stem = context.names().byId(displaced.get(index + 1));
      Name fresh;
      do {
        context.budget().tick();
        fresh = context.names().withSuffix(stem, Integer.toString(++suffix));
      } while (!claim(id, fresh));
      slots[id] = ~fresh.id();
    }
    displaced.clear();
  }

  /** Writes the value, block or global with this id and name, without its sigil. */
  void append(int id, @Nullable Name name, TextBuffer out) {
    int slot = id < slots.length ? slots[id] : 0;
    if (name == null) {
      out.append(slot);
    } else {
      appendName(slot < 0 ? context.names().byId(~slot) : name, out);
    }
  }

  /** Writes a name, in quotes if it needs them. */
  static void appendName(Name name, TextBuffer out) {
    if (name.isPlain()) {
      name.appendTo(out);
      return;
    }
    out.append('"');
    for (int index = 0; index < name.length(); index++) {
      Escapes.append(name.byteAt(index), out);
    }
    out.append('"');
  }
}
