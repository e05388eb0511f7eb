package dev.stride.dependence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.analysis.array.ComposedView;
import dev.stride.core.analysis.array.ViewComposition;
import dev.stride.core.dialect.llvm.global.DataLayouts;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.math.Polynomial;
import dev.stride.core.support.Budget;
import dev.stride.core.support.SourceText;
import dev.stride.testing.Core;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The polynomials of composed views, as a client gets them. */
class ViewCompositionTest {
  private static final String IR =
      """
      func.func @f(%A: memref<?x64xf32>, %i: index) -> (memref<8xf32, strided<[3], offset: ?>>, memref<8xf32, strided<[2], offset: ?>>) {
        %row = memref.subview %A[%i, 2] [1, 8] [1, 3] : memref<?x64xf32> to memref<8xf32, strided<[3], offset: ?>>
        %anew = memref.reinterpret_cast %row to offset: [%i], sizes: [8], strides: [2]
            : memref<8xf32, strided<[3], offset: ?>> to memref<8xf32, strided<[2], offset: ?>>
        return %row, %anew : memref<8xf32, strided<[3], offset: ?>>, memref<8xf32, strided<[2], offset: ?>>
      }
      """;

  private final Operation function = Core.readMlir(SourceText.of(IR)).functions().get(0);
  private final Block body = function.body().entry();
  private final Polynomial row = Polynomial.variable(body.arguments().get(1));
  private final Polynomial column = Polynomial.variable("j");

  private ComposedView returned(int index) {
    Budget budget = Budget.unlimited();
    return new ViewComposition(DataLayouts.of(function, budget), Long.SIZE, budget)
        .of(body.terminator().operand(index));
  }

  @Test
  void aSubviewHasSubscriptsAndAnOffsetInItsRoot() {
    ComposedView view = returned(0);
    assertThat(view.root()).isSameAs(body.arguments().get(0));
    assertThat(view.rootSubscripts(List.of(column))).containsExactly(row, column.times(3).plus(2));
    assertThat(view.layout().byteOffset(List.of(column)))
        .isEqualTo(row.times(256).plus(8).plus(column.times(12)));
  }

  @Test
  void aReinterpretationHasOnlyAnOffsetAndStartsFromTheBase() {
    ComposedView view = returned(1);
    assertThat(view.root()).isSameAs(body.arguments().get(0));
    assertThat(view.rootSubscripts(List.of(column))).isNull();
    assertThat(view.layout().byteOffset(List.of(column)))
        .isEqualTo(row.times(4).plus(column.times(8)));
  }
}
