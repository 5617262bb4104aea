#include "core/engine/teaching/channels.h"

namespace swarmseg {
namespace {

bool isVisible(const Photo& photo, int x, int y)
{
    return !photo.hasAlpha() || photo.alpha().row(y)[x] >= Photo::minimumCountedAlpha;
}

bool hasColor(const Photo& photo)
{
    for (int y = 0; y < photo.height(); ++y) {
        const Color* row = photo.colors().row(y);
        for (int x = 0, width = photo.width(); x < width; ++x) {
            if ((row[x][0] != row[x][1] || row[x][1] != row[x][2]) && isVisible(photo, x, y)) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

Channels Channels::of(const Photo& photo)
{
    if (const MappedBands* mapped = photo.bands()) {
        const auto count = static_cast<int>(mapped->mapping.clustered.size());
        return {count, count == 3 && mapped->isColor()};
    }
    return hasColor(photo) ? Channels{3, true} : Channels{1, false};
}

std::string Channels::description() const
{
    if (isColor) {
        return "in colour";
    }
    return count == 1 ? "grey" : "made of " + std::to_string(count) + " bands";
}

} // namespace swarmseg
