package dev.stride.core.dialect.pto;

import dev.stride.core.dialect.builtin.attribute.OpaqueAttribute;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.declare.AttrConstraint;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.dialect.semantics.ControlSemantics;
import java.util.List;

/** Declares the barriers and the synchronisation of pipes. */
final class PipeOps {
  /** Accepts {@code "PIPE_V"}, and PTOAS's {@code <PIPE_V>} or its attribute in generic form. */
  private static final AttrConstraint WORD =
      AttrConstraints.withSyntax(
          AttrConstraints.of(
              "a string",
              value -> value instanceof StringAttribute || value instanceof OpaqueAttribute),
          '"',
          in -> in.peek() == '<' ? new StringAttribute(bracketed(in)) : in.attribute(),
          (value, out) -> out.attribute(value));

  private static final AttrConstraint PIPE =
      AttrConstraints.withSyntax(
          WORD,
          '#',
          in ->
              in.peek() == '<'
                  ? new OpaqueAttribute("#pto.pipe<" + bracketed(in) + ">")
                  : in.attribute(),
          (value, out) -> out.attribute(value));

  static final List<DeclaredOp> ALL =
      List.of(
          flag("set_flag"),
          flag("wait_flag"),
          synchronising("barrier").attr("pipe", PIPE).format(" $pipe$attributes").build(),
          withWord("dsb", "mem"));

  /** These belong inside a scope. The register that {@code sprclr} clears is always 0 in a run. */
  static final List<DeclaredOp> OF_VECTOR_UNIT =
      List.of(withWord("mem_bar", "kind"), withWord("sprclr", "spr"));

  private PipeOps() {}

  private static String bracketed(OpAsmParser in) {
    in.expect('<');
    String word = in.word("the name of a pipe or an event");
    in.expect('>');
    return word;
  }

  /** Declares a synchronisation, which does nothing when operations run in program order. */
  private static Declaration synchronising(String name) {
    return PtoConstraints.declare(name)
        .verifyThat(op -> PtoDialect.scopeAround(op) == null, "cannot be inside 'pto.vecscope'")
        .semantics(ControlSemantics::nothing);
  }

  private static DeclaredOp flag(String name) {
    return synchronising(name)
        .attr("src_pipe dst_pipe event_id", WORD)
        .format("[$src_pipe, $dst_pipe, $event_id]$attributes")
        .build();
  }

  private static DeclaredOp withWord(String name, String slot) {
    return PtoConstraints.declare(name)
        .attr(slot, WORD)
        .format(" $" + slot + "$attributes")
        .semantics(ControlSemantics::nothing)
        .build();
  }
}
