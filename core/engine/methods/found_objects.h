#pragma once

#include "core/engine/image/class_map.h"
#include "core/engine/image/footprint.h"
#include "core/engine/methods/selecting.h"

#include <stop_token>

namespace swarmseg {

class Matte;
class Selector;

/// What a run of `Selecting` knows of its objects.
struct FoundObjects {
    Selecting method;
    std::shared_ptr<const Photo> photo;
    /// It has the steps of these marks, so it is quick to try one more.
    std::shared_ptr<const Selector> selector;
    std::map<ClassId, Mask> marked = {}; ///< As the marks leave each object.
    std::map<ClassId, Mask> shown = {};  ///< Grown or shrunk. No two share a pixel.

    std::map<ClassId, Footprint> footprints = {}; ///< Of those.
    /// Their pixels by id. It shares its rows with the run before, so only those that changed are drawn
    /// again.
    PaintLayer paint = {};
    std::optional<ClassMap> canvas = std::nullopt; ///< What that paint lies on.

    /// The pixels that one more mark would add or remove. It cannot be cancelled, since the run that follows
    /// a click builds on this very work.
    Mask changeBy(const Mark& mark) const;
    /// Of those objects together. Slow.
    std::shared_ptr<const Matte> matteOf(const std::vector<ClassId>& ids,
                                         const std::stop_token& cancel) const;
};

} // namespace swarmseg
