package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.support.ErrorCode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Verifies that well-known metadata is attached only to instructions that allow it. */
final class AttachmentVerifier {
  private AttachmentVerifier() {}

  static void verify(Operation op) {
    List<NamedAttribute> attributes = op.discardableAttrs();
    for (int index = 0; index < attributes.size(); index++) {
      NamedAttribute attribute = attributes.get(index);
      String requirement = unmetRequirement(op, attribute.name(), attribute.value());
      if (requirement != null) {
        String format = "'!%s' belongs on %s";
        throw new VerifierException(
            op, ErrorCode.INVALID_ATTRIBUTE, format, attribute.name(), requirement);
      }
    }
  }

  private static @Nullable String unmetRequirement(Operation op, Name kind, Attribute node) {
    Type type = op.numResults() == 0 ? KeywordType.VOID : op.result().type();
    if (kind.is("tbaa")) {
      return accessesMemory(op.kind()) ? null : "an instruction that accesses memory";
    } else if (kind.is("range")) {
      boolean fits =
          (op.kind() == LoadOp.KIND || op.kind() instanceof CallOp) && isRangeOf(node, type);
      return fits ? null : "a load or call of the integer type that its pairs of bounds have";
    } else if (kind.is("nonnull")
        || kind.is("align")
        || kind.is("dereferenceable")
        || kind.is("dereferenceable_or_null")) {
      boolean fits = op.kind() == LoadOp.KIND || op.kind() == CastOp.INTTOPTR;
      return fits && type instanceof PointerType ? null : "a load of a pointer";
    } else if (kind.is("fpmath")) {
      return Types.supportsFastMath(type) ? null : "an instruction with a floating-point result";
    } else if (kind.is("prof")) {
      return weightsFit(op, node) ? null : "a branch with as many successors as there are weights";
    }
    return null;
  }

  private static boolean accessesMemory(OpKind kind) {
    return kind == LoadOp.KIND
        || kind == StoreOp.KIND
        || kind == CallOp.CALL
        || kind == VAArgOp.KIND
        || kind == AtomicRMWOp.KIND
        || kind == AtomicCmpXchgOp.KIND;
  }

  private static boolean isRangeOf(Attribute node, Type type) {
    List<Metadata> bounds = Attachments.elements(node);
    for (Metadata bound : bounds) {
      if (!(bound instanceof Metadata.OfConstant number)
          || !Type.same(number.constant().type(), type.scalar())) {
        return false;
      }
    }
    return !bounds.isEmpty() && bounds.size() % 2 == 0 && Types.isIntegerLike(type);
  }

  private static boolean weightsFit(Operation op, Attribute node) {
    List<Metadata> elements = Attachments.elements(node);
    if (op.kind() != BranchOp.KIND && op.kind() != SwitchOp.KIND) {
      return true;
    }
    return elements.isEmpty()
        || !elements.get(0).equals(new Metadata.Text("branch_weights"))
        || elements.stream().filter(Metadata.OfConstant.class::isInstance).count()
            == op.numSuccessors();
  }
}
