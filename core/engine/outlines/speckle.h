#pragma once

#include "core/engine/image/class_map.h"

#include <stop_token>
#include <string>

namespace swarmseg {

/// The classes of a picture, in a form that can be traced.
struct TraceableLabels {
    /// A drawing must stay light enough to edit. Measures are spoilt by cleaning, so they may weigh far more.
    enum class Purpose { Drawing, Measuring };

    /// If their borders are too long for a file of sensible size, the labels are cleaned until they are not.
    TraceableLabels(const ClassMap& classes, Purpose purpose, const std::stop_token& cancel);

    ClassMap classes() const { return {labels, colors}; }

    std::shared_ptr<const PieceMap> labels;
    std::vector<Color> colors;
    int grain = 1;           ///< The side of the squares in which the commonest class has taken all pixels.
    std::string notice = {}; ///< On the cleaning, if there was any.
};

} // namespace swarmseg
