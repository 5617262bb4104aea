#pragma once

#include "core/engine/classes/recipe.h"
#include "core/engine/counting/count_plan.h"
#include "core/workflows/project/photo_entry.h"
#include "core/workflows/project/subject.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace swarmseg {

class PhotoInput;

/// The algorithms that are compared unless the user chooses others.
std::vector<std::string> usualEntrants();

/// Which algorithms race each other.
struct Lineup {
    bool comparing = false; ///< Else only the chosen algorithm runs.
    std::vector<std::string> entrants = usualEntrants();
    std::map<std::string, ParameterValues> parameters =
        {};                                ///< What each algorithm had when it was last chosen.
    std::vector<std::string> dropped = {}; ///< The titles of runs that the user removed.

    bool operator==(const Lineup&) const = default;
};

/// The folder to measure. How far it has got is noted in the folder of the results.
struct BatchPlan {
    Path photos = {};  ///< Empty for the project's own photos.
    Path recipe = {};  ///< Empty for the project's own classes.
    Path results = {}; ///< Empty for "results" among the photos.
    bool labels = false;

    bool operator==(const BatchPlan&) const = default;

    /// For when those files and folders join the project, whose photos the batch is then of. The results go
    /// beside the first, unless they have a place already.
    void followPhotos(const std::vector<Path>& places);
};

/// Whether objects are counted, and how. The plan stays while they are not.
struct Counting {
    bool isOn = false;
    CountPlan plan = {};

    bool operator==(const Counting&) const = default;
};

/// All that the user has decided. The window edits it, undo is a stack of it, saving writes it, and the
/// command line builds one from its options.
struct Project {
    Subject subject = {}; ///< Its table, or the photo that is open.
    Settings settings = {};
    std::vector<Method> otherMethods = {}; ///< As the user left them; at most one of each kind.
    Lineup lineup = {};
    std::vector<Settings> keptRuns = {};
    Classes classes = {};
    Selection selection = {};
    ScaleChoice scale = {};
    BatchPlan batch = {};
    std::vector<Path> recipeFiles = {}; ///< What its recipes and palettes were read from.
    CorrectionsByPage corrections = {}; ///< Of the open photo.
    Shared<PhotoEntries> otherPhotos = {};
    std::size_t photoIndex = 0; ///< How many of those come before the open one.

    ObjectsByPage objects = {}; ///< Of the open photo.
    Counting counting = {};

    bool operator==(const Project&) const = default;

    /// Null unless that is its subject.
    const ProjectPhoto* photo() const { return std::get_if<ProjectPhoto>(&subject); }
    ProjectPhoto* photo() { return std::get_if<ProjectPhoto>(&subject); }
    /// What was painted on the page that is open.
    PaintLayer paint() const;

    /// The marks there on the objects that are being counted.
    std::vector<CountMark> countMarks() const;
    /// `edit` is given those, and any that it adds need no classes.
    void editCountMarks(const std::function<void(std::vector<CountMark>&)>& edit);

    /// What was selected there.
    MarkedObjects openObjects() const;
    void editObjects(const std::function<void(MarkedObjects&)>& edit);
    /// The objects that the user is working on; at least one.
    std::vector<ClassId> activeObjects() const { return openObjects().existingAmong(selection.objects); }
    /// Gives it to the last of those.
    void addMark(const Mark::Shape& shape, bool keeps = true);

    /// The files that it names, which no export may replace.
    std::vector<Path> files() const;
    /// Those among them that do not belong to the other photos, of which there may be thousands.
    std::vector<Path> filesOfOpenSubject() const;
    /// A new project on another subject. It takes along how to search, and the batch if that is still meant.
    /// Nothing that belongs to this photo comes along: no marks, classes, pins, fixed centres or clean-up.
    Project movedOnTo(Subject next) const;
    /// The photos or the table, the masks and the truths.
    std::vector<Path> linkedFiles() const;
    /// Whether it differs from `other` in more than settings, which are quick to make again.
    bool differsInWorkFrom(const Project& other) const;

    /// The method of that kind as it is, or as the user left it; null if there has been none.
    template <typename Kind>
    const Kind* lastUsed() const
    {
        const auto other = std::ranges::find_if(
            otherMethods, [](const Method& each) { return std::holds_alternative<Kind>(each); });
        return std::holds_alternative<Kind>(settings.method) || other == otherMethods.end()
                   ? std::get_if<Kind>(&settings.method)
                   : std::get_if<Kind>(&*other);
    }
    /// Null if there have been none.
    const FixedCentres* lastFixedCentres() const;
    void switchTo(Method method);
    bool isSelecting() const { return settings.selectsObjects(); }
    /// Those of the plan or, while the user selects, `CountPlan::selectedObjects`.
    std::set<ClassId> countedClasses() const
    {
        return isSelecting() ? std::set{CountPlan::selectedObjects} : counting.plan.classes;
    }
    /// With those classes; none unless it counts.
    std::optional<CountPlan> countPlanInUse() const
    {
        return counting.isOn
                   ? std::optional(CountPlan{countedClasses(), counting.plan.rules, counting.plan.limits})
                   : std::nullopt;
    }
    /// A batch knows no selected objects.
    std::optional<CountPlan> countPlanOfBatch() const
    {
        return isSelecting() ? std::nullopt : countPlanInUse();
    }
    /// Then its classes play no part.
    bool countsWhatStandsOut() const { return counting.isOn && countedClasses().empty(); }
    /// Whether a model gives its classes: its own, or that of a recipe.
    bool isTeaching() const { return settings.isTaught(); }
    /// Its settings or, while it selects, those that it will go back to.
    Settings settingsWithClasses() const;
    /// Switches to selecting, or back to the method before it.
    void setSelecting(bool on);
    /// Switches to the model that it last had or, unless `on`, to the last method with centres. Either way it
    /// ends selecting.
    void setTeaching(bool on);
    /// Either way it ends selecting and teaching.
    void setRegions(bool on);
    /// Switches between searching and the fixed centres that it last had.
    void setFixedCentres(bool on);
    /// The method must search.
    void setAlgorithm(const std::string& name);
    /// Switches the polish off for every algorithm, or back to each one's default. The method must search.
    void setPolish(bool on);

    /// The settings with each entrant as their algorithm. The method must search.
    std::vector<Settings> entrantSettings() const;
    /// Marks belong to a picture, so the project's own settings have none. This adds those of the open page.
    Settings withMarks(Settings plain) const;
    /// The runs that the settings call for: one, or the whole line-up.
    std::vector<Settings> liveRuns() const;

    /// They rest while the user selects or teaches.
    std::vector<Settings> shownKeptRuns() const
    {
        return settings.hasCentres() ? keptRuns : std::vector<Settings>();
    }

    // The rest is for photos.

    /// Until classes are edited, the clusters are searched for within the areas.
    void setAreas(std::vector<Area> areas);

    void noteRecipeFiles(const std::vector<Path>& read);

    /// Makes the photo be read as the recipe needs it.
    void takeBandsOf(const Recipe& recipe);

    /// Fixed centres and pinned colours would mean something else then, so they go. The method must search.
    void setBands(const BandMapping& mapping);
    /// `input` is the photo, read so. A palette leaves the clean-up as it is. Strokes go to the class of the
    /// same name; if there is none, their class stays beside the recipe's.
    void useRecipe(const Recipe& recipe, const PhotoInput& input);
    /// Likewise for a recipe that was made from its own classes, which kept runs therefore go on having.
    void showOwnRecipe(const Recipe& recipe, const PhotoInput& input);

private:
    void takeRecipe(const Recipe& recipe, const PhotoInput& input, const std::set<ClassId>& inUse);
};

} // namespace swarmseg
