// sRGB to the other colour spaces. The sample and the exact pass both use this, so a pixel is the very
// same point in both.
#if defined(SWARMSEG_COLOR_SPACE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SWARMSEG_COLOR_SPACE_INL_H
#undef SWARMSEG_COLOR_SPACE_INL_H
#else
#define SWARMSEG_COLOR_SPACE_INL_H
#endif

#include "core/engine/image/color.h"
#include "core/engine/kernels/nearest_centre-inl.h"

HWY_BEFORE_NAMESPACE();
namespace swarmseg::HWY_NAMESPACE {

using ColorMatrix = std::array<std::array<float, 3>, 3>;

/// Linear sRGB to XYZ, each row divided by the D65 white.
constexpr ColorMatrix toRelativeXyz{{{0.4124564F / 0.95047F, 0.3575761F / 0.95047F, 0.1804375F / 0.95047F},
                                     {0.2126729F, 0.7151522F, 0.0721750F},
                                     {0.0193339F / 1.08883F, 0.1191920F / 1.08883F, 0.9503041F / 1.08883F}}};
/// L = 116 g(Y), a = 500 (g(X) - g(Y)), b = 200 (g(Y) - g(Z)), where g is CIE's f less 4/29.
constexpr ColorMatrix toLab{{{0, 116, 0}, {500, -500, 0}, {0, 200, -200}}};

// Ottosson 2020.
constexpr ColorMatrix toCones{{{0.4122214708F, 0.5363325363F, 0.0514459929F},
                               {0.2119034982F, 0.6806995451F, 0.1073969566F},
                               {0.0883024619F, 0.2817188376F, 0.6299787005F}}};
constexpr ColorMatrix toOklab{{{0.2104542553F, 0.7936177850F, -0.0040720468F},
                               {1.9779984951F, -2.4285922050F, 0.4505937099F},
                               {0.0259040371F, 0.7827717662F, -0.8086757660F}}};

inline const std::array<float, 256>& linearLightTable()
{
    static const auto table = [] {
        std::array<float, 256> values{};
        for (int channel = 0; channel < 256; ++channel) {
            values[channel] = static_cast<float>(linearLight(channel));
        }
        return values;
    }();
    return table;
}

/// Dividing the exponent by -3 guesses x^(-1/3) to 4%; Newton's steps on that need no division.
HWY_INLINE FloatVector cubeRoot(FloatVector x)
{
    const Floats d;
    const Ints di;
    const auto third = hn::Set(d, 1.0F / 3);
    const auto thirdOfBits = hn::ConvertTo(di, hn::ConvertTo(d, hn::BitCast(di, x)) * third);
    auto inverse = hn::BitCast(d, hn::Set(di, 0x54A2'3400) - thirdOfBits);
    for (int step = 0; step < 3; ++step) {
        const auto residual = hn::NegMulAdd(x * inverse, inverse * inverse, hn::Set(d, 1));
        inverse = hn::MulAdd(inverse * third, residual, inverse);
    }
    return x * inverse * inverse;
}

HWY_INLINE FloatVector labResponse(FloatVector t)
{
    const Floats d;
    return hn::IfThenElse(t > hn::Set(d, 216.0F / 24389), cubeRoot(t) - hn::Set(d, 4.0F / 29),
                          t * hn::Set(d, 841.0F / 108));
}

/// Multiplies `Count` colours, held channel after channel, by `scale * matrix`.
template <std::size_t Count>
HWY_INLINE void mixChannels(float* channels, const ColorMatrix& matrix, float scale)
{
    const Floats d;
    for (std::size_t i = 0; i < Count; i += floatLanes) {
        const auto first = hn::Load(d, channels + i);
        const auto second = hn::Load(d, channels + Count + i);
        const auto third = hn::Load(d, channels + 2 * Count + i);
        for (std::size_t row = 0; row < 3; ++row) {
            auto sum = first * hn::Set(d, scale * matrix[row][0]);
            sum = hn::MulAdd(second, hn::Set(d, scale * matrix[row][1]), sum);
            sum = hn::MulAdd(third, hn::Set(d, scale * matrix[row][2]), sum);
            hn::Store(sum, d, channels + row * Count + i);
        }
    }
}

/// From linear light, in place. `space` is not RGB.
template <std::size_t Count>
HWY_INLINE void lightToColorSpace(float* channels, ColorSpace space)
{
    const Floats d;
    const bool lab = space == ColorSpace::Lab;
    mixChannels<Count>(channels, lab ? toRelativeXyz : toCones, 1);
    for (std::size_t i = 0; i < 3 * Count; i += floatLanes) {
        const auto value = hn::Load(d, channels + i);
        hn::Store(lab ? labResponse(value) : cubeRoot(value), d, channels + i);
    }
    mixChannels<Count>(channels, lab ? toLab : toOklab, lab ? 2.55F : 255.0F);
}

/// Converts `Count` colours. Both arrays are aligned and hold them channel after channel.
template <std::size_t Count>
HWY_NOINLINE void toColorSpace(const std::uint8_t* srgb, ColorSpace space, float* channels)
{
    const Floats d;
    if (space == ColorSpace::Rgb) {
        const hn::Rebind<std::uint8_t, Floats> d8;
        for (std::size_t i = 0; i < 3 * Count; i += floatLanes) {
            hn::Store(hn::ConvertTo(d, hn::PromoteTo(Ints(), hn::LoadU(d8, srgb + i))), d, channels + i);
        }
        return;
    }
    const auto& linear = linearLightTable();
    for (std::size_t i = 0; i < 3 * Count; ++i) {
        channels[i] = linear[srgb[i]];
    }
    lightToColorSpace<Count>(channels, space);
}

/// Likewise in place, for levels that lie between the whole ones. Those beyond black and white are clipped.
template <std::size_t Count>
HWY_NOINLINE void levelsToColorSpace(float* channels, ColorSpace space)
{
    if (space == ColorSpace::Rgb) {
        return;
    }
    const auto& linear = linearLightTable();
    for (std::size_t i = 0; i < 3 * Count; ++i) {
        const float level = std::clamp(channels[i], 0.0F, 255.0F);
        const int below = std::min(static_cast<int>(level), 254);
        channels[i] =
            linear[below] + (level - static_cast<float>(below)) * (linear[below + 1] - linear[below]);
    }
    lightToColorSpace<Count>(channels, space);
}

} // namespace swarmseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
