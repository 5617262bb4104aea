// How a photo's pixels are measured, in recipes and projects. The readers throw `Refusal` or
// `InvalidSetting`.
#pragma once

#include "core/engine/classes/scale.h"
#include "core/engine/image/band_mapping.h"
#include "core/formats/files/json.h"

#include <QJsonObject>
#include <QJsonValue>

namespace swarmseg {

/// Null for the file's own calibration.
QJsonValue scaleJson(const ScaleChoice& choice);
ScaleChoice scaleFrom(const QJsonValue& value);

/// Sets "bands" for a mapping, and else "white_level". Bands are numbered from 1 there.
void addBandUse(QJsonObject& object, const BandUse& use);
BandUse bandUseFrom(const QJsonValue& object);

} // namespace swarmseg
