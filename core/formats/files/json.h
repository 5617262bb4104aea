#pragma once

#include "core/engine/image/color.h"
#include "core/formats/files/file_names.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QJsonValue>
#include <QString>
#include <filesystem>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>

namespace swarmseg {

std::string toText(const QJsonObject& object);

/// Hands `use` the object of a file whose "swarmseg_KIND" is from 1 to `newestVersion`. Whatever is wrong
/// with the file, and a `Refusal` or `InvalidSetting` from `use`, becomes a `Failure` that names it.
void readVersionedJson(const std::filesystem::path& file, const std::string& kind, int newestVersion,
                       const std::function<void(const QJsonObject&)>& use);

/// The objects of a file that has one on each line; none if it is missing. A line that was cut short is
/// skipped.
std::vector<QJsonObject> readJsonLines(const Path& file);

/// Begins with the line break, which ends any line before it that was cut short.
std::string jsonLine(const QJsonObject& object);

/// Throws a `Refusal` that calls the file damaged, and says what it needs.
void requireThat(bool condition, const std::string& need);

inline QJsonValue textJson(const std::string& text)
{
    return losslessText(text);
}

inline std::string textFrom(const QJsonValue& value)
{
    return bytesOf(value.toString());
}

inline QJsonValue colorJson(Color color)
{
    return textJson(toHex(color));
}

/// `place` names the value in a refusal.
Color colorFrom(const QJsonValue& value, const std::string& place);
std::vector<Color> colorsFrom(const QJsonValue& list, const std::string& place);

template <typename Range, typename ToJson = std::identity>
QJsonArray listJson(const Range& items, ToJson toValue = {})
{
    QJsonArray list;
    for (const auto& item : items) {
        list.append(toValue(item));
    }
    return list;
}

/// What is no list counts as an empty one.
template <typename FromJson>
auto listFrom(const QJsonValue& list, FromJson fromValue)
{
    std::vector<std::invoke_result_t<FromJson, QJsonValue>> items;
    for (const QJsonValue value : list.toArray()) {
        items.push_back(fromValue(value));
    }
    return items;
}

/// Long lists of numbers: little-endian, compressed, in base64.
template <typename Number>
QJsonValue packedJson(const std::vector<Number>& numbers);
/// Throws `Refusal`.
template <typename Number>
std::vector<Number> unpackedFrom(const QJsonValue& value);

} // namespace swarmseg
