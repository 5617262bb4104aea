#pragma once

#include "core/workflows/project/project.h"

namespace CLI {
class App;
}

namespace swarmseg::cli {

/// The options that set marks. They are kept in the order in which they were typed.
class MarkOptions {
public:
    void addTo(CLI::App& command);

    bool empty() const { return typed_.empty(); }
    /// The pictures of strokes.
    std::vector<Path> files() const;
    /// Gives them to the project's active object. Throws `InvalidSetting` for one that lies beyond the photo,
    /// and `Failure` for strokes that cannot be used.
    void applyTo(Project& project, const Photo& photo) const;

private:
    struct Typed {
        std::string option; ///< With its value, for messages.
        std::variant<Mark, Path> mark;
    };

    std::vector<Typed> typed_;
};

} // namespace swarmseg::cli
