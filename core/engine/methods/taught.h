#pragma once

#include "core/engine/base/key.h"
#include "core/engine/base/shared.h"
#include "core/engine/teaching/light.h"
#include "core/engine/teaching/taught_model.h"

#include <string>
#include <vector>

namespace swarmseg {

struct PhotoTask;
struct Run;

/// The method that labels by a model which was taught before, as that of a recipe.
struct Taught {
    static constexpr const char* name = "taught";

    Shared<TaughtModel> model = {};

    bool operator==(const Taught&) const = default;
    static std::string title() { return "Taught recipe"; }
    /// Throws `Refusal` if the photo's channels are not the model's.
    Run run(const PhotoTask& task) const;
    /// Those of the units of its runs, in the order of the model's classes.
    std::vector<Key> keys() const;
};

inline constexpr const char* nothingTaughtMessage =
    "Nothing is taught yet. Paint some of two classes or more.";

struct TeachingOptions {
    Light light = Light::Auto;

    bool operator==(const TeachingOptions&) const = default;
};

/// The method whose model follows the strokes on a project's photos. Whoever can read those renews it.
struct Teaching {
    static constexpr const char* name = "teaching";

    Taught base = {};
    TeachingOptions options = {};
    Key learntFrom = 0; ///< Stands for the strokes and the options that gave the model.

    bool operator==(const Teaching&) const = default;
    static std::string title() { return "Taught classes"; }
    /// Until it has a model that suits the photo, no pixel has a class.
    Run run(const PhotoTask& task) const;
};

} // namespace swarmseg
