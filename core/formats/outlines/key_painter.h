#pragma once

#include <QColor>
#include <QPainter>
#include <QString>
#include <span>

namespace swarmseg {

/// One line of the key to a picture.
struct KeyEntry {
    QColor color;
    QString name;
    QString value = {};
};

/// The program's font at that height in the painter's units.
QFont fontOfHeight(int height, bool isBold = false);

/// A column of swatches with their names, and how many more there are if `room` is too low for all.
void paintKey(QPainter& painter, const QRectF& room, std::span<const KeyEntry> entries);

/// How much height that takes at most.
int heightOfKey(std::size_t entries);

} // namespace swarmseg
