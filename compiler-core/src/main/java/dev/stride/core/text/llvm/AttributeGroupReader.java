package dev.stride.core.text.llvm;

import dev.stride.core.dialect.llvm.ErrorHints;
import dev.stride.core.dialect.llvm.attribute.AttributeGroup;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.attribute.LlvmAttribute;
import dev.stride.core.dialect.llvm.attribute.MemoryEffects;
import dev.stride.core.support.Diagnostics;
import dev.stride.core.support.IntList;
import dev.stride.core.support.SequentialOnlyException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads attribute group definitions, and function attributes, which may refer to groups. */
final class AttributeGroupReader {
  /** The function attributes as written at one place: group references and inline attributes. */
  private record Key(List<Integer> groups, List<LlvmAttribute> inline) {}

  private record ForwardRef(AttributeGroup group, int position) {}

  private final TokenStream tokens;
  private final AttributeReader attributes;
  private final AttributeGroupReader module;
  private final Map<Key, ForwardRef> forwardRefs = new LinkedHashMap<>();
  private final Map<Integer, List<LlvmAttribute>> definitions = new TreeMap<>();
  private final Map<Integer, Integer> firstUses = new LinkedHashMap<>();

  /** Caches the result for a single {@code #N}, the only form that front ends write. */
  private final ReferenceTable<AttributeGroup> singleRefs;

  // These buffers hold the list that is being read.
  private final IntList references = new IntList();
  private final List<LlvmAttribute> inline = new ArrayList<>();

  /** A reader for another thread leaves its forward references with the {@code original}. */
  AttributeGroupReader(
      TokenStream tokens, AttributeReader attributes, @Nullable AttributeGroupReader original) {
    this.module = original == null ? this : original;
    this.singleRefs = new ReferenceTable<>(tokens);
    this.tokens = tokens;
    this.attributes = attributes;
  }

  /** Reads function attributes, if any. An {@code align} goes to {@code onAlignment} instead. */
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
      return getGroup(position);
    }
    AttributeGroup group = singleRefs.get(null, references.get(0));
    if (group == null) {
      group = getGroup(position);
      singleRefs.put(null, references.get(0), group);
    }
    return group;
  }

  private AttributeGroup getGroup(int position) {
    List<Integer> groups = Arrays.stream(references.toArray()).boxed().toList();
    Key key = new Key(groups, List.copyOf(inline));
    return tokens.context.exclusively(() -> module.forwardRef(key, position));
  }

  private AttributeGroup forwardRef(Key key, int position) {
    key.groups().forEach(number -> firstUses.putIfAbsent(number, position));
    return forwardRefs
        .computeIfAbsent(key, k -> new ForwardRef(new AttributeGroup(), position))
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

  /** Reads a group's definition after the keyword {@code attributes}. */
  void readDefinition() {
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

  /** Resolves every group that {@link #read} returned, and returns the unused definitions. */
  List<AttributeSet> finish(Diagnostics diagnostics) {
    firstUses.forEach(
        (number, position) -> {
          if (!definitions.containsKey(number)) {
            // Threads do not know which use came first.
            SequentialOnlyException.unless(!tokens.budget.hasForked());
            String message = "attribute group '#%d' is not defined, so it is left out, as opt does";
            String text = message.formatted(number) + ErrorHints.MODULE_SCOPE;
            diagnostics.warn("undefined-attribute-group", position, text);
          }
        });
    forwardRefs.forEach(
        (key, ref) -> {
          List<LlvmAttribute> all = new ArrayList<>(key.inline());
          key.groups().forEach(number -> all.addAll(definitions.getOrDefault(number, List.of())));
          ref.group().define(attributes.checkedSet(upgradeMemory(all), ref.position()));
        });
    definitions.keySet().removeAll(firstUses.keySet());
    return definitions.values().stream()
        .map(unused -> AttributeSet.of(upgradeMemory(unused)))
        .toList();
  }

  /** Upgrades legacy attributes such as {@code readonly} to one {@code memory(...)}. */
  private List<LlvmAttribute> upgradeMemory(List<LlvmAttribute> all) {
    tokens.budget.allocate((long) Long.BYTES * all.size());
    List<LlvmAttribute> merged = new ArrayList<>();
    long allowed = -1;
    for (LlvmAttribute attribute : all) {
      OptionalLong legacy = MemoryEffects.ofLegacyAttribute(attribute.kind());
      if (legacy.isPresent()) {
        allowed &= legacy.getAsLong();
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
