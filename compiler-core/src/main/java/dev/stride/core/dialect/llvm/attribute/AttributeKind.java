package dev.stride.core.dialect.llvm.attribute;

import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import java.util.Locale;

/** Every attribute of LLVM 22, in the order that opt prints them. */
public enum AttributeKind {
  ALLOCALIGN("P", Subject.INTEGER),
  ALLOCPTR("P", Subject.POINTER),
  ALWAYSINLINE,
  BUILTIN,
  COLD,
  CONVERGENT,
  CORO_ONLY_DESTROY_WHEN_COMPLETE,
  CORO_ELIDE_SAFE,
  DEAD_ON_RETURN("P", Subject.POINTER),
  DEAD_ON_UNWIND("P", Subject.POINTER),
  DISABLE_SANITIZER_INSTRUMENTATION,
  FN_RET_THUNK_EXTERN,
  HOT,
  HYBRID_PATCHABLE,
  IMMARG("P", Subject.ANY),
  INREG("PR", Subject.ANY),
  INLINEHINT,
  JUMPTABLE,
  MINSIZE,
  MUSTPROGRESS,
  NAKED,
  NEST("P", Subject.POINTER),
  NOALIAS("PR", Subject.POINTER),
  NOBUILTIN,
  NOCALLBACK,
  NOCF_CHECK,
  NOCREATEUNDEFORPOISON,
  NODIVERGENCESOURCE,
  NODUPLICATE,
  NOEXT("PR", Subject.ANY),
  NOFREE("FP", Subject.ANY),
  NOIMPLICITFLOAT,
  NOINLINE,
  NOMERGE,
  NOPROFILE,
  NORECURSE,
  NOREDZONE,
  NORETURN,
  NOSANITIZE_BOUNDS,
  NOSANITIZE_COVERAGE,
  NOSYNC,
  NOUNDEF("PR", Subject.VALUE),
  NOUNWIND,
  NONLAZYBIND,
  NONNULL("PR", Subject.POINTER),
  NULL_POINTER_IS_VALID,
  OPTFORFUZZING,
  OPTDEBUG,
  OPTSIZE,
  OPTNONE,
  PRESPLITCOROUTINE,
  READNONE("FP", Subject.POINTER),
  READONLY("FP", Subject.POINTER),
  RETURNED("P", Subject.ANY),
  RETURNS_TWICE,
  SIGNEXT("PR", Subject.INTEGER),
  SAFESTACK,
  SANITIZE_ADDRESS,
  SANITIZE_ALLOC_TOKEN,
  SANITIZE_HWADDRESS,
  SANITIZE_MEMTAG,
  SANITIZE_MEMORY,
  SANITIZE_NUMERICAL_STABILITY,
  SANITIZE_REALTIME,
  SANITIZE_REALTIME_BLOCKING,
  SANITIZE_THREAD,
  SANITIZE_TYPE,
  SHADOWCALLSTACK,
  SKIPPROFILE,
  SPECULATABLE,
  SPECULATIVE_LOAD_HARDENING,
  SSP,
  SSPREQ,
  SSPSTRONG,
  STRICTFP,
  SWIFTASYNC("P", Subject.ANY),
  SWIFTERROR("P", Subject.POINTER),
  SWIFTSELF("P", Subject.ANY),
  WILLRETURN,
  WRITABLE("P", Subject.POINTER),
  WRITEONLY("FP", Subject.ANY),
  ZEROEXT("PR", Subject.INTEGER),
  BYREF("P", Subject.POINTER),
  BYVAL("P", Subject.POINTER),
  ELEMENTTYPE("P", Subject.POINTER),
  INALLOCA("P", Subject.POINTER),
  PREALLOCATED("FP", Subject.POINTER),
  SRET("P", Subject.POINTER),
  ALIGN("FPR", Subject.POINTER_LIKE),
  ALLOCKIND,
  ALLOCSIZE,
  CAPTURES("P", Subject.POINTER),
  DEREFERENCEABLE("PR", Subject.POINTER),
  DEREFERENCEABLE_OR_NULL("PR", Subject.POINTER),
  MEMORY,
  NOFPCLASS("PR", Subject.FLOAT_LIKE),
  ALIGNSTACK("FPR", Subject.ANY),
  UWTABLE,
  VSCALE_RANGE,
  RANGE("PR", Subject.INTEGER_LIKE),
  INITIALIZES("P", Subject.POINTER),
  /** {@code "key"="value"}. */
  STRING("FPR", Subject.ANY),

  // Older spellings, which the reader turns into captures(none) and memory(...).
  NOCAPTURE("P", Subject.POINTER),
  ARGMEMONLY,
  INACCESSIBLEMEMONLY,
  INACCESSIBLEMEM_OR_ARGMEMONLY;

  /** Where an attribute can stand. */
  public enum Place {
    FUNCTION,
    PARAMETER,
    RESULT
  }

  /** The types of parameter or result that an attribute can describe. */
  enum Subject {
    ANY,
    VALUE,
    INTEGER,
    INTEGER_LIKE,
    POINTER,
    POINTER_LIKE,
    FLOAT_LIKE;

    boolean includes(Type type) {
      return switch (this) {
        case ANY -> true;
        case VALUE -> type != KeywordType.VOID;
        case INTEGER -> type instanceof IntegerType;
        case INTEGER_LIKE -> Types.isIntegerLike(type);
        case POINTER -> type instanceof PointerType;
        case POINTER_LIKE -> Types.isPointerLike(type);
        case FLOAT_LIKE -> Types.takesFastMath(type);
      };
    }
  }

  private final String spelling = name().toLowerCase(Locale.ROOT);
  private final String places;
  private final Subject subject;

  AttributeKind() {
    this("F", Subject.ANY);
  }

  /** {@code places} holds the initials of the places where the attribute can stand. */
  AttributeKind(String places, Subject subject) {
    this.places = places;
    this.subject = subject;
  }

  public String spelling() {
    return spelling;
  }

  public boolean canStandOn(Place place) {
    return places.indexOf(place.name().charAt(0)) >= 0;
  }

  boolean canDescribe(Type type) {
    return subject.includes(type);
  }
}
