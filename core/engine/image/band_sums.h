#pragma once

#include "core/engine/image/bands.h"
#include "core/engine/image/class_map.h"
#include "core/engine/marks/area_mask.h"

#include <Eigen/Core>

namespace swarmseg {

/// A row for each label from 0: the sum of each band, then the number of pixels.
using BandSums = Eigen::Array<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// Over all pixels, or over those of one area. The row of label 0 means nothing.
BandSums bandSumsOf(const Bands& bands, const ClassMap& labels, const AreaMask* within = nullptr);

} // namespace swarmseg
