package dev.stride.core.polyhedral.schedule;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.polyhedral.model.CoalescedScalars;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.Origin;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.RunTimeCheck;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.Scop;
import dev.stride.core.polyhedral.model.ScopArrayInfo;
import dev.stride.core.polyhedral.model.ScopLoop;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Space;
import dev.stride.core.polyhedral.model.Subscript;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.polyhedral.model.TargetInfo;
import dev.stride.core.support.Budget;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Builds a model by hand. Each loop counts from 0 up to the parameter n. */
final class Models {
  static final Symbol.Parameter N = new Symbol.Parameter(0, 32, true);
  static final Polynomial I = QuasiAffine.counter(0);
  static final Polynomial J = QuasiAffine.counter(1);
  static final Polynomial K = QuasiAffine.counter(2);
  static final ScopArrayInfo A = array(0);
  static final ScopArrayInfo B = array(1);
  static final ScopArrayInfo C = array(2);

  static final TargetInfo TARGET = new TargetInfo(16, 16, 16, false, true, true);

  private static final int BYTES = 8;
  private static final int ROW = 4096;

  final WorkLimit steps = new WorkLimit(Budget.unlimited(), Long.MAX_VALUE);
  private final Space space = new Space(List.of(N), 3, steps);
  private final List<ScopStmt> statements = new ArrayList<>();
  private final Map<Scalar, Integer> privateDepths = new HashMap<>();
  private int ids;
  private Set<ScopStmt.Property> properties = Set.of(ScopStmt.Property.THREAD_SAFE);

  private static ScopArrayInfo array(int id) {
    return new ScopArrayInfo(
        id, BigInteger.valueOf(BYTES), List.of(Polynomial.of(ROW)), false, true);
  }

  /** Lets the statements that are added from here on run in micro-kernels. */
  Models elementwise() {
    properties = EnumSet.allOf(ScopStmt.Property.class);
    return this;
  }

  ScopLoop loop() {
    return new ScopLoop(new Origin(ids++));
  }

  /** Returns a scalar that starts afresh in each iteration of so many loops. */
  Scalar scalar(int privateDepth) {
    Scalar scalar = new Scalar(ids++, BYTES);
    privateDepths.put(scalar, privateDepth);
    return scalar;
  }

  MemoryAccess read(ScopArrayInfo array, Polynomial row, Polynomial column) {
    return access(array, row, column, false);
  }

  MemoryAccess write(ScopArrayInfo array, Polynomial row, Polynomial column) {
    return access(array, row, column, true);
  }

  private MemoryAccess access(
      ScopArrayInfo array, Polynomial row, Polynomial column, boolean writes) {
    List<Subscript> subscripts =
        Stream.of(row, column).map(each -> new Subscript(each, Polynomial.of(1))).toList();
    Polynomial offset = row.times(Polynomial.of(ROW)).plus(column).times(Polynomial.of(BYTES));
    int id = ids++;
    return new MemoryAccess(
        id,
        new Origin(id),
        array,
        subscripts,
        offset,
        Polynomial.of(BYTES),
        writes,
        false,
        0,
        null);
  }

  Models add(List<ScopLoop> loops, MemoryAccess... accesses) {
    return add(loops, new ScopStmt.Scalars(List.of(), List.of(), Map.of()), accesses);
  }

  Models add(List<ScopLoop> loops, ScopStmt.Scalars scalars, MemoryAccess... accesses) {
    return add(loops, Constraint.of(true), scalars, accesses);
  }

  Models add(List<ScopLoop> loops, Constraint where, MemoryAccess... accesses) {
    return add(loops, where, new ScopStmt.Scalars(List.of(), List.of(), Map.of()), accesses);
  }

  private Models add(
      List<ScopLoop> loops, Constraint where, ScopStmt.Scalars scalars, MemoryAccess... accesses) {
    PresburgerSet domain = space.where(PresburgerSet.of(space.everything()), where);
    for (int level = 0; level < loops.size(); level++) {
      Polynomial counter = QuasiAffine.counter(level);
      domain =
          space.where(
              domain,
              Constraint.atLeast(counter, Polynomial.of(0))
                  .and(Constraint.atLeast(N.toPolynomial(), counter.plus(1))));
    }
    statements.add(
        new ScopStmt(
            statements.size(),
            loops,
            domain,
            domain,
            List.of(accesses),
            scalars,
            new ScopStmt.Cost(2, true, true),
            properties));
    return this;
  }

  Scop scop() {
    RunTimeCheck check = new RunTimeCheck(Map.of(), List.of(), List.of(), List.of());
    return new Scop(
        space,
        List.of(A, B, C),
        statements,
        new CoalescedScalars(Map.of(), privateDepths),
        check,
        true);
  }

  /** Returns one or two nests of two loops, whose statements access neighbouring elements. */
  static Models random(int seed) {
    Random random = new Random(seed * 7919L);
    Models models = new Models();
    for (int nests = 1 + random.nextInt(2); nests > 0; nests--) {
      List<ScopLoop> loops = List.of(models.loop(), models.loop());
      for (int count = 1 + random.nextInt(2); count > 0; count--) {
        models.add(
            loops,
            models.access(random, false),
            models.access(random, false),
            models.access(random, true));
      }
    }
    return models;
  }

  private MemoryAccess access(Random random, boolean writes) {
    Polynomial zero = Polynomial.of(0);
    List<Polynomial> subscripts =
        List.of(
                List.of(I, J),
                List.of(I, J),
                List.of(I, J),
                List.of(J, I),
                List.of(zero, J),
                List.of(zero, I))
            .get(random.nextInt(6));
    return access(
        List.of(A, B, C).get(random.nextInt(3)),
        subscripts.get(0).plus(random.nextInt(3) - 1),
        subscripts.get(1).plus(random.nextInt(3) - 1),
        writes);
  }
}
