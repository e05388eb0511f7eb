package dev.stride.core.dialect.declare;

import dev.stride.core.dialect.builtin.attribute.DictionaryAttribute;
import dev.stride.core.dialect.builtin.attribute.StringAttribute;
import dev.stride.core.dialect.builtin.attribute.SymbolReference;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.support.ErrorCode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Looks up symbols, like {@code mlir::SymbolTableCollection}. It indexes each table on first use
 * and never updates the index, so the IR must not change meanwhile.
 */
public final class SymbolTableCollection {
  public static final String NAME = "sym_name";
  public static final String VISIBILITY = "sym_visibility";
  public static final List<String> VISIBILITIES = List.of("public", "private", "nested");

  private final Map<Operation, Map<String, Operation>> tables = new HashMap<>();

  /** Returns the string attribute or property with this name, or null if there is none. */
  public static @Nullable String stringOf(Operation op, String key) {
    InherentAttribute slot =
        op.kind() instanceof DeclaredOp kind ? kind.schema().findSlot(key) : null;
    if (slot != null) {
      return slot.get(op) instanceof StringAttribute string ? string.value() : null;
    }
    String found = stringIn(op.discardableAttrs(), key);
    return found == null
            && op.properties() instanceof UnregisteredOp.OpaqueProperties kept
            && kept.properties() instanceof DictionaryAttribute dictionary
        ? stringIn(dictionary.entries(), key)
        : found;
  }

  private static @Nullable String stringIn(List<NamedAttribute> entries, String key) {
    for (int index = 0; index < entries.size(); index++) {
      if (entries.get(index).name().is(key)
          && entries.get(index).value() instanceof StringAttribute string) {
        return string.value();
      }
    }
    return null;
  }

  /** Returns the symbols directly inside an op. Throws if a symbol table defines one twice. */
  public Map<String, Operation> inside(Operation table) {
    return tables.computeIfAbsent(table, SymbolTableCollection::index);
  }

  private static Map<String, Operation> index(Operation table) {
    Map<String, Operation> symbols = new HashMap<>();
    Consumer<Operation> add =
        op -> {
          String name = stringOf(op, NAME);
          if (name != null && symbols.put(name, op) != null && table.hasTrait(Trait.SYMBOL_TABLE)) {
            String format = "the symbol '@%s' is defined twice";
            throw new VerifierException(
                op, ErrorCode.REDEFINITION, format, StringAttribute.decode(name));
          }
        };
    table.body().forEachOperation(add);
    return symbols;
  }

  /**
   * Returns the definition of a symbol that {@code user} refers to, or throws if there is none.
   * Returns null if an unregistered op encloses the user, because that may be a symbol table.
   */
  public @Nullable Operation resolve(Operation user, Attribute symbol) {
    Operation found = user;
    while (found.isAttached() && (found == user || !found.hasTrait(Trait.SYMBOL_TABLE))) {
      found = found.parentOp();
      if (found.hasTrait(Trait.UNREGISTERED)) {
        return null;
      }
    }
    for (String name : ((SymbolReference) symbol).path()) {
      found = found.regions().size() == 1 ? inside(found).get(name) : null;
      if (found == null) {
        String format = "%s refers to '@%s', which is not defined";
        throw new VerifierException(
            user, ErrorCode.UNDEFINED_NAME, format, user, StringAttribute.decode(name));
      }
    }
    return found;
  }

  /** Resolves a symbol, and also throws if its definition has none of these op names. */
  public @Nullable Operation resolve(Operation user, Attribute symbol, String... kinds) {
    Operation found = resolve(user, symbol);
    if (found != null && !Arrays.asList(kinds).contains(found.kind().name())) {
      throw VerifierException.of(
          user, "%s must refer to '%s', not to %s", user, String.join("' or '", kinds), found);
    }
    return found;
  }

  /** Declares the attribute {@code sym_name} and the verifier that all symbols share. */
  public static Declaration symbol(Declaration declaration) {
    return declaration
        .attr(NAME, AttrConstraints.SYMBOL_NAME)
        .verifier(SymbolTableCollection::checkSymbol);
  }

  /** Verifies the visibility and the parent of a symbol. */
  public static void checkSymbol(Operation op) {
    String visibility = stringOf(op, VISIBILITY);
    if (visibility != null && !VISIBILITIES.contains(visibility)) {
      throw VerifierException.of(op, "the visibility of %s must be public, private or nested", op);
    }
    if (op.isAttached()
        && !op.parentOp().hasTrait(Trait.SYMBOL_TABLE)
        && !op.parentOp().hasTrait(Trait.UNREGISTERED)) {
      throw VerifierException.of(op, "%s is a symbol, so it must be directly inside a module", op);
    }
  }
}
