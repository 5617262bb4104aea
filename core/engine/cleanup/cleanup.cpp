#include "core/engine/cleanup/cleanup.h"

#include "core/engine/cleanup/smoothing.h"
#include "core/engine/cleanup/specks.h"

namespace swarmseg {

void Cleanup::applyTo(LabelMap& labels, const Photo& photo, std::span<const Color> colors,
                      const std::vector<bool>& fixed, const std::stop_token& cancel) const
{
    smooth(photo, labels, {smoothing, edgeTolerance(photo, labels, colors), fixed}, cancel);
    absorbSpecks(labels, {minimumArea, colors, fixed}, cancel);
}

} // namespace swarmseg
