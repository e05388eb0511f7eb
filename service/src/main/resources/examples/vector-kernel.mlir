!pointer = !pto.ptr<f32, ub>
!vector = !pto.vreg<64xf32>
!mask = !pto.mask<b32>

func.func @absolute(%in: !pointer, %out: !pointer) {
  %c0 = arith.constant 0 : index
  %c64 = arith.constant 64 : index
  %c256 = arith.constant 256 : index
  %all = pto.pset_b32 "PAT_ALL" : !mask
  scf.for %i = %c0 to %c256 step %c64 {
    %x = pto.vlds %in[%i] : !pointer -> !vector
    %y = pto.vabs %x, %all : !vector, !mask -> !vector
    pto.vsts %y, %out[%i], %all : !vector, !pointer, !mask
  }
  return
}
