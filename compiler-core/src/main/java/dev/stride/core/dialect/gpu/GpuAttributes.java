package dev.stride.core.dialect.gpu;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.attribute.BareAffineMap;
import dev.stride.core.dialect.builtin.attribute.NodeAttribute;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.declare.EnumAttribute;
import dev.stride.core.dialect.declare.EnumInfo;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.declare.OperationState;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.support.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Defines and reads the attributes of {@code gpu}. */
final class GpuAttributes {
  static final EnumInfo DIMENSION = EnumInfo.of("gpu.dim", "x y z").withNameInBrackets();
  static final EnumInfo ADDRESS_SPACE =
      EnumInfo.of("gpu.address_space", "global workgroup private");
  static final EnumInfo REDUCTION =
      EnumInfo.of(
              "gpu.all_reduce_op",
              "add mul minui minsi minnumf maxui maxsi maxnumf and or xor minimumf maximumf")
          .withNameInBrackets();
  static final EnumInfo SHUFFLE_MODE =
      EnumInfo.of("gpu.shuffle_mode", "xor up down idx").withNameInBrackets();
  static final EnumInfo BROADCAST =
      EnumInfo.of("gpu.broadcast", "first_active_lane specific_lane").withNameInBrackets();
  static final EnumInfo ELEMENTWISE =
      EnumInfo.of(
              "gpu.mma_element_wise",
              "addf mulf subf maxf minf divf addi muli subi divs divu negatef negates extf")
          .withNameInBrackets();

  private static final String MAPPING_IDS =
      IntStream.range(0, 10)
          .mapToObj(at -> " linear_dim_" + at)
          .collect(Collectors.joining("", "x y z", ""));

  static final List<EnumInfo> ENUMERATIONS =
      List.of(
          DIMENSION,
          ADDRESS_SPACE,
          REDUCTION,
          SHUFFLE_MODE,
          BROADCAST,
          ELEMENTWISE,
          EnumInfo.of("gpu.memory_space", "global workgroup private"),
          EnumInfo.of("gpu.block", MAPPING_IDS),
          EnumInfo.of("gpu.warpgroup", MAPPING_IDS),
          EnumInfo.of("gpu.warp", MAPPING_IDS),
          EnumInfo.of("gpu.thread", MAPPING_IDS),
          EnumInfo.of("gpu.lane", MAPPING_IDS));

  static final String OBJECT = "gpu.object";
  static final NodeAttribute FIRST_OBJECT = new NodeAttribute("gpu.select_object", List.of());

  private static final EnumInfo PROCESSOR =
      EnumInfo.of("", "block_x block_y block_z thread_x thread_y thread_z sequential");
  private static final EnumInfo OBJECT_FORMAT = EnumInfo.of("", "offload assembly bin fatbin");

  private GpuAttributes() {}

  /** Returns the keyword of an enum attribute. */
  static String word(Operation op, String slot) {
    EnumAttribute value = (EnumAttribute) Ops.get(op, slot);
    return value.kind().spell(value.value());
  }

  /** Returns a discardable attribute, or null. */
  static @Nullable Attribute find(Operation op, String name) {
    for (NamedAttribute each : op.discardableAttrs()) {
      if (each.name().is(name)) {
        return each.value();
      }
    }
    return null;
  }

  /** Adds a discardable attribute that custom syntax implies, and that the text must not repeat. */
  static void imply(OperationState state, String name, Attribute value) {
    Operation op = state.op();
    if (find(op, name) != null) {
      throw new VerifierException(
          op, ErrorCode.INVALID_ATTRIBUTE, "%s is given '%s' twice", op, name);
    }
    List<NamedAttribute> all = new ArrayList<>(op.discardableAttrs());
    int before = (int) all.stream().filter(each -> each.name().compare(name) < 0).count();
    all.add(before, new NamedAttribute(state.context().names().intern(name), value));
    op.setDiscardableAttrs(all);
  }

  /** Returns the discardable attributes other than those that custom syntax implies. */
  static List<NamedAttribute> without(Operation op, String... implied) {
    List<NamedAttribute> rest = new ArrayList<>(op.discardableAttrs());
    rest.removeIf(each -> Stream.of(implied).anyMatch(each.name()::is));
    return rest;
  }

  /** Reads what follows {@code #gpu.name}, or returns null if the name is not known. */
  static @Nullable Attribute read(String name, OpAsmParser in) {
    if (name.equals("select_object") && in.peek() != '<') {
      return FIRST_OBJECT;
    }
    Function<OpAsmParser, List<Object>> body =
        switch (name) {
          case "select_object" -> parser -> List.of(parser.attribute());
          case "mask" -> parser -> List.of(parser.bigInteger().toString());
          case "object" -> GpuAttributes::readObject;
          case "loop_dim_map" -> GpuAttributes::readLoopMapping;
          default -> null;
        };
    if (body == null) {
      return null;
    }
    in.expect('<');
    List<Object> parts = new ArrayList<>(List.of("<"));
    parts.addAll(body.apply(in));
    parts.add(">");
    in.expect('>');
    return new NodeAttribute("gpu." + name, List.copyOf(parts));
  }

  /** Reads {@code #target, properties = {...}, kernels = <...>, format = "bytes"}. */
  private static List<Object> readObject(OpAsmParser in) {
    List<Object> parts = new ArrayList<>(List.of(in.attribute(), ", "));
    in.expect(',');
    for (String key : List.of("properties", "kernels")) {
      if (in.accept(key)) {
        in.expect('=');
        parts.addAll(List.of(key + " = ", in.node(""), ", "));
        in.expect(',');
      }
    }
    if (in.peek() != '"') {
      String format = OBJECT_FORMAT.spell(OBJECT_FORMAT.read(in));
      parts.add(format.equals("fatbin") ? "" : format + " = ");
      in.expect('=');
    }
    parts.add(new StringAttribute(in.string()));
    return parts;
  }

  /** Reads the three parameters of a dimension of {@code scf.parallel}, in any order. */
  private static List<Object> readLoopMapping(OpAsmParser in) {
    Map<String, Object> given = new HashMap<>();
    List<String> missing = new ArrayList<>(List.of("processor", "map", "bound"));
    while (!missing.isEmpty()) {
      if (!given.isEmpty()) {
        in.expect(',');
      }
      String key =
          missing.stream()
              .filter(in::isNext)
              .findFirst()
              .orElseThrow(() -> in.expected("'" + String.join("' or '", missing) + "'"));
      missing.remove(key);
      in.expect(key);
      in.expect('=');
      given.put(
          key,
          key.equals("processor")
              ? PROCESSOR.spell(PROCESSOR.read(in))
              : new BareAffineMap(in.bareMap()));
    }
    return List.of(
        "processor = " + given.get("processor") + ", map = ",
        requireNonNull(given.get("map")),
        ", bound = ",
        requireNonNull(given.get("bound")));
  }
}
