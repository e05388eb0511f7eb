package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.ir.OpKind;
import java.util.List;
import java.util.stream.Stream;

/** The registry of instructions. A new instruction is listed here and nowhere else. */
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

  /** The instructions that can return an integer or a pointer, in the order of LLVM's opcodes. */
  private static final List<String> OPCODES =
      Stream.of(
              """
              invoke callbr add sub mul udiv sdiv urem srem shl lshr ashr and or xor alloca load \
              getelementptr atomicrmw trunc zext sext fptoui fptosi ptrtoint ptrtoaddr inttoptr bitcast \
              addrspacecast icmp fcmp phi call select va_arg extractelement extractvalue freeze\
              """
                  .split(" "))
          .map(mnemonic -> "llvm." + mnemonic)
          .toList();

  private Instructions() {}

  /** Returns a negative number that grows with LLVM's opcode, and is lowest for other kinds. */
  public static int opcodeRank(OpKind kind) {
    return OPCODES.indexOf(kind.name()) - OPCODES.size();
  }
}
