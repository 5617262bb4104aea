#pragma once

#include "core/engine/methods/search_result.h"
#include "core/formats/files/json.h"

#include <QJsonObject>
#include <QJsonValue>
#include <memory>

namespace swarmseg {

QJsonObject searchJson(const SearchResult& search);
/// Throws `Refusal` or `InvalidSetting`.
std::shared_ptr<const SearchResult> searchFrom(const QJsonValue& value);

} // namespace swarmseg
