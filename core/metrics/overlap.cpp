#include "core/metrics/overlap.h"

#include "core/base/errors.h"
#include "core/metrics/assignment_problem.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <numeric>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

/// Counts pairs of classes. A row of the table is allocated only when its class turns up.
class PairCounter {
public:
    PairCounter(int firstClasses, int secondClasses) : rows_(firstClasses + 1), columns_(secondClasses + 1) {}

    void add(std::span<const ClassId> first, std::span<const ClassId> second)
    {
        constexpr std::size_t stretch = 16;
        const auto uniform = [](const ClassId* ids) {
            return std::memcmp(ids, ids + 1, (stretch - 1) * sizeof(ClassId)) == 0;
        };
        for (std::size_t start = 0; start < first.size(); start += stretch) {
            const std::size_t end = std::min(start + stretch, first.size());
            if (end - start == stretch && uniform(&first[start]) && uniform(&second[start])) {
                count(first[start], second[start]) += stretch;
                continue;
            }
            for (std::size_t i = start; i < end; ++i) {
                ++count(first[i], second[i]);
            }
        }
    }

    void addTo(std::map<std::pair<ClassId, ClassId>, double>& counts) const
    {
        for (std::size_t first = 1; first < rows_.size(); ++first) {
            for (std::size_t second = 1; second < rows_[first].size(); ++second) {
                if (rows_[first][second] > 0) {
                    counts[{first, second}] += rows_[first][second];
                }
            }
        }
    }

private:
    std::uint32_t& count(ClassId first, ClassId second)
    {
        if (rows_[first].empty()) {
            rows_[first].resize(columns_);
        }
        return rows_[first][second];
    }

    std::vector<std::vector<std::uint32_t>> rows_;
    std::size_t columns_;
};

double pairsAmong(double count)
{
    return count * (count - 1) / 2;
}

/// The partner of each first class, or 0.
std::vector<ClassId> bestPartners(const Overlap& overlap)
{
    const std::size_t size = std::max(overlap.firstSizes.size(), overlap.secondSizes.size()) - 1;
    std::vector<ClassId> partners(overlap.firstSizes.size());
    if (size <= maxClasses) {
        std::vector<std::vector<double>> costs(size, std::vector<double>(size));
        for (const Overlap::Cell& cell : overlap.cells) {
            costs[cell.first - 1][cell.second - 1] = -cell.count;
        }
        const std::vector<std::size_t> columns = cheapestAssignment(costs);
        for (std::size_t first = 1; first < partners.size(); ++first) {
            const std::size_t second = columns[first - 1] + 1;
            partners[first] = second < overlap.secondSizes.size() ? static_cast<ClassId>(second) : 0;
        }
        return partners;
    }
    // The exact method is cubic, so among thousands of regions the largest overlaps simply go first.
    std::vector<Overlap::Cell> cells = overlap.cells;
    std::ranges::stable_sort(cells, std::greater(), &Overlap::Cell::count);
    std::vector<bool> taken(overlap.secondSizes.size());
    for (const Overlap::Cell& cell : cells) {
        if (partners[cell.first] == 0 && !taken[cell.second]) {
            partners[cell.first] = cell.second;
            taken[cell.second] = true;
        }
    }
    return partners;
}

} // namespace

Overlap overlapOf(const ClassMap& first, const ClassMap& second, int step, const std::stop_token& cancel)
{
    std::vector<int> xs;
    for (int x = 0; x < std::min(first.width(), second.width()); x += step) {
        xs.push_back(x);
    }
    const int rows = (std::min(first.height(), second.height()) + step - 1) / step;
    tbb::enumerable_thread_specific<PairCounter> counters(first.classCount(), second.classCount());
    tbb::parallel_for(tbb::blocked_range(0, rows, 128), [&](const tbb::blocked_range<int>& range) {
        std::vector<ClassId> ofFirst(xs.size());
        std::vector<ClassId> ofSecond(xs.size());
        const auto read = [&](const ClassMap& map, int y, std::span<ClassId> classes) {
            step == 1 ? map.readRow(y, classes) : map.readAt(y, xs, classes);
        };
        for (int row = range.begin(); row < range.end(); ++row) {
            throwIfCancelled(cancel);
            read(first, row * step, ofFirst);
            read(second, row * step, ofSecond);
            counters.local().add(ofFirst, ofSecond);
        }
    });

    std::map<std::pair<ClassId, ClassId>, double> counts;
    for (const PairCounter& counter : counters) {
        counter.addTo(counts);
    }
    Overlap overlap{
        {}, std::vector<double>(first.classCount() + 1), std::vector<double>(second.classCount() + 1)};
    for (const auto& [pair, count] : counts) {
        overlap.cells.push_back({pair.first, pair.second, count});
        overlap.firstSizes[pair.first] += count;
        overlap.secondSizes[pair.second] += count;
        overlap.total += count;
    }
    return overlap;
}

double adjustedRand(const Overlap& overlap)
{
    const auto pairsWithin = [](const std::vector<double>& sizes) {
        return std::transform_reduce(sizes.begin(), sizes.end(), 0.0, std::plus(), pairsAmong);
    };
    double inBoth = 0;
    for (const Overlap::Cell& cell : overlap.cells) {
        inBoth += pairsAmong(cell.count);
    }
    const double inFirst = pairsWithin(overlap.firstSizes);
    const double inSecond = pairsWithin(overlap.secondSizes);
    if (inBoth == inFirst && inBoth == inSecond) {
        return 1;
    }
    const double expected = inFirst * inSecond / pairsAmong(overlap.total);
    return (inBoth - expected) / ((inFirst + inSecond) / 2 - expected);
}

std::vector<ClassId> matchClasses(const Overlap& overlap)
{
    std::vector<ClassId> partners = bestPartners(overlap);
    auto spare = static_cast<ClassId>(overlap.secondSizes.size());
    for (ClassId& partner : std::span(partners).subspan(1)) {
        partner = partner != 0 ? partner : spare++;
    }
    return partners;
}

double accuracy(const Overlap& overlap)
{
    const std::vector<ClassId> partners = bestPartners(overlap);
    double same = 0;
    for (const Overlap::Cell& cell : overlap.cells) {
        same += partners[cell.first] == cell.second ? cell.count : 0;
    }
    return overlap.total > 0 ? same / overlap.total : 1;
}

double fMeasure(const Overlap& overlap)
{
    std::vector<double> best(overlap.secondSizes.size());
    for (const Overlap::Cell& cell : overlap.cells) {
        const double score =
            2 * cell.count / (overlap.firstSizes[cell.first] + overlap.secondSizes[cell.second]);
        best[cell.second] = std::max(best[cell.second], score);
    }
    return std::inner_product(best.begin(), best.end(), overlap.secondSizes.begin(), 0.0) / overlap.total;
}

} // namespace swarmseg
