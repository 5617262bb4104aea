#include "core/image/mask_reader.h"

#include "core/base/errors.h"
#include "core/image/photo_reader.h"

#include <algorithm>

namespace swarmseg {

Photo withMaskFile(const Photo& photo, const std::filesystem::path& file, const std::stop_token& cancel)
{
    const Photo mask = readPhoto(file, cancel);
    try {
        photo.requireSize(mask.width(), mask.height());
    } catch (const Refusal& refusal) {
        throw Failure("use the mask", file, refusal.what());
    }

    Raster<std::uint8_t> inside(photo.width(), photo.height());
    if (mask.hasAlpha()) {
        std::ranges::copy(mask.alpha().pixels(), inside.pixels().begin());
    } else {
        // Against its own lightest value, since a script may well write 0 and 1.
        std::ranges::transform(mask.colors().pixels(), inside.pixels().begin(),
                               [](Color color) { return std::ranges::max(color); });
        const int half = std::ranges::max(inside.pixels()) / 2;
        std::ranges::for_each(inside.pixels(), [&](std::uint8_t& value) { value = value > half ? 255 : 0; });
    }
    Photo masked = photo.within(std::move(inside));
    if (masked.countedPixels() == 0) {
        throw Failure("use the mask", file, "it leaves no pixel of the photo");
    }
    return masked;
}

} // namespace swarmseg
