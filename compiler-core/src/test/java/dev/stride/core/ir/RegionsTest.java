package dev.stride.core.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stride.core.support.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The parts of the IR that LLVM's language never shows: nested regions and several results. */
class RegionsTest {
  private static final class Kind extends OpKind {
    Kind(Trait... traits) {
      super("test.op", traits);
    }

    @Override
    public void verify(Operation op, Budget budget) {}
  }

  private final Context context = new Context(Budget.unlimited());
  private final Operation root = new Operation(context, new Kind(Trait.ISOLATED_FROM_ABOVE));
  private final Block outer = newBody(root);

  private Block newBody(Operation op) {
    Block block = new Block(context);
    op.addRegion(context).append(block);
    block.append(new Operation(context, new Kind(Trait.TERMINATOR)));
    return block;
  }

  private Operation add(Block block, Trait... traits) {
    Operation op =
        new Operation(context, new Kind(traits))
            .addResult(context, IntegerType.I1)
            .addResult(context, IntegerType.I8);
    block.insertBefore(block.terminator(), op);
    return op;
  }

  private int verify() {
    return new Verifier(context.budget()).verify(root);
  }

  @Test
  void aRegionSeesWhatComesBeforeItsOwner() {
    Operation before = add(outer);
    Operation owner = add(outer);
    Operation after = add(outer);
    Block inner = newBody(owner);
    Operation user = add(inner);

    user.setOperands(before.result(1), inner.addArgument(context, IntegerType.I8));
    assertThat(verify()).isEqualTo(6);
    for (Operation invisible : List.of(owner, after)) {
      user.setOperands(invisible.result(1));
      assertThatThrownBy(this::verify)
          .isInstanceOf(VerifierException.class)
          .hasMessageContaining("dominate");
    }
    user.setOperands();
    after.setOperands(user.result());
    assertThatThrownBy(this::verify)
        .isInstanceOf(VerifierException.class)
        .hasMessageContaining("dominate");
  }

  @Test
  void anIsolatedRegionSeesNothingOutside() {
    Operation before = add(outer);
    add(newBody(add(outer, Trait.ISOLATED_FROM_ABOVE))).setOperands(before.result());
    assertThatThrownBy(this::verify)
        .isInstanceOf(VerifierException.class)
        .hasMessageContaining("defined outside");
  }

  @Test
  void erasingAnOperationEndsTheUsesInsideIt() {
    Operation before = add(outer);
    Operation owner = add(outer);
    add(newBody(owner)).setOperands(before.result(1));
    assertThat(before.hasUses()).isTrue();
    owner.erase();
    assertThat(before.hasUses()).isFalse();
  }

  @Property(seed = "1", tries = 50)
  void orderSurvivesInsertionsAnywhere(@ForAll Random random) {
    Block block = newBody(new Operation(context, new Kind()));
    List<Operation> expected = new ArrayList<>(List.of(block.terminator()));
    for (int count = 0; count < 100; count++) {
      int place = random.nextBoolean() ? expected.size() - 1 : random.nextInt(expected.size());
      Operation op = new Operation(context, new Kind());
      block.insertBefore(expected.get(place), op);
      expected.add(place, op);
      int other = random.nextInt(expected.size());
      assertThat(op.isBeforeInBlock(expected.get(other))).isEqualTo(place < other);
    }
  }
}
