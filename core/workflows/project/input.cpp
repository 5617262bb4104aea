#include "core/workflows/project/input.h"

#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/table_input.h"

#include <variant>

namespace swarmseg {

std::shared_ptr<const Input> openInput(const Subject& subject, const Input* earlier,
                                       const std::stop_token& cancel)
{
    if (const auto* table = std::get_if<ProjectTable>(&subject)) {
        return std::make_shared<TableInput>(*table);
    }
    return std::make_shared<PhotoInput>(std::get<ProjectPhoto>(subject),
                                        earlier != nullptr ? earlier->asPhoto() : nullptr, cancel);
}

} // namespace swarmseg
