#include "core/workflows/project/page_turn.h"

#include "core/workflows/project/photo_input.h"

namespace swarmseg {

ClassFixing ClassFixing::of(const SavedProject& saved, const Input* open, const std::stop_token& cancel)
{
    SavedProject clustering = saved;
    if (saved.project.isSelecting()) { // The classes that rest meanwhile must mean the same afterwards.
        clustering.project.setSelecting(false);
        clustering.selectedRun = clustering.project.settings;
    }
    const Comparison shown = reopen(clustering, cancel, open);
    return {tryRecipe(shown, cancel), shown.input};
}

void ClassFixing::applyTo(Project& project) const
{
    project.takeBandsOf(trial.recipe);
    const bool wasSelecting = project.isSelecting();
    project.showOwnRecipe(trial.recipe, *input->asPhoto());
    project.setSelecting(wasSelecting);
}

bool needsFixingToMoveOn(const Project& project)
{
    return project.classes.isEdited() &&
           std::holds_alternative<Clusters>(project.settingsWithClasses().method);
}

std::function<void(Project&)> pageTurn(const SavedProject& saved, int page, const Input* open,
                                       const std::stop_token& cancel)
{
    if (page == saved.project.photo()->page) {
        return [](Project&) {};
    }
    if (saved.project.settingsWithClasses().isTaught()) {
        const BandUse bands = openInput(saved.project.subject, open, cancel)->asPhoto()->bandsForRecipe();
        return [page, bands](Project& project) {
            project.photo()->bands = bands;
            project.photo()->page = page;
            project.classes.grid = {};
        };
    }
    const auto fixing =
        saved.project.classes.isEdited() ? std::optional(ClassFixing::of(saved, open, cancel)) : std::nullopt;
    return [page, fixing](Project& project) {
        if (fixing) {
            needsFixingToMoveOn(project) ? fixing->applyTo(project)
                                         : project.takeBandsOf(fixing->trial.recipe);
        }
        project.photo()->page = page;
        project.classes.grid = {};
        project.selection = {};
    };
}

} // namespace swarmseg
