package dev.stride.core.machine;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The contents of one memory object, as copy-on-write pages that are created on first write. */
public final class ObjectBytes {
  public static final int PAGE_SIZE = 128;

  /** Estimates the memory for one byte with its tag and its payload. */
  private static final int FOOTPRINT = 6;

  private static final int PAGE_OVERHEAD = 128;

  /** The lifetime state of the object. */
  public enum State {
    LIVE,
    /** The object is on the stack, but outside its lifetime markers. */
    DEAD,
    FREED
  }

  private static final class Page {
    final Object owner;
    final byte[] values;
    final byte[] tags;
    @Nullable Object @Nullable [] payloads;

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
  private final LazyInitializer.@Nullable Share blankPayload;
  private Map<Long, Page> pages = new HashMap<>();

  /** Identifies the pages that are not shared, and so may be written in place. */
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
      LazyInitializer.@Nullable Share blankPayload) {
    this.meter = meter;
    this.size = size;
    this.pageSize = (int) Math.min(size, PAGE_SIZE);
    this.blankTag = blankTag;
    this.blankValue = blankValue;
    this.blankPayload = blankPayload;
  }

  public static ObjectBytes zeroed(ResourceMeter meter, long size) {
    return new ObjectBytes(meter, size, ByteTag.PLAIN, (byte) 0, null);
  }

  /** Returns bytes that are undef. */
  public static ObjectBytes uninitialized(ResourceMeter meter, long size) {
    return new ObjectBytes(meter, size, ByteTag.UNDEF, PartialBits.FILLER, null);
  }

  /** Returns pending bytes. Without an initializer, they must be written before they are read. */
  public static ObjectBytes pending(
      ResourceMeter meter, long size, @Nullable LazyInitializer initializer) {
    LazyInitializer.Share share =
        initializer == null ? null : new LazyInitializer.Share(initializer, 0);
    return new ObjectBytes(meter, size, ByteTag.PENDING, (byte) 0, share);
  }

  /** Returns an independent copy, whose cost is charged to {@code payer}. */
  public ObjectBytes copy(ResourceMeter payer) {
    payer.spend(1 + pages.size());
    ObjectBytes copy = new ObjectBytes(payer, size, blankTag, blankValue, blankPayload);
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

  /** Discards the contents, and enters a new state. */
  void reset(State next) {
    meter.release(footprint);
    footprint = 0;
    pages = new HashMap<>();
    cachedIndex = -1;
    state = next;
    written = true;
  }

  /** Returns true if the program has written to the object or changed its lifetime. */
  public boolean isWritten() {
    return written;
  }

  public void markWritten() {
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

  /** Returns the {@link ByteTag} of a byte. */
  public int tag(long offset) {
    Page page = page(offset);
    return page == null ? blankTag : page.tags[within(offset)];
  }

  /** Returns the bits of a byte, from 0 to 255. */
  public int value(long offset) {
    Page page = page(offset);
    return (page == null ? blankValue : page.values[within(offset)]) & 0xFF;
  }

  /** Returns up to eight bytes as an integer, ignoring their tags. */
  public long bits(long offset, int length, boolean bigEndian) {
    long bits = 0;
    for (int index = length - 1; index >= 0; index--) {
      bits = bits << Byte.SIZE | value(offset + (bigEndian ? length - 1 - index : index));
    }
    return bits;
  }

  public @Nullable Object payload(long offset) {
    Page page = page(offset);
    Object payload = page == null || page.payloads == null ? null : page.payloads[within(offset)];
    return payload == null && tag(offset) == ByteTag.PENDING ? blankPayload : payload;
  }

  /** Returns the mask of the undef bits of a byte. */
  public int undefBits(long offset) {
    return tag(offset) != ByteTag.UNDEF ? 0 : payload(offset) instanceof Integer bits ? bits : 0xFF;
  }

  public void set(long offset, int tag, int value, @Nullable Object payload) {
    Page page = page(offset);
    if (page == null || page.owner != ownership) {
      page = makeWritable(page);
    }
    page.tags[within(offset)] = (byte) tag;
    page.values[within(offset)] = (byte) value;
    if (payload != null && page.payloads == null) {
      page.payloads = new Object[pageSize];
    }
    if (page.payloads != null) {
      page.payloads[within(offset)] = payload;
    }
  }

  /** Copies one byte with its tag and payload from {@code source}, which may be this object. */
  public void set(long offset, ObjectBytes source, long sourceOffset) {
    Object payload = source.payload(sourceOffset);
    if (payload instanceof LazyInitializer.Share share && offset != sourceOffset) {
      payload =
          new LazyInitializer.Share(share.initializer(), share.shift() + sourceOffset - offset);
    }
    set(offset, source.tag(sourceOffset), source.value(sourceOffset), payload);
  }

  private Page makeWritable(@Nullable Page shared) {
    long cost = PAGE_OVERHEAD + (long) FOOTPRINT * pageSize;
    meter.allocate(cost);
    footprint += cost;
    Page page;
    if (shared == null) {
      page = new Page(ownership, new byte[pageSize], new byte[pageSize]);
      Arrays.fill(page.values, blankValue);
      Arrays.fill(page.tags, (byte) blankTag);
    } else {
      page = new Page(ownership, shared.values.clone(), shared.tags.clone());
      page.payloads = shared.payloads == null ? null : shared.payloads.clone();
    }
    pages.put(cachedIndex, page);
    cachedPage = page;
    return page;
  }

  /** Returns the start offsets of the pages that exist, in no particular order. */
  public LongStream pageStarts() {
    return pages.keySet().stream().mapToLong(index -> index * PAGE_SIZE);
  }

  /** Visits the pointers and handles that are stored in the object. */
  public void forEachHandle(Consumer<RuntimeValue> visitor) {
    for (Page page : pages.values()) {
      meter.spend(page.payloads == null ? 1 : pageSize / Long.BYTES);
      for (int index = 0; page.payloads != null && index < pageSize; index++) {
        if (page.tags[index] == ByteTag.HANDLE
            && page.payloads[index] instanceof RuntimeValue handle) {
          visitor.accept(handle);
        }
      }
    }
  }
}
