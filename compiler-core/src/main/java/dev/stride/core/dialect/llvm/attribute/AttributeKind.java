package dev.stride.core.dialect.llvm.attribute;

import dev.stride.core.dialect.llvm.type.KeywordType;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Type;
import java.util.Locale;

/** The attributes of LLVM 22, in the order in which opt prints them. */
public enum AttributeKind {
  ALLOCALIGN("P", TypeClass.INTEGER),
  ALLOCPTR("P", TypeClass.POINTER),
  ALWAYSINLINE,
  BUILTIN,
  COLD,
  CONVERGENT,
  CORO_ONLY_DESTROY_WHEN_COMPLETE,
  CORO_ELIDE_SAFE,
  DEAD_ON_RETURN("P", TypeClass.POINTER),
  DEAD_ON_UNWIND("P", TypeClass.POINTER),
  DISABLE_SANITIZER_INSTRUMENTATION,
  FN_RET_THUNK_EXTERN,
  HOT,
  HYBRID_PATCHABLE,
  IMMARG("P", TypeClass.ANY),
  INREG("PR", TypeClass.ANY),
  INLINEHINT,
  JUMPTABLE,
  MINSIZE,
  MUSTPROGRESS,
  NAKED,
  NEST("P", TypeClass.POINTER),
  NOALIAS("PR", TypeClass.POINTER),
  NOBUILTIN,
  NOCALLBACK,
  NOCF_CHECK,
  NOCREATEUNDEFORPOISON,
  NODIVERGENCESOURCE,
  NODUPLICATE,
  NOEXT("PR", TypeClass.ANY),
  NOFREE("FP", TypeClass.ANY),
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
  NOUNDEF("PR", TypeClass.VALUE),
  NOUNWIND,
  NONLAZYBIND,
  NONNULL("PR", TypeClass.POINTER),
  NULL_POINTER_IS_VALID,
  OPTFORFUZZING,
  OPTDEBUG,
  OPTSIZE,
  OPTNONE,
  PRESPLITCOROUTINE,
  READNONE("FP", TypeClass.POINTER),
  READONLY("FP", TypeClass.POINTER),
  RETURNED("P", TypeClass.ANY),
  RETURNS_TWICE,
  SIGNEXT("PR", TypeClass.INTEGER),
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
  SWIFTASYNC("P", TypeClass.ANY),
  SWIFTERROR("P", TypeClass.POINTER),
  SWIFTSELF("P", TypeClass.ANY),
  WILLRETURN,
  WRITABLE("P", TypeClass.POINTER),
  WRITEONLY("FP", TypeClass.ANY),
  ZEROEXT("PR", TypeClass.INTEGER),
  BYREF("P", TypeClass.POINTER),
  BYVAL("P", TypeClass.POINTER),
  ELEMENTTYPE("P", TypeClass.POINTER),
  INALLOCA("P", TypeClass.POINTER),
  PREALLOCATED("FP", TypeClass.POINTER),
  SRET("P", TypeClass.POINTER),
  ALIGN("FPR", TypeClass.POINTER_LIKE),
  ALLOCKIND,
  ALLOCSIZE,
  CAPTURES("P", TypeClass.POINTER),
  DEREFERENCEABLE("PR", TypeClass.POINTER),
  DEREFERENCEABLE_OR_NULL("PR", TypeClass.POINTER),
  MEMORY,
  NOFPCLASS("PR", TypeClass.FLOAT_LIKE),
  ALIGNSTACK("FPR", TypeClass.ANY),
  UWTABLE,
  VSCALE_RANGE,
  RANGE("PR", TypeClass.INTEGER_LIKE),
  INITIALIZES("P", TypeClass.POINTER),
  /** A string attribute: {@code "key"="value"}. */
  STRING("FPR", TypeClass.ANY),

  // The reader upgrades these legacy attributes to captures(none) and memory(...).
  NOCAPTURE("P", TypeClass.POINTER),
  ARGMEMONLY,
  INACCESSIBLEMEMONLY,
  INACCESSIBLEMEM_OR_ARGMEMONLY;

  /** The positions to which an attribute can be attached. */
  public enum Place {
    FUNCTION,
    PARAMETER,
    RESULT
  }

  /** The parameter or result types that an attribute applies to. */
  enum TypeClass {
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
        case FLOAT_LIKE -> Types.supportsFastMath(type);
      };
    }
  }

  private final String spelling = name().toLowerCase(Locale.ROOT);
  private final String places;
  private final TypeClass typeClass;

  AttributeKind() {
    this("F", TypeClass.ANY);
  }

  /** Creates a kind. {@code places} holds the initial of each {@link Place} that it allows. */
  AttributeKind(String places, TypeClass typeClass) {
    this.places = places;
    this.typeClass = typeClass;
  }

  public String spelling() {
    return spelling;
  }

  public boolean appliesTo(Place place) {
    return places.indexOf(place.name().charAt(0)) >= 0;
  }

  boolean appliesToType(Type type) {
    return typeClass.includes(type);
  }
}
