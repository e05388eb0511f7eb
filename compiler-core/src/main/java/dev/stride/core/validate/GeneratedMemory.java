package dev.stride.core.validate;

import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.semantics.ValueGuarantee;
import dev.stride.core.interpret.data.DataWriter;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.ByteTag;
import dev.stride.core.machine.LazyInitializer;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.ObjectBytes;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueCodec;
import dev.stride.core.machine.ValueLayout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;

/** Random memory that both functions see. Each cell gets a value of the type first read there. */
final class GeneratedMemory implements LazyInitializer {
  private final InitialState initial;
  private final String name;
  private final long origin;
  private final int depth;
  private final ObjectBytes contents;
  private final List<DataWriter.Cell> cells = new ArrayList<>();

  /** Creates memory that is {@code depth} pointers away, with its data based at {@code origin}. */
  GeneratedMemory(InitialState initial, String name, long origin, int depth) {
    this.initial = initial;
    this.name = name;
    this.origin = origin;
    this.depth = depth;
    this.contents = ObjectBytes.pending(initial.meter(), Long.MAX_VALUE, null);
  }

  ObjectBytes contents() {
    return contents;
  }

  /** Returns the generated cells that lie within a range of bytes, sorted by offset. */
  List<DataWriter.Cell> cellsBetween(long from, long to) {
    return cells.stream()
        .filter(cell -> cell.offset() >= from && cell.offset() + cell.layout().size() <= to)
        .sorted(Comparator.comparingLong(DataWriter.Cell::offset))
        .toList();
  }

  @Override
  public ObjectBytes provide(long offset, ValueLayout scalar, Machine reader) {
    reader.meter().spend(8 + scalar.size());
    if (LongStream.range(offset, offset + scalar.size())
        .allMatch(at -> contents.tag(at) == ByteTag.PENDING)) {
      Operation op = reader.currentOp();
      generate(
          offset,
          scalar,
          op != null && op.kind() == LoadOp.KIND ? ValueGuarantee.of(op) : ValueGuarantee.NONE);
    } else {
      LongStream.range(offset, offset + scalar.size())
          .filter(at -> contents.tag(at) == ByteTag.PENDING)
          .forEach(at -> generate(at, ValueLayout.BYTE, ValueGuarantee.NONE));
    }
    return contents;
  }

  private void generate(long offset, ValueLayout scalar, ValueGuarantee guarantee) {
    RuntimeValue value = initial.generate(scalar, guarantee, name, offset - origin, depth);
    if (value == RuntimeValue.POISON) {
      initial.circumstances().add(InitialState.Circumstance.POISON_IN_MEMORY);
    }
    ValueCodec.write(contents, offset, scalar, value);
    cells.add(new DataWriter.Cell(offset, scalar));
  }
}
