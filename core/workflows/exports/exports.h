#pragma once

#include "core/engine/optimizers/agent.h"
#include "core/engine/selection/selector.h"
#include "core/formats/images/drawing.h"
#include "core/workflows/comparison/comparison.h"
#include "core/workflows/exports/export_preview.h"

#include <span>
#include <stop_token>
#include <string>
#include <vector>

namespace swarmseg {

/// What an export is made from, as it was when the user asked for it.
struct ExportJob {
    Comparison comparison; ///< Every run is finished.
    ViewOptions view = {};
    std::vector<Drawing> plots = {}; ///< Those that the export asks for.
    std::stop_token cancel = {};
    ParameterValues options = {}; ///< Of the export's parameters, as far as the user chose them.
    /// Is given what the user should know about a file, on any thread. The text may be empty.
    std::function<void(const std::string&)> notify = [](const std::string& /*notice*/) {};

    /// An export that takes seconds tells how much is done, from 0 to 1, on any thread.
    std::function<void(double)> onProgress = [](double /*fraction*/) {};

    double valueOf(const Parameter& parameter) const;

    const Contender& selected() const { return comparison.contenders[comparison.selected]; }
    /// The selected run in its classes' colours.
    Scene flatScene() const { return comparison.scene(comparison.selected, {}); }
    /// Those of its classes, cut out. Objects get their soft edge, so it is slow.
    Scene cutOut(const std::vector<ClassId>& ids) const;
    /// Likewise the selected objects, with the box around them. Throws a `Failure` if they are empty.
    std::pair<Scene, Box> selectedObjects() const;
};

/// One thing that can be written. Its entry in the export dialog and its option follow from this.
struct Export {
    enum class Needs {
        AnyRun,
        RunWithCentres,
        Search,
        Photo,
        Table,
        SelectedClasses,
        SelectedClassesOfCentres,
        SelectedObjects,
        CountedObjects
    };
    enum class Plots { None, Current, All };

    std::string name;
    std::string title;
    std::string purpose; ///< What it holds and what it is good for, in a sentence or two.
    std::string shortcut = {};
    std::string heading = {}; ///< Of the group that it is the first of.
    Needs needs = Needs::Photo;
    Plots plots = Plots::None;
    /// For a file dialog, such as "PNG (*.png)". Without any, it writes into a folder.
    std::vector<std::string> filters = {};
    /// Of `segment`; empty if it has none.
    std::string option = {};
    std::string valueName = {};
    std::string help = {};
    std::vector<Parameter> parameters = {}; ///< Each is a row in the dialog, and an option of `segment`.
    bool drawsText = false;                 ///< That takes a Qt application.
    /// Throws `InvalidSetting` unless it can be written under that name. Null if any name will do.
    void (*checkName)(const Path& file) = nullptr;
    void (*writeUnchecked)(const Path& target, const ExportJob& job) = nullptr;

    ExportPreview (*preview)(const ExportJob& job, QSize box) = nullptr;

    /// Whether it is made for that kind of input and of run.
    bool suits(const Comparison& comparison) const;
    /// Whether it can be written now.
    bool appliesTo(const Comparison& comparison) const;
    /// What to end the name of its file with, unless the user chooses another: "swap-labels".
    std::string suffixFor(const ExportJob& job) const;
    /// Never over a file that the comparison protects.
    void write(const Path& target, const ExportJob& job) const;
};

/// Completes an export whose file is the CSV that `TextOf` gives.
template <std::string (*TextOf)(const ExportJob&)>
Export asTable(Export what)
{
    what.filters = {"CSV (*.csv)"};
    what.writeUnchecked = [](const Path& file, const ExportJob& job) { writeText(file, TextOf(job)); };
    what.preview = [](const ExportJob& job, QSize /*box*/) { return previewOfTable(TextOf(job)); };
    return what;
}

std::span<const Export> allExports();
/// The name must be that of an export.
const Export& exportNamed(std::string_view name);

} // namespace swarmseg
