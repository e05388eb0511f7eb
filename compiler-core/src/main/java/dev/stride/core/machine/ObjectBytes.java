package dev.stride.core.machine;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one object. They lie in pages that exist once written, and that copies share until
 * then.
 */
public final class ObjectBytes {
  public static final int PAGE_SIZE = 128;

  /** About what a byte costs with its tag and its note. */
  private static final int FOOTPRINT = 6;

  private static final int PAGE_OVERHEAD = 128;

  /** Whether the bytes may be used. */
  public enum State {
    LIVE,
    /** A stack object outside its lifetime. */
    DORMANT,
    FREED
  }

  private static final class Page {
    final Object owner;
    final byte[] values;
    final byte[] tags;
    @Nullable Object @Nullable [] notes;

    Page(Object owner, byte[] values, byte[] tags) {
      this.owner = owner;
      this.values = values;
      this.tags = tags;
    }
  }

  private final ResourceMeter meter;
  private final long size;
  private final int pageSize;
  private final int blankTag;
  private final byte blankValue;
  private final LazyInitializer.@Nullable Share blankNote;
  private Map<Long, Page> pages = new HashMap<>();

  /** Pages with another owner are shared. */
  private Object ownership = new Object();

  private long cachedIndex = -1;
  private @Nullable Page cachedPage;
  private long footprint;
  private State state = State.LIVE;
  private boolean written;

  private ObjectBytes(
      ResourceMeter meter,
      long size,
      int blankTag,
      byte blankValue,
      LazyInitializer.@Nullable Share blankNote) {
    this.meter = meter;
    this.size = size;
    this.pageSize = (int) Math.min(size, PAGE_SIZE);
    this.blankTag = blankTag;
    this.blankValue = blankValue;
    this.blankNote = blankNote;
  }

  public static ObjectBytes zeroed(ResourceMeter meter, long size) {
    return new ObjectBytes(meter, size, ByteTag.PLAIN, (byte) 0, null);
  }

  /** {@code tracked} says whether the bytes are known as undefined, or merely hold the filler. */
  public static ObjectBytes uninitialized(ResourceMeter meter, long size, boolean tracked) {
    return new ObjectBytes(
        meter, size, tracked ? ByteTag.UNDEF : ByteTag.PLAIN, PartialBits.FILLER, null);
  }

  /** Without a supply, they must be written before they are read. */
  public static ObjectBytes pending(
      ResourceMeter meter, long size, @Nullable LazyInitializer supply) {
    return new ObjectBytes(
        meter,
        size,
        ByteTag.PENDING,
        (byte) 0,
        supply == null ? null : new LazyInitializer.Share(supply, 0));
  }

  /** The same bytes, which from now on change apart. */
  public ObjectBytes copy(ResourceMeter payer) {
    payer.spend(1 + pages.size());
    ObjectBytes copy = new ObjectBytes(payer, size, blankTag, blankValue, blankNote);
    copy.pages = new HashMap<>(pages);
    copy.state = state;
    copy.written = written;
    ownership = new Object();
    return copy;
  }

  public boolean has(long offset) {
    return offset >= 0 && offset < size;
  }

  public State state() {
    return state;
  }

  /** Forgets all bytes. */
  void reset(State next) {
    meter.release(footprint);
    footprint = 0;
    pages = new HashMap<>();
    cachedIndex = -1;
    state = next;
    written = true;
  }

  /** Whether the program has changed anything. */
  public boolean isWritten() {
    return written;
  }

  void markWritten() {
    written = true;
  }

  private @Nullable Page page(long offset) {
    long index = offset / PAGE_SIZE;
    if (index != cachedIndex) {
      cachedIndex = index;
      cachedPage = pages.get(index);
    }
    return cachedPage;
  }

  private static int within(long offset) {
    return (int) offset & (PAGE_SIZE - 1);
  }

  /** One of {@link ByteTag}. */
  public int tag(long offset) {
    Page page = page(offset);
    return page == null ? blankTag : page.tags[within(offset)];
  }

  /** From 0 to 255. */
  public int value(long offset) {
    Page page = page(offset);
    return (page == null ? blankValue : page.values[within(offset)]) & 0xFF;
  }

  /** Up to eight bytes as a number, whatever their tags. */
  public long bits(long offset, int length) {
    long bits = 0;
    for (int index = length - 1; index >= 0; index--) {
      bits = bits << Byte.SIZE | value(offset + index);
    }
    return bits;
  }

  public @Nullable Object note(long offset) {
    Page page = page(offset);
    Object note = page == null || page.notes == null ? null : page.notes[within(offset)];
    return note == null && tag(offset) == ByteTag.PENDING ? blankNote : note;
  }

  /** The bits of a byte that are undefined. */
  public int unknownBits(long offset) {
    return tag(offset) != ByteTag.UNDEF ? 0 : note(offset) instanceof Integer bits ? bits : 0xFF;
  }

  public void set(long offset, int tag, int value, @Nullable Object note) {
    Page page = page(offset);
    if (page == null || page.owner != ownership) {
      page = own(page);
    }
    page.tags[within(offset)] = (byte) tag;
    page.values[within(offset)] = (byte) value;
    if (note != null && page.notes == null) {
      page.notes = new Object[pageSize];
    }
    if (page.notes != null) {
      page.notes[within(offset)] = note;
    }
  }

  /** Takes over a byte of other contents, or another byte of these. */
  public void set(long offset, ObjectBytes source, long sourceOffset) {
    Object note = source.note(sourceOffset);
    if (note instanceof LazyInitializer.Share share && offset != sourceOffset) {
      note = new LazyInitializer.Share(share.supply(), share.shift() + sourceOffset - offset);
    }
    set(offset, source.tag(sourceOffset), source.value(sourceOffset), note);
  }

  private Page own(@Nullable Page shared) {
    long cost = PAGE_OVERHEAD + (long) FOOTPRINT * pageSize;
    meter.take(cost);
    footprint += cost;
    Page page;
    if (shared == null) {
      page = new Page(ownership, new byte[pageSize], new byte[pageSize]);
      Arrays.fill(page.values, blankValue);
      Arrays.fill(page.tags, (byte) blankTag);
    } else {
      page = new Page(ownership, shared.values.clone(), shared.tags.clone());
      page.notes = shared.notes == null ? null : shared.notes.clone();
    }
    pages.put(cachedIndex, page);
    cachedPage = page;
    return page;
  }

  /** The offsets at which the existing pages start, in no order. */
  public LongStream pageStarts() {
    return pages.keySet().stream().mapToLong(index -> index * PAGE_SIZE);
  }

  /** Visits the pointers and handles that are stored in it. */
  public void forEachHandle(Consumer<RuntimeValue> visitor) {
    for (Page page : pages.values()) {
      meter.spend(page.notes == null ? 1 : pageSize / Long.BYTES);
      for (int index = 0; page.notes != null && index < pageSize; index++) {
        if (page.tags[index] == ByteTag.HANDLE
            && page.notes[index] instanceof RuntimeValue handle) {
          visitor.accept(handle);
        }
      }
    }
  }
}
