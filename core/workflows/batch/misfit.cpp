#include "core/workflows/batch/misfit.h"

#include <cmath>

namespace swarmseg {
namespace {

bool isFar(const Recipe& recipe, double mse)
{
    constexpr double noise = 5;    // Even a recipe that fitted its own photo exactly must allow this much.
    constexpr double growth = 1.5; // Half a stop of exposure gives about this.
    return recipe.mse && std::sqrt(mse) > growth * std::sqrt(*recipe.mse) + noise;
}

bool isUnsure(const Recipe& recipe, double doubt)
{
    constexpr double noise = 0.01;
    constexpr double growth = 1.3;
    const auto* taught = recipe.settings.find<Taught>();
    return taught != nullptr && doubt > growth * taught->model->usualDoubt + noise;
}

} // namespace

const MisfitFlag* flagOf(const Misfit& misfit, const Recipe& recipe)
{
    constexpr double toleratedShare = 0.02;
    static const MisfitFlag far{"far", "Far from the centres", "Its pixels lie far from every centre."};
    static const MisfitFlag light{"light", "Other light",
                                  "Its light is not the recipe's, which moves a share by over 2 points."};
    static const MisfitFlag unsure{"unsure", "Unsure",
                                   "The model is much less sure of it than it usually is."};
    if (isFar(recipe, misfit.mse)) {
        return &far;
    }
    if (misfit.movedByLight > toleratedShare) {
        return &light;
    }
    return isUnsure(recipe, misfit.doubt) ? &unsure : nullptr;
}

} // namespace swarmseg
