#include "core/engine/teaching/taught_model.h"

#include <algorithm>

namespace swarmseg {

bool TaughtModel::isValid() const
{
    return channels.count >= 1 && channels.count <= Bands::maxCount &&
           (!channels.isColor || channels.count == 3) && classes.size() >= 2 &&
           classes.size() <= maxClasses &&
           std::ranges::adjacent_find(classes, std::greater_equal()) == classes.end() &&
           std::cmp_equal(hiddenWeights.size(), (layout().size() + 1) * hiddenUnits) &&
           outputWeights.size() == classes.size() * hiddenUnits && outputBiases.size() == classes.size();
}

std::string TaughtModel::misfitOn(Channels others) const
{
    return isEmpty() || others == channels
               ? ""
               : "it is " + others.description() + ", but the classes were taught on a photo that is " +
                     channels.description();
}

} // namespace swarmseg
