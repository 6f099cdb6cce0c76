// CSES 1194 as a strong competitor would write it: one queue in a static array,
// monsters first, and in each cell the move that entered it.
//
//   g++ -O2 examples/route.cpp -o target/route
//   outrun race --format cses1194 -c target/route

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
constexpr char kMonster = 'M';
constexpr char kRunner = 'A';

// A cell that is taken gets the monsters' letter, or the runner's move.
char grid[kMaxCells];
int queue[kMaxCells];
char route[kMaxCells];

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

// Follows the moves back from a cell that is `moves` from the start.
void WriteRoute(int cell, Shape shape, int moves) {
  while (moves > 0) {
    const char move = grid[cell];
    route[--moves] = move;
    if (move == 'L') {
      cell += 1;
    } else if (move == 'R') {
      cell -= 1;
    } else if (move == 'U') {
      cell += shape.width;
    } else {
      cell -= shape.width;
    }
  }
}

// Writes the route and returns its length, or returns -1 if there is none.
int Escape(Shape shape) {
  const int width = shape.width;
  int *tail = queue;
  for (const char letter : {kMonster, kRunner}) {
    for (int row = 1; row <= shape.rows; ++row) {
      tail = Enqueue(tail, letter, row * width, (row + 1) * width);
    }
  }

  // Monsters lead each level, so the runner lives if the last cell is its own.
  int *head = queue;
  for (int moves = 0; head != tail && grid[tail[-1]] != kMonster; ++moves) {
    for (const int *level_end = tail; head != level_end; ++head) {
      const int cell = *head;
      const bool is_runner = grid[cell] != kMonster;
      const auto leaves_by = [&](int near, char move) {
        if (grid[near] != kFloor) {
          return grid[near] == kOutside && is_runner;
        }
        grid[near] = is_runner ? move : kMonster;
        *tail++ = near;
        return false;
      };
      if (leaves_by(cell - 1, 'L') || leaves_by(cell + 1, 'R') ||
          leaves_by(cell - width, 'U') || leaves_by(cell + width, 'D')) {
        WriteRoute(cell, shape, moves);
        return moves;
      }
    }
  }
  return -1;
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

  if (const int moves = Escape({rows, width}); moves >= 0) {
    std::printf("YES\n%d\n%s\n", moves, route);
  } else {
    std::puts("NO");
  }
}
