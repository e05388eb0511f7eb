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
 * Numbers unnamed values, blocks and globals from 0, like LLVM's {@code SlotTracker}. It also makes
 * names unique: if a pass used a name twice in a function, the newer value gets a suffix.
 */
final class SlotTracker {
  private final Context context;

  /** For each id, its slot number, or the complement of the id of its uniqued name. */
  private int[] slots = {};

  /** For each name id, one more than the id of the last function that used the name. */
  private int[] owners = {};

  /** For each name id, the id of the oldest value or block with that name in that function. */
  private int[] holders = {};

  private final BitSet numbered = new BitSet();
  private final IntList duplicates = new IntList();
  private int owner;
  private int next;

  SlotTracker(Context context) {
    this.context = context;
  }

  /** Numbers the unnamed globals in the given order, unless the module is already numbered. */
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
    for (Block block = function.body().front(); block != null; block = block.nextNode()) {
      assign(block.id(), block.name());
      for (Operation op = block.front(); op != null; op = op.nextNode()) {
        context.budget().tick();
        if (op.numResults() > 0) {
          assign(op.result().id(), op.result().name());
        }
      }
    }
    renameDuplicates();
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
      duplicates.add(Math.max(id, holders[name.id()]));
      duplicates.add(name.id());
      holders[name.id()] = Math.min(id, holders[name.id()]);
    }
  }

  private boolean claim(int id, Name name) {
    if (name.id() >= owners.length) {
      owners = Arrays.copyOf(owners, 2 * name.id() + 64);
      holders = Arrays.copyOf(holders, owners.length);
    }
    if (owners[name.id()] == owner) {
      return false;
    }
    owners[name.id()] = owner;
    holders[name.id()] = id;
    return true;
  }

  private void renameDuplicates() {
    int suffix = 0;
    for (int index = 0; index < duplicates.size(); index += 2) {
      int id = duplicates.get(index);
      Name stem = context.names().byId(duplicates.get(index + 1));
      Name fresh;
      do {
        context.budget().tick();
        fresh = context.names().withSuffix(stem, Integer.toString(++suffix));
      } while (!claim(id, fresh));
      slots[id] = ~fresh.id();
    }
    duplicates.clear();
  }

  /** Prints the name or slot number of a value, block or global, without its sigil. */
  void append(int id, @Nullable Name name, TextBuffer out) {
    int slot = id < slots.length ? slots[id] : 0;
    if (name == null) {
      out.append(slot);
    } else {
      appendName(slot < 0 ? context.names().byId(~slot) : name, out);
    }
  }

  /** Prints a name, quoted and escaped if necessary. */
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
