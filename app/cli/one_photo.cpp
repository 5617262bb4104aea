#include "app/cli/one_photo.h"

#include "core/engine/base/parallel.h"
#include "core/workflows/project/project_file.h"

#include <future>

namespace swarmseg::cli {

Path checkedTarget(const Export& what, const Path& target)
{
    if (what.checkName != nullptr) {
        what.checkName(target);
    }
    return what.filters.empty() ? Path() : target;
}

void checkNames(std::vector<Path> outputs, const Path& savedProject, const Path& source,
                std::vector<Path> inputs)
{
    if (!savedProject.empty()) {
        checkProjectName(savedProject);
        checkOutputs({savedProject}, inputs);
    }
    inputs.push_back(source);
    checkOutputs(outputs, inputs);
    outputs.push_back(savedProject);
    checkOutputs(outputs, {});
}

std::shared_ptr<const Input> openWhileWorkersStart(const BandRequest& bands, Project& project)
{
    auto reading = std::async(std::launch::async, [&] { return bands.open(project); });
    startWorkers();
    return reading.get();
}

} // namespace swarmseg::cli
