#include "core/formats/images/srgb_conversion.h"

#include "core/engine/base/errors.h"
#include "core/engine/image/photo.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

using vips::VImage;

namespace swarmseg {
namespace {

constexpr int twelveBitWhite = 4095;

int colorBands(const VImage& image)
{
    if (image.interpretation() == VIPS_INTERPRETATION_CMYK && image.bands() >= 4) {
        return 4;
    }
    return image.bands() >= 3 ? 3 : 1;
}

VImage colorsOf(const VImage& image)
{
    const int bands = colorBands(image);
    return bands == image.bands() ? image : image.extract_band(0, VImage::option()->set("n", bands));
}

/// The sample value that stands for white, or for opaque.
double fullScale(const VImage& image)
{
    return vips_band_format_isfloat(image.format()) != 0 ? 1 : vips_image_get_format_max(image.format());
}

VImage toBytes(const VImage& image, double white)
{
    return white == 255 ? image : image.linear(255 / white, 0.5).cast(VIPS_FORMAT_UCHAR);
}

/// Instruments store 12-bit data in 16-bit samples, which would look black. Any other file gives itself
/// away in its first rows.
bool staysWithin(const VImage& colors, int white)
{
    constexpr int rowsAtOnce = 256;
    for (int top = 0; top < colors.height(); top += rowsAtOnce) {
        const int rows = std::min(rowsAtOnce, colors.height() - top);
        if (colors.crop(0, top, colors.width(), rows).max() > white) {
            return false;
        }
    }
    return true;
}

VImage applyProfile(const VImage& colors)
{
    return colors.icc_transform("srgb", VImage::option()->set("embedded", true));
}

std::span<const char> profileOf(const VImage& image)
{
    std::size_t size = 0;
    const bool present = image.get_typeof(VIPS_META_ICC_NAME) != 0;
    const void* data = present ? image.get_blob(VIPS_META_ICC_NAME, &size) : nullptr;
    return {static_cast<const char*>(data), size};
}

/// Most photos carry some edition of the sRGB profile; applying it would double the time of loading.
bool profileIsSrgb(const VImage& colors)
{
    if (colors.bands() != 3) {
        return false;
    }
    std::vector<std::uint8_t> grid;
    constexpr int levels = 6;
    constexpr int count = levels * levels * levels;
    for (int index = 0; index < count; ++index) {
        for (const int digit : {index, index / levels, index / levels / levels}) {
            grid.push_back(static_cast<std::uint8_t>(digit % levels * 255 / (levels - 1)));
        }
    }
    const VImage probe = VImage::new_from_memory(grid.data(), grid.size(), count, 1, 3, VIPS_FORMAT_UCHAR)
                             .copy(VImage::option()->set("interpretation", VIPS_INTERPRETATION_sRGB));
    const auto profile = profileOf(colors);
    vips_image_set_blob_copy(probe.get_image(), VIPS_META_ICC_NAME, profile.data(), profile.size());
    const VImage change = (applyProfile(probe) - probe).abs();
    return change.avg() < 0.5;
}

/// Empty if there is no profile, if it changes nothing, or if it does not fit the pixels.
std::optional<VImage> convertedByProfile(const VImage& colors)
{
    const auto profile = profileOf(colors);
    if (profile.empty() ||
        vips_icc_is_compatible_profile(colors.get_image(), profile.data(), profile.size()) == 0) {
        return std::nullopt;
    }
    try {
        return profileIsSrgb(colors) ? std::nullopt : std::optional(applyProfile(colors));
    } catch (const vips::VError&) {
        return std::nullopt;
    }
}

/// 16 bits a band, so that a profile sees the shades of a deep or linear file.
VImage toWords(const VImage& colors, double white)
{
    const auto deep = colors.bands() == 1 ? VIPS_INTERPRETATION_GREY16 : VIPS_INTERPRETATION_RGB16;
    return colors.linear(65535 / white, 0.5)
        .cast(VIPS_FORMAT_USHORT)
        .copy(VImage::option()->set("interpretation", colors.bands() == 4 ? VIPS_INTERPRETATION_CMYK : deep));
}

VImage colorsToSrgb(const VImage& colors, double white)
{
    const auto kind = colors.interpretation();
    if (kind == VIPS_INTERPRETATION_LAB || kind == VIPS_INTERPRETATION_LABS ||
        kind == VIPS_INTERPRETATION_XYZ) {
        return colors.colourspace(VIPS_INTERPRETATION_sRGB);
    }
    if (auto converted = convertedByProfile(white == 255 ? colors : toWords(colors, white))) {

        return *converted;
    }
    const VImage bytes = toBytes(colors, white).copy();
    if (bytes.bands() == 4) {
        vips_image_remove(bytes.get_image(), VIPS_META_ICC_NAME);
        return bytes.colourspace(VIPS_INTERPRETATION_sRGB);
    }
    return bytes.bands() == 1 ? VImage::bandjoin({bytes, bytes, bytes}) : bytes;
}

} // namespace

SrgbImage toSrgb(const std::function<VImage()>& open, std::optional<int> whiteLevel)
{
    VImage image = open();
    if (image.coding() == VIPS_CODING_LABQ) {
        image = image.LabQ2Lab();
    }
    SrgbImage result;
    if (image.format() == VIPS_FORMAT_USHORT && colorBands(image) < 4) {
        const int tried = whiteLevel.value_or(twelveBitWhite);
        const bool fits = tried == Photo::fullWhite || staysWithin(colorsOf(open()), tried);
        if (whiteLevel && !fits) {
            throw Refusal("it has values above " + std::to_string(tried) +
                          ", which the recipe takes as white");
        }
        result.whiteLevel = fits ? tried : Photo::fullWhite;
    }
    result.pixels = colorsToSrgb(colorsOf(image), result.whiteLevel ? *result.whiteLevel : fullScale(image));
    if (image.bands() > colorBands(image)) {
        result.pixels = result.pixels.bandjoin(toBytes(image[colorBands(image)], fullScale(image)));
    }
    return result;
}

} // namespace swarmseg
