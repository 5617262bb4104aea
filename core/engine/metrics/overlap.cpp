#include "core/engine/metrics/overlap.h"

#include "core/engine/base/errors.h"
#include "core/engine/metrics/assignment_problem.h"

#include <algorithm>
#include <cmath>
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

/// Over the classes of the first labelling, those of the second, and the cells.
std::array<double, 3> sumOverSizes(const Overlap& overlap, double (*term)(double))
{
    const auto sum = [](const auto& items, const auto& value) {
        return std::transform_reduce(items.begin(), items.end(), 0.0, std::plus(), value);
    };
    return {sum(overlap.firstSizes, term), sum(overlap.secondSizes, term),
            sum(overlap.cells, [&](const Overlap::Cell& cell) { return term(cell.count); })};
}

/// For each class of the second labelling the score of its best match, averaged by size.
double meanBestMatch(const Overlap& overlap, double (*score)(double shared, double sumOfSizes))
{
    std::vector<double> best(overlap.secondSizes.size());
    for (const Overlap::Cell& cell : overlap.cells) {
        best[cell.second] =
            std::max(best[cell.second],
                     score(cell.count, overlap.firstSizes[cell.first] + overlap.secondSizes[cell.second]));
    }
    return std::inner_product(best.begin(), best.end(), overlap.secondSizes.begin(), 0.0) / overlap.total;
}

/// The partner of each first class, or 0.
std::vector<ClassId> bestPartners(const Overlap& overlap)
{
    const std::size_t size = std::max(overlap.firstSizes.size(), overlap.secondSizes.size()) - 1;
    std::vector<ClassId> partners(overlap.firstSizes.size());
    if (size <= maxClusters) {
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
    const auto [inFirst, inSecond, inBoth] = sumOverSizes(overlap, pairsAmong);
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

std::vector<ClassId> matchOnSample(const ClassMap& classes, const ClassMap& reference)
{
    constexpr double samples = 16'000;
    const double pixels = static_cast<double>(classes.width()) * classes.height();
    return matchClasses(overlapOf(classes, reference, static_cast<int>(std::sqrt(pixels / samples)) + 1));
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
    return meanBestMatch(overlap, [](double shared, double sizes) { return 2 * shared / sizes; });
}

Likeness likenessOf(const Overlap& overlap)
{
    if (overlap.total == 0) {
        return {NAN, NAN, NAN};
    }
    const auto unshared = [&](double (*term)(double)) {
        const auto [first, second, both] = sumOverSizes(overlap, term);
        return std::max(0.0, first + second - 2 * both);
    };
    return {1 - unshared(pairsAmong) / std::max(1.0, pairsAmong(overlap.total)),
            unshared([](double size) { return size * std::log2(std::max(size, 1.0)); }) / overlap.total,
            meanBestMatch(overlap, [](double shared, double sizes) { return shared / (sizes - shared); })};
}

Likeness likenessOf(const ClassMap& classes, std::span<const ClassMap> truths, const std::stop_token& cancel)
{
    Likeness sum;
    for (const ClassMap& truth : truths) {
        sum += likenessOf(overlapOf(classes, truth, 1, cancel));
    }
    const auto count = static_cast<double>(truths.size());
    return {sum.rand / count, sum.variation / count, sum.covering / count};
}

} // namespace swarmseg
