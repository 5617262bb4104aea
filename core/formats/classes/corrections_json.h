#pragma once

#include "core/engine/marks/corrections.h"

#include <QJsonArray>
#include <QJsonValue>

namespace swarmseg {

QJsonArray strokePathJson(const std::vector<Corner>& path);
std::vector<Corner> strokePathFrom(const QJsonValue& list);

/// A list of strokes.
QJsonArray correctionsJson(const Corrections& corrections);
/// Throws `Refusal`.
Corrections correctionsFrom(const QJsonValue& list);

} // namespace swarmseg
