#include "core/formats/images/truth_file.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/memory.h"
#include "core/formats/files/open_file.h"
#include "core/formats/images/photo_reader.h"

#include <QImage>
#include <QImageReader>
#include <QRgba64>
#include <algorithm>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace swarmseg {
namespace {

/// Gives the values of one row. `transparent` stands for a pixel that counts nowhere.
using ReadValues = std::function<void(int y, std::span<quint64> values)>;
constexpr quint64 transparent = std::numeric_limits<quint64>::max();

/// By Qt, since libvips gives the colours of a palette in place of its indices.
ReadValues valuesOfPng(OpenFile& device, const Photo& photo)
{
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
    for (int index = 0; index < image.colorCount(); ++index) { // Two indices may have one colour.
        image.setColor(index, qRgba(index, 0, 0, qAlpha(image.color(index))));
    }
    return [image](int y, std::span<quint64> values) {
        const QImage line = image.copy(0, y, image.width(), 1).convertToFormat(QImage::Format_RGBA64);
        std::ranges::transform(std::span(reinterpret_cast<const QRgba64*>(line.constBits()), values.size()),
                               values.begin(), [](QRgba64 value) {
                                   return value.alpha8() < Photo::minimumCountedAlpha
                                              ? transparent
                                              : quint64{qRgba64(value.red(), value.green(), value.blue(), 0)};
                               });
    };
}

ReadValues valuesOfImage(const Path& file, const Photo& photo)
{
    const Photo truth = readImage(file, {.purpose = PageRequest::Purpose::Truth}).develop();
    photo.requireSize(truth.width(), truth.height());
    return [truth](int y, std::span<quint64> values) {
        std::ranges::transform(std::span(truth.colors().row(y), values.size()), values.begin(), packed);
        std::vector<double> samples(values.size());
        for (int band = 0; truth.bands() != nullptr && band < truth.bands()->bands->count(); ++band) {
            truth.bands()->bands->readRow(band, y, samples);
            std::ranges::transform(values, samples, values.begin(), [](quint64 before, double sample) {
                return quint64{qHash(sample, before)};
            });
        }
        for (int x = 0; x < truth.width(); ++x) {
            values[x] = truth.counts(x, y) ? values[x] : transparent;
        }
    };
}

ClassMap regionsIn(const ReadValues& read, const Photo& photo)
{
    constexpr std::size_t mostRegions = 20'000;
    auto map = std::make_shared<PieceMap>(photo.width(), photo.height());
    std::unordered_map<quint64, ClassId> ids{{transparent, 0}};
    std::vector<quint64> values(photo.width());
    bool scoresAny = false;
    for (int y = 0; y < photo.height(); ++y) {
        read(y, values);
        ClassId* row = map->row(y);
        for (int x = 0; x < photo.width(); ++x) {
            row[x] = x > 0 && values[x] == values[x - 1]
                         ? row[x - 1]
                         : ids.try_emplace(values[x], ids.size()).first->second;
            scoresAny = scoresAny || (row[x] != 0 && photo.counts(x, y));
        }
        if (ids.size() > mostRegions + 1) {
            throw Refusal("it has more than " + std::to_string(mostRegions) +
                          " different values, so it is no segmentation");
        }
    }
    if (!scoresAny) {
        throw Refusal("it is transparent wherever the photo counts");
    }
    return {map, std::vector<Color>(ids.size() - 1)};
}

} // namespace

ClassMap readTruth(const Path& file, const Photo& photo)
{
    try {
        OpenFile device(file);
        return regionsIn(
            device.head(4) == "\x89PNG" ? valuesOfPng(device, photo) : valuesOfImage(file, photo), photo);
    } catch (const Refusal& refusal) {
        throw Failure("use the truth", file, refusal.what());
    }
}

} // namespace swarmseg
