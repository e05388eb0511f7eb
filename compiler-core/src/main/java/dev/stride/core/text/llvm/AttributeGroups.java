package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.ErrorHints;
import dev.stride.core.dialect.llvm.attribute.AttributeGroup;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.attribute.LlvmAttribute;
import dev.stride.core.dialect.llvm.attribute.MemoryEffects;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Reads function attributes, which mix {@code #0} with attributes written in place. */
final class AttributeGroups {
  /** What was written in one place. */
  private record Mention(List<Integer> groups, List<LlvmAttribute> inline) {}

  private record Pending(AttributeGroup group, int position) {}

  private final Tokens tokens;
  private final AttributeReader attributes;
  private final Map<Mention, Pending> mentions = new LinkedHashMap<>();
  private final Map<Integer, List<LlvmAttribute>> definitions = new TreeMap<>();
  private final Map<Integer, Integer> firstUses = new LinkedHashMap<>();

  /** A short cut for the only form that front ends write. */
  private final ReferenceTable<AttributeGroup> soleReferences;

  // What is being read.
  private final IntList references = new IntList();
  private final List<LlvmAttribute> inline = new ArrayList<>();

  AttributeGroups(Tokens tokens, AttributeReader attributes) {
    this.soleReferences = new ReferenceTable<>(tokens);
    this.tokens = tokens;
    this.attributes = attributes;
  }

  /** Reads any function attributes. An {@code align} among them is a global's, not an attribute. */
  AttributeGroup read(Consumer<Long> onAlignment) {
    if (!tokens.is(Token.ATTRIBUTE_GROUP)
        && !tokens.is(Token.STRING)
        && tokens.find(AttributeReader.KINDS) == null) {
      return AttributeGroup.EMPTY;
    }
    int position = tokens.start;
    references.clear();
    inline.clear();
    while (readOne(onAlignment)) {
      tokens.budget.tick();
    }
    if (references.size() != 1 || !inline.isEmpty()) {
      return mention(position);
    }
    AttributeGroup group = soleReferences.get(null, references.get(0));
    if (group == null) {
      group = mention(position);
      soleReferences.put(null, references.get(0), group);
    }
    return group;
  }

  private AttributeGroup mention(int position) {
    List<Integer> groups = Arrays.stream(references.toArray()).boxed().toList();
    groups.forEach(number -> firstUses.putIfAbsent(number, position));
    return mentions
        .computeIfAbsent(
            new Mention(groups, List.copyOf(inline)),
            key -> new Pending(new AttributeGroup(), position))
        .group();
  }

  private boolean readOne(Consumer<Long> onAlignment) {
    if (tokens.is(Token.ATTRIBUTE_GROUP)) {
      references.add((int) tokens.number);
      tokens.advance();
      return true;
    }
    LlvmAttribute attribute = attributes.accept(AttributeKind.Place.FUNCTION);
    if (attribute != null && attribute.kind() == AttributeKind.ALIGN) {
      onAlignment.accept(attribute.number());
    } else if (attribute != null) {
      inline.add(attribute);
    }
    return attribute != null;
  }

  /** What follows {@code attributes}. */
  void definition() {
    tokens.require(Token.ATTRIBUTE_GROUP, "a number that starts with '#'");
    List<LlvmAttribute> members =
        definitions.computeIfAbsent((int) tokens.number, key -> new ArrayList<>());
    tokens.advance();
    tokens.expect('=');
    tokens.expect('{');
    do {
      LlvmAttribute attribute = attributes.accept(AttributeKind.Place.FUNCTION);
      if (attribute == null) {
        throw tokens.expected("an attribute", AttributeReader.KINDS.spellings());
      }
      members.add(attribute);
    } while (!tokens.accept('}'));
  }

  /** Fills in every group that was handed out, and returns the definitions that nothing used. */
  List<AttributeSet> finish(Diagnostics diagnostics) {
    firstUses.forEach(
        (number, position) -> {
          if (!definitions.containsKey(number)) {
            String message = "attribute group '#%d' is not defined, so it is left out, as opt does";
            diagnostics.warn(
                "undefined-attribute-group",
                position,
                message.formatted(number) + ErrorHints.MODULE_SCOPE);
          }
        });
    mentions.forEach(
        (mention, pending) -> {
          List<LlvmAttribute> all = new ArrayList<>(mention.inline());
          mention
              .groups()
              .forEach(number -> all.addAll(definitions.getOrDefault(number, List.of())));
          pending
              .group()
              .define(attributes.consistentSet(withMemoryMerged(all), pending.position()));
        });
    definitions.keySet().removeAll(firstUses.keySet());
    return definitions.values().stream()
        .map(unused -> AttributeSet.of(withMemoryMerged(unused)))
        .toList();
  }

  /** Replaces {@code readonly}, {@code argmemonly} and their like with one {@code memory(...)}. */
  private List<LlvmAttribute> withMemoryMerged(List<LlvmAttribute> all) {
    tokens.budget.allocate((long) Long.BYTES * all.size());
    List<LlvmAttribute> merged = new ArrayList<>();
    long allowed = -1;
    for (LlvmAttribute attribute : all) {
      OptionalLong older = MemoryEffects.ofOlderAttribute(attribute.kind());
      if (older.isPresent()) {
        allowed &= older.getAsLong();
      } else {
        merged.add(attribute);
      }
    }
    if (allowed != -1) {
      merged.add(LlvmAttribute.of(AttributeKind.MEMORY, allowed));
    }
    return merged;
  }
}
