#include "core/formats/images/embedded_photo.h"

#include "core/engine/base/errors.h"
#include "core/formats/images/pictures.h"
#include "core/formats/images/png_writer.h"

#include <QBuffer>
#include <QByteArray>
#include <QIODevice>
#include <QImage>
#include <QImageReader>
#include <cstdint>

namespace swarmseg {

QString toEmbedded(const std::shared_ptr<const Photo>& photo)
{
    QBuffer png;
    png.open(QIODevice::WriteOnly);
    writeScenePng(png, {photo}, photo->frame(), {});
    return QString::fromLatin1(png.data().toBase64());
}

Photo fromEmbedded(const QString& text)
{
    QByteArray bytes = QByteArray::fromBase64(text.toLatin1());
    QBuffer png(&bytes);
    QImageReader reader(&png, "png");
    QImageReader::setAllocationLimit(0);
    const bool fits = std::int64_t{reader.size().width()} * reader.size().height() <= Photo::maxPixels;
    const QImage image = fits ? reader.read() : QImage();
    if (image.isNull()) {
        throw Refusal("the picture in it is damaged");
    }
    return toPhoto(image);
}

} // namespace swarmseg
