#include "core/formats/images/pictures.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/text.h"
#include "core/engine/counting/counted_objects.h"
#include "core/engine/render/renderer.h"
#include "core/formats/images/own_pictures.h"
#include "core/formats/images/png_writer.h"
#include "core/formats/tiff/tiff_writer.h"

#include <QBuffer>
#include <QByteArray>
#include <QColorSpace>
#include <QDataStream>
#include <QIODevice>
#include <QImageWriter>
#include <QPainter>
#include <QStringList>
#include <cmath>
#include <cstdint>
#include <memory>
#include <utility>
#include <webp/encode.h>
#include <webp/mux.h>

namespace swarmseg {
namespace {

struct Format {
    std::string_view extension;
    const char* name;
    int longestSide;
    int quality;
};

constexpr int unlimited = std::numeric_limits<int>::max();
constexpr std::array<Format, 6> formats{{{"png", "png", unlimited, 80},
                                         {"jpg", "jpeg", 65'500, 95},
                                         {"jpeg", "jpeg", 65'500, 95},
                                         {"tif", "tiff", unlimited, -1},
                                         {"tiff", "tiff", unlimited, -1},
                                         {"webp", "webp", 16'383, -1}}};

const Format& formatOf(const Path& file)
{
    const auto* found = std::ranges::find(formats, lowerCaseExtension(file), &Format::extension);
    if (found == formats.end()) {
        throw InvalidSetting("The name of a picture must end in ." +
                             join(formats, ", .", &Format::extension) + ", but " + inQuotes(file.string()) +
                             " does not.");
    }
    return *found;
}

QImage newImage(int width, int height, QImage::Format format)
{
    requireRoom(std::size_t{QImage::toPixelFormat(format).bitsPerPixel()} / 8 * width * height);
    QImage image(width, height, format);
    if (image.isNull()) {
        throw std::bad_alloc();
    }
    return image;
}

/// A quarter of the memory of a full-colour image.
QImage toIndexedImage(const ClassMap& classes)
{
    QImage image = newImage(classes.width(), classes.height(), QImage::Format_Indexed8);
    QList<QRgb> palette{qRgb(0, 0, 0)};
    for (const Color color : classes.colors()) {
        palette.append(qRgb(color[0], color[1], color[2]));
    }
    image.setColorTable(palette);
    std::vector<ClassId> row(classes.width());
    for (int y = 0; y < classes.height(); ++y) {
        classes.readRow(y, row);
        std::ranges::copy(row, image.scanLine(y));
    }
    return image;
}

QImage onWhite(QImage image)
{
    QPainter painter(&image);
    painter.setCompositionMode(QPainter::CompositionMode_DestinationOver);
    painter.fillRect(image.rect(), Qt::white);
    painter.end();
    image.reinterpretAsFormat(QImage::Format_RGB32);
    return image;
}

/// EXIF of three entries: the resolutions, in hundredths, and inches as their unit. WebP has no other place
/// for them.
QByteArray exifOf(const PixelDensity& dpi)
{
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    constexpr quint16 rationalType = 5;
    constexpr quint32 firstValue = 50;
    constexpr quint16 shortType = 3;
    out << quint32{0x4D4D'002A} << quint32{8} << quint16{3};
    out << quint16{282} << rationalType << quint32{1} << firstValue;
    out << quint16{283} << rationalType << quint32{1} << firstValue + 8;
    out << quint16{296} << shortType << quint32{1} << quint16{2} << quint16{0} << quint32{0};
    for (const double value : {dpi.across, dpi.down}) {
        out << static_cast<quint32>(std::lround(100 * value)) << quint32{100};
    }
    return bytes;
}

void writeTaggedWebp(QIODevice& device, const QByteArray& plain, const std::optional<PixelDensity>& dpi)
{
    const auto viewOf = [](const QByteArray& bytes) {
        return WebPData{reinterpret_cast<const std::uint8_t*>(bytes.constData()),
                        static_cast<std::size_t>(bytes.size())};
    };
    const WebPData image = viewOf(plain);
    const std::unique_ptr<WebPMux, void (*)(WebPMux*)> mux(WebPMuxCreate(&image, 0), WebPMuxDelete);
    for (const auto& [name, content] : {std::pair("ICCP", QColorSpace(QColorSpace::SRgb).iccProfile()),
                                        {"EXIF", dpi ? exifOf(*dpi) : QByteArray()}}) {
        const WebPData chunk = viewOf(content);
        if (chunk.size > 0) {
            WebPMuxSetChunk(mux.get(), name, &chunk, 1);
        }
    }
    WebPData whole{};
    if (WebPMuxAssemble(mux.get(), &whole) != WEBP_MUX_OK) {
        throw std::bad_alloc();
    }
    device.write(reinterpret_cast<const char*>(whole.bytes), static_cast<qint64>(whole.size));
    WebPDataClear(&whole);
}

/// Lossless, at the least effort. Qt's plug-in allows only one that takes several times as long.
void encodeWebp(QIODevice& device, QImage image)
{
    image.convertTo(QImage::Format_ARGB32);
    WebPConfig config{};
    WebPPicture picture{};
    if (WebPConfigInit(&config) == 0 || WebPConfigLosslessPreset(&config, 0) == 0 ||
        WebPPictureInit(&picture) == 0) {
        throw Failure("libwebp is of another version");
    }
    picture.use_argb = 1;
    picture.width = picture.argb_stride = image.width();
    picture.height = image.height();
    picture.argb = reinterpret_cast<std::uint32_t*>(image.bits());
    picture.custom_ptr = &device;
    picture.writer = [](const std::uint8_t* bytes, std::size_t size, const WebPPicture* to) {
        static_cast<QIODevice*>(to->custom_ptr)
            ->write(reinterpret_cast<const char*>(bytes), static_cast<qint64>(size));
        return 1;
    };
    if (WebPEncode(&config, &picture) == 0) {
        throw Failure("there is not enough memory to compress it");
    }
}

} // namespace

QImage toImage(const Scene& scene, const Viewport& viewport, const std::stop_token& cancel)
{
    QImage image = newImage(viewport.width, viewport.height, QImage::Format_ARGB32);
    render(scene, viewport, reinterpret_cast<Argb*>(image.bits()), cancel);
    return image;
}

QImage toAlphaImage(const Scene& scene, const Viewport& viewport, const std::stop_token& cancel)
{
    QImage alpha = toImage(scene, viewport, cancel).convertToFormat(QImage::Format_Alpha8);
    alpha.reinterpretAsFormat(QImage::Format_Grayscale8);
    return alpha;
}

QImage toThumbnail(const Scene& scene, QSize box, const std::stop_token& cancel)
{
    const Photo& photo = *scene.photo;
    const double scale =
        std::min({1.0, 1.0 * box.width() / photo.width(), 1.0 * box.height() / photo.height()});
    return toImage(scene, Viewport::whole(photo, scale), cancel);
}

Photo toPhoto(const QImage& image)
{
    if (std::int64_t{image.width()} * image.height() > Photo::maxPixels) {
        throw Failure("The picture is too large; the limit is " +
                      std::to_string(Photo::maxPixels / 1'000'000) + " megapixels.");
    }
    QImage argb = image.convertToFormat(QImage::Format_ARGB32);
    if (argb.colorSpace().isValid()) {
        argb.convertToColorSpace(QColorSpace::SRgb);
    }
    Raster<Color> colors(argb.width(), argb.height());
    Raster<std::uint8_t> alpha(argb.width(), argb.height());
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    for (int y = 0; y < argb.height(); ++y) {
        const auto* row = reinterpret_cast<const QRgb*>(argb.constScanLine(y));
        for (int x = 0; x < argb.width(); ++x) {
            colors.row(y)[x] = {byte(qRed(row[x])), byte(qGreen(row[x])), byte(qBlue(row[x]))};
            alpha.row(y)[x] = byte(qAlpha(row[x]));
        }
    }
    return Photo(std::move(colors), std::move(alpha));
}

void checkPictureName(const Path& file)
{
    formatOf(file);
}

void checkLabelsName(const Path& file)
{
    if (!QStringList{"png", "tif", "tiff"}.contains(lowerCaseExtension(file).c_str())) {
        throw InvalidSetting("Labels are written as PNG or TIFF, but " + inQuotes(file.string()) +
                             " does not end in .png or .tif.");
    }
}

void writePicture(const Path& file, const Scene& scene, const std::stop_token& cancel)
{
    const Photo& photo = *scene.photo;
    const std::string_view format = formatOf(file).name;
    const bool fitsPalette = scene.isFlat() && !scene.objects.counted && !photo.hasAlpha() && scene.classes &&
                             scene.classes->classCount() <= maxClusters;
    if (fitsPalette && format == "png") {
        writeLabels(file, scene, {}, cancel);
    } else if (fitsPalette && !photo.isMasked() && !scene.classes->leavesOut()) {
        writeImage(file, toIndexedImage(*scene.classes), photo.facts().dpi);
    } else {
        writePicture(file, scene, photo.frame(), cancel);
    }
}

void writePicture(const Path& file, const Scene& scene, const Box& box, const std::stop_token& cancel)
{
    if (formatOf(file).extension == "png") {
        writeFile(file, [&](QIODevice& device) { writeScenePng(device, scene, box, cancel); });
    } else {
        writeImage(file, toImage(scene, Viewport::of(box), cancel), scene.photo->facts().dpi);
    }
}

void writeImage(const Path& file, QImage image, const std::optional<PixelDensity>& dpi)
{
    const Format& format = formatOf(file);
    image.setColorSpace(QColorSpace::SRgb);
    if (dpi) {
        image.setDotsPerMeterX(qRound(dpi->across / metresInInch));
        image.setDotsPerMeterY(qRound(dpi->down / metresInInch));
    }
    writeFile(file, [&](QIODevice& device) {
        if (std::max(image.width(), image.height()) > format.longestSide) {
            throw Failure("this format holds at most " + std::to_string(format.longestSide) +
                          " pixels a side");
        }
        if (format.extension == "webp") {
            QBuffer plain;
            plain.open(QIODevice::WriteOnly);
            encodeWebp(plain, std::move(image));
            writeTaggedWebp(device, plain.data(), dpi);
            return;
        }
        QImageWriter writer(&device, format.name);
        writer.setQuality(format.quality);
        writer.setText(losslessText(writerKey), losslessText(writerName));
        if (writer.format() == "tiff") {
            writer.setCompression(1); // LZW
        }
        if (writer.format() == "jpeg" && image.hasAlphaChannel()) {
            image = onWhite(std::move(image));
        }
        if (!writer.write(image)) {
            throw Failure(writer.errorString().toStdString());
        }
    });
}

void writeLabels(const Path& file, const CountedObjects& objects, const Photo& photo,
                 const Provenance& provenance, const std::stop_token& cancel)
{
    checkLabelsName(file);
    const NumberRows numbers{photo.width(), photo.height(), static_cast<std::uint32_t>(objects.count()),
                             std::bind_front(&CountedObjects::readRow, &objects)};
    const auto write = lowerCaseExtension(file) == "png" ? writeNumberPng : writeNumberTiff;
    writeFile(file, [&](QIODevice& device) { write(device, numbers, photo.facts(), provenance, cancel); });
}

void writeLabels(const Path& file, const Scene& scene, const Provenance& provenance,
                 const std::stop_token& cancel)
{
    checkLabelsName(file);
    writeFile(file, [&](QIODevice& device) {
        if (!scene.classes) {
            throw Failure("there are no classes yet");
        }
        const Photo& photo = *scene.photo;
        if (lowerCaseExtension(file) == "png") {
            writeClassPng(device, *scene.classes, !photo.coverage().empty() || scene.classes->leavesOut(),
                          photo.facts(), provenance, cancel);
        } else {
            writeClassTiff(device, *scene.classes, photo.facts(), provenance, cancel);
        }
    });
}

} // namespace swarmseg
