// CSES 1194 as a careful competitor would write it: one queue, monsters first,
// and in each cell the move that entered it.
//
//   g++ -O2 examples/route.cpp -o target/route
//   outrun race --format cses1194 -c target/route

#include <array>
#include <cstdio>
#include <string>
#include <vector>

namespace {

// The grid sits in a frame of zeros, which stand for the outside.
constexpr char kOutside = 0;
constexpr char kMonster = 'M';
constexpr char kRunner = 'A';

struct Step {
  int offset;
  char letter;
};

// Returns the cell from which the runner leaves, or -1.
int Search(std::vector<char> &grid, const std::array<Step, 4> &steps) {
  std::vector<int> queue;
  queue.reserve(grid.size());
  int start = 0;
  for (int cell = 0; cell < static_cast<int>(grid.size()); ++cell) {
    if (grid[cell] == kMonster) {
      queue.push_back(cell);
    } else if (grid[cell] == kRunner) {
      start = cell;
    }
  }
  queue.push_back(start);

  // The search is over once the runner's last entry has been passed.
  for (size_t head = 0, last_runner = queue.size() - 1; head <= last_runner;
       ++head) {
    const int cell = queue[head];
    const bool is_runner = grid[cell] != kMonster;
    for (const Step step : steps) {
      const int next = cell + step.offset;
      if (grid[next] == '.') {
        grid[next] = is_runner ? step.letter : kMonster;
        last_runner = is_runner ? queue.size() : last_runner;
        queue.push_back(next);
      } else if (grid[next] == kOutside && is_runner) {
        return cell;
      }
    }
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

  const std::array<Step, 4> steps = {
      {{-width, 'U'}, {-1, 'L'}, {1, 'R'}, {width, 'D'}}};
  int cell = Search(grid, steps);
  if (cell < 0) {
    std::puts("NO");
    return 0;
  }
  std::array<int, 128> offset_of = {};
  for (const Step step : steps) {
    offset_of[step.letter] = step.offset;
  }
  std::string backwards;
  for (; grid[cell] != kRunner; cell -= offset_of[grid[cell]]) {
    backwards += grid[cell];
  }
  const std::string route(backwards.rbegin(), backwards.rend());
  std::printf("YES\n%zu\n%s\n", route.size(), route.c_str());
}
