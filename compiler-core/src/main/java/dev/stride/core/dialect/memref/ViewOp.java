package dev.stride.core.dialect.memref;

import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.interfaces.ViewMapping;

/** A kind of operation that makes a view, and tells analyses where its elements lie. */
class ViewOp extends DeclaredOp implements ViewMapping.Source {
  private final ViewMapping.Source mapping;

  ViewOp(ViewMapping.Source mapping, Declaration declaration) {
    super(declaration);
    this.mapping = mapping;
  }

  @Override
  public final ViewMapping viewMapping(Operation op) {
    return mapping.viewMapping(op);
  }
}
