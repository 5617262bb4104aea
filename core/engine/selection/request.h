#pragma once

#include "core/engine/marks/corrections.h"
#include "core/engine/selection/mark.h"

namespace swarmseg {

/// What one mark asks for. Keeping and removing are the same question, seen from either side: which pixels
/// does the mark *take* over to its own?
struct Request {
    enum class Kind { Click, Stroke, Loop };

    Kind kind;
    bool keeps;
    Mask marked;   ///< The pixels of the mark, or those within the loop.
    Mask settled;  ///< On its side already.
    Mask barred;   ///< Beyond a loop, and so backdrop.
    Mask occupied; ///< Not to be taken either, but it may well look like what is.
    Mask allies;   ///< Earlier clicks and strokes for its side.
    Mask rivals;   ///< Those for the other.

    bool isLoop() const { return kind == Kind::Loop; }
    /// Whether it corrects a selection, and does not begin one.
    bool mends() const { return !isLoop() && (!keeps || !settled.empty()); }
};

} // namespace swarmseg
