#include "core/formats/images/label_values.h"

#include "core/formats/files/open_file.h"
#include "core/formats/images/photo_reader.h"

#include <QColorSpace>
#include <QImage>
#include <QImageReader>
#include <QRgba64>

#include <algorithm>

namespace swarmseg {
namespace {

std::uint64_t valueOfColor(QRgba64 color, bool isDeep)
{
    if (color.alpha8() < Photo::minimumCountedAlpha) {
        return transparentValue;
    }
    if (color.red() == color.green() && color.red() == color.blue()) {
        return isDeep ? color.red() : color.red8();
    }
    return firstColorValue | qRgba64(color.red(), color.green(), color.blue(), 0);
}

/// By Qt, since libvips gives the colours of a palette in place of its indices.
ReadValues valuesOfPng(OpenFile& device, const Photo& photo)
{
    constexpr int colorTypeByte = 25; // In the header; 0 is grey.
    const bool isGrey = device.head(colorTypeByte + 1).back() == 0;
    QImageReader reader(&device, "png");
    if (reader.size().isValid()) {
        photo.requireSize(reader.size().width(), reader.size().height());
    }
    requireRoom(photo.colors().pixels().size());
    QImageReader::setAllocationLimit(0);
    QImage image = reader.read();
    if (image.isNull()) {
        refuseAsDamaged();
    }
    image.setColorSpace({}); // The values are no colours, so nothing may convert them.
    for (int index = 0; index < image.colorCount(); ++index) { // Two indices may have one colour.
        // Qt numbers white 0 and black 1, where a 1-bit grey file has it the other way round.
        const int value = isGrey && image.depth() == 1 ? qRed(image.color(index)) / 255 : index;
        image.setColor(index, qRgba(value, value, value, qAlpha(image.color(index))));
    }
    const bool isDeep = image.depth() == 16 || image.depth() == 64;
    return [image, isDeep](int y, std::span<std::uint64_t> values) {
        const QImage line = image.copy(0, y, image.width(), 1).convertToFormat(QImage::Format_RGBA64);
        std::ranges::transform(std::span(reinterpret_cast<const QRgba64*>(line.constBits()), values.size()),
                               values.begin(), [&](QRgba64 color) { return valueOfColor(color, isDeep); });
    };
}

/// `before` is the value that the earlier bands gave, if there are any.
std::uint64_t valueOfSample(double sample, std::optional<std::uint64_t> before)
{
    const bool isPlain = sample >= 0 && sample < 1e15 && sample == std::floor(sample);
    if (isPlain &&
        before.value_or(static_cast<std::uint64_t>(sample)) == static_cast<std::uint64_t>(sample)) {
        return static_cast<std::uint64_t>(sample);
    }
    return firstColorValue | qHash(sample, before.value_or(0)) >> 2U;
}

ReadValues valuesOfImage(const Path& file, const Photo& photo)
{
    const Photo labels = readImage(file, {.purpose = PageRequest::Purpose::Truth}).develop();
    photo.requireSize(labels.width(), labels.height());
    return [labels](int y, std::span<std::uint64_t> values) {
        std::ranges::transform(
            std::span(labels.colors().row(y), values.size()), values.begin(), [](Color color) {
                return valueOfColor(QRgba64::fromRgba(color[0], color[1], color[2], 255), false);
            });
        std::vector<double> samples(values.size());
        for (int band = 0; labels.bands() != nullptr && band < labels.bands()->bands->count(); ++band) {
            labels.bands()->bands->readRow(band, y, samples);
            std::ranges::transform(
                values, samples, values.begin(), [band](std::uint64_t before, double sample) {
                    return valueOfSample(sample, band > 0 ? std::optional(before) : std::nullopt);
                });
        }
        for (int x = 0; x < labels.width(); ++x) {
            values[x] = labels.counts(x, y) ? values[x] : transparentValue;
        }
    };
}

} // namespace

ReadValues labelValuesOf(const Path& file, const Photo& photo)
{
    OpenFile device(file);
    return device.head(4) == "\x89PNG" ? valuesOfPng(device, photo) : valuesOfImage(file, photo);
}

} // namespace swarmseg
