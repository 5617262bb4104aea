#include "core/engine/render/object_outlines.h"

#include "core/engine/base/errors.h"
#include "core/engine/counting/counted_objects.h"

#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

constexpr Argb uncountedOutline = 0xFFE5'3950;
constexpr Argb markedOutline = 0xFF00'E5FF;
constexpr std::uint32_t noShape = std::numeric_limits<std::uint32_t>::max();

/// The shapes at the drawn pixels of one row, and at one more on either side.
void sampleShapes(const ShapeIndex& index, const Viewport& viewport, int y,
                  std::vector<std::uint32_t>& shapes)
{
    shapes.assign(viewport.width + 2, noShape);
    const auto firstFrom = [&](int x) {
        return shapes.begin() +
               static_cast<int>(std::clamp(std::ceil((x - viewport.left) * viewport.scale + 0.5), 0.0,
                                           viewport.width + 2.0));
    };
    for (const ShapeIndex::Span& span :
         index.row(static_cast<int>(std::floor(viewport.top + (y + 0.5) / viewport.scale)))) {
        std::fill(firstFrom(span.begin), firstFrom(span.end), span.shape);
    }
}

Argb halfWayTo(Argb color, Argb pixel)
{
    return 0xFF00'0000 | ((color >> 1U & 0x7F'7F7FU) + (pixel >> 1U & 0x7F'7F7FU));
}

} // namespace

void drawObjectOutlines(const Scene::Objects& objects, const Viewport& viewport, Argb* pixels,
                        const std::stop_token& cancel)
{
    const CountedObjects& counted = *objects.counted;
    const Argb countedOutline = 0xFF00'0000 | packed(CountedObjects::outlineColor);
    tbb::parallel_for(tbb::blocked_range(0, viewport.height, 16), [&](const tbb::blocked_range<int>& rows) {
        std::vector<std::uint32_t> above;
        std::vector<std::uint32_t> own;
        std::vector<std::uint32_t> below;
        sampleShapes(counted.all->index, viewport, rows.begin() - 1, own);
        sampleShapes(counted.all->index, viewport, rows.begin(), below);
        for (int y = rows.begin(); y < rows.end(); ++y) {
            throwIfCancelled(cancel);
            std::swap(above, own);
            std::swap(own, below);
            sampleShapes(counted.all->index, viewport, y + 1, below);
            Argb* pixel = pixels + std::ptrdiff_t{y} * viewport.width;
            for (int x = 1; x <= viewport.width; ++x, ++pixel) {
                const std::uint32_t shape = own[x];
                if (shape == noShape) {
                    continue;
                }
                const std::uint32_t number = counted.numberOfShape[shape];
                const bool isBorder =
                    own[x - 1] != shape || own[x + 1] != shape || above[x] != shape || below[x] != shape;
                if (number != 0 && number == objects.marked) {
                    *pixel = isBorder ? markedOutline : halfWayTo(markedOutline, *pixel);
                } else if (isBorder && number != 0) {
                    *pixel = countedOutline;
                } else if (isBorder && (x + y) % 4 < 2) { // Dashed, so that it differs by more than colour.
                    *pixel = uncountedOutline;
                }
            }
        }
    });
}

} // namespace swarmseg
