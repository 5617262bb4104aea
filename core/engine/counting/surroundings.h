#pragma once

#include "core/engine/image/shapes.h"

namespace swarmseg {

/// Tells the classes that the counted objects lie in from those that lie on them, as lesions do on leaves.
class Surroundings {
public:
    /// `isCounted` is by class, and `foreground` has the pixels of those.
    Surroundings(ClassMap labels, std::vector<bool> isCounted, Shape foreground);

    bool isBackdropAt(int x, int y) const { return isBackdrop_[labels_.at(x, y)]; }

    /// The patches of other classes than the backdrop that lie in the foreground as a bay does in a coast.
    /// They would be holes, if they did not reach the rim. None is larger than `maxArea`.
    std::vector<PixelRun> bays(double maxArea) const;

private:
    ClassMap labels_;
    std::vector<bool> isCounted_;
    std::vector<bool> isBackdrop_;
};

} // namespace swarmseg
