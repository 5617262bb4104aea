// A taught model, in recipes and projects.
#pragma once

#include "core/engine/teaching/taught_model.h"

#include <QJsonValue>

namespace swarmseg {

/// Null for an empty one.
QJsonValue modelJson(const TaughtModel& model);
/// Throws `Refusal`.
TaughtModel modelFrom(const QJsonValue& value);

} // namespace swarmseg
