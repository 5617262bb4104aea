#include "core/engine/counting/geometry.h"

#include "core/engine/outlines/rings.h"

#include <Eigen/Core>
#include <numbers>

namespace swarmseg {
namespace {

using std::numbers::pi;

/// Each corner is cut across, but of a staircase of single pixels only every other one.
double tracedLengthOf(const Polygon& ring, PixelSize pixel)
{
    const double cut = pixel.width + pixel.height - std::hypot(pixel.width, pixel.height);
    double length = 0;
    bool isCut = false;
    Corner before = ring.back();
    for (const Corner corner : ring) {
        const int across = std::abs(corner.x - before.x);
        const int down = std::abs(corner.y - before.y);
        isCut = across + down > 1 || !isCut;
        length += across * pixel.width + down * pixel.height - (isCut ? cut : 0);
        before = corner;
    }
    return length;
}

double perimeterAround(Shape shape, PixelSize pixel)
{
    double length = 0;
    for (const Polygon& ring : ringsOf(shape)) {
        length += polygonAreaOf(ring) > 0 ? tracedLengthOf(ring, pixel) : 0;
    }
    return length;
}

/// By rotating calipers: the corner furthest from each side of the hull moves on as the side does.
void addHullMeasures(Geometry& geometry, Shape shape, PixelSize pixel)
{
    const Polygon hull = convexHullOf(shape);
    const auto at = [&](std::size_t index) {
        const Corner corner = hull[index < hull.size() ? index : index % hull.size()];
        return Eigen::Vector2d(corner.x * pixel.width, corner.y * pixel.height);
    };
    double longest = 0;
    geometry.minFeret = INFINITY;
    for (std::size_t side = 0, far = 1; side < hull.size(); ++side) {
        const Eigen::Vector2d from = at(side);
        const Eigen::Vector2d to = at(side + 1);
        const Eigen::Vector2d inward = Eigen::Vector2d(from.y() - to.y(), to.x() - from.x()).normalized();
        while (inward.dot(at(far + 1) - at(far)) > 0) {
            ++far;
        }
        geometry.minFeret = std::min(geometry.minFeret, inward.dot(at(far) - from));
        for (const Eigen::Vector2d& opposite :
             {at(far), at(far + 1), at(far - 1)}) { // Sides may be parallel.
            longest = std::max({longest, (opposite - from).squaredNorm(), (opposite - to).squaredNorm()});
        }
    }
    geometry.feret = std::sqrt(longest);
    geometry.solidity = geometry.pixels / polygonAreaOf(hull);
}

void addMoments(Geometry& geometry, Shape shape, PixelSize pixel)
{
    // Pixels are squares, not points. Places are counted from the box, so that the sums stay small.
    Eigen::Vector2d sum = Eigen::Vector2d::Zero();
    Eigen::Matrix2d squares = Eigen::Matrix2d::Zero();
    for (const PixelRun run : shape) {
        const double length = run.length();
        const Eigen::Vector2d middle(run.begin - geometry.left + length / 2, run.y - geometry.top + 0.5);
        sum += length * middle;
        squares += length * middle * middle.transpose();
        squares.diagonal() += length / 12 * Eigen::Vector2d(length * length, 1);
    }
    const Eigen::Vector2d centre = sum / geometry.pixels;
    const Eigen::DiagonalMatrix<double, 2> toUnits(pixel.width, pixel.height);
    const Eigen::Matrix2d spread =
        toUnits * (squares / geometry.pixels - centre * centre.transpose()) * toUnits;
    const double unevenness = std::hypot(spread(0, 0) - spread(1, 1), 2 * spread(0, 1));
    geometry.x = geometry.left + centre.x();
    geometry.y = geometry.top + centre.y();
    geometry.roundness = std::sqrt((spread.trace() - unevenness) / (spread.trace() + unevenness));
    geometry.majorAxis = geometry.diameter / std::sqrt(geometry.roundness);
    geometry.minorAxis = geometry.majorAxis * geometry.roundness;
}

} // namespace

Geometry geometryOf(Shape shape, PixelSize pixel)
{
    const Box box = boxOf(shape);
    Geometry geometry{};
    geometry.left = box.left;
    geometry.top = box.top;
    geometry.width = box.width;
    geometry.height = box.height;
    geometry.pixels = static_cast<double>(areaOf(shape));
    geometry.area = geometry.pixels * pixel.width * pixel.height;
    geometry.diameter = 2 * std::sqrt(geometry.area / pi);
    geometry.perimeter = perimeterAround(shape, pixel);
    geometry.circularity = std::min(1.0, 4 * pi * geometry.area / (geometry.perimeter * geometry.perimeter));
    addHullMeasures(geometry, shape, pixel);
    addMoments(geometry, shape, pixel);
    return geometry;
}

} // namespace swarmseg
