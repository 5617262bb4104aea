#include "core/formats/images/drawing.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/text.h"
#include "core/formats/images/pictures.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace swarmseg {
namespace {

void play(const Drawing& drawing, QPaintDevice& device, double zoom = 1)
{
    QPicture own; // Playing moves a position that copies share.
    own.setData(drawing.picture.data(), drawing.picture.size());
    QPainter painter(&device);
    // Playing scales by the ratio of the resolutions.
    const double scale = zoom * own.logicalDpiX() / device.logicalDpiX();
    painter.scale(scale, scale);
    own.play(&painter);
}

void writePdf(QIODevice& device, const Drawing& drawing)
{
    QPdfWriter writer(&device);
    writer.setCreator("SwarmSeg");
    writer.setResolution(drawing.picture.logicalDpiX());
    writer.setPageSize(
        QPageSize(QSizeF(drawing.size) / writer.resolution(), QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    play(drawing, writer);
}

} // namespace

QImage Drawing::toImage() const
{
    QImage image(pixels.isValid() ? pixels : 2 * size, QImage::Format_RGB32);
    image.fill(Qt::white);
    play(*this, image, 2);
    return image;
}

QByteArray Drawing::toSvg() const
{
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(picture.logicalDpiX());
    generator.setSize(size);
    generator.setViewBox(QRect({}, size));
    generator.setTitle(QString::fromStdString(name).toHtmlEscaped()); // Qt writes it as it is.
    generator.setDescription("Drawn by SwarmSeg");
    play(*this, generator);
    return buffer.data();
}

void checkDrawingName(const Path& file)
{
    if (!QStringList{"png", "svg", "pdf"}.contains(lowerCaseExtension(file).c_str())) {
        throw InvalidSetting("The name of a plot or a figure must end in .png, .svg or .pdf, but " +
                             inQuotes(file.string()) + " does not.");
    }
}

void writeDrawing(const Path& file, const Drawing& drawing)
{
    checkDrawingName(file);
    const std::string extension = lowerCaseExtension(file);
    if (extension == "svg") {
        writeText(file, drawing.toSvg().toStdString());
    } else if (extension == "pdf") {
        writeFile(file, [&](QIODevice& device) { writePdf(device, drawing); });
    } else {
        writeImage(file, drawing.toImage());
    }
}

} // namespace swarmseg
