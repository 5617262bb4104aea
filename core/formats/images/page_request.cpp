#include "core/formats/images/page_request.h"

#include "core/engine/base/errors.h"
#include "core/engine/image/photo.h"

#include <string>

namespace swarmseg {

void requireWithinLimits(std::int64_t width, std::int64_t height, int bands)
{
    if (static_cast<double>(width) * static_cast<double>(height) > Photo::maxPixels) {
        throw Refusal("at " + std::to_string(width) + " x " + std::to_string(height) +
                      " pixels it is too large; the limit is " +
                      std::to_string(Photo::maxPixels / 1'000'000) + " megapixels");
    }
    if (bands > Bands::maxCount) {
        throw Refusal("it has " + std::to_string(bands) + " bands; the limit is " +
                      std::to_string(Bands::maxCount));
    }
}

void requirePage(int page, int count)
{
    if (page >= count) {
        throw Refusal("it has no page " + std::to_string(page + 1) + ", only " + std::to_string(count));
    }
}

void refuseAsDamaged()
{
    throw Refusal("the file is truncated or damaged");
}

} // namespace swarmseg
