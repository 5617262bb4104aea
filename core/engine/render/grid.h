#pragma once

#include <algorithm>

namespace swarmseg {

/// The number of columns that shows `count` pictures largest in an area. `aspect` is their width over their
/// height, and each has a caption of the given height.
inline int bestColumns(int count, double aspect, double width, double height, double caption)
{
    int best = 1;
    double widest = 0;
    for (int columns = 1; columns <= count; ++columns) {
        const int rows = (count + columns - 1) / columns;
        const double shown = std::min(width / columns, (height / rows - caption) * aspect);
        if (shown > widest) {
            widest = shown;
            best = columns;
        }
    }
    return best;
}

} // namespace swarmseg
