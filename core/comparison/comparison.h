#pragma once

#include "core/classes/recipe.h"
#include "core/metrics/overlap.h"
#include "core/render/scene.h"

namespace swarmseg {

/// On a photo, errors within this share differ only by where the polish on its sample happened to end.
constexpr double photoTie = 1e-4;

/// How far a run's classes are those of the selected run, over every pixel.
struct Agreement {
    double adjustedRand = 1;
    double differingShare = 0;
};

/// How far a run's classes are the known ones.
struct Scores {
    double accuracy;
    double fMeasure;
    double adjustedRand;
};

/// None if the data has no known classes.
std::optional<Scores> scoresOf(const Run& run, const Dataset& data);

/// A run among others.
struct Contender {
    Settings settings = {};
    std::shared_ptr<const Run> run = nullptr;       ///< Null while it is under way.
    Trace liveTrace = {};                           ///< While it is under way.
    std::optional<ClassMap> classes = std::nullopt; ///< The result, or a preview.
    std::string title = {};
    /// For each class, the number of the like class in the first run. See `Comparison::update`.
    std::vector<ClassId> matched = {};
    std::optional<Agreement> agreement = std::nullopt;

    std::optional<Scores> scores = std::nullopt;
    std::optional<Likeness> likeness = std::nullopt; ///< To the truths.

    Legend legend = {}; ///< Of the result, as `classes` shows it.

    static Contender of(const std::shared_ptr<const Run>& run, const Dataset& data, const ClassEdits& edits);

    const Trace& trace() const { return run ? run->clustering.trace : liveTrace; }
};

struct ViewOptions {
    View view = View::MeanColor;
    double opacity = 0.5;
    std::vector<ClassId> chosen = {}; ///< Classes of the selected run.
};

/// Runs on the same data, side by side. The window and the command line both show and export this.
struct Comparison {
    std::shared_ptr<const Dataset> data;
    std::vector<Contender> contenders = {};
    std::size_t selected = 0;
    ClassEdits edits = {};
    std::optional<Scale> scale = std::nullopt;
    /// Segmentations of the photo to score against, and where each is from.
    std::vector<ClassMap> truths = {};
    std::vector<std::filesystem::path> truthFiles = {};

    static Comparison of(std::shared_ptr<const Dataset> data,
                         const std::vector<std::shared_ptr<const Run>>& runs);

    /// Makes these its runs, measures them, and selects the one with the lowest error.
    void enter(const std::vector<std::shared_ptr<const Run>>& runs);
    bool isFinished() const;

    /// Applies them to every finished run. Quick: it touches no pixel.
    void setEdits(ClassEdits newEdits);
    /// Of the selected run, which must be finished and on a photo.
    Recipe recipe() const;
    /// What the shares of a run's classes are shares of: "pixels in the chosen area, without Backdrop".
    std::string baseOfShares(std::size_t index) const;

    /// Renews the titles and the matching of classes. Quick: it looks at a sample.
    void update();

    /// Gives each finished run its agreement with the selected one, and its likeness to the truths. Slow: it
    /// looks at every pixel.
    void measure(const std::stop_token& cancel = {});
    /// The files that no export may replace.
    std::vector<std::filesystem::path> inputs() const;

    /// The colours in which `view` shows the classes of a run.
    std::vector<Color> palette(std::size_t index, View view) const;
    Scene scene(std::size_t index, const ViewOptions& options) const;
};

/// Whether the errors of two runs measure the same thing.
bool sameProblem(const Run& first, const Run& second);

} // namespace swarmseg
