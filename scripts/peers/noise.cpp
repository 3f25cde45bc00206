// A noise generator as a problem setter would write it: one draw for each cell.
// Usage: noise ROWS COLS
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>

int main(int, char **argv) {
  const int rows = atoi(argv[1]), cols = atoi(argv[2]);
  std::mt19937 random(std::random_device{}());
  std::uniform_int_distribution<int> percent(0, 99);
  printf("%d %d\n", rows, cols);
  for (int r = 0; r < rows; r++) {
    std::string row(cols, '.');
    if (r > 0 && r < rows - 1)
      for (int c = 1; c < cols - 1; c++) row[c] = percent(random) < 50 ? '#' : '.';
    puts(row.c_str());
  }
}
