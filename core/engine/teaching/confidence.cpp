#include "core/engine/teaching/confidence.h"

#include "core/engine/features/pixel_sample.h"

namespace swarmseg {

double Confidence::meanDoubt(const Photo& photo) const
{
    constexpr int sampleSize = 20'000;
    const std::vector<PixelPlace> places = samplePlaces(photo, sampleSize);
    double sum = 0;
    for (const auto [x, y] : places) {
        sum += doubtAtStep(leads.row(y)[x]);
    }
    return places.empty() ? 0 : sum / static_cast<double>(places.size());
}

} // namespace swarmseg
