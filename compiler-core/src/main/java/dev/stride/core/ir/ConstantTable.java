package dev.stride.core.ir;

import dev.stride.core.support.Bytes;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Uniques constants. Integers, by far the most common, are found without allocating a key. */
final class ConstantTable {
  private final Context context;
  private final Map<TypedAttribute, Constant> others = new HashMap<>();
  private @Nullable Constant[] integers = new Constant[128];
  private int integerCount;

  ConstantTable(Context context) {
    this.context = context;
  }

  Constant intern(TypedAttribute value) {
    if (value instanceof IntegerAttribute integer && integer.fitsInLong()) {
      return internInteger(integer.type(), integer.value());
    }
    return others.computeIfAbsent(value, context::newConstant);
  }

  Constant internInteger(IntegralType type, long unwrapped) {
    long value = type.wrap(unwrapped);
    int slot = slotOf(type, value);
    Constant constant = integers[slot];
    if (constant == null) {
      constant = context.newConstant(new IntegerAttribute(type, value, null));
      integers[slot] = constant;
      if (++integerCount * 2 > integers.length) {
        grow();
      }
    }
    return constant;
  }

  private int slotOf(IntegralType type, long value) {
    int mask = integers.length - 1;
    int hash = (int) Bytes.mix(Bytes.mix(value) + type.width());
    for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
      Constant present = integers[slot];
      if (present == null
          || (present.value() instanceof IntegerAttribute integer
              && integer.value() == value
              && Type.same(integer.type(), type))) {
        return slot;
      }
      context.budget().tick();
    }
  }

  private void grow() {
    @Nullable Constant[] old = integers;
    integers = new Constant[old.length * 2];
    for (Constant constant : old) {
      if (constant != null && constant.value() instanceof IntegerAttribute integer) {
        integers[slotOf(integer.type(), integer.value())] = constant;
      }
    }
  }
}
