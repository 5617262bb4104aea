#include "core/formats/images/left_out.h"

#include "core/engine/image/opencv_view.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <span>
#include <tbb/parallel_for.h>
#include <variant>
#include <vector>

namespace swarmseg {
namespace {

/// Sets `missing` where any band so far has a sample that `isMissing`; with `inAll`, where all have.
template <typename IsMissing>
void markRow(const Bands& bands, int y, bool inAll, const IsMissing& isMissing,
             std::span<std::uint8_t> missing)
{
    std::ranges::fill(missing, inAll ? 1 : 0);
    for (const Bands::Plane& plane : bands.planes) {
        std::visit(
            [&](const auto& samples) {
                std::transform(missing.begin(), missing.end(), samples.row(y), missing.begin(),
                               [=](std::uint8_t before, auto sample) {
                                   const int now = isMissing(sample) ? 1 : 0;
                                   return static_cast<std::uint8_t>(inAll ? before & now : before | now);
                               });
            },
            plane);
    }
}

template <typename IsMissing>
void leaveOutWhere(const Bands& bands, bool inAll, const IsMissing& isMissing, Raster<std::uint8_t>& alpha)
{
    std::once_flag needed;
    tbb::parallel_for(0, bands.height(), [&](int y) {
        std::vector<std::uint8_t> missing(bands.width());
        markRow(bands, y, inAll, isMissing, missing);
        if (std::memchr(missing.data(), 1, missing.size()) != nullptr) {
            std::call_once(needed, [&] { requireAlpha(alpha, bands.width(), bands.height()); });
            std::transform(
                missing.begin(), missing.end(), alpha.row(y), alpha.row(y),
                [](std::uint8_t gone, std::uint8_t before) { return gone != 0 ? std::uint8_t{0} : before; });
        }
    });
}

} // namespace

Raster<std::uint8_t> takeAlpha(Bands& bands, int band)
{
    Raster<std::uint8_t> alpha(bands.width(), bands.height());
    std::visit(
        [&](const auto& plane) {
            const double highest = std::ranges::max(plane.pixels());
            // Programs that widen a file often leave its alpha at 255.
            const double gain = 255 / (highest == 255 ? highest : bands.fullScale());
            std::ranges::transform(plane.pixels(), alpha.pixels().begin(), [&](double sample) {
                return cv::saturate_cast<std::uint8_t>(sample * gain);
            });
        },
        bands.planes[band]);
    bands.planes.erase(bands.planes.begin() + band);
    return alpha;
}

std::pair<double, double> sharesAtEnds(const Bands& bands, int band)
{
    return std::visit(
        [&]<typename Sample>(const Raster<Sample>& plane) {
            const auto shareOf = [&](double value) {
                return static_cast<double>(std::ranges::count(plane.pixels(), static_cast<Sample>(value))) /
                       static_cast<double>(plane.pixels().size());
            };
            const double full = shareOf(bands.fullScale());
            return std::pair(shareOf(0) + full, full);
        },
        bands.planes[band]);
}

void leaveOutMissing(const Bands& bands, std::optional<double> noData, Raster<std::uint8_t>& alpha)
{
    if (bands.holds<float>()) {
        leaveOutWhere(bands, false, [](auto sample) { return !std::isfinite(sample); }, alpha);
    }
    if (noData && std::isfinite(*noData)) {
        // Black or white in one band alone is just a colour. A value such as -9999 spoils the whole pixel.
        const bool inAll = *noData == 0 || bands.holds<std::uint8_t>();
        // The tag is text, often with fewer digits than the largest float has.
        const double tolerance = bands.holds<float>() ? 1e-5 * std::abs(*noData) : 0;
        leaveOutWhere(
            bands, inAll,
            [value = *noData, tolerance](double sample) { return std::abs(sample - value) <= tolerance; },
            alpha);
    }
}

void requireAlpha(Raster<std::uint8_t>& alpha, int width, int height)
{
    if (alpha.empty()) {
        alpha = {width, height};
        std::ranges::fill(alpha.pixels(), 255);
    }
}

} // namespace swarmseg
