package dev.stride.core.text.mlir;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.OpAsmParser;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineExpression.Operator;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.affine.IntegerSet;
import dev.stride.core.support.Characters;
import dev.stride.core.support.ErrorCode;
import dev.stride.core.support.WordTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses one affine map, one integer set, or the subscripts of one access. */
final class AffineParser extends Parser implements OpAsmParser.Subscripts {
  private static final WordTable<Operator> DIVISIONS =
      new WordTable<>(
          Map.of(
              "floordiv", Operator.FLOOR_DIVIDE,
              "ceildiv", Operator.CEILING_DIVIDE,
              "mod", Operator.MODULO));

  /** The dimensions and symbols in scope, keyed by name in a map and by value in subscripts. */
  private final Map<Object, AffineExpression> inputs = new HashMap<>();

  private final Map<Value, AffineExpression> dimensionValues = new LinkedHashMap<>();
  private final Map<Value, AffineExpression> symbolValues = new LinkedHashMap<>();
  private final List<AffineExpression> results = new ArrayList<>();
  private int dimensions;
  private int symbols;
  private boolean allowsValues = true;

  AffineParser(ParserState state) {
    super(state);
  }

  AffineMap parseMap() {
    declareInputs();
    in.expect("->");
    return new AffineMap(dimensions, symbols, in.list('(', this::parseSum, ')'));
  }

  IntegerSet parseSet() {
    declareInputs();
    in.expect(':');
    List<Boolean> equalities = in.list('(', this::parseConstraint, ')');
    if (results.isEmpty()) {
      return new IntegerSet(
          new AffineMap(dimensions, symbols, List.of(AffineExpression.of(0))), List.of(true));
    }
    return new IntegerSet(new AffineMap(dimensions, symbols, List.copyOf(results)), equalities);
  }

  private boolean parseConstraint() {
    AffineExpression left = parseSum();
    char relation = in.peek();
    if (!in.accept('>') && !in.accept('<') && !in.accept('=')) {
      throw in.expected("'>=', '<=' or '=='");
    }
    in.expect('=');
    AffineExpression right = parseSum();
    results.add(checkDepth(relation == '<' ? right.minus(left) : left.minus(right)));
    return relation == '=';
  }

  private void declareInputs() {
    allowsValues = false;
    in.expect('(');
    in.listUntil(')', () -> declare(new AffineExpression.Dimension(dimensions++)));
    if (in.accept('[')) {
      in.listUntil(']', () -> declare(new AffineExpression.Symbol(symbols++)));
    }
  }

  private void declare(AffineExpression input) {
    int position = in.at;
    Name name = parseIdentifier();
    if (inputs.put(name, input) != null) {
      throw in.redefinition(position, "'%s' is declared twice", name);
    }
  }

  private Name parseIdentifier() {
    if (!MlirLexer.startsWord(in.peek())) {
      throw in.expected("the name of a dimension or symbol");
    }
    return in.readName("a name");
  }

  @Override
  public void readExpression() {
    results.add(parseSum());
  }

  @Override
  public void forgetRoles() {
    inputs.clear();
  }

  @Override
  public int count() {
    return results.size();
  }

  @Override
  public AffineValueMap finish() {
    List<Value> operands = new ArrayList<>(dimensionValues.keySet());
    operands.addAll(symbolValues.keySet());
    return new AffineValueMap(new AffineMap(dimensions, symbols, List.copyOf(results)), operands);
  }

  private AffineExpression parseSum() {
    AffineExpression sum = parseProduct();
    while (in.peek() == '+' || (in.peek() == '-' && !in.isNext("->"))) {
      boolean adds = in.accept('+') || !in.accept('-');
      sum = checkDepth(adds ? sum.plus(parseProduct()) : sum.minus(parseProduct()));
    }
    return sum;
  }

  private AffineExpression checkDepth(AffineExpression expression) {
    in.budget.tick(expression.depth());
    if (expression.depth() > AffineExpression.MAX_DEPTH) {
      String format = "an affine expression may have at most %s operators in a row";
      throw in.errorAt(in.at, ErrorCode.TOO_DEEP, format, AffineExpression.MAX_DEPTH);
    }
    return expression;
  }

  private AffineExpression parseProduct() {
    AffineExpression product = parseFactor();
    while (true) {
      int position = in.at;
      Operator operator = in.accept('*') ? Operator.MULTIPLY : in.accept(DIVISIONS);
      if (operator == null) {
        return product;
      }
      AffineExpression right = parseFactor();
      if (!right.isSymbolic() && !(operator == Operator.MULTIPLY && product.isSymbolic())) {
        throw in.syntaxError(
            position, "this is not affine: only a number or a symbol can be a factor or a divisor");
      }
      product = checkDepth(product.combine(operator, right));
    }
  }

  private AffineExpression parseFactor() {
    if (Characters.isDigit(in.peek())) {
      return AffineExpression.of(state.numbers.parseInteger());
    } else if (in.peek() != '(' && in.peek() != '-') {
      return allowsValues ? parseSSAId() : parseDimOrSymbol();
    }
    state.nesting.enter();
    AffineExpression inner;
    if (in.accept('(')) {
      inner = parseSum();
      in.expect(')');
    } else {
      in.expect('-');
      inner = parseFactor().times(-1);
    }
    state.nesting.leave();
    return inner;
  }

  private AffineExpression parseDimOrSymbol() {
    int position = in.at;
    Name name = parseIdentifier();
    AffineExpression input = inputs.get(name);
    if (input == null) {
      throw in.undefined(position, "'%s' is neither a dimension nor a symbol here", name);
    }
    return input;
  }

  /** Parses an SSA value. Its first use decides whether it is a dimension or a symbol. */
  private AffineExpression parseSSAId() {
    boolean isSymbol = in.accept("symbol");
    if (isSymbol) {
      in.expect('(');
    }
    Value value = state.custom.resolve(state.custom.operand(), IndexType.INDEX);
    if (isSymbol) {
      in.expect(')');
    }
    return inputs.computeIfAbsent(
        value,
        key ->
            isSymbol
                ? symbolValues.computeIfAbsent(
                    value, unused -> new AffineExpression.Symbol(symbols++))
                : dimensionValues.computeIfAbsent(
                    value, unused -> new AffineExpression.Dimension(dimensions++)));
  }
}
