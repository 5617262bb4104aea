// Again and again, the cells with the most scatter are cut at the mean of their widest axis.
#include "core/features/cells.h"

#include <algorithm>
#include <cmath>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

struct Node {
    std::span<PixelPoint> points;
    Cell cell;
    std::size_t widestAxis = 0;
    float cut = 0; ///< Some points lie above this on the widest axis, and some do not.
};

/// Looks at every `step`th point only.
Node measure(std::span<PixelPoint> points, std::size_t step)
{
    // Sums about the first point are exactly 0 when all points are the same.
    const PixelPoint origin = points.front();
    std::array<double, pixelDimensions> sums{};
    std::array<double, pixelDimensions> squares{};
    double count = 0;
    for (std::size_t i = 0; i < points.size(); i += step, ++count) {
        for (std::size_t axis = 0; axis < pixelDimensions; ++axis) {
            const double offset = points[i][axis] - origin[axis];
            sums[axis] += offset;
            squares[axis] += offset * offset;
        }
    }
    Node node{points, {points.size()}};
    double widest = 0;
    for (std::size_t axis = 0; axis < pixelDimensions; ++axis) {
        const double mean = origin[axis] + sums[axis] / count;
        const double scatter = squares[axis] - sums[axis] * sums[axis] / count;
        node.cell.mean[axis] = static_cast<float>(mean);
        node.cell.scatter += scatter * static_cast<double>(points.size()) / count;
        if (scatter > widest) {
            widest = scatter;
            node.widestAxis = axis;
            const float rounded = node.cell.mean[axis];
            node.cut = rounded > mean ? std::nextafter(rounded, -HUGE_VALF) : rounded;
        }
    }
    return node;
}

/// A glance at a large cell is enough to place a cut, unless it sees no difference at all.
Node estimate(std::span<PixelPoint> points)
{
    constexpr std::size_t glance = 64;
    const std::size_t step = (points.size() / glance) | 1U;
    const Node node = measure(points, step);
    return node.cell.scatter > 0 || step == 1 ? node : measure(points, 1);
}

/// Free of branches, unlike `std::partition`: here each side is as likely as the other.
std::size_t partition(const Node& node)
{
    PixelPoint* const points = node.points.data();
    const std::size_t axis = node.widestAxis;
    const float cut = node.cut;
    std::size_t low = 0;
    for (PixelPoint& point : node.points) {
        const bool isLow = point[axis] <= cut;
        std::swap(point, points[low]);
        low += isLow ? 1 : 0;
    }
    return low;
}

/// Moves the nodes to cut next to the front, and says how many they are.
std::size_t chooseCuts(std::vector<Node>& nodes, std::size_t most)
{
    const auto scatter = [](const Node& node) { return node.cell.scatter; };
    const double threshold = scatter(std::ranges::max(nodes, {}, scatter)) / 3;
    const auto rest =
        std::ranges::partition(nodes, [&](const Node& node) { return scatter(node) > threshold; });
    const std::size_t chosen = nodes.size() - rest.size();
    if (chosen > most) {
        std::ranges::nth_element(nodes.begin(), nodes.begin() + static_cast<std::ptrdiff_t>(most),
                                 rest.begin(), std::greater(), scatter);
    }
    return std::min(chosen, most);
}

} // namespace

std::vector<Cell> splitIntoCells(std::span<PixelPoint> points, int count)
{
    std::vector<Node> nodes{estimate(points)};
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
    std::ranges::sort(nodes, {}, [](const Node& node) { return node.points.data(); });
    std::vector<Cell> cells(nodes.size());
    tbb::parallel_for(std::size_t{0}, nodes.size(),
                      [&](std::size_t index) { cells[index] = measure(nodes[index].points, 1).cell; });
    return cells;
}

} // namespace swarmseg
