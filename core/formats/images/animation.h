#pragma once

#include "core/formats/files/file_names.h"

#include <QImage>
#include <functional>
#include <vector>

namespace swarmseg {

struct Animation {
    QSize size;
    std::vector<int> milliseconds; ///< For how long each frame shows.
    /// Called on any thread, but never twice at a time, so that only a few frames are ever in memory.
    std::function<QImage(int frame)> draw;
};

/// Throws `InvalidSetting` unless `writeAnimation` can write under that name.
void checkAnimationName(const Path& file);
/// As a GIF or a WebP that loops, by the name's ending. Passes on what `draw` throws.
void writeAnimation(const Path& file, const Animation& animation);

} // namespace swarmseg
