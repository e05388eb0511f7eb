! Adds one matrix to another, row by row.
module sums
contains
  subroutine add(n, a, b)
    integer, intent(in) :: n
    real(8), intent(inout) :: a(n, n)
    real(8), intent(in) :: b(n, n)
    integer :: i, j
    do i = 1, n
      do j = 1, n
        a(i, j) = a(i, j) + 2 * b(i, j)
      end do
    end do
  end subroutine
end module
