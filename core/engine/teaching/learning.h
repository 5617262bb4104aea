#pragma once

#include "core/engine/teaching/example_pool.h"
#include "core/engine/teaching/light.h"
#include "core/engine/teaching/taught_model.h"

#include <map>
#include <optional>
#include <stop_token>

namespace swarmseg {

/// An empty model unless two classes or more have examples. Throws `Failure` for too many.
TaughtModel learn(const Lessons& lessons, Light light, const std::stop_token& cancel = {});

/// How well strokes are classed by models that have not seen them.
struct HeldOutAccuracy {
    /// The share of a class's painted pixels that are right. A class needs two strokes to be here.
    std::map<ClassId, double> ofClass;

    /// Of those shares; none if there are none.
    std::optional<double> mean() const;
};

/// Cross-validation over the strokes, in three folds.
HeldOutAccuracy heldOutAccuracy(const Lessons& lessons, Light light, const std::stop_token& cancel = {});

} // namespace swarmseg
