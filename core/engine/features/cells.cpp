// Again and again, the cells with the most scatter are cut at the mean of their widest axis.
#include "core/engine/features/cells.h"

#include "core/engine/kernels/dimensions.h"
#include "core/engine/kernels/features.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <functional>
#include <tbb/parallel_for.h>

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

    /// Returns how many values lie below the cut. Free of branches, unlike `std::partition`: here each side
    /// is as likely as the other.
    std::size_t partition(const CellNode& node) const
    {
        float* const points = node.points.data();
        const std::size_t end = node.points.size();
        const std::size_t axis = node.widestAxis;
        const float cut = node.cut;
        const std::size_t bytes = dimensions_ * sizeof(float);
        std::size_t low = 0;
        Point own{};
        Point other{};
        for (std::size_t i = 0; i < end; i += dimensions_) {
            const std::size_t isLow = points[i + axis] <= cut ? 1 : 0;
            std::memcpy(own.data(), points + i, bytes);
            std::memcpy(other.data(), points + low, bytes);
            std::memcpy(points + i, other.data(), bytes);
            std::memcpy(points + low, own.data(), bytes);
            low += isLow * dimensions_;
        }
        return low;
    }

    Dimensions dimensions_;
};

} // namespace

Cells splitIntoCells(std::span<float> points, std::size_t dimensions, int count)
{
    return withDimensions(dimensions, [&](auto known) { return CellSplitter(known).split(points, count); });
}

} // namespace swarmseg
