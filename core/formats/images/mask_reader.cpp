#include "core/formats/images/mask_reader.h"

#include "core/engine/base/errors.h"
#include "core/formats/images/photo_reader.h"

#include <algorithm>
#include <cstdint>

namespace swarmseg {

AreaMask readMask(const std::filesystem::path& file, const Photo& photo, const std::stop_token& cancel)
{
    const Photo mask = readImage(file, {0, cancel, PageRequest::Purpose::Mask}).develop();
    try {
        photo.requireSize(mask.width(), mask.height());
    } catch (const Refusal& refusal) {
        throw Failure("use the mask", file, refusal.what());
    }

    Raster<std::uint8_t> inside(photo.width(), photo.height());
    // A map of 0 and 1 may also have a border of no data, which does not make the zeros count.
    const bool isMap =
        !mask.facts().georeference.empty() || (mask.bands() != nullptr && mask.bands()->bands->count() == 1);
    if (mask.hasAlpha() && !isMap) {
        std::ranges::transform(mask.alpha().pixels(), inside.pixels().begin(), [](std::uint8_t alpha) {
            return alpha >= Photo::minimumCountedAlpha ? 255 : 0;
        });
    } else {
        // Against its own lightest value, since a script may well write 0 and 1.
        std::ranges::transform(mask.colors().pixels(), inside.pixels().begin(),
                               [](Color color) { return std::ranges::max(color); });
        std::ranges::transform(inside.pixels(), mask.alpha().pixels(), inside.pixels().begin(),
                               std::ranges::min);
        const auto half = static_cast<std::uint8_t>(std::ranges::max(inside.pixels()) / 2);
        std::ranges::for_each(inside.pixels(), [&](std::uint8_t& value) { value = value > half ? 255 : 0; });
    }
    return {.inside = std::move(inside)};
}

} // namespace swarmseg
