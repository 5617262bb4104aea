#include "core/formats/images/srgb_conversion.h"

#include "core/engine/image/color.h"

#include <QtEndian>
#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

using vips::VImage;

namespace swarmseg {
namespace {

constexpr int pqTransfer = 16;
constexpr int hlgTransfer = 18;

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

VImage applyProfile(const VImage& colors)
{
    // Unless told, libvips 8.14 gives 8 bits, and later versions the depth that they were given.
    const int depth = colors.format() == VIPS_FORMAT_UCHAR ? 8 : 16;
    return colors.icc_transform("srgb", VImage::option()->set("embedded", true)->set("depth", depth));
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

VImage mixed(const VImage& colors, std::array<double, 9> matrix)
{
    return colors.recomb(VImage::new_matrix(3, 3, matrix.data(), static_cast<int>(matrix.size())));
}

/// The white of a Lab TIFF is D50, where libvips takes D65.
VImage labToSrgb(const VImage& colors)
{
    const VImage xyz = colors.colourspace(VIPS_INTERPRETATION_LAB)
                           .Lab2XYZ(VImage::option()->set("temp", std::vector{96.422, 100.0, 82.521}));
    constexpr std::array bradfordToD65{0.9555766, -0.0230393, 0.0631636,  -0.0282895, 1.0099416,
                                       0.0210077, 0.0122982,  -0.0204830, 1.3299098};
    return mixed(xyz, bradfordToD65)
        .copy(VImage::option()->set("interpretation", VIPS_INTERPRETATION_XYZ))
        .colourspace(VIPS_INTERPRETATION_sRGB);
}

/// The light of a signal from 0 to 1, with ordinary white at 1. In HDR that is 203 nits (ITU-R BT.2408).
double lightOf(double signal, int transfer)
{
    constexpr int linearTransfer = 8;
    if (transfer == pqTransfer) { // SMPTE ST 2084
        const double root = std::pow(signal, 1 / 78.84375);
        return 10'000.0 / 203 *
               std::pow(std::max(root - 0.8359375, 0.0) / (18.8515625 - 18.6875 * root), 1 / 0.1593017578125);
    }
    if (transfer == hlgTransfer) { // ITU-R BT.2100, on a display of 1000 nits
        const double scene = signal <= 0.5 ? signal * signal / 3
                                           : (std::exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
        return 1000.0 / 203 * std::pow(scene, 1.2);
    }
    return transfer == linearTransfer ? signal
                                      : linearLight(255 * signal); // Viewers show the video curves as sRGB.
}

VImage taggedToSrgb(const VImage& colors, const ColorTags& tags)
{
    constexpr std::array fromP3{1.2249401, -0.2249404, 0.0,        -0.0420569, 1.0420571,
                                0.0,       -0.0196376, -0.0786361, 1.0982735};
    constexpr std::array fromBt2020{1.6604910,  -0.5876411, -0.0728499, -0.1245505, 1.1328999,
                                    -0.0083494, -0.0181508, -0.1005789, 1.1187297};
    const double full = fullScale(colors);
    std::vector<float> table(static_cast<std::size_t>(full) + 1);
    for (std::size_t signal = 0; signal < table.size(); ++signal) {
        table[signal] = static_cast<float>(lightOf(static_cast<double>(signal) / full, tags.transfer));
    }
    VImage light = colors.maplut(
        VImage(vips_image_new_from_memory_copy(table.data(), table.size() * sizeof(float),
                                               static_cast<int>(table.size()), 1, 1, VIPS_FORMAT_FLOAT)));
    if (tags.primaries == 9 || tags.primaries == 11 || tags.primaries == 12) {
        light = mixed(light, tags.primaries == 9 ? fromBt2020 : fromP3);
    }
    return light.copy(VImage::option()->set("interpretation", VIPS_INTERPRETATION_scRGB))
        .scRGB2sRGB(VImage::option()->set("depth", full == 255 ? 8 : 16));
}

VImage colorsToSrgb(const VImage& colors, const std::optional<ColorTags>& tags)
{
    const auto kind = colors.interpretation();
    if (kind == VIPS_INTERPRETATION_LAB || kind == VIPS_INTERPRETATION_LABS) {
        return labToSrgb(colors);
    }
    if (kind == VIPS_INTERPRETATION_XYZ) {
        return colors.colourspace(VIPS_INTERPRETATION_sRGB);
    }
    const double white = fullScale(colors);
    if (tags && colors.bands() == 3 && profileOf(colors).empty()) {
        return taggedToSrgb(colors, *tags);
    }
    if (auto converted = convertedByProfile(white == 255 ? colors : toWords(colors, white))) {
        return *converted;
    }
    if (colors.bands() < 4) {
        return colors;
    }
    const VImage inks = toBytes(colors, white).copy();
    vips_image_remove(inks.get_image(), VIPS_META_ICC_NAME);
    return inks.colourspace(VIPS_INTERPRETATION_sRGB);
}

} // namespace

bool ColorTags::isHdr() const
{
    return transfer == pqTransfer || transfer == hlgTransfer;
}

/// libvips reads past them, and linking libheif for one box would slow every start.
std::optional<ColorTags> colorTagsOf(const OpenFile& file)
{
    constexpr int unspecified = 2; // As a gain map has it.
    const std::string head = file.head(1 << 16);
    for (std::size_t box = head.find("colrnclx"); box < head.size() - 12;
         box = head.find("colrnclx", box + 1)) {
        const ColorTags tags{qFromBigEndian<quint16>(&head[box + 8]),
                             qFromBigEndian<quint16>(&head[box + 10])};
        if (tags.primaries != unspecified) {
            const bool isSrgb = tags.primaries < 9 && lightOf(0.5, tags.transfer) == linearLight(127.5);
            return isSrgb ? std::nullopt : std::optional(tags);
        }
    }
    return std::nullopt;
}

VImage toSrgb(const VImage& image, const std::optional<ColorTags>& tags)
{
    VImage whole = image.coding() == VIPS_CODING_LABQ ? image.LabQ2Lab() : image;
    if (whole.bands() > colorBands(whole) + 1) { // More bands than any picture has.
        return whole;
    }
    VImage colors = colorsToSrgb(colorsOf(whole), tags);
    if (whole.bands() == colorBands(whole)) {
        return colors;
    }
    const VImage alpha = whole[colorBands(whole)];
    return colors.bandjoin(
        alpha.format() == colors.format()
            ? alpha
            : alpha.linear(fullScale(colors) / fullScale(alpha), 0.5).cast(colors.format()));
}

} // namespace swarmseg
