#pragma once

#include "core/engine/classes/class_editor.h"
#include "core/workflows/comparison/comparison.h"
#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/project_file.h"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace swarmseg::test {

/// A project on a photo, edited as the window does it, but without one.
class Bench {
public:
    explicit Bench(const ProjectPhoto& photo, Settings settings = {});

    Project project;

    /// The kept runs and then the run of the settings, which is selected.
    Comparison compare();
    Legend legend() { return compare().contenders.back().legend; }
    ClassMap labels() { return compare().contenders.back().classes.value_or(ClassMap()); }
    ClassId classAt(int x, int y) { return labels().at(x, y); }
    SavedProject saved();

    /// The classes at those pixels.
    void select(const std::vector<PixelPlace>& places);
    void edit(const std::vector<PixelPlace>& places, const std::function<void(ClassEditor&)>& change);
    void name(PixelPlace place, const std::string& name);
    void leaveOut(PixelPlace place);
    void keepRun();

private:
    std::shared_ptr<const Input> input_;
};

} // namespace swarmseg::test
