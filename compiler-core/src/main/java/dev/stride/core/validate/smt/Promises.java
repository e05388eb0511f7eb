package dev.stride.core.validate.smt;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.DenseArray;
import dev.stride.core.dialect.builtin.attribute.DictionaryAttribute;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.InherentAttribute;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.attribute.LlvmAttribute;
import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.CallSite;
import dev.stride.core.dialect.llvm.instruction.GetElementPtrOp;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.instruction.StoreOp;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.dialect.llvm.semantics.ValueGuarantee;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads the attributes, metadata and flags of functions and operations. Any of them might make a
 * target undefined, so whatever is neither encoded nor listed here as harmless ends the encoding.
 */
final class Promises {
  private static final int ENCODED_FLAGS =
      Flags.NSW | Flags.NUW | Flags.EXACT | Flags.DISJOINT | Flags.NNEG | Flags.SAMESIGN;

  /**
   * Hints, and what holds of any run that the formula follows: it ends, does not recurse, and
   * touches only its own stack and constants.
   */
  private static final Set<AttributeKind> OF_FUNCTIONS =
      kinds(
          """
          alignstack alwaysinline builtin cold convergent hot inlinehint memory minsize mustprogress \
          nobuiltin nocallback nocf_check noduplicate nofree noimplicitfloat noinline nomerge \
          nonlazybind noprofile norecurse noredzone nosync nounwind null_pointer_is_valid optdebug \
          optnone optsize readnone readonly ssp sspreq sspstrong strictfp string uwtable \
          vscale_range willreturn writeonly\
          """);

  /** These are true of the intrinsics that LLVM declares with them. */
  private static final Set<AttributeKind> OF_INTRINSICS =
      kinds("speculatable nocreateundeforpoison");

  private static final Set<AttributeKind> OF_VALUES =
      kinds("noundef range immarg inreg noext signext zeroext string");

  /** These hold of a parameter that is not used. */
  private static final Set<AttributeKind> OF_UNUSED =
      kinds("captures noalias nofree readnone readonly writeonly inreg string");

  private static final Set<String> HINTS =
      words(
          """
          dbg prof llvm.loop irr_loop unpredictable annotation nosanitize DIAssignID type \
          llvm.emit_c_interface\
          """);

  private static final Set<String> OF_RESULTS = words("range noundef");

  /** The inherent attributes of MLIR's operations that are encoded or harmless. */
  private static final Set<String> INHERENT =
      words(
          """
          value predicate pred overflowFlags isExact isDisjoint nonNeg position mask elem_type \
          alignment rawConstantIndices noWrapFlags is_zero_poison is_int_min_poison case_values \
          case_operand_segments operandSegmentSizes cases branch_weights loop_annotation unsignedCmp \
          callee TailCallKind global_name sym_name sym_visibility function_type linkage visibility_ \
          unnamed_addr dso_local comdat section always_inline inline_hint no_inline no_unwind \
          will_return optimize_none memory_effects frame_pointer uwtable_kind target_cpu tune_cpu \
          target_features arg_attrs res_attrs\
          """);

  private static final Set<String> OF_MLIR_VALUES =
      words("llvm.noundef llvm.signext llvm.zeroext llvm.inreg");

  private Promises() {}

  private static Set<String> words(String list) {
    return Set.of(list.split(" "));
  }

  private static Set<AttributeKind> kinds(String list) {
    return words(list).stream()
        .map(word -> AttributeKind.valueOf(word.toUpperCase(Locale.ROOT)))
        .collect(Collectors.toUnmodifiableSet());
  }

  private static NoEncodingException refusal(String what) {
    return new NoEncodingException("'" + what + "' has no encoding");
  }

  /** Checks a function or an operation, apart from its parameters, arguments and results. */
  static void check(Operation op) {
    boolean isAccess = op.kind() == LoadOp.KIND || op.kind() == StoreOp.KIND;
    boolean isAddress = op.kind() == GetElementPtrOp.KIND;
    int flags = isAddress ? GetElementPtrOp.ALLOWED_FLAGS : ENCODED_FLAGS;
    NoEncodingException.require((op.flags() & ~flags) == 0, op);
    for (NamedAttribute attribute : op.discardableAttrs()) {
      String name = attribute.name().toString();
      boolean isEncoded =
          attribute.value() instanceof MDNode
              && (OF_RESULTS.contains(name)
                  ? op.kind() == LoadOp.KIND || op.kind() == CallOp.CALL
                  : isAccess && name.equals("tbaa"));
      if (!isEncoded && !HINTS.contains(name)) {
        throw refusal(name);
      }
    }
    if (op.properties() instanceof FunctionHeader header) {
      NoEncodingException.require(header.support().prologue() == null, op);
      checkFunction(header.signature(), header.symbol().isReserved());
    } else if (op.properties() instanceof CallSite site) {
      NoEncodingException.require(site.bundles().isEmpty(), op);
      checkFunction(site.signature(), false);
    } else {
      checkInherent(op);
    }
  }

  private static void checkFunction(Signature signature, boolean isIntrinsic) {
    for (LlvmAttribute attribute : signature.function().list()) {
      AttributeKind kind = attribute.kind();
      if (!OF_FUNCTIONS.contains(kind) && !(isIntrinsic && OF_INTRINSICS.contains(kind))) {
        throw refusal(kind.spelling());
      }
    }
  }

  private static void checkInherent(Operation op) {
    DeclaredOp declaration = Dialects.declarationOf(op);
    if (declaration == null) {
      return;
    }
    for (InherentAttribute slot : declaration.schema().slots()) {
      Attribute value = op.inherentAttr(slot.index());
      boolean isPlain =
          value == null
              || value.equals(slot.defaultValue())
              || (value instanceof DenseArray sizes && sizes.numbers().size() == 0)
              || (value instanceof ArrayAttribute array && array.elements().isEmpty());
      if (!isPlain && !INHERENT.contains(slot.name())) {
        throw refusal(slot.name());
      }
    }
  }

  /** Returns what a function or a call promises of a parameter that is made of integers. */
  static ValueGuarantee ofParameter(Operation op, int index) {
    Signature signature = signatureOf(op);
    return signature != null ? of(signature.parameter(index)) : of(entries(op, "arg_attrs", index));
  }

  static ValueGuarantee ofResult(Operation op, int index) {
    Signature signature = signatureOf(op);
    return signature != null ? of(signature.result()) : of(entries(op, "res_attrs", index));
  }

  /** Checks that the target promises no more than the source of a parameter that neither uses. */
  static void checkUnused(Operation src, Operation tgt, int index) {
    Signature before = signatureOf(src);
    Signature after = signatureOf(tgt);
    if (before != null && after != null) {
      for (LlvmAttribute attribute : after.parameter(index).list()) {
        if (!OF_UNUSED.contains(attribute.kind())
            && !attribute.equals(before.parameter(index).find(attribute.kind()))) {
          throw refusal(attribute.kind().spelling());
        }
      }
    } else if (!spelled(entries(src, "arg_attrs", index))
        .containsAll(spelled(entries(tgt, "arg_attrs", index)))) {
      throw refusal("arg_attrs");
    }
  }

  /** Names belong to one module, so two modules' attributes compare by their text. */
  private static List<Map.Entry<String, Attribute>> spelled(List<NamedAttribute> attributes) {
    return Lists.map(attributes, each -> Map.entry(each.name().toString(), each.value()));
  }

  private static @Nullable Signature signatureOf(Operation op) {
    return op.properties() instanceof FunctionHeader header
        ? header.signature()
        : op.properties() instanceof CallSite site ? site.signature() : null;
  }

  private static ValueGuarantee of(AttributeSet attributes) {
    for (LlvmAttribute attribute : attributes.list()) {
      if (!OF_VALUES.contains(attribute.kind())) {
        throw refusal(attribute.kind().spelling());
      }
    }
    return ValueGuarantee.of(attributes);
  }

  private static List<NamedAttribute> entries(Operation op, String slot, int index) {
    List<Attribute> all =
        op.kind() instanceof DeclaredOp kind && kind.schema().findSlot(slot) != null
            ? Ops.elements(op, slot)
            : List.of();
    return index < all.size() ? ((DictionaryAttribute) all.get(index)).entries() : List.of();
  }

  private static ValueGuarantee of(List<NamedAttribute> attributes) {
    ValueGuarantee guarantee = ValueGuarantee.NONE;
    for (NamedAttribute attribute : attributes) {
      if (!OF_MLIR_VALUES.contains(attribute.name().toString())) {
        throw refusal(attribute.name().toString());
      } else if (attribute.name().is("llvm.noundef")) {
        guarantee =
            ValueGuarantee.of(AttributeSet.of(List.of(LlvmAttribute.of(AttributeKind.NOUNDEF))));
      }
    }
    return guarantee;
  }

  /** Makes a value poison outside the promised ranges, and then enforces {@code noundef}. */
  static List<Scalar> enforce(
      List<ValueGuarantee> guarantees, List<Scalar> value, PathState state) {
    List<Scalar> result = value;
    for (ValueGuarantee guarantee : guarantees) {
      if (!guarantee.ranges().isEmpty()) {
        result =
            Lists.map(result, each -> each.poisonIf(isIn(guarantee.ranges(), each.bits()).not()));
      }
    }
    return guarantees.stream().anyMatch(ValueGuarantee::noUndef)
        ? state.requireDefined(result)
        : result;
  }

  private static Term isIn(List<BigInteger> bounds, Term bits) {
    Term result = bits.terms().bool(false);
    for (int at = 0; at + 1 < bounds.size(); at += 2) {
      Term from = bits.terms().constant(bounds.get(at), bits.width());
      Term to = bits.terms().constant(bounds.get(at + 1), bits.width());
      result = result.or(bits.minus(from).less(to.minus(from), false));
    }
    return result;
  }
}
