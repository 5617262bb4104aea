#include "core/workflows/project/page_turn.h"

#include "core/workflows/project/photo_input.h"

namespace swarmseg {

ClassFixing ClassFixing::of(const SavedProject& saved, const Input* open, const std::stop_token& cancel)
{
    const Comparison shown = reopen(saved, cancel, open);
    return {tryRecipe(shown, cancel), shown.input};
}

void ClassFixing::applyTo(Project& project) const
{
    project.takeBandsOf(trial.recipe);
    project.showOwnRecipe(trial.recipe, *input->asPhoto());
}

bool needsFixingToMoveOn(const Project& project)
{
    return project.classes.isEdited() && std::holds_alternative<Clusters>(project.settings.method);
}

std::function<void(Project&)> pageTurn(const SavedProject& saved, int page, const Input* open,
                                       const std::stop_token& cancel)
{
    if (page == saved.project.photo()->page) {
        return [](Project&) {};
    }
    const auto fixing = saved.project.classes.isEdited() && !saved.project.isSelecting()
                            ? std::optional(ClassFixing::of(saved, open, cancel))
                            : std::nullopt;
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
