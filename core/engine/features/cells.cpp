// Again and again, the cells with the most scatter are cut at the mean of their widest axis.
#include "core/engine/features/cells.h"

#include "core/engine/kernels/dimensions.h"
#include "core/engine/kernels/features.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <tbb/parallel_for.h>
#include <utility>

namespace swarmseg {
namespace {

struct CellNode {
    std::span<float> points;
    double scatter = 0;
    std::size_t widestAxis = 0;
    float cut = 0; ///< Some points lie above this on the widest axis, and some do not.
};

/// Moves the nodes to cut next to the front, and says how many they are.
std::size_t chooseCuts(std::vector<CellNode>& nodes, std::size_t most)
{
    const double threshold = std::ranges::max(nodes, {}, &CellNode::scatter).scatter / 3;
    const auto rest =
        std::ranges::partition(nodes, [&](const CellNode& node) { return node.scatter > threshold; });
    const std::size_t chosen = nodes.size() - rest.size();
    if (chosen > most) {
        std::ranges::nth_element(nodes.begin(), nodes.begin() + static_cast<std::ptrdiff_t>(most),
                                 rest.begin(), std::greater(), &CellNode::scatter);
    }
    return std::min(chosen, most);
}

constexpr std::size_t wordBits = 64;

/// Gives the positions of the bits that have some value, in rising order, and then one beyond all bits.
class BitCursor {
public:
    BitCursor(std::span<const std::uint64_t> words, std::size_t start, bool value)
        : words_(words),
          flip_(value ? 0 : ~std::uint64_t{0}),
          word_(start / wordBits),
          left_(bitsOf(word_) >> (start % wordBits) << (start % wordBits))
    {
    }

    std::size_t next()
    {
        while (left_ == 0) {
            left_ = bitsOf(++word_);
        }
        return word_ * wordBits + std::countr_zero(std::exchange(left_, left_ & (left_ - 1)));
    }

private:
    std::uint64_t bitsOf(std::size_t word) const
    {
        return word < words_.size() ? words_[word] ^ flip_ : ~std::uint64_t{0};
    }

    std::span<const std::uint64_t> words_;
    std::uint64_t flip_;
    std::size_t word_;
    std::uint64_t left_;
};

template <typename Dimensions>
class CellSplitter {
public:
    explicit CellSplitter(Dimensions dimensions) : dimensions_(dimensions) {}

    Cells split(std::span<float> points, int count) const
    {
        std::vector<CellNode> nodes{estimate(points)};
        nodes.reserve(count);
        while (const std::size_t cuts = chooseCuts(nodes, count - nodes.size())) {
            const std::size_t before = nodes.size();
            nodes.resize(before + cuts);
            tbb::parallel_for(std::size_t{0}, cuts, [&](std::size_t index) {
                const auto whole = nodes[index].points;
                const std::size_t low = partition(nodes[index]);
                nodes[index] = estimate(whole.first(low));
                nodes[before + index] = estimate(whole.subspan(low));
            });
        }
        std::ranges::sort(nodes, {}, [](const CellNode& node) { return node.points.data(); });
        Cells cells{std::vector<float>(nodes.size() * dimensions_), {}};
        tbb::parallel_for(std::size_t{0}, nodes.size(), [&](std::size_t index) {
            nodes[index] = measure(nodes[index].points, 1, &cells.means[index * dimensions_]);
        });
        for (const CellNode& node : nodes) {
            cells.sizes.push_back(static_cast<double>(countOf(node.points)));
            cells.scatter += node.scatter;
        }
        return cells;
    }

private:
    static constexpr std::size_t capacity =
        std::is_same_v<Dimensions, UnrolledDimensions> ? UnrolledDimensions::value : Features::maxDimensions;
    using Point = std::array<float, capacity>;

    std::size_t countOf(std::span<const float> points) const { return points.size() / dimensions_; }

    /// Looks at every `step`th point only.
    CellNode measure(std::span<float> points, std::size_t step, float* means) const
    {
        // Sums about the first point are exactly 0 when all points are the same.
        Point origin{};
        std::copy_n(points.data(), std::size_t{dimensions_}, origin.data());
        std::array<double, capacity> sums{};
        std::array<double, capacity> squares{};
        double count = 0;
        for (std::size_t i = 0; i < points.size(); i += step * dimensions_, ++count) {
            for (std::size_t axis = 0; axis < dimensions_; ++axis) {
                const double offset = points[i + axis] - origin[axis];
                sums[axis] += offset;
                squares[axis] += offset * offset;
            }
        }
        CellNode node{points};
        double widest = 0;
        for (std::size_t axis = 0; axis < dimensions_; ++axis) {
            const double mean = origin[axis] + sums[axis] / count;
            const double scatter = squares[axis] - sums[axis] * sums[axis] / count;
            means[axis] = static_cast<float>(mean);
            node.scatter += scatter * static_cast<double>(countOf(points)) / count;
            if (scatter > widest) {
                widest = scatter;
                node.widestAxis = axis;
                node.cut = means[axis] > mean ? std::nextafter(means[axis], -HUGE_VALF) : means[axis];
            }
        }
        return node;
    }

    /// A glance at a large cell is enough to place a cut, unless it sees no difference at all.
    CellNode estimate(std::span<float> points) const
    {
        constexpr std::size_t glance = 64;
        const std::size_t step = (countOf(points) / glance) | 1U;
        Point means{};
        const CellNode node = measure(points, step, means.data());
        return node.scatter > 0 || step == 1 ? node : measure(points, 1, means.data());
    }

    /// Returns how many values lie below the cut. `std::partition` would branch on each point, and here each
    /// side is as likely as the other. So the sides are first noted as bits, and then only the points on the
    /// wrong side are swapped.
    std::size_t partition(const CellNode& node) const
    {
        const std::size_t count = countOf(node.points);
        const float* values = &node.points[node.widestAxis];
        std::vector<std::uint64_t> isLow((count + wordBits - 1) / wordBits);
        const float above = std::nextafter(node.cut, HUGE_VALF); // Low values differ from it by a negative.
        std::size_t lows = 0;
        for (std::size_t word = 0; word < isLow.size(); ++word) {
            std::uint64_t bits = 0;
            for (std::size_t i = std::min(count, (word + 1) * wordBits); i-- > word * wordBits;) {
                bits += bits + (std::bit_cast<std::uint32_t>(values[i * dimensions_] - above) >> 31U);
            }
            isLow[word] = bits;
            lows += std::popcount(bits);
        }
        BitCursor strayHighs(isLow, 0, false);
        BitCursor strayLows(isLow, lows, true);
        for (std::size_t high = strayHighs.next(); high < lows; high = strayHighs.next()) {
            swap(&node.points[high * dimensions_], &node.points[strayLows.next() * dimensions_]);
        }
        return lows * dimensions_;
    }

    void swap(float* __restrict one, float* __restrict other) const
    {
        std::swap_ranges(one, one + std::size_t{dimensions_}, other);
    }

    Dimensions dimensions_;
};

} // namespace

Cells splitIntoCells(std::span<float> points, std::size_t dimensions, int count)
{
    return withDimensions(dimensions, [&](auto known) { return CellSplitter(known).split(points, count); });
}

} // namespace swarmseg
