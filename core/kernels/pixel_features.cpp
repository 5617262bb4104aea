#include "core/kernels/pixel_features.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/pixel_features.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/color_space-inl.h"

HWY_BEFORE_NAMESPACE();
namespace swarmseg::HWY_NAMESPACE {
namespace {

void convertInBatches(std::span<PixelPoint> points, ColorSpace space)
{
    constexpr std::size_t batch = 64;
    HWY_ALIGN std::array<std::uint8_t, 3 * batch> srgb{};
    HWY_ALIGN std::array<float, 3 * batch> converted{};
    for (std::size_t first = 0; first < points.size(); first += batch) {
        const auto some = points.subspan(first, std::min(batch, points.size() - first));
        for (std::size_t i = 0; i < some.size(); ++i) {
            for (std::size_t channel = 0; channel < 3; ++channel) {
                srgb[channel * batch + i] = static_cast<std::uint8_t>(some[i][2 + channel]);
            }
        }
        toColorSpace<batch>(srgb.data(), space, converted.data());
        for (std::size_t i = 0; i < some.size(); ++i) {
            for (std::size_t channel = 0; channel < 3; ++channel) {
                some[i][2 + channel] = converted[channel * batch + i];
            }
        }
    }
}

} // namespace
} // namespace swarmseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace swarmseg {

HWY_EXPORT(convertInBatches);

void convertColors(std::span<PixelPoint> points, ColorSpace space)
{
    if (space != ColorSpace::Rgb) {
        HWY_DYNAMIC_DISPATCH(convertInBatches)(points, space);
    }
}

} // namespace swarmseg
#endif
