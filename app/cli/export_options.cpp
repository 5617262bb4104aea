#include "app/cli/export_options.h"

#include "app/cli/common_options.h"
#include "app/cli/one_photo.h"
#include "app/cli/terminal.h"

#include <CLI/CLI.hpp>
#include <tbb/parallel_for_each.h>

namespace swarmseg::cli {
namespace {

// In the order of `View`.
const auto viewChoice = Parameter::choice("view", "", {"mean", "distinct", "overlay", "outlines"},
                                          "How a picture or a figure shows the classes.");

} // namespace

void ExportOptions::addTo(CLI::App& command, bool (*isWanted)(const Export&))
{
    std::map<std::string, Parameter> parameters;
    for (const Export& what : allExports() | std::views::filter(isWanted)) {
        if (!what.option.empty()) {
            command
                .add_option_function<std::string>(
                    what.option, [this, &what](const std::string& target) { targets_[&what] = target; },
                    wrapped(what.help))
                ->type_name(what.valueName);
        }
        for (const Parameter& parameter : what.parameters) {
            parameters.emplace(parameter.name, parameter);
        }
    }
    for (const Parameter& parameter : parameters | std::views::values) {
        addParameterOption(command, parameter, values_);
    }
}

void ExportOptions::addViewTo(CLI::App& command)
{
    addParameterOption(command, viewChoice, values_);
}

std::vector<Path> ExportOptions::checkedFiles() const
{
    return {std::from_range, targets_ | std::views::transform([](const auto& entry) {
                                 return checkedTarget(*entry.first, entry.second);
                             })};
}

void ExportOptions::write(const Comparison& comparison) const
{
    const auto drawing =
        std::ranges::any_of(targets_ | std::views::keys, &Export::drawsText) ? startDrawing() : nullptr;
    std::mutex mutex;
    std::set<std::string> notices;
    ExportJob job{.comparison = comparison, .options = values_, .notify = [&](const std::string& notice) {
                      const std::scoped_lock lock(mutex);
                      notices.insert(notice);
                  }};
    job.view.view = static_cast<View>(job.valueOf(viewChoice));
    {
        ProgressLine progress;
        job.onProgress = [&](double fraction) {
            const std::scoped_lock lock(mutex);
            progress.show(fraction, "written");
        };
        tbb::parallel_for_each(targets_, [&](const auto& entry) { entry.first->write(entry.second, job); });
    }
    std::ranges::for_each(notices, printNotice);
}

} // namespace swarmseg::cli
