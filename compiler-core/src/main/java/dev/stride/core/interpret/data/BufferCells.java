package dev.stride.core.interpret.data;

import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.machine.ByteTag;
import dev.stride.core.machine.Linker;
import dev.stride.core.machine.ObjectBytes;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.ResourceMeter;
import dev.stride.core.machine.ValueCodec;
import dev.stride.core.machine.ValueLayout;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The cells of a buffer that a reply shows: those of the request, and others that were written. */
public final class BufferCells {
  private static final int BYTES_PER_CELL = 96;

  private final TreeMap<Long, DataWriter.Cell> cells = new TreeMap<>();
  private final List<DataWriter.Cell> given;
  private long uncovered;

  public BufferCells(List<DataWriter.Cell> given, long size) {
    this.given = given;
    given.forEach(cell -> cells.put(cell.offset(), cell));
    uncovered = size - cells.values().stream().mapToLong(cell -> cell.layout().size()).sum();
  }

  /** Records a write: as one cell if it has 1, 2, 4 or 8 bytes and overlaps none, else by byte. */
  public void noteWrite(long offset, long size, ResourceMeter meter) {
    boolean isWhole =
        uncovered > 0 && size <= Long.BYTES && Long.bitCount(size) == 1 && isFree(offset, size);
    long step = isWhole ? size : 1;
    for (long at = offset; at < offset + size && uncovered > 0; at += step) {
      meter.spend(1);
      if (isFree(at, step)) {
        meter.allocate(BYTES_PER_CELL);
        cells.put(at, new DataWriter.Cell(at, ValueLayout.integer((int) step * Byte.SIZE)));
        uncovered -= step;
      }
    }
  }

  private boolean isFree(long offset, long size) {
    Map.Entry<Long, DataWriter.Cell> below = cells.lowerEntry(offset + size);
    return below == null || below.getKey() + below.getValue().layout().size() <= offset;
  }

  /** Returns the cells by offset. A new cell is an integer unless it holds a float or pointer. */
  public List<DataWriter.Cell> list(ObjectBytes contents, Linker linker) {
    Set<DataWriter.Cell> typed = new HashSet<>(given);
    Stream<DataWriter.Cell> written =
        cells.values().stream()
            .filter(cell -> !typed.contains(cell))
            .map(cell -> retype(cell, contents, linker));
    return Stream.concat(given.stream(), written)
        .sorted(Comparator.comparingLong(DataWriter.Cell::offset))
        .toList();
  }

  private static DataWriter.Cell retype(DataWriter.Cell cell, ObjectBytes contents, Linker linker) {
    long at = cell.offset();
    ValueLayout layout =
        ValueCodec.isIntactFloat(contents, at)
            ? linker.layout(ByteTag.floatType(contents.tag(at)))
            : contents.payload(at) instanceof Pointer
                ? linker.layout(PointerType.DEFAULT)
                : cell.layout().inByteOrder(linker.isBigEndian());
    return layout.size() == cell.layout().size() ? new DataWriter.Cell(at, layout) : cell;
  }
}
