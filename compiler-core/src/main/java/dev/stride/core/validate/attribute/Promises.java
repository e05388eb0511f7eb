package dev.stride.core.validate.attribute;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.attribute.LlvmAttribute;
import dev.stride.core.dialect.llvm.attribute.MemoryEffects;
import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.Type;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What several signatures promise together, such as those of a call site and of its callee. Effects
 * are {@link Effect} bits.
 */
public final class Promises {
  public static final int READ_WRITE = Effect.READ | Effect.WRITE;

  private static final Pattern NUMBER = Pattern.compile("-?\\d+");

  /**
   * The promises about one parameter.
   *
   * @param effects what may be done through pointers that are based on it
   * @param captures the {@link CaptureComponents} that may be kept anywhere but in the result
   * @param byValue the type of which the callee gets a copy, or null
   * @param initializes the bounds of the byte ranges that are written before they are read, in
   *     pairs
   */
  public record Parameter(
      AttributeSet attributes,
      int effects,
      int captures,
      int capturesInResult,
      @Nullable Type byValue,
      List<Long> initializes) {
    public boolean has(AttributeKind kind) {
      return attributes.has(kind);
    }

    private boolean isRestricted() {
      return effects != READ_WRITE
          || (captures & capturesInResult) != CaptureComponents.ALL
          || !initializes.isEmpty()
          || Stream.of(AttributeKind.NOALIAS, AttributeKind.NOFREE, AttributeKind.RETURNED)
              .anyMatch(this::has);
    }
  }

  private final List<Signature> signatures;
  private final List<Parameter> parameters;
  private final AttributeSet function;
  private final AttributeSet result;
  private final int otherMemory;
  private final int inaccessibleMemory;
  private final int errno;
  private final boolean needsMonitor;

  public Promises(List<Signature> signatures, int parameterCount) {
    this.signatures = signatures;
    this.parameters = Lists.tabulate(parameterCount, this::describe);
    this.function = merge(Signature::function);
    this.result = merge(Signature::result);
    this.otherMemory = effects(MemoryEffects::onOtherMemory);
    this.inaccessibleMemory = effects(MemoryEffects::onInaccessibleMemory);
    this.errno = effects(MemoryEffects::onErrno);
    this.needsMonitor =
        (otherMemory & inaccessibleMemory) != READ_WRITE
            || result.has(AttributeKind.NOALIAS)
            || parameters.stream().anyMatch(Parameter::isRestricted)
            || Stream.of(
                    AttributeKind.NOFREE,
                    AttributeKind.NOSYNC,
                    AttributeKind.NORECURSE,
                    AttributeKind.NORETURN,
                    AttributeKind.WILLRETURN,
                    AttributeKind.MUSTPROGRESS)
                .anyMatch(this::has);
  }

  private AttributeSet merge(Function<Signature, AttributeSet> place) {
    return AttributeSet.of(
        signatures.stream().flatMap(each -> place.apply(each).list().stream()).toList());
  }

  private int effects(ToIntFunction<AttributeSet> location) {
    return all(READ_WRITE, each -> location.applyAsInt(each.function()));
  }

  private int all(int unrestricted, ToIntFunction<Signature> allowed) {
    return signatures.stream()
        .mapToInt(allowed)
        .reduce(unrestricted, (left, right) -> left & right);
  }

  private Parameter describe(int index) {
    AttributeSet attributes = merge(each -> each.parameter(index));
    boolean isUnused = attributes.has(AttributeKind.READNONE);
    int forbidden =
        (isUnused || attributes.has(AttributeKind.READONLY) ? Effect.WRITE : 0)
            | (isUnused || attributes.has(AttributeKind.WRITEONLY) ? Effect.READ : 0);
    LlvmAttribute byValue = attributes.find(AttributeKind.BYVAL);
    return new Parameter(
        attributes,
        effects(MemoryEffects::onArguments) & ~forbidden,
        all(CaptureComponents.ALL, each -> CaptureComponents.of(each.parameter(index), false)),
        all(CaptureComponents.ALL, each -> CaptureComponents.of(each.parameter(index), true)),
        byValue == null ? null : byValue.type(),
        numbers(attributes.find(AttributeKind.INITIALIZES)));
  }

  private static List<Long> numbers(@Nullable LlvmAttribute attribute) {
    return NUMBER
        .matcher(attribute == null ? "" : attribute.text())
        .results()
        .map(each -> new BigInteger(each.group()).longValue())
        .toList();
  }

  public boolean has(AttributeKind kind) {
    return function.has(kind);
  }

  public List<Parameter> parameters() {
    return parameters;
  }

  public AttributeSet result() {
    return result;
  }

  /** Returns the indexes of the arguments whose product {@code allocsize} says is allocated. */
  public List<Long> allocSize() {
    return numbers(function.find(AttributeKind.ALLOCSIZE));
  }

  public int onOtherMemory() {
    return otherMemory;
  }

  public int onInaccessibleMemory() {
    return inaccessibleMemory;
  }

  int onErrno() {
    return errno;
  }

  /** Returns true if there is a promise that the machine does not enforce by itself. */
  boolean needsMonitor() {
    return needsMonitor;
  }
}
