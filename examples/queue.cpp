// Baekjoon 4179 as a strong competitor would write it: one queue in a static
// array, fire first. It shows the scale of `outrun race`, and how to enter it:
//
//   g++ -O2 examples/queue.cpp -o target/queue && outrun race -c target/queue

#include <cstdio>
#include <cstring>
#include <initializer_list>

namespace {

// The judge's limit.
constexpr int kMaxSide = 1000;
constexpr int kMaxCells = (kMaxSide + 2) * (kMaxSide + 1);

// The grid sits in a frame of zeros, which stand for the outside.
constexpr char kOutside = 0;
constexpr char kFloor = '.';
constexpr char kFire = 'F';
constexpr char kRunner = 'J';

// A cell that is taken gets the letter of the side that took it.
char grid[kMaxCells];
int queue[kMaxCells];

struct Shape {
  int rows;
  int width;
};

// Adds the cells from `first` to `last` that hold the letter.
int *Enqueue(int *tail, char letter, int first, int last) {
  // Most rows have none, and `memchr` sees that many cells at a time.
  if (std::memchr(&grid[first], letter, last - first) != nullptr) {
    for (int cell = first; cell < last; ++cell) {
      *tail = cell;
      tail += grid[cell] == letter ? 1 : 0;
    }
  }
  return tail;
}

// Returns the minutes, or 0 if there is no way out.
int Escape(Shape shape) {
  const int width = shape.width;
  int *tail = queue;
  for (const char letter : {kFire, kRunner}) {
    for (int row = 1; row <= shape.rows; ++row) {
      tail = Enqueue(tail, letter, row * width, (row + 1) * width);
    }
  }

  // The fire leads each level, so the runner lives if the last cell is its own.
  int *head = queue;
  for (int minutes = 1; head != tail && grid[tail[-1]] == kRunner; ++minutes) {
    for (const int *level_end = tail; head != level_end; ++head) {
      const int cell = *head;
      const char side = grid[cell];
      const auto leaves_by = [&](int near) {
        if (grid[near] != kFloor) {
          return grid[near] == kOutside && side == kRunner;
        }
        grid[near] = side;
        *tail++ = near;
        return false;
      };
      if (leaves_by(cell - 1) || leaves_by(cell + 1) ||
          leaves_by(cell - width) || leaves_by(cell + width)) {
        return minutes;
      }
    }
  }
  return 0;
}

} // namespace

int main() {
  int rows = 0;
  int cols = 0;
  if (std::scanf("%d %d", &rows, &cols) != 2 || rows < 1 || cols < 1 ||
      rows > kMaxSide || cols > kMaxSide) {
    std::fputs("expected two sides of 1 to 1000\n", stderr);
    return 1;
  }
  // An odd width spreads a column's cells over the whole cache.
  const int width = (cols + 1) | 1;
  for (int first = width; first <= rows * width; first += width) {
    if (std::scanf(" ") == EOF ||
        std::fread(&grid[first], cols, 1, stdin) != 1) {
      std::fputs("a row is missing\n", stderr);
      return 1;
    }
  }

  if (const int minutes = Escape({rows, width})) {
    std::printf("%d\n", minutes);
  } else {
    std::puts("IMPOSSIBLE");
  }
}
