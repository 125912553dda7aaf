#include "util/text/typos.hpp"

#include <algorithm>
#include <vector>

namespace wolf::text {

size_t typing_distance(std::string_view typed, std::string_view name) {
  std::vector<std::vector<size_t>> costs(typed.size() + 1, std::vector<size_t>(name.size() + 1));
  for (size_t row = 0; row <= typed.size(); ++row) {
    for (size_t column = 0; column <= name.size(); ++column) {
      size_t& cost = costs[row][column];
      if (row == 0 || column == 0) {
        cost = row + column;
        continue;
      }
      cost = std::min({costs[row - 1][column] + 1, costs[row][column - 1] + 1,
                       costs[row - 1][column - 1] + (typed[row - 1] == name[column - 1] ? 0 : 1)});
      if (row > 1 && column > 1 && typed[row - 1] == name[column - 2] &&
          typed[row - 2] == name[column - 1]) {
        cost = std::min(cost, costs[row - 2][column - 2] + 1);
      }
    }
  }
  return costs.back().back();
}

} // namespace wolf::text
