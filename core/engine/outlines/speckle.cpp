#include "core/engine/outlines/speckle.h"

#include "core/engine/base/errors.h"
#include "core/engine/cleanup/specks.h"

#include <atomic>
#include <numeric>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

/// In sides of pixels.
std::int64_t borderLengthOf(const PieceMap& map)
{
    std::atomic<std::int64_t> length = 0;
    tbb::parallel_for(0, map.height(), [&](int y) {
        const ClassId* row = map.row(y);
        const ClassId* end = row + map.width();
        length +=
            std::inner_product(row + 1, end, row, 0, std::plus(), std::not_equal_to()) +
            std::inner_product(row, end, map.row(std::max(y - 1, 0)), 0, std::plus(), std::not_equal_to());
    });
    return length;
}

/// Of two classes that are equally common, the lower wins, so that a dither becomes flat.
void keepCommonestInSquares(PieceMap& map, int side, std::size_t classCount)
{
    tbb::parallel_for(0, map.height(), side, [&](int top) {
        const int bottom = std::min(top + side, map.height());
        std::vector<int> sizes(classCount + 1);
        for (int left = 0; left < map.width(); left += side) {
            const auto rowAt = [&](int y) {
                return std::span(map.row(y) + left, std::min(side, map.width() - left));
            };
            std::pair<int, int> best{0, 0};
            for (int y = top; y < bottom; ++y) {
                for (const ClassId id : rowAt(y)) {
                    best = std::max(best, {++sizes[id], -id});
                }
            }
            for (int y = top; y < bottom; ++y) {
                for (ClassId& id : rowAt(y)) {
                    sizes[std::exchange(id, static_cast<ClassId>(-best.second))] = 0;
                }
            }
        }
    });
}

} // namespace

TraceableLabels::TraceableLabels(const ClassMap& classes, Purpose purpose, const std::stop_token& cancel)
    : colors(classes.colors())
{
    // About 10 MB of SVG, or 300 MB of GeoJSON. A larger picture may have more.
    const std::int64_t forDrawing =
        std::max<std::int64_t>(3'000'000, std::int64_t{classes.width()} * classes.height() / 6);
    const std::int64_t maxLength =
        purpose == Purpose::Drawing ? forDrawing : std::max<std::int64_t>(15'000'000, forDrawing);
    constexpr int speckInSquares = 32;
    PieceMap map(classes.width(), classes.height());
    tbb::parallel_for(0, map.height(),
                      [&](int y) { classes.readRow(y, std::span(map.row(y), map.width())); });

    for (int side = 1; borderLengthOf(map) > maxLength; side *= 2) {
        throwIfCancelled(cancel);
        grain = side;
        if (side > 1) {
            keepCommonestInSquares(map, side, colors.size());
        }
        const std::int64_t speck = std::int64_t{speckInSquares} * side * side;
        absorbSpecks(map, {speck, colors}, cancel);
        notice =
            "The result is too speckled to trace as it is, so patches under " + std::to_string(speck) +
            " pixels were joined to their neighbours" +
            (side > 1 ? ", and details under " + std::to_string(side) + " pixels wide were dropped" : "") +
            ". To decide that yourself, set the smoothing and the minimum area of the clean-up.";
    }
    labels = std::make_shared<PieceMap>(std::move(map));
}

} // namespace swarmseg
