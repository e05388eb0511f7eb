package dev.stride.core.dialect.linalg;

import dev.stride.core.dialect.builtin.attribute.DenseElements;
import dev.stride.core.dialect.declare.AttrConstraint;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.EnumAttribute;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.tensor.Tensors;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.support.Lists;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of the named operations, whose names imply their indexing maps and their bodies. */
public final class NamedOps {
  static final EnumInfo TYPE_FN = EnumInfo.of("linalg.type_fn", "cast_signed cast_unsigned");
  static final EnumInfo ELEMENTWISE_KIND =
      EnumInfo.of(
          "linalg.elementwise_kind",
          String.join(" ", Payload.UNARY, Payload.BINARY, Payload.TERNARY));

  /** Sums of products. Four inputs are two factors and their zero points. */
  private static final String PRODUCTS =
      """
      dot k: k,k->
      matvec mk: mk,k->m
      vecmat nk: k,kn->n
      batch_matvec bmk: bmk,bk->bm
      batch_vecmat bnk: bk,bkn->bn
      mmt4d mnkijl: mkil,nkjl->mnij
      batch_mmt4d bmnkijl: bmkil,bnkjl->bmnij
      quantized_matmul mnk: mk,kn,,->mn
      quantized_batch_matmul bmnk: bmk,bkn,,->bmn
      conv_1d wW: w,W->w
      conv_2d hwHW: hw,HW->hw
      conv_3d dhwDHW: dhw,DHW->dhw
      conv_1d_ncw_fcw nfwcW: ncw,fcW->nfw
      conv_1d_nwc_wcf nwfWc: nwc,Wcf->nwf
      conv_2d_nchw_fchw nfhwcHW: nchw,fcHW->nfhw
      conv_2d_nchw_fchw_q nfhwcHW: nchw,fcHW,,->nfhw
      conv_2d_ngchw_fgchw ngfhwcHW: ngchw,fgcHW->ngfhw
      conv_2d_ngchw_gfchw ngfhwcHW: ngchw,gfcHW->ngfhw
      conv_2d_ngchw_gfchw_q ngfhwcHW: ngchw,gfcHW,,->ngfhw
      conv_2d_nhwc_fhwc nhwfHWc: nhwc,fHWc->nhwf
      conv_2d_nhwc_fhwc_q nhwfHWc: nhwc,fHWc,,->nhwf
      conv_2d_nhwc_hwcf nhwfHWc: nhwc,HWcf->nhwf
      conv_2d_nhwc_hwcf_q nhwfHWc: nhwc,HWcf,,->nhwf
      conv_2d_nhwgc_gfhwc nhwgfHWc: nhwgc,gfHWc->nhwgf
      conv_2d_nhwgc_gfhwc_q nhwgfHWc: nhwgc,gfHWc,,->nhwgf
      conv_3d_ncdhw_fcdhw nfdhwcDHW: ncdhw,fcDHW->nfdhw
      conv_3d_ndhwc_dhwcf ndhwfDHWc: ndhwc,DHWcf->ndhwf
      conv_3d_ndhwc_dhwcf_q ndhwfDHWc: ndhwc,DHWcf,,->ndhwf
      depthwise_conv_1d_ncw_cw nwcW: ncw,cW->ncw
      depthwise_conv_1d_nwc_wc nwcW: nwc,Wc->nwc
      depthwise_conv_1d_nwc_wcm nwcmW: nwc,Wcm->nwcm
      depthwise_conv_2d_nchw_chw nhwcHW: nchw,cHW->nchw
      depthwise_conv_2d_nhwc_hwc nhwcHW: nhwc,HWc->nhwc
      depthwise_conv_2d_nhwc_hwc_q nhwcHW: nhwc,HWc,,->nhwc
      depthwise_conv_2d_nhwc_hwcm nhwcmHW: nhwc,HWcm->nhwcm
      depthwise_conv_2d_nhwc_hwcm_q nhwcmHW: nhwc,HWcm,,->nhwcm
      depthwise_conv_3d_ncdhw_cdhw ndhwDHWc: ncdhw,cDHW->ncdhw
      depthwise_conv_3d_ndhwc_dhwc ndhwDHWc: ndhwc,DHWc->ndhwc
      depthwise_conv_3d_ndhwc_dhwcm ndhwmDHWc: ndhwc,DHWcm->ndhwcm
      """;

  /** Each layout has an operation for each function. The second input only gives the window. */
  private static final String POOLINGS =
      """
      pooling_ncw ncwW: ncw,W->ncw; sum max
      pooling_nchw nchwHW: nchw,HW->nchw; sum max
      pooling_nwc nwcW: nwc,W->nwc; sum max min max_unsigned min_unsigned
      pooling_nhwc nhwcHW: nhwc,HW->nhwc; sum max min max_unsigned min_unsigned
      pooling_ndhwc ndhwcDHW: ndhwc,DHW->ndhwc; sum max min
      """;

  private static final String ELEMENTWISE =
      Payload.UNARY + " add sub mul div div_unsigned max min powf " + Payload.TERNARY;

  public static final StructuredOp FILL =
      pointwise(
          new NamedOp(none -> 1, (in, out, none) -> in.get(0))
              .declare("fill", "")
              .verifyThat(op -> !Tensors.isTensorOrMemRef(op.operand(0).type()), "needs a scalar"));

  public static final StructuredOp COPY =
      pointwise(
          new NamedOp(
                  none -> 1,
                  (in, out, attributes) -> in.get(0).cast(out.type(), isSigned(attributes)))
              .declare("copy", "")
              .optionalAttr("cast", TYPE_FN.asBracketed()));

  static final List<DeclaredOp> ALL =
      Stream.<Stream<? extends DeclaredOp>>of(
              Stream.of(FILL, COPY, randomFill(), elementwise()),
              ContractionOps.ALL.stream(),
              Stream.of(ELEMENTWISE.split(" ", -1)).map(NamedOps::elementwise),
              PRODUCTS.lines().map(NamedOps::product),
              POOLINGS.lines().flatMap(NamedOps::poolings))
          .<DeclaredOp>flatMap(family -> family)
          .toList();

  private NamedOps() {}

  static boolean isSigned(NamedOp.Attributes attributes) {
    return !(attributes.get("cast") instanceof EnumAttribute cast
        && cast.value() == TYPE_FN.valueOf("cast_unsigned"));
  }

  /** Returns the function that an operation's name means. */
  private static String functionOf(String name) {
    return name.equals("sum") ? "add" : name.matches("m(ax|in)") ? name + "_signed" : name;
  }

  /** Returns {@code out + left * right}, each factor converted, and less its zero point if any. */
  static Payload multiplyAdd(List<Payload> in, Payload out, boolean signed) {
    IntFunction<Payload> factor =
        at -> {
          Payload converted = in.get(at).cast(out.type(), signed);
          return in.size() == 2
              ? converted
              : converted.binary("sub", in.get(at + 2).cast(out.type(), signed));
        };
    return out.binary("add", factor.apply(0).binary("mul", factor.apply(1)));
  }

  private static StructuredOp product(String row) {
    int space = row.indexOf(' ');
    return withMaps(
        row.substring(0, space),
        Einsum.parse(row.substring(space + 1)),
        (in, out, none) -> multiplyAdd(in, out, true));
  }

  private static Stream<StructuredOp> poolings(String row) {
    String[] columns = row.split("; ", -1);
    int space = columns[0].indexOf(' ');
    return Stream.of(columns[1].split(" ", -1))
        .map(
            name ->
                withMaps(
                    row.substring(0, space) + "_" + name,
                    Einsum.parse(columns[0].substring(space + 1)),
                    (in, out, none) ->
                        out.binary(
                            functionOf(name),
                            in.get(0).cast(out.type(), !name.endsWith("unsigned")))));
  }

  /** Declares an operation with fixed maps. One with a batch and a window may have strides. */
  private static StructuredOp withMaps(String name, Einsum einsum, NamedOp.Body body) {
    Declaration declaration =
        new NamedOp(none -> einsum.operands().size() - 1, body).declare(name, "");
    int windows = einsum.loops().startsWith("n") ? einsum.windows().length() : 0;
    if (windows > 0) {
      declaration.optionalAttr("strides dilations", rowOfI64(windows));
    }
    Function<NamedOp.Attributes, List<AffineMap>> maps =
        attributes ->
            windows == 0
                ? einsum.maps()
                : einsum.maps(
                    factors(attributes.get("strides"), windows),
                    factors(attributes.get("dilations"), windows));
    return new StructuredOp(
        declaration.onCreate(state -> NamedOp.memoize(state, maps.apply(state::get))),
        op -> maps.apply(slot -> Ops.find(op, slot)));
  }

  private static AttrConstraint rowOfI64(int length) {
    return AttrConstraints.of(
        "dense elements with " + length + " of type i64",
        value ->
            value instanceof DenseElements dense
                && dense.shaped().element().equals(IntegerType.I64)
                && dense.shaped().shape().equals(List.of((long) length)));
  }

  private static List<Long> factors(@Nullable Attribute given, int count) {
    return given == null ? Collections.nCopies(count, 1L) : Ops.numbers(given);
  }

  /** Completes an operation of any rank whose operands are scalars, or have the output's shape. */
  private static StructuredOp pointwise(Declaration declaration) {
    return new StructuredOp(
        declaration,
        op -> {
          int rank = Tensors.shapeOf(op.operand(op.numOperands() - 1)).size();
          return Lists.map(
              op.operands(),
              each ->
                  LinalgSyntax.projection(
                      rank, IntStream.range(0, Tensors.shapeOf(each).isEmpty() ? 0 : rank)));
        });
  }

  private static StructuredOp elementwise(String name) {
    String function = functionOf(name);
    return pointwise(
        new NamedOp(none -> Payload.arity(function), (in, out, none) -> Payload.call(function, in))
            .declare(name, ""));
  }

  /** Declares {@code linalg.elementwise}, whose function and maps are attributes. */
  private static StructuredOp elementwise() {
    Function<NamedOp.Attributes, String> function =
        attributes ->
            attributes.get("kind") instanceof EnumAttribute kind && kind.kind() == ELEMENTWISE_KIND
                ? ELEMENTWISE_KIND.spell(kind.value())
                : "exp";
    return new StructuredOp(
        new NamedOp(
                attributes -> Payload.arity(function.apply(attributes)),
                (in, out, attributes) -> Payload.call(function.apply(attributes), in))
            .declare("elementwise", " kind=$kind$maps")
            .attr(
                "kind",
                AttrConstraints.of(
                    "a #linalg.elementwise_kind", ELEMENTWISE_KIND.asBracketed()::accepts))
            .with(declaration -> ContractionOps.withOwnMaps(declaration, NamedOps::identities)),
        LinalgSyntax::maps);
  }

  private static List<AffineMap> identities(Operation op) {
    int rank = op.numOperands() == 0 ? 0 : Tensors.shapeOf(op.operand(op.numOperands() - 1)).size();
    return Collections.nCopies(op.numOperands(), LinalgSyntax.identity(rank));
  }

  /**
   * Declares {@code fill_rng_2d}: a linear congruential generator, stepped once for each subscript.
   */
  private static StructuredOp randomFill() {
    BiFunction<Long, Type, Payload> number =
        (value, type) ->
            Payload.constant(IntegerAttribute.of(IntegerType.I64, value)).cast(type, true);
    BiFunction<Integer, Payload, Payload> step =
        (loop, state) ->
            Payload.index(loop)
                .cast(IntegerType.I32, true)
                .binary("add", state)
                .binary("mul", number.apply(1103515245L, IntegerType.I32))
                .binary("add", number.apply(12345L, IntegerType.I32));
    return withMaps(
        "fill_rng_2d",
        Einsum.parse("mn: ,,->mn"),
        (in, out, none) -> {
          Payload random = step.apply(1, step.apply(0, in.get(2))).cast(FloatType.DOUBLE, true);
          Payload unit = Payload.constant(FloatAttribute.nearest(FloatType.DOUBLE, 2.3283064e-10));
          return number
              .apply((long) Integer.MAX_VALUE, FloatType.DOUBLE)
              .binary("add", random)
              .binary("mul", in.get(1).binary("sub", in.get(0)).binary("mul", unit))
              .binary("add", in.get(0))
              .cast(out.type(), true);
        });
  }
}
