package dev.stride.scev;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes single loops that differ in just what decides their counts: comparison, step, flags, guard
 * and other ways out.
 */
final class RandomCounters {
  private static final String TEMPLATE =
      """
      define i8 @NAME(i4 %a, i4 %b) PROGRESS {
      entry:
        %narrow = lshr i4 %b, 1
        %start = START
        %bound = BOUND
        %before = sub i4 %start, STEP
        %guard = GUARD
        br i1 %guard, label %head, label %end
      head:
        %i = phi i4 [ %start, %entry ], [ %next, %latch ]
        %k = phi i8 [ 0, %entry ], [ %k.next, %latch ]
        %sum = phi i4 [ 0, %entry ], [ %sum.next, %latch ]
        %signed = sext i4 %i to i8
        %unsigned = zext i4 %i to i8
        %other = icmp ne i8 %k, LIMIT
        br i1 EARLY, label %test, label %out
      test:
        %next = INCREMENT i4 %i, STEP
        %next.signed = sext i4 %next to i8
        %next.unsigned = zext i4 %next to i8
        %stays = icmp CONDITION i4 TESTED, %bound
        %both = JOINED
        br i1 %both, label %latch, label %out
      latch:
        %k.next = add i8 %k, 1
        %sum.next = add i4 %sum, ADDED
        %now = xor i1 %other, true
        CALL
        br label %head
      out:
        %wide = zext i4 %sum to i8
        br label %end
      end:
        %result = phi i8 [ 0, %entry ], [ RESULT, %out ]
        ret i8 %result
      }
      """;

  private RandomCounters() {}

  static String module(long seed, int functions) {
    Random random = new Random(seed);
    return IntStream.range(0, functions)
        .mapToObj(number -> function("f" + number, random))
        .collect(Collectors.joining("", RandomLoops.PRELUDE, ""));
  }

  private static String function(String name, Random random) {
    UnaryOperator<String> pick =
        choices -> choices.split("\\|", -1)[random.nextInt(choices.split("\\|", -1).length)];
    String condition = pick.apply("eq|ne|ne|slt|sle|sgt|sge|ult|ule|ugt|uge");
    String way = pick.apply("alone|alone|alone|alone|EARLY|JOINED|CALL");
    Map<String, String> holes = new LinkedHashMap<>();
    holes.put("NAME", name);
    holes.put("PROGRESS", pick.apply("|mustprogress"));
    holes.put(
        "START",
        pick.apply(
            "add i4 %a, 0|add i4 %a, 0|add i4 %a, 1|and i4 %a, 3|shl i4 %a, 1|add i4 0, 0|add i4 0, 3|add i4 0, -2"));
    holes.put(
        "BOUND",
        pick.apply(
            "add i4 %b, 0|add i4 %b, 0|add i4 %b, -1|and i4 %b, 7|shl i4 %b, 1|add i4 %a, %b|add i4 0, 0|add i4 0, 6"));
    holes.put(
        "GUARD",
        pick.apply(
            "or i1 true, true|icmp CONDITION i4 %start, %bound|icmp CONDITION i4 %before, %bound|icmp sgt i4 %a, 0|icmp ult i4 %a, %b"));
    holes.put("CONDITION", condition);
    holes.put("STEP", pick.apply("1|1|2|3|4|7|-8|-1|-1|-2|-3|-4|%a|%a|%narrow"));
    holes.put("INCREMENT", pick.apply("add|add nsw|add nuw|add nsw|add nuw nsw|sub nsw|sub nuw"));
    holes.put("TESTED", pick.apply("%i|%next"));
    holes.put("LIMIT", pick.apply("0|2|5|9|20"));
    holes.put("EARLY", way.equals("EARLY") ? "%other" : "true");
    holes.put(
        "JOINED",
        way.equals("JOINED")
            ? pick.apply("and i1 %other, %stays|select i1 %other, i1 %stays, i1 false")
            : "xor i1 %stays, false");
    holes.put("CALL", way.equals("CALL") ? "call void @leave(i1 %now)" : "");
    holes.put("ADDED", pick.apply("%i|%b|%a"));
    holes.put("RESULT", pick.apply("%k|%signed|%unsigned|%wide"));
    String text = TEMPLATE;
    for (Map.Entry<String, String> hole : holes.entrySet()) {
      text = text.replace(hole.getKey(), hole.getValue());
    }
    return text.replace("br i1 true, label %test, label %out", "br label %test")
        .replace("%both = xor i1 %stays, false\n  br i1 %both", "br i1 %stays");
  }
}
