#pragma once

#include "core/workflows/project/project_file.h"
#include "core/workflows/project/recipe_trial.h"

#include <functional>
#include <stop_token>

namespace swarmseg {

/// Puts the recipe of a project's selected run in place of its search, so that its classes mean the same on
/// every page and photo.
struct ClassFixing {
    RecipeTrial trial;
    std::shared_ptr<const Input> input;

    /// `open` is the project's input, if that has been read.
    static ClassFixing of(const SavedProject& saved, const Input* open, const std::stop_token& cancel);

    void applyTo(Project& project) const;
};

/// What lay in a place on one picture says nothing of the next, so edited clusters must go there as their
/// recipe. Edited regions go by their colours, and so stay as they were edited for when the user comes back.
bool needsFixingToMoveOn(const Project& project);

/// The edit that takes a project to another page of its photo.
std::function<void(Project&)> pageTurn(const SavedProject& saved, int page, const Input* open = nullptr,
                                       const std::stop_token& cancel = {});

} // namespace swarmseg
