// Baekjoon 4179 as a careful competitor would write it: one queue, one visited
// map, fire first. It shows the scale of `outrun race`, and how to enter it:
//
//   g++ -O2 examples/queue.cpp -o target/queue && outrun race -c target/queue

#include <cstdio>
#include <queue>
#include <vector>

namespace {

// The grid sits in a frame of zeros, which stand for the outside.
constexpr char kOutside = 0;

struct Visit {
  int cell;
  int minute; // -1 for fire
};

int Escape(std::vector<char> &grid, int width) {
  std::queue<Visit> queue;
  int start = 0;
  for (int cell = 0; cell < static_cast<int>(grid.size()); ++cell) {
    if (grid[cell] == 'F') {
      queue.push({cell, -1});
    } else if (grid[cell] == 'J') {
      start = cell;
    }
  }
  queue.push({start, 0});

  for (int runners = 1; runners > 0; queue.pop()) {
    const Visit visit = queue.front();
    const bool is_runner = visit.minute >= 0;
    for (const int step : {-width, -1, 1, width}) {
      const int next = visit.cell + step;
      if (grid[next] == '.') {
        grid[next] = '#';
        queue.push({next, is_runner ? visit.minute + 1 : -1});
        runners += is_runner ? 1 : 0;
      } else if (grid[next] == kOutside && is_runner) {
        return visit.minute + 1;
      }
    }
    runners -= is_runner ? 1 : 0;
  }
  return -1;
}

} // namespace

int main() {
  int rows = 0;
  int cols = 0;
  if (std::scanf("%d %d", &rows, &cols) != 2) {
    return 1;
  }
  const int width = cols + 1;
  std::vector<char> grid(static_cast<size_t>(rows + 2) * width, kOutside);
  for (size_t row = 1; row <= static_cast<size_t>(rows); ++row) {
    if (std::scanf(" ") == EOF ||
        std::fread(&grid[row * width], cols, 1, stdin) != 1) {
      return 1;
    }
  }

  const int minutes = Escape(grid, width);
  if (minutes < 0) {
    std::puts("IMPOSSIBLE");
  } else {
    std::printf("%d\n", minutes);
  }
}
