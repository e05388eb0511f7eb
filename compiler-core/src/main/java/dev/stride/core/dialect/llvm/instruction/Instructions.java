package dev.stride.core.dialect.llvm.instruction;

import java.util.List;
import java.util.stream.Stream;

/** The registry of instructions: a new family is added here and nowhere else. */
public final class Instructions {
  public static final List<Instruction> ALL =
      Stream.<List<? extends Instruction>>of(
              BinaryOp.ALL,
              UnaryOp.ALL,
              CastOp.ALL,
              CompareOp.ALL,
              VectorOp.ALL,
              AggregateOp.ALL,
              CallOp.ALL,
              FuncletOp.ALL,
              ExitOp.ALL,
              List.of(SelectOp.KIND, PhiOp.KIND, VAArgOp.KIND, LandingPadOp.KIND),
              List.of(AllocaOp.KIND, LoadOp.KIND, StoreOp.KIND, GetElementPtrOp.KIND),
              List.of(FenceOp.KIND, AtomicCmpXchgOp.KIND, AtomicRMWOp.KIND),
              List.of(BranchOp.KIND, SwitchOp.KIND, IndirectBranchOp.KIND))
          .<Instruction>flatMap(List::stream)
          .toList();

  private Instructions() {}
}
