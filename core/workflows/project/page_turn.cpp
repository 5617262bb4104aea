#include "core/workflows/project/page_turn.h"

#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/recipe_trial.h"

namespace swarmseg {

std::function<void(Project&)> pageTurn(const SavedProject& saved, int page, const std::stop_token& cancel)
{
    if (page == saved.project.photo()->page) {
        return [](Project&) {};
    }
    const auto turn = [page](Project& project) {
        project.photo()->page = page;
        project.classes.grid = {};
        project.selection = {};
    };
    if (!saved.project.classes.isEdited()) {
        return turn;
    }
    const Comparison shown = reopen(saved, cancel);
    return [turn, recipe = tryRecipe(shown, cancel).recipe, input = shown.input](Project& project) {
        project.takeBandsOf(recipe);
        // Regions stay as they were edited, for when the page is turned back.
        if (recipe.settings.find<RegionOptions>() == nullptr) {
            project.showOwnRecipe(recipe, *input->asPhoto());
        }
        turn(project);
    };
}

} // namespace swarmseg
