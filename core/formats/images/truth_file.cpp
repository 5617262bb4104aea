#include "core/formats/images/truth_file.h"

#include "core/engine/base/errors.h"
#include "core/formats/files/open_file.h"

#include <QImage>
#include <QImageReader>
#include <unordered_map>

namespace swarmseg {
namespace {

/// By Qt rather than as a photo, whose values would be converted to sRGB and to 8 bits.
QImage readValues(const Path& file, const Photo& photo)
{
    OpenFile device(file);
    QImageReader reader(&device, "png");
    if (!reader.size().isValid()) {
        throw Refusal("it is not a PNG file");
    }
    photo.requireSize(reader.size().width(), reader.size().height());
    requireRoom(photo.colors().pixels().size());
    QImageReader::setAllocationLimit(0);
    QImage image = reader.read();
    if (image.isNull()) {
        throw Refusal("the file is truncated or damaged");
    }
    for (int index = 0; index < image.colorCount(); ++index) { // Two indices may have one colour.
        image.setColor(index, qRgba(index, 0, 0, qAlpha(image.color(index))));
    }
    return image;
}

ClassMap regionsIn(const QImage& image, const Photo& photo)
{
    constexpr std::size_t mostRegions = 20'000;
    auto map = std::make_shared<PieceMap>(image.width(), image.height());
    std::unordered_map<quint64, ClassId> ids;
    const auto idOf = [&](QRgba64 value) -> ClassId {
        if (value.alpha8() < Photo::minimumCountedAlpha) {
            return 0;
        }
        value.setAlpha(0);
        return ids.try_emplace(value, ids.size() + 1).first->second;
    };
    bool scoresAny = false;
    for (int y = 0; y < image.height(); ++y) {
        const QImage line = image.copy(0, y, image.width(), 1).convertToFormat(QImage::Format_RGBA64);
        const auto* values = reinterpret_cast<const QRgba64*>(line.constBits());
        ClassId* row = map->row(y);
        for (int x = 0; x < line.width(); ++x) {
            row[x] = x > 0 && values[x] == values[x - 1] ? row[x - 1] : idOf(values[x]);
            scoresAny = scoresAny || (row[x] != 0 && photo.counts(x, y));
        }
        if (ids.size() > mostRegions) {
            throw Refusal("it has more than " + std::to_string(mostRegions) +
                          " different values, so it is no segmentation");
        }
    }
    if (!scoresAny) {
        throw Refusal("it is transparent wherever the photo counts");
    }
    return {map, std::vector<Color>(ids.size())};
}

} // namespace

ClassMap readTruth(const Path& file, const Photo& photo)
{
    try {
        return regionsIn(readValues(file, photo), photo);
    } catch (const Refusal& refusal) {
        throw Failure("use the truth", file, refusal.what());
    }
}

} // namespace swarmseg
