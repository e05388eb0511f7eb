package dev.stride.core.polyhedral.codegen.llvm;

/**
 * The functions that a run-time check calls to inspect tables of row pointers, as LLVM IR. They are
 * added to the module, so the result needs no library. Each is a template for its name.
 */
final class RuntimeFunctions {
  /** A function, with {@code NAME} in place of its name. */
  record Definition(String name, String text) {}

  /**
   * Tests that no row of table a overlaps one of table b, where a row is {@code width} bytes at
   * {@code start} from its pointer. If {@code same} is set the tables are one, and no two of its
   * rows may overlap.
   *
   * <p>It is linear if the rows ascend, or if the tables lie in different parts of memory.
   * Otherwise it sorts 2,048 rows of a at a time on the stack, and searches them for each row of b.
   */
  static final Definition DISJOINT =
      new Definition(
          "polly.rows_disjoint",
          """
      define internal i1 @NAME(ptr %a, i64 %a.stride, i64 %a.count, i64 %a.start, i64 %a.width,
          ptr %b, i64 %b.stride, i64 %b.count, i64 %b.start, i64 %b.width, i1 %same)
          noinline nounwind "polly-optimized" {
      entry:
        %sorted = alloca [2048 x i64], align 8
        %a.any = icmp sgt i64 %a.count, 0
        %b.any = icmp sgt i64 %b.count, 0
        %any = and i1 %a.any, %b.any
        br i1 %any, label %a.scan, label %apart
      SCAN(a, entry, b.scan)
      SCAN(b, a.scan, hulls)
      hulls:
        %a.end = add i64 %a.max.next, %a.width
        %b.end = add i64 %b.max.next, %b.width
        %a.wraps = icmp ult i64 %a.end, %a.max.next
        %b.wraps = icmp ult i64 %b.end, %b.max.next
        %wraps = or i1 %a.wraps, %b.wraps
        br i1 %wraps, label %overlap, label %quick
      quick:
        %a.below = icmp ule i64 %a.end, %b.min.next
        %b.below = icmp ule i64 %b.end, %a.min.next
        %beside = or i1 %a.below, %b.below
        %easy = select i1 %same, i1 %a.ascends.next, i1 %beside
        br i1 %easy, label %apart, label %chunk
      chunk:
        %from = phi i64 [ 0, %quick ], [ %to, %chunk.latch ]
        %rest = sub i64 %a.count, %from
        %fits = icmp ult i64 %rest, 2048
        %size = select i1 %fits, i64 %rest, i64 2048
        %to = add i64 %from, %size
        br label %copy
      copy:
        %c = phi i64 [ 0, %chunk ], [ %c.next, %copy ]
        %c.row = add i64 %from, %c
      ROW(a, c.row, c.begin)
        %c.slot = getelementptr i64, ptr %sorted, i64 %c
        store i64 %c.begin, ptr %c.slot, align 8
        %c.next = add i64 %c, 1
        %c.more = icmp ult i64 %c.next, %size
        br i1 %c.more, label %copy, label %shell
      shell:
        %wider = phi i64 [ %size, %copy ], [ %gap, %shell.latch ]
        %third = udiv i64 %wider, 3
        %gap = or i64 %third, 1
        br label %insert
      insert:
        %i = phi i64 [ %gap, %shell ], [ %i.next, %place ]
        %i.more = icmp ult i64 %i, %size
        br i1 %i.more, label %take, label %shell.latch
      take:
        %i.slot = getelementptr i64, ptr %sorted, i64 %i
        %key = load i64, ptr %i.slot, align 8
        br label %sift
      sift:
        %hole = phi i64 [ %i, %take ], [ %before, %shift ]
        %hole.slot = getelementptr i64, ptr %sorted, i64 %hole
        %before = sub i64 %hole, %gap
        %is.first = icmp slt i64 %before, 0
        br i1 %is.first, label %place, label %compare
      compare:
        %before.slot = getelementptr i64, ptr %sorted, i64 %before
        %other = load i64, ptr %before.slot, align 8
        %is.greater = icmp ugt i64 %other, %key
        br i1 %is.greater, label %shift, label %place
      shift:
        store i64 %other, ptr %hole.slot, align 8
        br label %sift
      place:
        store i64 %key, ptr %hole.slot, align 8
        %i.next = add i64 %i, 1
        br label %insert
      shell.latch:
        %is.sorted = icmp eq i64 %gap, 1
        br i1 %is.sorted, label %probe, label %shell
      probe:
        %p = phi i64 [ 0, %shell.latch ], [ %p.next, %probe.latch ]
      ROW(b, p, p.begin)
        %p.end = add i64 %p.begin, %b.width
        br label %search
      search:
        %low = phi i64 [ 0, %probe ], [ %low.next, %halve ]
        %high = phi i64 [ %size, %probe ], [ %high.next, %halve ]
        %is.open = icmp ult i64 %low, %high
        br i1 %is.open, label %halve, label %found
      halve:
        %sum = add i64 %low, %high
        %middle = lshr i64 %sum, 1
        %middle.slot = getelementptr i64, ptr %sorted, i64 %middle
        %middle.begin = load i64, ptr %middle.slot, align 8
        %middle.end = add i64 %middle.begin, %a.width
        %is.before = icmp ule i64 %middle.end, %p.begin
        %above = add i64 %middle, 1
        %low.next = select i1 %is.before, i64 %above, i64 %low
        %high.next = select i1 %is.before, i64 %high, i64 %middle
        br label %search
      found:
        ; A row that is in the chunk meets itself, so only a second match counts.
        %position = sub i64 %p, %from
        %in.chunk = icmp ult i64 %position, %size
        %is.own = and i1 %same, %in.chunk
        %skip = zext i1 %is.own to i64
        %match = add i64 %low, %skip
        %has.match = icmp ult i64 %match, %size
        br i1 %has.match, label %test, label %probe.latch
      test:
        %match.slot = getelementptr i64, ptr %sorted, i64 %match
        %match.begin = load i64, ptr %match.slot, align 8
        %meets = icmp ult i64 %match.begin, %p.end
        br i1 %meets, label %overlap, label %probe.latch
      probe.latch:
        %p.next = add i64 %p, 1
        %p.more = icmp ult i64 %p.next, %b.count
        br i1 %p.more, label %probe, label %chunk.latch
      chunk.latch:
        %more = icmp ult i64 %to, %a.count
        br i1 %more, label %chunk, label %apart
      apart:
        ret i1 true
      overlap:
        ret i1 false
      }
      """
              .replaceAll(
                  "SCAN\\((\\w), (\\S+), (\\S+)\\)",
                  """
          $1.scan:
            %$1.i = phi i64 [ 0, %$2 ], [ %$1.next, %$1.scan ]
            %$1.min = phi i64 [ -1, %$2 ], [ %$1.min.next, %$1.scan ]
            %$1.max = phi i64 [ 0, %$2 ], [ %$1.max.next, %$1.scan ]
            %$1.free = phi i64 [ 0, %$2 ], [ %$1.free.next, %$1.scan ]
            %$1.ascends = phi i1 [ true, %$2 ], [ %$1.ascends.next, %$1.scan ]
          ROW($1, $1.i, $1.begin)
            %$1.is.min = icmp ult i64 %$1.begin, %$1.min
            %$1.min.next = select i1 %$1.is.min, i64 %$1.begin, i64 %$1.min
            %$1.is.max = icmp ugt i64 %$1.begin, %$1.max
            %$1.max.next = select i1 %$1.is.max, i64 %$1.begin, i64 %$1.max
            %$1.follows = icmp uge i64 %$1.begin, %$1.free
            %$1.ascends.next = and i1 %$1.ascends, %$1.follows
            %$1.free.next = add i64 %$1.begin, %$1.width
            %$1.next = add i64 %$1.i, 1
            %$1.more = icmp ult i64 %$1.next, %$1.count
            br i1 %$1.more, label %$1.scan, label %$3
          """)
              .replaceAll(
                  "ROW\\((\\w), (\\S+), (\\S+)\\)",
                  """
          %$3.offset = mul i64 %$2, %$1.stride
          %$3.field = getelementptr i8, ptr %$1, i64 %$3.offset
          %$3.row = load ptr, ptr %$3.field, align 1
          %$3.address = ptrtoint ptr %$3.row to i64
          %$3.frozen = freeze i64 %$3.address
          %$3 = add i64 %$3.frozen, %$1.start
          """));

  private RuntimeFunctions() {}
}
