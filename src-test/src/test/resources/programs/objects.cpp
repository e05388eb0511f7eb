// Classes, templates, lambdas and exceptions, with no headers. It prints what it computes.
extern "C" int printf(const char *, ...);

static int destroyed;

struct Guard {
  ~Guard() { destroyed++; }
};

struct Shape {
  virtual ~Shape() = default;
  virtual int area() const = 0;
};

struct Named {
  virtual const char *name() const { return "shape"; }
};

template <int Side, typename... Extra> struct Square final : Shape, virtual Named {
  int area() const override { return Side * Side + sizeof...(Extra); }
};

enum class Failure : char { Small = 1, Large };

template <const int *Address> int read() { return *Address; }

inline int &calls() {
  static int count = destroyed + 1;
  return count;
}

static int checked(int n) {
  Guard guard;
  calls()++;
  if (n % 3 == 0) throw Failure::Small;
  if (n % 4 == 0) throw n;
  return n * 2;
}

static int attempt(int n) {
  int result = -1, stage = 0;
  try {
    Guard guard;
    stage = 1;
    result = checked(n);
    stage = 2;
    result += checked(n + 1);
  } catch (Failure failure) {
    result += static_cast<int>(failure) + stage;
  } catch (...) {
    result -= stage;
  }
  return result;
}

int main() {
  Shape *shape = new Square<3, int, char>;
  int (Shape::*measure)() const = &Shape::area;
  int total = (shape->*measure)();
  auto add = [&total, factor = 3](auto value) noexcept { total += factor * value; };
  for (int n = 1; n < 10; n++) add(attempt(n));
  printf("%d %d %d\n", total, read<&destroyed>(), calls());
#ifndef WITHOUT_RUNTIME // This cast is a call into the C++ library.
  printf("%s\n", dynamic_cast<Named *>(shape)->name());
#endif
  delete shape;
}
