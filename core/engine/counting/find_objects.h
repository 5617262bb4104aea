#pragma once

#include "core/engine/counting/separator.h"

namespace swarmseg {

/// What stands out from the backdrop.
SeparateObjects findObjects(const Photo& photo, const ObjectRules& rules, const std::stop_token& cancel = {});
/// Those of some classes, taken as one.
SeparateObjects findObjects(const Photo& photo, const ClassMap& labels, const std::set<ClassId>& classes,
                            const ObjectRules& rules, const std::stop_token& cancel = {});

} // namespace swarmseg
