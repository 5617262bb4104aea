#include "core/engine/classes/class_grid.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace swarmseg {
namespace {

/// The places of the grid along one side: the middle of each step.
std::vector<int> gridPlaces(const ClassGrid& grid, int length)
{
    // Enough to hit nearly every piece of a photo, and few enough to read in a millisecond.
    constexpr double maxPoints = 160'000;
    const int step = static_cast<int>(std::ceil(std::sqrt(1.0 * grid.width * grid.height / maxPoints)));
    std::vector<int> places;
    for (int start = 0; start < length; start += step) {
        places.push_back(std::min(start + step / 2, length - 1));
    }
    return places;
}

} // namespace

ClassGrid ClassGrid::over(int width, int height)
{
    ClassGrid grid{width, height};
    grid.points.assign(grid.pointCount(), unseen);
    return grid;
}

std::size_t ClassGrid::pointCount() const
{
    return gridPlaces(*this, width).size() * gridPlaces(*this, height).size();
}

std::vector<PixelPlace> ClassGrid::places() const
{
    const std::vector<int> xs = gridPlaces(*this, width);
    std::vector<PixelPlace> all;
    all.reserve(points.size());
    for (const int y : gridPlaces(*this, height)) {
        for (const int x : xs) {
            all.push_back({x, y});
        }
    }
    return all;
}

std::vector<ClassId> ClassGrid::sample(const ClassMap& map) const
{
    const std::vector<int> xs = gridPlaces(*this, width);
    const std::vector<int> ys = gridPlaces(*this, height);
    std::vector<ClassId> labels(xs.size() * ys.size());
    for (std::size_t row = 0; row < ys.size(); ++row) {
        map.readAt(ys[row], xs, std::span(labels).subspan(row * xs.size(), xs.size()));
    }
    return labels;
}

} // namespace swarmseg
