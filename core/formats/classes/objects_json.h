// The readers throw `Refusal`.
#pragma once

#include "core/engine/classes/marked_objects.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QJsonValue>

namespace swarmseg {

/// A list of corners, each as [x, y].
QJsonArray polygonJson(const Polygon& polygon);
Polygon polygonFrom(const QJsonValue& list);

/// Its runs as row, first column and end, in packed lists.
QJsonArray maskJson(const Mask& mask);
Mask maskFrom(const QJsonValue& list);

/// "objects" and "marks".
QJsonObject objectsJson(const MarkedObjects& marked);
MarkedObjects objectsFrom(const QJsonValue& value);

} // namespace swarmseg
