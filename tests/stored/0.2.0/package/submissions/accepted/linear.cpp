// Cheese in O(cells), at any size: one flood that goes on from hour to hour, with contact counters.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

// The number on Baekjoon: 2638, or 2636 for the Cheese that one side of air melts.
constexpr int PROBLEM = 2638;
constexpr int SIDES_TO_MELT = PROBLEM == 2636 ? 1 : 2;

static char buffer[1 << 16];

// Reads digits, and skips the spaces and line ends between them.
class Input {
 public:
  int digit() {
    int character = get();
    while (character < '0') character = get();
    return character - '0';
  }

  int number() {
    int value = digit();
    for (int character = get(); character >= '0'; character = get()) {
      value = value * 10 + character - '0';
    }
    return value;
  }

 private:
  const char *next = buffer, *end = buffer;

  int get() {
    if (next == end) {
      next = buffer;
      end = buffer + fread(buffer, 1, sizeof buffer, stdin);
      if (next == end) exit(2);
    }
    return *next++;
  }
};

int main() {
  setvbuf(stdin, nullptr, _IONBF, 0);
  Input input;
  const int rows = input.number();
  const int cols = input.number();

  // A cell needs this many more contacts to become outside air; air needs one. A spare row above
  // and below keeps every neighbour in range.
  std::vector<uint8_t> needs(size_t(rows + 2) * cols), isCheese(needs.size());
  for (int cell = cols; cell < (rows + 1) * cols; cell++) {
    const int digit = input.digit();
    isCheese[cell] = uint8_t(digit);
    needs[cell] = uint8_t(1 + digit * (SIDES_TO_MELT - 1));
  }

  const int corner = cols;
  std::vector<int> flood{corner}, melting;
  needs[corner] = 0;
  int hours = 0, lastMelted = 0;
  while (true) {
    while (!flood.empty()) {
      const int cell = flood.back();
      flood.pop_back();
      for (int side : {cell - cols, cell + cols, cell - 1, cell + 1}) {
        if (needs[side] && !--needs[side]) (isCheese[side] ? melting : flood).push_back(side);
      }
    }
    if (melting.empty()) break;
    hours++;
    lastMelted = int(melting.size());
    flood.swap(melting);
  }

  printf("%d\n", hours);
  if (PROBLEM == 2636) printf("%d\n", lastMelted);
}
