#include "core/workflows/exports/figure.h"

#include "core/engine/base/numbers.h"
#include "core/formats/counting/object_numbers.h"
#include "core/formats/images/pictures.h"
#include "core/formats/outlines/key_painter.h"

#include <QFontMetricsF>

namespace swarmseg {
namespace {

std::vector<KeyEntry> keyToScene(const Scene& scene, const ExportJob& job)
{
    std::vector<KeyEntry> key;
    if (const auto& objects = scene.objects.counted) {
        key.push_back(
            {QRgb{packed(CountedObjects::outlineColor)},
             scene.classes ? "Count of " + printableText(CountTask::of(job.comparison).name) : "Objects",
             QString::number(objects->count())});
    }
    if (scene.classes) {
        const Legend& legend = job.selected().legend;
        for (const ShownClass& shown : legend.counted()) {
            if (scene.view != View::OneClass || std::ranges::contains(scene.selected, shown.id)) {
                key.push_back(
                    {QRgb{packed(scene.classes->colors()[shown.id - 1])}, printableText(shown.name()),
                     QString::number(100 * legend.share(shown), 'f', legend.share(shown) < 0.01 ? 2 : 1) +
                         "%"});
            }
        }
    }
    return key;
}

/// 1, 2 or 5 times a power of ten.
double roundLengthUpTo(double most)
{
    const double power = std::pow(10, std::floor(std::log10(most)));
    return power * (most >= 5 * power ? 5 : std::clamp(std::floor(most / power), 1.0, 2.0));
}

/// Below the picture, where it hides nothing. `unitLength` is that of the scale's unit in the painter's.
void paintScaleBar(QPainter& painter, QPointF start, double room, double unitLength, const std::string& unit)
{
    const double length = roundLengthUpTo(room / unitLength);
    painter.fillRect(QRectF(start, QSizeF(length * unitLength, 5)), Qt::black);
    painter.setFont(fontOfHeight(14));
    painter.setPen(Qt::black);
    painter.drawText(start + QPointF(length * unitLength + 8, 8),
                     printableText(toText(length, 7) + " " + unit));
}

Drawing figureOf(const ExportJob& job)
{
    constexpr int border = 16;
    constexpr int keyWidth = 260;
    constexpr int footHeight = 28;
    constexpr int narrowest = 400;
    constexpr double density = 2; // Of the picture's pixels, as in `Drawing::toImage`.
    const Comparison& comparison = job.comparison;
    const Scene scene = comparison.finishedScene(job.view, job.cancel);
    const Photo& photo = *scene.photo;
    const double scale = std::min(1000.0 / photo.width(), 800.0 / photo.height());
    const QImage image = toImage(scene, Viewport::whole(photo, density * scale), job.cancel);
    const QRectF picture(QPointF(border, border), QSizeF(image.size()) / density);
    const std::vector<KeyEntry> key = keyToScene(scene, job);
    const QRectF keyRoom(
        std::max<double>(picture.right(), narrowest) + border, border, keyWidth,
        std::max<double>(picture.height(), heightOfKey(std::min<std::size_t>(key.size(), 32))));

    Drawing figure{"Figure",
                   QSizeF(keyRoom.right() + border, keyRoom.bottom() + footHeight + border).toSize(),
                   QPicture()};
    QPainter painter(&figure.picture);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform |
                           QPainter::LosslessImageRendering);
    painter.fillRect(QRect({}, figure.size), Qt::white);
    painter.drawImage(picture, image);
    if (scene.objects.counted) {
        painter.setFont(fontOfHeight(9));
        paintObjectNumbers(painter, *scene.objects.counted, QTransform(scale, 0, 0, scale, border, border),
                           QRectF(0, 0, photo.width(), photo.height()));
    }
    paintKey(painter, keyRoom, key);
    const Scale real = comparison.scale.value_or(Scale{1, "px"});
    const double pixelsAcross = real.pixelsPerUnit / std::sqrt(comparison.pixelAspect());
    paintScaleBar(painter, picture.bottomLeft() + QPointF(0, 14), std::max(picture.width() / 4, 60.0),
                  pixelsAcross * scale, real.unit);

    const QString origin =
        QString::fromStdString((scene.classes ? comparison.provenance() : Provenance()).text());
    painter.setFont(fontOfHeight(10));
    painter.setPen(QColor(0x70, 0x70, 0x70));
    painter.drawText(keyRoom.bottomRight() +
                         QPointF(-QFontMetricsF(painter.font()).horizontalAdvance(origin), 22),
                     origin);
    painter.end();
    return figure;
}

} // namespace

Export figureExport()
{
    return {
        .name = "figure",
        .title = "Figure",
        .purpose = "The current view with a legend, the shares and a scale bar, for a paper or a report.",
        .filters = {"PNG (*.png)", "SVG (*.svg)", "PDF (*.pdf)"},
        .option = "--figure",
        .valueName = "FILE",
        .help = "The picture with a legend, the shares and a scale bar: .png, .svg or .pdf.",
        .drawsText = true,
        .checkName = checkDrawingName,
        .writeUnchecked = [](const Path& file, const ExportJob& job) { writeDrawing(file, figureOf(job)); },
        .preview = [](const ExportJob& job,
                      QSize box) { return previewOfImage(figureOf(job).toImage(), box); }};
}

} // namespace swarmseg
