#pragma once

#include "core/engine/selection/mark.h"

#include <stop_token>

namespace swarmseg {

/// An object as it is cut out: with soft alpha, and without the backdrop's colour along its edge. Immutable.
class Matte {
public:
    /// `mask` is the object before its finish. It does not grow over `others`.
    Matte(const Photo& photo, const Mask& mask, const EdgeFinish& finish = {}, const Mask& others = {},
          const std::stop_token& cancel = {});
    Matte(const Matte&) = delete;
    Matte& operator=(const Matte&) = delete;
    ~Matte();

    /// Around all that is not transparent.
    const Box& box() const { return box_; }
    /// That of the object alone, without the photo's own. Any pixel may be asked for.
    std::uint8_t alphaAt(int x, int y) const;
    /// `seen` is the colour of the photo there, where alpha must not be 0.
    Color colorAt(int x, int y, Color seen) const;

private:
    struct Planes;

    std::unique_ptr<const Planes> planes_;
    Box box_;
};

} // namespace swarmseg
