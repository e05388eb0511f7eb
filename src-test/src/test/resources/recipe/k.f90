! Multiplies matrices with the loops in the order of a textbook.
subroutine kernel(n, c, a, b)
  integer, intent(in) :: n
  real(8), intent(inout) :: c(n, n)
  real(8), intent(in) :: a(n, n), b(n, n)
  integer :: i, j, k
  do i = 1, n
    do j = 1, n
      do k = 1, n
        c(i, j) = c(i, j) + a(i, k) * b(k, j)
      end do
    end do
  end do
end subroutine

program main
  real(8), allocatable :: a(:, :), b(:, :), c(:, :)
  integer :: i, n
  n = 70 + command_argument_count()
  a = reshape([(mod(i, 13) / 7d0, i = 1, n * n)], [n, n])
  b = transpose(a)
  c = a
  !dir$ noinline
  call kernel(n, c, a, b)
  print '(z16)', c
end program
