program main
  use sums
  real(8), save :: a(500, 500), b(500, 500)
  b(7, 9) = 6
  call add(500, a, b)
  print '(i0)', int(a(7, 9))
end program
