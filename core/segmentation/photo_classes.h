#pragma once

#include "core/segmentation/segmentation.h"
#include "core/segmentation/settings.h"

#include <stop_token>

namespace swarmseg {

struct Regions;

/// Labels every pixel by its nearest centre, and cleans up. Of `settings`, it heeds the clean-up, the pins
/// and whether the centres are frozen.
Segmentation classesOf(const Photo& photo, const PixelFeatures& features, std::span<const float> centres,
                       const Settings& settings, const std::stop_token& cancel = {});

/// Each region as a class, whose centre is its mean place and its mean colour.
Segmentation classesOf(const Photo& photo, const PixelFeatures& features, const Regions& regions,
                       const std::stop_token& cancel = {});

} // namespace swarmseg
