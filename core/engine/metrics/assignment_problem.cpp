// The Hungarian method, as shortest augmenting paths: each row in turn reaches a free column by the cheapest
// chain of displacements. Prices on rows and columns keep the reduced costs from going negative.
#include "core/engine/metrics/assignment_problem.h"

#include <limits>
#include <utility>

namespace swarmseg {
namespace {

constexpr std::size_t none = std::numeric_limits<std::size_t>::max();

class Solver {
public:
    explicit Solver(const std::vector<std::vector<double>>& costs)
        : costs_(costs),
          rowPrice_(costs.size()),
          columnPrice_(costs.size()),
          columnOf_(costs.size(), none),
          rowOf_(costs.size(), none)
    {
    }

    void place(std::size_t start)
    {
        distance_.assign(costs_.size(), std::numeric_limits<double>::infinity());
        reachedFrom_.assign(costs_.size(), none);
        settled_.assign(costs_.size(), false);
        std::size_t column = settleNearest(start, 0);
        while (rowOf_[column] != none) {
            column = settleNearest(rowOf_[column], distance_[column]);
        }
        reprice(start, distance_[column]);
        while (column != none) {
            rowOf_[column] = reachedFrom_[column];
            column = std::exchange(columnOf_[rowOf_[column]], column);
        }
    }

    const std::vector<std::size_t>& columns() const { return columnOf_; }

private:
    /// One step of Dijkstra's search, from a row that was reached at `travelled`.
    std::size_t settleNearest(std::size_t row, double travelled)
    {
        std::size_t nearest = none;
        for (std::size_t column = 0; column < costs_.size(); ++column) {
            if (settled_[column]) {
                continue;
            }
            const double through = travelled + costs_[row][column] - rowPrice_[row] - columnPrice_[column];
            if (through < distance_[column]) {
                distance_[column] = through;
                reachedFrom_[column] = row;
            }
            const bool tiesAndIsFree =
                nearest != none && distance_[column] == distance_[nearest] && rowOf_[column] == none;
            if (nearest == none || distance_[column] < distance_[nearest] || tiesAndIsFree) {
                nearest = column;
            }
        }
        settled_[nearest] = true;
        return nearest;
    }

    void reprice(std::size_t start, double length)
    {
        rowPrice_[start] += length;
        for (std::size_t column = 0; column < costs_.size(); ++column) {
            if (settled_[column] && rowOf_[column] != none) {
                rowPrice_[rowOf_[column]] += length - distance_[column];
                columnPrice_[column] -= length - distance_[column];
            }
        }
    }

    const std::vector<std::vector<double>>& costs_;
    std::vector<double> rowPrice_;
    std::vector<double> columnPrice_;
    std::vector<std::size_t> columnOf_;
    std::vector<std::size_t> rowOf_;
    std::vector<double> distance_;
    std::vector<std::size_t> reachedFrom_;
    std::vector<bool> settled_;
};

} // namespace

std::vector<std::size_t> cheapestAssignment(const std::vector<std::vector<double>>& costs)
{
    Solver solver(costs);
    for (std::size_t row = 0; row < costs.size(); ++row) {
        solver.place(row);
    }
    return solver.columns();
}

} // namespace swarmseg
