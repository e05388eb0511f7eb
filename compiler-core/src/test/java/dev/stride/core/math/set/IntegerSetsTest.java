package dev.stride.core.math.set;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stride.core.support.Budget;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds each operation on seeded random sets against enumeration. */
class IntegerSetsTest {
  private static final int DIMENSIONS = 3;
  private static final int REACH = 3;
  private static final List<List<BigInteger>> BOX =
      IntStream.range(0, 343)
          .mapToObj(
              code ->
                  IntStream.of(code % 7, code / 7 % 7, code / 49)
                      .mapToObj(digit -> BigInteger.valueOf(digit - REACH))
                      .toList())
          .toList();

  private final Random random = new Random(1);
  private final WorkLimit steps = new WorkLimit(Budget.unlimited(), Long.MAX_VALUE);

  private Row row(int variables, int largest) {
    return Row.of(
        random.nextInt(4 * largest + 1) - 2L * largest,
        random.longs(variables, -largest, largest + 1).toArray());
  }

  /** Within the box, and often thin, so that it has rational points but no integer ones. */
  private BasicSet basic() {
    BasicSet set = BasicSet.universe(DIMENSIONS);
    for (int index = 0; index < DIMENSIONS; index++) {
      set =
          set.addInequality(Row.variable(index).plus(REACH))
              .addInequality(Row.variable(index).negate().plus(REACH));
    }
    for (int count = 1 + random.nextInt(3); count > 0; count--) {
      Row row = row(set.numVars(), random.nextBoolean() ? 2 : 13);
      set =
          switch (random.nextInt(6)) {
            case 0 -> set.addEquality(row);
            case 1 -> set.addDiv(row, BigInteger.valueOf(2 + random.nextInt(3)));
            case 2, 3 -> set.addInequality(row).addInequality(row.negate().plus(random.nextInt(8)));
            default -> set.addInequality(row);
          };
    }
    return set;
  }

  private static List<List<BigInteger>> pointsOf(Predicate<List<BigInteger>> test) {
    return BOX.stream().filter(test).toList();
  }

  @Test
  void emptinessIsExact() {
    int empty = 0;
    for (int count = 0; count < 2000; count++) {
      BasicSet set = count % 2 == 0 ? basic() : basic().intersect(basic());
      boolean isEmpty = BOX.stream().noneMatch(set::contains);
      assertThat(set.isEmpty(steps)).as("%s", set).isEqualTo(isEmpty);
      empty += isEmpty ? 1 : 0;
    }
    assertThat(empty).isBetween(300, 1700);
  }

  @Test
  void setOperationsAreExact() {
    for (int count = 0; count < 100; count++) {
      PresburgerSet left = PresburgerSet.of(basic(), basic());
      PresburgerSet right = PresburgerSet.of(basic(), basic());
      assertThat(pointsOf(left.intersect(right, steps)::contains))
          .isEqualTo(pointsOf(point -> left.contains(point) && right.contains(point)));
      assertThat(pointsOf(left.subtract(right, steps)::contains))
          .isEqualTo(pointsOf(point -> left.contains(point) && !right.contains(point)));
      assertThat(pointsOf(left.union(right).coalesce(steps)::contains))
          .isEqualTo(pointsOf(point -> left.contains(point) || right.contains(point)));
    }
  }

  @Test
  void thePiecesOfADifferenceAreDisjoint() {
    for (int count = 0; count < 100; count++) {
      List<BasicSet> pieces = basic().subtract(basic(), steps);
      assertThat(BOX)
          .allMatch(point -> pieces.stream().filter(piece -> piece.contains(point)).count() <= 1);
    }
  }

  @Test
  void projectionLosesNothingAndSubstitutionIsExact() {
    for (int count = 0; count < 200; count++) {
      PresburgerSet set = PresburgerSet.of(basic());
      BasicSet shadow =
          set.disjuncts().get(0).projectOutRational(dimension -> dimension == 2, steps);
      assertThat(pointsOf(set::contains))
          .allMatch(point -> shadow.contains(List.of(point.get(0), point.get(1), BigInteger.TEN)));
      assertThat(shadow.contains(List.of(BigInteger.TEN, BigInteger.ZERO, BigInteger.ZERO)))
          .isFalse();
      List<Row> images = Stream.generate(() -> row(DIMENSIONS, 1)).limit(DIMENSIONS).toList();
      assertThat(pointsOf(set.preimage(images)::contains))
          .isEqualTo(
              pointsOf(
                  point ->
                      set.contains(images.stream().map(image -> image.valueAt(point)).toList())));
    }
  }

  @Test
  void eliminationIsExactAndAShadowCoversIt() {
    for (int count = 0; count < 200; count++) {
      PresburgerSet set = PresburgerSet.of(basic());
      Set<List<BigInteger>> kept =
          pointsOf(set::contains).stream()
              .map(point -> point.subList(0, 2))
              .collect(Collectors.toSet());
      List<List<BigInteger>> expected = pointsOf(point -> kept.contains(point.subList(0, 2)));
      assertThat(pointsOf(set.eliminate(2, steps)::contains)).isEqualTo(expected);
      assertThat(expected)
          .allMatch(set.projectOutApprox(dimension -> dimension == 2, steps)::contains);
    }
  }

  @Test
  void aProjectionIsExactAndSoIsAShadowThatSaysSo() {
    int exactShadows = 0;
    for (int count = 0; count < 200; count++) {
      BasicSet set = basic();
      int kept = 1 + count % 2;
      Set<List<BigInteger>> prefixes =
          pointsOf(set::contains).stream()
              .map(point -> point.subList(0, kept))
              .collect(Collectors.toSet());
      List<List<BigInteger>> expected =
          pointsOf(point -> prefixes.contains(point.subList(0, kept)));
      assertThat(pointsOf(PresburgerSet.of(set).projectOut(each -> each >= kept, steps)::contains))
          .isEqualTo(expected);
      BasicSet shadow = set.projectOutIfExact(each -> each >= kept, steps);
      if (shadow != null) {
        assertThat(pointsOf(shadow::contains)).isEqualTo(expected);
        exactShadows++;
      }
    }
    assertThat(exactShadows).isBetween(40, 180);
  }

  @Test
  void aHullAndASetWithoutQuotientsLoseNoPoint() {
    for (int count = 0; count < 100; count++) {
      PresburgerSet set = PresburgerSet.of(basic(), basic());
      BasicSet known = basic();
      BasicSet hull = set.simpleHull(known, steps);
      assertThat(pointsOf(set.intersectEach(known)::contains)).allMatch(hull::contains);
      assertThat(hull.contains(List.of(BigInteger.TEN, BigInteger.ZERO, BigInteger.ZERO)))
          .isFalse();
      BasicSet interval = known.removeDivsOf(2, steps);
      assertThat(interval.hasDivOf(2)).isFalse();
      assertThat(pointsOf(known::contains)).allMatch(interval::contains);
    }
  }

  @Test
  void coalescingJoinsTheTwoSidesOfACut() {
    for (int count = 0; count < 100; count++) {
      BasicSet whole = basic();
      Row cut = row(DIMENSIONS, 2);
      PresburgerSet set =
          PresburgerSet.of(whole.addComplement(cut), whole.addInequality(cut), basic());
      assertThat(pointsOf(set.coalesce(steps)::contains)).isEqualTo(pointsOf(set::contains));
    }
    BasicSet range = BasicSet.universe(1).addInequality(Row.of(0, 1)).addInequality(Row.of(9, -1));
    Row cut = Row.of(-4, 1);
    assertThat(
            PresburgerSet.of(range.addComplement(cut), range.addInequality(cut))
                .coalesce(steps)
                .disjuncts())
        .containsExactly(range);
  }

  @Test
  void whatIsKnownMayBeLeftOut() {
    for (int count = 0; count < 100; count++) {
      BasicSet set = basic();
      BasicSet known = basic();
      assertThat(pointsOf(set.gist(known, steps).intersect(known)::contains))
          .isEqualTo(pointsOf(set.intersect(known)::contains));
    }
  }

  @Test
  void simplifyingDropsWhatIsImplied() {
    BasicSet line =
        BasicSet.universe(2)
            .addInequality(Row.of(0, 2, -2))
            .addInequality(Row.of(1, -2, 2))
            .addInequality(Row.of(5, 1, -1));
    assertThat(line.simplify(steps)).isEqualTo(BasicSet.universe(2).addEquality(Row.of(0, -1, 1)));
    assertThat(PresburgerSet.of(line, BasicSet.universe(2)).coalesce(steps).disjuncts())
        .containsExactly(BasicSet.universe(2));
  }

  @Test
  void numbersMayOutgrowALong() {
    long large = Long.MAX_VALUE;
    BasicSet set =
        BasicSet.universe(2).addEquality(Row.of(-1, large, 1 - large)).addInequality(Row.of(-2, 1));
    assertThat(set.isEmpty(steps)).isFalse();
    assertThat(set.addInequality(Row.of(large - 1, -1)).isEmpty(steps)).isTrue();
  }

  @Test
  void workEndsWithItsAllowance() {
    assertThatThrownBy(() -> basic().isEmpty(new WorkLimit(Budget.unlimited(), 3)))
        .isInstanceOf(WorkLimit.Exhausted.class);
  }
}
