#pragma once

#include "core/engine/selection/mark.h"

namespace swarmseg {

struct PhotoTask;
struct Run;

/// The method that takes objects by the marks that the user has set on them. It has a part for each object,
/// and labels nothing else.
struct Selecting {
    static constexpr const char* name = "selection";

    Marks marks = {};
    std::map<ClassId, EdgeFinish> objects = {};

    bool operator==(const Selecting&) const = default;
    static std::string title() { return "Selection"; }
    Run run(const PhotoTask& task) const;
};

} // namespace swarmseg
