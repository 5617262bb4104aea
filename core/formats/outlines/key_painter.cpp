#include "core/formats/outlines/key_painter.h"

#include <QFontMetricsF>

namespace swarmseg {
namespace {

constexpr int keyLineHeight = 24;

} // namespace

QFont fontOfHeight(int height, bool isBold)
{
    QFont font;
    font.setPixelSize(height);
    font.setBold(isBold);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

void paintKey(QPainter& painter, const QRectF& room, std::span<const KeyEntry> entries)
{
    constexpr double swatchSide = 16;
    painter.setFont(fontOfHeight(14));
    painter.setPen(Qt::black);
    const QFontMetricsF metrics(painter.font());
    const auto lines = static_cast<std::size_t>(room.height() / keyLineHeight);
    const std::size_t shown = entries.size() > lines ? lines - 1 : entries.size();
    QPointF baseline = room.topLeft() + QPointF(0, swatchSide - 3);
    for (const KeyEntry& entry : entries.first(shown)) {
        const double valueWidth = metrics.horizontalAdvance(entry.value);
        painter.setBrush(entry.color);
        painter.drawRect(QRectF(baseline.x(), baseline.y() + 3 - swatchSide, swatchSide, swatchSide));
        painter.drawText(
            baseline + QPointF(swatchSide + 8, 0),
            metrics.elidedText(entry.name, Qt::ElideRight, room.width() - swatchSide - 16 - valueWidth));
        painter.drawText(baseline + QPointF(room.width() - valueWidth, 0), entry.value);
        baseline.ry() += keyLineHeight;
    }
    if (shown < entries.size()) {
        painter.drawText(baseline, QString("and %1 more").arg(entries.size() - shown));
    }
}

int heightOfKey(std::size_t entries)
{
    constexpr std::size_t maxLines = 64;
    return keyLineHeight * static_cast<int>(std::min(entries, maxLines));
}

} // namespace swarmseg
