#pragma once

#include "core/engine/image/photo.h"
#include "core/engine/texture/cell_grid.h"

namespace swarmseg {

/// The side of the cells in which the texture of that photo is measured: a power of two, in pixels.
int cellSideFor(const Photo& photo);

/// How many values `textureEnergies` gives a cell of that side.
int energyCount(int cellSide);

/// For each cell, as logarithms: its mean red, green and blue, and how much its grey slopes and bends in four
/// directions, at every octave from one pixel up to the cell. Pixels that do not count have no say.
CellGrid textureEnergies(const Photo& photo, int cellSide);

} // namespace swarmseg
