// Multiplies matrices through the accessors of a class.
#include <cstdio>
#include <vector>

class Grid {
public:
  explicit Grid(std::size_t side) : side_(side), cells_(side * side) {}
  std::size_t side() const { return side_; }
  float &operator()(std::size_t row, std::size_t column) { return cells_[row * side_ + column]; }

private:
  std::size_t side_;
  std::vector<float> cells_;
};

extern "C" [[gnu::noinline]] void kernel(Grid &product, Grid &left, Grid &right) {
  for (std::size_t i = 0; i < product.side(); i++)
    for (std::size_t j = 0; j < product.side(); j++)
      for (std::size_t k = 0; k < left.side(); k++)
        product(i, j) += left(i, k) * right(k, j);
}

int main(int argc, char **) {
  std::size_t side = 69 + argc;
  Grid product(side), left(side), right(side);
  for (std::size_t i = 0; i < side * side; i++) {
    left(0, i) = i % 13 / 7.0f;
    right(0, i) = i % 11 / 3.0f;
  }
  kernel(product, left, right);
  for (std::size_t i = 0; i < side * side; i++)
    std::printf("%a\n", product(0, i));
}
