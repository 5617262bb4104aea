#pragma once

#include "core/engine/classes/legend.h"
#include "core/engine/counting/count_plan.h"

namespace CLI {
class App;
}

namespace swarmseg::cli {

/// What to count, and by which rules.
class CountOptions {
public:
    /// `classOption` is the one that names the classes.
    void addTo(CLI::App& command, const std::string& classOption, const std::string& help);

    bool namesClasses() const { return !classes_.empty(); }
    bool isEmpty() const { return classes_.empty() && rules_.empty() && limits_.empty(); }
    /// `plan` with all that was typed. Throws `InvalidSetting`.
    CountPlan appliedTo(CountPlan plan, const Legend& legend) const;

private:
    std::vector<std::string> classes_;
    ParameterValues rules_;
    std::map<std::string, ValueRange> limits_;
};

} // namespace swarmseg::cli
