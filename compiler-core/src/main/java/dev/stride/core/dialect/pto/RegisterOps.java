package dev.stride.core.dialect.pto;

import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Dialect;
import dev.stride.core.dialect.declare.InherentAttribute;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Operation;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.CallDescriptor;
import dev.stride.core.machine.RuntimeValue;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Declares the vector operations of {@code pto} that have the regular form {@code %a, %b, "MODE" :
 * types -> types}, and whose types do not follow from each other.
 */
final class RegisterOps {
  static final List<DeclaredOp> ALL =
      Dialect.join(
          pure("vcadd vcmax vcmin vcgadd vcgmax vcgmin vcpadd vusqz", "VM>V", ""),
          pure("vcbmax vcbmin", "VM>VM", ""),
          pure("vshl vshr vprelu", "VVM>V", ""),
          pure("vshls vshrs vlrelu", "VSM>V", ""),
          pure("vmadd vmula", "VVVM>V", ""),
          pure("vaxpy", "VVSM>V", ""),
          pure("vmull", "VVM>VV", ""),
          pure("vaddc vsubc", "VVM>VM", ""),
          pure("vaddcs vsubcs", "VVMM>VM", ""),
          pure("vcmp", "VVM>M", "cmp_mode"),
          pure("vcmps", "VSM>M", "cmp_mode"),
          pure("vexpdif", "VVM>V", "part"),
          pure("vtrc", "VM>V", "round_mode"),
          pure("vbitcast", "V>V", ""),
          pure("vpack", "V>V", "part"),
          Dialect.family(
              "vsunpack vzunpack",
              name ->
                  declare(name, "VI>V", "")
                      .format(" $in0, $in1$attributes : type($in0) -> type($out0)")
                      .pure()),
          pure("vselr vselrv2", "VV>V", ""),
          pure("vintlv vdintlv", "VV>VV", ""),
          pure("vintlvv2 vdintlvv2", "VV>V", "part"),
          pure("chistv2 dhistv2", "VVMS>V", ""),
          pure("ppack punpack", "M>M", "part"),
          pure("pintlv_b8 pintlv_b16 pintlv_b32 pdintlv_b8 pdintlv_b16 pdintlv_b32", "MM>MM", ""),
          pure("pltm_b8 pltm_b16 pltm_b32", "SS>M", ""),
          List.of(
              declare("vci", "S>V", "")
                  .optionalAttr("order", AttrConstraints.STRING)
                  .pure()
                  .build(),
              // How a conversion saturates depends on a control register.
              declare("vcvt", "VM>V", "")
                  .optionalAttr("rnd sat part", AttrConstraints.STRING)
                  .effects(Effect.READ)
                  .build(),
              declare("vmulscvt", "VSM>V", "rnd part").effects(Effect.READ).build(),
              declare("vstur", "AVB>A", "mode").build(),
              declare("vstsx2", "VVBIM>", "dist")
                  .format(" $in0, $in1, $in2[$in3], $dist, $in4$attributes : " + types("in", 5))
                  .build()));

  private RegisterOps() {}

  private static List<DeclaredOp> pure(String names, String signature, String modes) {
    return Dialect.family(names, name -> declare(name, signature, modes).pure());
  }

  /**
   * Starts a declaration.
   *
   * @param signature a letter for each operand, then {@code >} and a letter for each result; see
   *     {@link #ruleOf}
   * @param modes the names of the strings that follow the operands
   */
  static Declaration declare(String name, String signature, String modes) {
    Declaration declaration = PtoConstraints.declare(name).semantics(RegisterOps::callUnknown);
    int arrow = signature.indexOf('>');
    int results = signature.length() - arrow - 1;
    List<String> written = new ArrayList<>();
    for (int index = 0; index < arrow; index++) {
      declaration.operand("in" + index, ruleOf(signature.charAt(index)));
      written.add("$in" + index);
    }
    for (int index = 0; index < results; index++) {
      declaration.result("out" + index, ruleOf(signature.charAt(arrow + 1 + index)));
    }
    if (!modes.isEmpty()) {
      declaration.attr(modes, AttrConstraints.STRING);
      written.add("$" + modes.replace(" ", ", $"));
    }
    return declaration.format(
        " %s$attributes : %s -> %s"
            .formatted(String.join(", ", written), types("in", arrow), types("out", results)));
  }

  private static TypeConstraint ruleOf(char letter) {
    return switch (letter) {
      case 'V' -> PtoConstraints.VECTOR;
      case 'M' -> PtoConstraints.MASK;
      case 'A' -> PtoConstraints.STREAM;
      case 'B' -> PtoConstraints.BASE;
      case 'I' -> TypeConstraint.INDEX;
      case 'S' -> PtoConstraints.SCALAR;
      default -> TypeConstraint.ANY;
    };
  }

  private static String types(String prefix, int count) {
    return IntStream.range(0, count)
        .mapToObj(index -> "type($" + prefix + index + ")")
        .collect(Collectors.joining(", "));
  }

  /**
   * Runs an operation like a call of an external function, which a run cannot make but a comparison
   * can. Each mode is another function.
   */
  static void callUnknown(Operation op, Assembler code) {
    StringBuilder name = new StringBuilder(op.kind().name());
    for (InherentAttribute slot : ((DeclaredOp) op.kind()).schema().slots()) {
      if (slot.get(op) instanceof StringAttribute) {
        name.append(' ').append(slot.name()).append('=').append(Ops.string(op, slot.name()));
      }
    }
    RuntimeValue external = code.linker().externalFunction(name.toString());
    code.call(op, frame -> external, op.operands(), CallDescriptor.NO_UNWINDING);
  }
}
