#include "core/segmentation/photo_classes.h"

#include "core/cleanup/smoothing.h"
#include "core/cleanup/specks.h"
#include "core/kernels/label_pixels.h"
#include "core/regions/hierarchy.h"

#include <algorithm>
#include <utility>

namespace swarmseg {
namespace {

std::span<const float> valuesOf(const std::vector<PixelPoint>& points)
{
    return {points.front().data(), points.size() * pixelDimensions};
}

std::vector<PixelPoint> asPoints(std::span<const float> values)
{
    std::vector<PixelPoint> points(values.size() / pixelDimensions);
    for (std::size_t j = 0; j < points.size(); ++j) {
        std::ranges::copy(values.subspan(j * pixelDimensions, pixelDimensions), points[j].begin());
    }
    return points;
}

/// Nearly always the order of the classes' mean colours, which saves looking up every pixel's new number.
std::vector<PixelPoint> darkToLight(std::vector<PixelPoint> sorted, ColorSpace space)
{
    std::ranges::sort(sorted, {}, [&](const PixelPoint& centre) {
        return std::pair(space == ColorSpace::Rgb ? luminance(centre[2], centre[3], centre[4]) : centre[2],
                         centre);
    });
    return sorted;
}

Cluster describe(const ClassSums& sums, const PixelPoint& centre)
{
    return {sums.pixels,
            meanColor(sums.color, sums.pixels),
            {centre.begin(), centre.end()},
            sums.squaredDistance,
            sums.distance};
}

/// By label; empty if there are no pins.
std::vector<bool> pinnedAmong(const std::vector<PixelPoint>& centres, const std::vector<Color>& pins,
                              ColorSpace space)
{
    std::vector<bool> pinned(pins.empty() ? 0 : centres.size() + 1);
    for (const Color pin : pins) {
        const PixelPoint point = pointOf(pin, space);
        for (std::size_t j = 0; j < centres.size(); ++j) {
            // Another processor may have rounded the centre of a recipe otherwise.
            pinned[j + 1] =
                pinned[j + 1] || std::equal(point.begin() + 2, point.end(), centres[j].begin() + 2,
                                            [](float a, float b) { return std::abs(a - b) < 0.01; });
        }
    }
    return pinned;
}

void putInOrder(Segmentation& result)
{
    std::vector<int> order;
    for (int index = 0; index < result.k(); ++index) {
        if (result.clusters[index].size > 0) {
            order.push_back(index);
        }
    }
    std::ranges::stable_sort(order, {}, [&](int index) { return luminance(result.clusters[index].color); });
    if (std::ssize(order) == result.k() && std::ranges::is_sorted(order)) {
        return;
    }
    // An empty class must not pass for one that is left out.
    std::vector<ClassId> newLabels(result.k() + 1, 1);
    newLabels[0] = 0;
    const std::vector<Cluster> unsorted = std::exchange(result.clusters, {});
    for (const int index : order) {
        result.clusters.push_back(unsorted[index]);
        newLabels[index + 1] = static_cast<ClassId>(result.k());
    }
    result.labels = result.labels.regrouped(newLabels, result.colors());
}

} // namespace

Segmentation classesOf(const Photo& photo, const PixelFeatures& features, std::span<const float> centres,
                       const Settings& settings, const std::stop_token& cancel)
{
    const std::vector<PixelPoint> points =
        settings.frozen ? asPoints(centres) : darkToLight(asPoints(centres), features.colorSpace);
    auto [labels, sums] = labelPixels(photo, features, valuesOf(points), cancel);
    Segmentation result;
    std::ranges::transform(sums, points, std::back_inserter(result.clusters), describe);

    const std::vector<Color> colors = result.colors();
    const auto map = std::make_shared<LabelMap>(std::move(labels));
    result.labels = {map, colors};
    if (settings.cleanup != Cleanup()) {
        const std::vector<bool> pinned = pinnedAmong(points, settings.pins, features.colorSpace);
        smooth(photo, *map, {settings.cleanup.smoothing, edgeTolerance(photo, *map, colors), pinned}, cancel);
        absorbSpecks(*map, {settings.cleanup.leastRegion, colors, pinned}, cancel);
        sums = measurePixels(photo, features, valuesOf(points), result.labels, cancel);
        for (std::size_t j = 0; j < points.size(); ++j) {
            if (sums[j].pixels == 0 && result.clusters[j].size > 0 && !settings.frozen) {
                result.vanished.push_back({0, colors[j], result.clusters[j].centre});
            }
            result.clusters[j] = describe(sums[j], points[j]);
        }
    }

    if (settings.frozen) {
        for (std::size_t j = 0; j < points.size(); ++j) {
            result.clusters[j].color = settings.frozen->colors[j];
        }
    } else {
        putInOrder(result);
    }
    result.labels = result.labels.recolored(result.colors());
    return result;
}

Segmentation classesOf(const Photo& photo, const PixelFeatures& features, const Regions& regions,
                       const std::stop_token& cancel)
{
    std::vector<PixelPoint> centres;
    for (const Footprint& footprint : regions.footprints) {
        PixelPoint& centre = centres.emplace_back(pointOf(footprint.color(), features.colorSpace));
        for (std::size_t axis = 0; axis < 2; ++axis) {
            centre[axis] = static_cast<float>(footprint.place(axis)) * features.positionScale;
        }
    }
    const std::vector<ClassSums> sums =
        measurePixels(photo, features, valuesOf(centres), regions.map, cancel);
    Segmentation result{regions.map, {}};
    for (std::size_t j = 0; j < centres.size(); ++j) {
        result.clusters.emplace_back(describe(sums[j], centres[j])).footprint = regions.footprints[j];
    }
    return result;
}

} // namespace swarmseg
