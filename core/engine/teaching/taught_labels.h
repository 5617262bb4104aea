#pragma once

#include "core/engine/teaching/confidence.h"
#include "core/engine/teaching/photo_description.h"
#include "core/engine/teaching/taught_model.h"

namespace swarmseg {

/// What a model makes of every pixel of a photo.
struct TaughtLabels {

    LabelMap labels; ///< One more than the index of the best class; 0 where the pixel does not count.
    Confidence confidence;
};

/// `photo` says which pixels count. Its channels must be the model's.
TaughtLabels labelByModel(const Photo& photo, const PhotoDescription& description, const TaughtModel& model,
                          const std::stop_token& cancel = {});

} // namespace swarmseg
