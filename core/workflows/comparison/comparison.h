#pragma once

#include "core/engine/methods/found_objects.h"
#include "core/engine/metrics/fidelity.h"
#include "core/engine/metrics/overlap.h"
#include "core/engine/render/scene.h"
#include "core/engine/thresholds/grey_optimum.h"
#include "core/formats/files/provenance.h"
#include "core/workflows/counting/count.h"
#include "core/workflows/project/input.h"
#include "core/workflows/project/project.h"

#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

namespace swarmseg {

/// On a photo, errors within this share differ only by where the polish on its sample happened to end.
constexpr double photoTie = 1e-4;

/// How far a run's clusters are those of the selected run, over every pixel.
struct Agreement {
    double adjustedRand = 1;
    double differingShare = 0;
};

/// How far a run's clusters are the known classes of a table.
struct Scores {
    double accuracy;
    double fMeasure;
    double adjustedRand;
};

/// None if there are no known classes.
std::optional<Scores> scoresOf(const Run& run, const std::optional<ClassMap>& known);
std::optional<ClassMap> knownClassesOf(const Input& input);

/// A run among others.
struct Contender {
    Settings settings = {};
    std::shared_ptr<const Run> run = nullptr;       ///< Null while it is under way.
    bool kept = false;                              ///< It stays when the settings change.
    Trace liveTrace = {};                           ///< While it is under way.
    std::optional<ClassMap> classes = std::nullopt; ///< The result or a preview, on the input's illustration.
    std::string title = {};
    /// For each class, the number of the like class in the first run. See `Comparison::update`.
    std::vector<ClassId> matched = {};
    std::optional<Agreement> agreement = std::nullopt;
    std::optional<Scores> scores = std::nullopt;
    std::optional<Likeness> likeness = std::nullopt; ///< To the truths.
    Legend legend = {};                              ///< Of the result, as `classes` shows it.
    std::optional<Fidelity> fidelity = std::nullopt; ///< See quality.h for both.
    std::optional<GreyOptimum> optimum = std::nullopt;

    const Trace& trace() const { return run ? run->trace() : liveTrace; }
    FeatureSpace features() const
    {
        return run ? run->findings->features() : settings.searchOrOrigin().features;
    }
    /// The name of the cost that its search minimises, unless that is the SSE.
    std::optional<std::string> indexName() const;
};

struct ViewOptions {
    View view = View::MeanColor;
    double opacity = 0.5;
    std::optional<Color> backdrop = std::nullopt; ///< Behind objects that are cut out.
};

/// Runs on the same input, side by side, with the classes of a project. The window and the command line both
/// show and export this.
struct Comparison {
    std::shared_ptr<const Input> input;
    std::vector<Contender> contenders = {};
    std::size_t selected = 0;
    Classes classes = {};
    Selection selection = {}; ///< In the selected run.
    ScaleChoice scaleChoice = {};
    std::optional<Scale> scale = std::nullopt; ///< What that means for this input.
    PaintLayer paint = {};                     ///< The corrections by hand, which lie over every run.
    std::vector<Path> sourceFiles = {};        ///< The input, and what else the runs were made from.
    Shared<PhotoEntries> otherPhotos = {};     ///< Of the project.

    MarkedObjects objects = {}; ///< The classes of a run that selects.

    std::optional<CountPlan> countPlan = std::nullopt; ///< While objects are counted.
    std::vector<CountMark> countMarks = {};
    std::shared_ptr<const Count> lastCount = nullptr; ///< It may be out of date; see `count`.

    /// Measures the runs, and selects the one with the lowest error.
    static Comparison of(const Project& project, std::shared_ptr<const Input> input,
                         const std::vector<std::shared_ptr<const Run>>& runs);

    bool isFinished() const;
    /// Whether its run selects objects. That is never one of several.
    bool isOfObjects() const { return !contenders.empty() && contenders[selected].settings.selectsObjects(); }
    /// Whether its runs have errors, distances and plots. One that has none is never one of several.
    bool hasCentres() const { return contenders.empty() || contenders[selected].settings.hasCentres(); }
    /// Then the count needs no run.
    bool countsWhatStandsOut() const { return countPlan && countPlan->classes.empty(); }
    /// Slow unless `lastCount` is up to date. See `CountTask::of`.
    std::shared_ptr<const Count> count(const std::stop_token& cancel = {}) const;
    /// Of the selected run, if there is one and it is finished.
    Provenance provenance() const;
    /// What the runs are shown on. Objects know nothing of areas.
    std::shared_ptr<const Photo> picture() const;
    /// No export may replace them.
    std::vector<Path> protectedFiles() const;
    /// The truths of a photo; empty for a table.
    std::span<const ClassMap> truths() const;
    /// What the shares of a run's classes are shares of: "pixels in the counted areas, without Backdrop".
    std::string baseOfShares(std::size_t index) const;
    /// What the user should know about a finished run; mostly empty.
    std::string noticeOf(std::size_t index) const;
    /// A pixel's width over its height, by that scale.
    double pixelAspect() const;
    /// Why the real areas are missing or may be wrong; mostly empty.
    std::string doubtOfScale() const;

    /// The legend of a finished run, with each class's mean in each band if the photo has bands. It looks at
    /// every pixel then.
    Legend measuredLegend(std::size_t index) const;

    /// A selection may hold part of a region, which then shows as a class of its own. Here it does not.
    Legend legendWithoutSelection(std::size_t index) const;

    // These are quick: they look at a sample of the pixels at most.

    /// Takes the classes, the selection and the scale of a project, and applies them to every finished run.
    void follow(const Project& project);
    void select(std::size_t index);
    /// Gives a contender its result.
    void finish(std::size_t index, const std::shared_ptr<const Run>& run);
    /// Gives a contender the classes of those labels.
    void showClasses(std::size_t index, const Partition& partition);
    /// Renews the titles and the matching of classes. Call it after any of the above.
    void update();

    /// Gives each finished run its agreement with the selected one, and its likeness to the truths. Slow: it
    /// looks at every pixel.
    void measure(const std::stop_token& cancel = {});

    /// The colours in which `view` shows the classes of a run.
    std::vector<Color> palette(std::size_t index, View view) const;
    Scene scene(std::size_t index, const ViewOptions& options) const;
    /// With the outlines of those objects. What stands out shows on the photo itself.
    static Scene withObjects(Scene scene, const Count& counted);
    /// That of the selected run, with the soft edge of the objects that it cuts out, or those that it counts.
    /// Slow.
    Scene finishedScene(const ViewOptions& options, const std::stop_token& cancel) const;

private:
    Legend legendOf(const Partition& partition, const Selection& picked) const;
};

/// Whether the errors of two runs measure the same thing.
bool sameProblem(const Run& first, const Run& second);

} // namespace swarmseg
