package dev.stride.core.interpret;

import dev.stride.core.dialect.builtin.attribute.ArrayAttribute;
import dev.stride.core.dialect.builtin.attribute.AscribedAttribute;
import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.dialect.builtin.attribute.NodeAttribute;
import dev.stride.core.dialect.builtin.attribute.ResourceElements;
import dev.stride.core.dialect.builtin.attribute.SparseElements;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.builtin.attribute.SymbolReference;
import dev.stride.core.dialect.builtin.attribute.UnitAttribute;
import dev.stride.core.dialect.builtin.type.SignfulType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.llvm.constant.BlockAddress;
import dev.stride.core.dialect.llvm.constant.ByteString;
import dev.stride.core.dialect.llvm.constant.ConstantAggregate;
import dev.stride.core.dialect.llvm.constant.ConstantExpr;
import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.constant.SplatConstant;
import dev.stride.core.dialect.llvm.constant.WrappedGlobal;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.KeywordConstant;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.AggregateValue;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.ElementList;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.ObjectBytes;
import dev.stride.core.machine.ResourceMeter;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import dev.stride.core.machine.TensorValue;
import dev.stride.core.machine.ValueCodec;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.text.mlir.MlirReader;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Evaluates the constants of both languages to run-time values and to the bytes of globals. */
final class ConstantValues {
  private final Program program;
  private final ResourceMeter meter;

  ConstantValues(Program program, ResourceMeter meter) {
    this.program = program;
    this.meter = meter;
  }

  RuntimeValue of(Attribute value, ValueLayout layout, Operation user) {
    if (layout.scalars() > ValueLayout.MAX_SCALARS) {
      throw StopException.unsupported("a constant of type %s has too many elements", layout.type());
    } else if (layout.kind() == ValueLayout.Kind.TENSOR) {
      return tensor(value, layout);
    }
    meter.allocate(layout.size() + (long) layout.scalars() * Long.BYTES);
    List<? extends Attribute> members = membersOf(value, layout);
    Function<ValueLayout, RuntimeValue> scalars = members == null ? scalarsOf(value) : null;
    if (members != null) {
      return AggregateValue.of(
          members.size(), index -> of(members.get(index), layout.member(index), user));
    } else if (value instanceof AscribedAttribute ascribed) {
      return of(ascribed.value(), layout, user);
    }
    return scalars != null ? layout.build(scalars) : ofAddress(value, layout, user);
  }

  private TensorValue tensor(Attribute value, ValueLayout layout) {
    Function<ValueLayout, RuntimeValue> scalars = scalarsOf(value);
    if (value instanceof SparseElements sparse && sparse.values() instanceof DenseElements values) {
      return sparse(sparse.indices(), values, layout);
    } else if (scalars == null && !layout.shape().contains(0L)) {
      throw StopException.unsupported("a constant of type %s cannot be executed", layout.type());
    } else if (scalars == null) {
      return new TensorValue(layout.shape(), List.of());
    } else if (!(value instanceof ResourceElements)
        && !(value instanceof DenseElements dense && !dense.isSplat())) {
      return TensorValue.splat(layout.shape(), layout.lane().build(scalars), meter);
    }
    TensorValue tensor = TensorValue.of(layout.shape(), meter, at -> layout.lane().build(scalars));
    meter.allocate(tensor.bytes());
    return tensor;
  }

  private TensorValue sparse(DenseElements indices, DenseElements values, ValueLayout layout) {
    TensorValue zeros = TensorValue.splat(layout.shape(), layout.lane().zero(), meter);
    meter.allocate(zeros.bytes());
    ElementList.Editor editor = zeros.edit(meter);
    long[] subscripts = new long[layout.shape().size()];
    Iterator<Long> next = Ops.numbers(indices).iterator();
    Function<ValueLayout, RuntimeValue> scalars = scalarsOf(values);
    for (long left = indices.shaped().shape().get(0); scalars != null && left > 0; left--) {
      meter.spend(1);
      Arrays.setAll(subscripts, dimension -> next.next());
      editor.set(zeros.number(subscripts), layout.lane().build(scalars));
    }
    return new TensorValue(layout.shape(), editor.finish());
  }

  private static @Nullable List<? extends Attribute> membersOf(
      Attribute value, ValueLayout layout) {
    List<? extends Attribute> members =
        value instanceof ConstantAggregate aggregate
            ? aggregate.elements().stream().map(Constant::value).toList()
            : value instanceof ArrayAttribute array ? array.elements() : null;
    return members != null && !layout.isScalar() && members.size() == layout.count()
        ? members
        : null;
  }

  /** Returns a function that yields a numeric constant's scalars in order, or else null. */
  private @Nullable Function<ValueLayout, RuntimeValue> scalarsOf(Attribute value) {
    int[] next = {0};
    if (value instanceof IntegerAttribute || value instanceof FloatAttribute) {
      return scalar -> number(value, scalar);
    } else if (value instanceof SplatConstant splat && Constants.isNumber(splat.element())) {
      return scalar -> number(splat.element().value(), scalar);
    } else if (value instanceof DenseElements dense && dense.numbers().size() > 0) {
      return scalar -> number(dense.numbers().get(next[0]++ % dense.numbers().size()), scalar);
    } else if (value instanceof ResourceElements resource) {
      DenseElements blob = MlirReader.blobOf(resource, program.module());
      return blob == null ? null : scalarsOf(blob);
    } else if (value instanceof ByteString string) {
      return scalar -> new Bits(string.bytes().get(string.bytes().position() + next[0]++));
    } else if (value instanceof StringAttribute string && !string.value().isEmpty()) {
      return scalar ->
          scalar.ofBits(
              BigInteger.valueOf(string.value().charAt(next[0]++ % string.value().length())));
    }
    KeywordConstant.Keyword keyword = keywordOf(value);
    if (keyword == KeywordConstant.Keyword.UNDEF) {
      return scalar -> scalar.asUndef(scalar.filler());
    }
    return keyword == null
        ? null
        : keyword == KeywordConstant.Keyword.POISON ? ValueLayout::poison : ValueLayout::zero;
  }

  private static KeywordConstant.@Nullable Keyword keywordOf(Attribute value) {
    String node = value instanceof NodeAttribute attribute ? attribute.name() : "";
    if (value instanceof KeywordConstant constant) {
      return constant.keyword();
    } else if (value == UnitAttribute.UNIT || node.equals("llvm.undef")) {
      return KeywordConstant.Keyword.UNDEF;
    }
    return node.equals("llvm.zero") ? KeywordConstant.Keyword.ZEROINITIALIZER : null;
  }

  private static RuntimeValue number(Attribute value, ValueLayout scalar) {
    if (value instanceof IntegerAttribute integer) {
      return scalar.ofBits(
          integer.type().width() == 1
                  || (integer.type() instanceof SignfulType type && !type.signed())
              ? integer.unsignedValue()
              : integer.signedValue());
    }
    FloatAttribute number = (FloatAttribute) value;
    return scalar.type() instanceof FloatType type && type != number.type()
        ? Floats.of(number.doubleValue(), type)
        : scalar.ofBits(number.allBits());
  }

  private RuntimeValue ofAddress(Attribute value, ValueLayout layout, Operation user) {
    if (value instanceof ConstantExpr expression) {
      return program.evaluate(
          expression.toOperation(program.module().context()), EnumSet.noneOf(Nondeterminism.class));
    } else if (value instanceof WrappedGlobal wrapped) {
      return of(wrapped.global().value(), layout, user);
    } else if (value instanceof BlockAddress address) {
      return program.addressOf(address.block());
    }
    Operation definition =
        value instanceof GlobalSymbol symbol
            ? symbol.definition()
            : value instanceof SymbolReference ? program.resolve(value, user) : null;
    if (definition == null || !layout.isScalar()) {
      throw StopException.unsupported("a constant of type %s cannot be executed", layout.type());
    }
    return program.addressOf(definition);
  }

  /** Returns the initial contents of a global that is not external. */
  ObjectBytes initial(GlobalVariable global) {
    Attribute value = global.initializer();
    long size = global.layout().stride();
    if (!global.hasRegion()
        && (value == null || keywordOf(value) == KeywordConstant.Keyword.UNDEF)) {
      return ObjectBytes.uninitialized(meter, size);
    }
    ObjectBytes contents = ObjectBytes.zeroed(meter, size);
    if (value == null) {
      ValueCodec.write(contents, 0, global.layout(), program.evaluateRegion(global.op()));
    } else {
      write(contents, 0, global.layout(), value, global.op());
    }
    return contents;
  }

  /** Writes a constant piecewise, since an array may be too large for one run-time value. */
  private void write(
      ObjectBytes contents, long offset, ValueLayout layout, Attribute value, Operation user) {
    List<? extends Attribute> members = layout.isPacked() ? null : membersOf(value, layout);
    Function<ValueLayout, RuntimeValue> scalars = scalarsOf(value);
    if (members != null) {
      for (int index = 0; index < members.size(); index++) {
        write(
            contents,
            offset + layout.offset(index),
            layout.member(index),
            members.get(index),
            user);
      }
    } else if (scalars == null) {
      ValueCodec.write(contents, offset, layout, of(value, layout, user));
    } else if (!isZero(value)) {
      write(contents, offset, layout, scalars);
    }
  }

  private static boolean isZero(Attribute value) {
    if (value instanceof DenseElements dense) {
      return dense.isSplat() && new BigInteger(dense.numbers().bytes()).signum() == 0;
    }
    return keywordOf(value) == KeywordConstant.Keyword.ZEROINITIALIZER;
  }

  private void write(
      ObjectBytes contents,
      long offset,
      ValueLayout layout,
      Function<ValueLayout, RuntimeValue> scalars) {
    meter.spend(1);
    if (layout.isScalar() || (layout.isPacked() && layout.scalars() <= ValueLayout.MAX_SCALARS)) {
      ValueCodec.write(contents, offset, layout, layout.build(scalars));
      return;
    }
    for (long index = 0; index < layout.count(); index++) {
      write(contents, offset + layout.offset(index), layout.member(index), scalars);
    }
  }
}
