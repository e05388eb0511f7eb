package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.semantics.ValueSemantics;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.TargetType;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.dialect.semantics.CastSemantics;
import dev.stride.core.dialect.semantics.ControlSemantics;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.ViewLikeOpInterface;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Executable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The conversion instructions, such as {@code zext nneg i8 %x to i32}. */
public final class CastOp extends PureInstruction implements Formula.Source, ViewLikeOpInterface {
  /** The class of scalar types that a cast converts from or to. */
  private enum Family {
    INTEGER,
    FLOAT,
    POINTER,
    ANY;

    boolean includes(Type scalar) {
      return switch (this) {
        case INTEGER -> scalar instanceof IntegerType;
        case FLOAT -> scalar instanceof FloatType;
        case POINTER -> scalar instanceof PointerType;
        case ANY -> true;
      };
    }

    String noun() {
      return this == INTEGER ? "integer" : this == FLOAT ? "floating-point number" : "pointer";
    }
  }

  private enum Width {
    NARROWER,
    WIDER,
    FREE
  }

  public static final CastOp TRUNC =
      new CastOp("trunc", Family.INTEGER, Width.NARROWER, Family.INTEGER, Flags.NUW | Flags.NSW);
  public static final CastOp ZEXT =
      new CastOp("zext", Family.INTEGER, Width.WIDER, Family.INTEGER, Flags.NNEG);
  public static final CastOp SEXT =
      new CastOp("sext", Family.INTEGER, Width.WIDER, Family.INTEGER, 0);
  public static final CastOp FPTRUNC =
      new CastOp("fptrunc", Family.FLOAT, Width.NARROWER, Family.FLOAT, Flags.FAST);
  public static final CastOp FPEXT =
      new CastOp("fpext", Family.FLOAT, Width.WIDER, Family.FLOAT, Flags.FAST);
  public static final CastOp UITOFP =
      new CastOp("uitofp", Family.INTEGER, Width.FREE, Family.FLOAT, Flags.NNEG);
  public static final CastOp SITOFP = new CastOp("sitofp", Family.INTEGER, Family.FLOAT);
  public static final CastOp FPTOUI = new CastOp("fptoui", Family.FLOAT, Family.INTEGER);
  public static final CastOp FPTOSI = new CastOp("fptosi", Family.FLOAT, Family.INTEGER);
  public static final CastOp PTRTOINT = new CastOp("ptrtoint", Family.POINTER, Family.INTEGER);
  public static final CastOp PTRTOADDR = new CastOp("ptrtoaddr", Family.POINTER, Family.INTEGER);
  public static final CastOp INTTOPTR = new CastOp("inttoptr", Family.INTEGER, Family.POINTER);
  public static final CastOp ADDRSPACECAST =
      new CastOp("addrspacecast", Family.POINTER, Family.POINTER);
  public static final CastOp BITCAST = new CastOp("bitcast", Family.ANY, Family.ANY);

  static final List<CastOp> ALL =
      List.of(
          TRUNC,
          ZEXT,
          SEXT,
          FPTRUNC,
          FPEXT,
          UITOFP,
          SITOFP,
          FPTOUI,
          FPTOSI,
          PTRTOINT,
          PTRTOADDR,
          INTTOPTR,
          ADDRSPACECAST,
          BITCAST);

  private final Family source;
  private final Width width;
  private final Family target;
  private final int allowedFlags;

  private CastOp(String mnemonic, Family source, Family target) {
    this(mnemonic, source, Width.FREE, target, 0);
  }

  private CastOp(String mnemonic, Family source, Width width, Family target, int allowedFlags) {
    super(mnemonic);
    this.source = source;
    this.width = width;
    this.target = target;
    this.allowedFlags = allowedFlags;
  }

  @Override
  public Operation read(InstructionReader in) {
    int flags = in.flags(allowedFlags);
    Value operand = in.typedValue();
    in.expect("to");
    return in.create(this, in.type(), operand).setFlags(flags);
  }

  @Override
  public void print(Operation op, InstructionPrinter out) {
    out.head(op).typedValue(op.operand(0)).text(" to ").type(op.result().type());
  }

  @Override
  public void check(Operation op) {
    Type from = op.operand(0).type();
    Type to = op.result().type();
    if (!(this == BITCAST ? keepsBits(from, to) : converts(from, to))) {
      throw VerifierException.ofType(
          op, "%s cannot turn %s into %s: it %s", op, from, to, purpose());
    }
  }

  private boolean converts(Type from, Type to) {
    if (!VectorType.sameShape(from, to)
        || !source.includes(from.scalar())
        || !target.includes(to.scalar())) {
      return false;
    }
    return switch (width) {
      case NARROWER -> Types.primitiveSizeInBits(to) < Types.primitiveSizeInBits(from);
      case WIDER -> Types.primitiveSizeInBits(to) > Types.primitiveSizeInBits(from);
      case FREE -> this != ADDRSPACECAST || !from.scalar().equals(to.scalar());
    };
  }

  private static boolean keepsBits(Type from, Type to) {
    if (isScalable(from) != isScalable(to)) {
      return false;
    }
    if (Types.isPointerLike(from) || Types.isPointerLike(to)) {
      return from.scalar().equals(to.scalar()) && elementCount(from) == elementCount(to);
    }
    return Types.primitiveSizeInBits(from) == Types.primitiveSizeInBits(to)
        && (Types.primitiveSizeInBits(from) > 0 || (from instanceof TargetType && from.equals(to)));
  }

  private static boolean isScalable(Type type) {
    return type instanceof VectorType vector && vector.scalable();
  }

  private static long elementCount(Type type) {
    return type instanceof VectorType vector ? vector.length() : 1;
  }

  private String purpose() {
    if (this == BITCAST) {
      return "keeps the number of bits, and keeps pointers as they are";
    } else if (this == ADDRSPACECAST) {
      return "moves pointers to another address space";
    }
    String comparison = width == Width.FREE ? "" : width.name().toLowerCase(Locale.ROOT) + " ";
    return "converts each %s to one %s%s".formatted(source.noun(), comparison, target.noun());
  }

  @Override
  public @Nullable Formula formula(Operation op) {
    if (this == PTRTOINT) {
      return new Formula.Application(Formula.Primitive.PTR_TO_INT, op.operands());
    }
    boolean isNoOp = this == BITCAST && Type.same(op.operand(0).type(), op.result().type());
    return (this == TRUNC || this == ZEXT || this == SEXT || isNoOp)
        ? new Formula.Resize(op.operand(0), this == SEXT)
        : null;
  }

  @Override
  public void translate(Operation op, Assembler code) {
    Executable semantics =
        switch (mnemonic()) {
          case "trunc", "zext", "sext" -> CastSemantics.resizing(this == SEXT);
          case "fptrunc", "fpext" -> CastSemantics::betweenFloats;
          case "uitofp", "sitofp" -> CastSemantics.toFloat(this == SITOFP);
          case "fptoui", "fptosi" -> CastSemantics.toInteger(this == FPTOSI);
          case "ptrtoint", "ptrtoaddr" -> ValueSemantics::ptrToInt;
          case "inttoptr" -> ValueSemantics::intToPtr;
          case "addrspacecast" -> ControlSemantics::forwarding;
          default -> CastSemantics::bitcast;
        };
    if (this != BITCAST && !VectorType.sameShape(op.operand(0).type(), op.result().type())) {
      throw Assembler.unsupported(op);
    }
    semantics.translate(op, code);
  }

  @Override
  public View view(Operation op) {
    boolean keepsPointer = this == BITCAST && Types.isPointerLike(op.result().type());
    return this == ADDRSPACECAST ? View.CAST : keepsPointer ? View.ARBITRARY : View.NONE;
  }
}
